package litmus.internal.apart;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import litmus.internal.compile.Compiler;
import litmus.internal.link.ConstantReferences.Member;
import litmus.internal.link.LinkedClasses;
import litmus.internal.value.Names;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Reads a wrapper's classes, and those that could share their package. Classes and wrappers go by their internal names. */
final class ClassShapes implements AutoCloseable {
    private final Compiler compiler;
    private final LinkedClasses own;
    private final Map<String, Optional<ClassNode>> types = new HashMap<>();
    private @Nullable URLClassLoader classPath;

    /** A member, as the class that declares it has it. */
    record Declared(String owner, int access) {}

    ClassShapes(Compiler compiler, LinkedClasses own) {
        this.compiler = compiler;
        this.own = own;
    }

    static boolean isOfSession(String type) {
        return type.startsWith(Names.SESSION_PACKAGE + "/");
    }

    /** A class that is not the session's counts as its own wrapper. */
    static String wrapperOf(String type) {
        return Names.wrappersIn(type).stream().findFirst().orElse(type).replace('.', '/');
    }

    static boolean has(int access, int anyFlag) {
        return (access & anyFlag) != 0;
    }

    List<String> classesOf(String wrapper) {
        return classFilesOf(wrapper).keySet().stream()
                .map(name -> name.replace('.', '/'))
                .sorted()
                .toList();
    }

    /** Empty for a class that can share no package with a cell, such as one of the JDK. */
    Optional<byte[]> classFile(String type) {
        if (isOfSession(type)) {
            return Optional.ofNullable(classFilesOf(wrapperOf(type)).get(type.replace('/', '.')));
        }
        boolean isOfPlatform = type.startsWith("java/") || type.startsWith("litmus/") || type.startsWith("[");
        return isOfPlatform || !compiler.packages().areInUse() ? Optional.empty() : fromClassPath(type);
    }

    /** Without its code. */
    Optional<ClassNode> read(String type) {
        return types.computeIfAbsent(
                type,
                key -> classFile(type).map(classFile -> {
                    ClassNode node = new ClassNode();
                    new ClassReader(classFile).accept(node, ClassReader.SKIP_CODE);
                    return node;
                }));
    }

    /** The class and those that it extends, as far as they can be read. */
    List<ClassNode> withSuperclasses(String type) {
        List<ClassNode> all = new ArrayList<>();
        for (Optional<ClassNode> next = read(type); next.isPresent(); next = read(next.get().superName)) {
            all.add(next.get());
        }
        return all;
    }

    /** Empty if an interface or a class that cannot be read declares it. The loader makes no difference to those. */
    Optional<Declared> declarationOf(Member member) {
        return withSuperclasses(member.owner()).stream()
                .flatMap(type -> Stream.concat(
                                type.fields.stream()
                                        .filter(field -> field.name.equals(member.name())
                                                && field.desc.equals(member.descriptor()))
                                        .map(field -> field.access),
                                type.methods.stream()
                                        .filter(method -> method.name.equals(member.name())
                                                && method.desc.equals(member.descriptor()))
                                        .map(method -> method.access))
                        .map(access -> new Declared(type.name, access)))
                .findFirst();
    }

    /** Whether the JVM lets only its own package name this class. The worker is sent each of JShell's wrappers as public. */
    boolean isHidden(String type) {
        return !(type.contains("$JShell$") && wrapperOf(type).equals(type))
                && read(type)
                        .filter(found -> !has(found.access, Opcodes.ACC_PUBLIC))
                        .isPresent();
    }

    /** The package that a class was written in. */
    String packageOf(String type) {
        if (!isOfSession(type)) {
            return type.substring(0, Math.max(0, type.lastIndexOf('/'))).replace('/', '.');
        }
        String wrapper = wrapperOf(type);
        return wrapper.replace('/', '.').equals(own.name())
                ? own.packageName()
                : compiler.packages()
                        .ofWrapper(wrapper.substring(Names.SESSION_PACKAGE.length() + 1))
                        .orElse("");
    }

    @Override
    public void close() {
        try {
            if (classPath != null) {
                classPath.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Map<String, byte[]> classFilesOf(String wrapper) {
        String name = wrapper.replace('/', '.');
        return name.equals(own.name()) ? own.classes() : compiler.classes().of(name);
    }

    private Optional<byte[]> fromClassPath(String type) {
        try {
            if (classPath == null) {
                List<URL> urls = new ArrayList<>();
                for (Path entry : compiler.classPath()) {
                    urls.add(entry.toUri().toURL());
                }
                classPath = new URLClassLoader(urls.toArray(URL[]::new), null);
            }
            if (classPath.findResource(type + ".class") == null) {
                return Optional.empty();
            }
            try (InputStream in = classPath.getResourceAsStream(type + ".class")) {
                return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
