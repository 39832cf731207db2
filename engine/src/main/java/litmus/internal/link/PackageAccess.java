package litmus.internal.link;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import litmus.internal.compile.SessionClasses;
import litmus.internal.value.Names;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;

/** Tells whether a wrapper must share a class loader with the session's types, as the JVM asks of two classes of one package. */
public final class PackageAccess {
    /** These go by the loader of the class that calls them. */
    private static final Set<String> CALLER_SENSITIVE = Set.of(
            "java/io/ObjectInput",
            "java/io/ObjectInputStream",
            "java/lang/invoke/MethodHandles",
            "java/lang/reflect/Proxy");

    private static final Set<String> SHOWING_THE_LOADER = Set.of("getClassLoader", "getPackage", "getModule");

    private final SessionClasses session;
    private final String wrapper;
    private final Map<String, Optional<ClassNode>> types = new HashMap<>();

    private PackageAccess(SessionClasses session, String wrapper) {
        this.session = session;
        this.wrapper = Linker.internal(wrapper);
    }

    public static boolean isNeededBy(LinkedClasses linked, SessionClasses session) {
        PackageAccess access = new PackageAccess(session, linked.name());
        for (byte[] classFile : linked.classes().values()) {
            if (access.isNeededBy(new ClassReader(classFile))) {
                return true;
            }
        }
        return false;
    }

    /** Whether these classes may use others through reflection, which has its own check of packages. */
    public static boolean mayBeCheckedByReflection(Collection<byte[]> classFiles) {
        for (byte[] classFile : classFiles) {
            String names = new String(classFile, ISO_8859_1);
            if (names.contains("java/lang/reflect/")
                    || names.contains("newInstance")
                    || names.contains("FieldUpdater")) {
                return true;
            }
        }
        return false;
    }

    /** The JDK's class that makes that check, rewritten to let a class's loader say which classes share its package. */
    public static Map<String, byte[]> patchForReflection() {
        String predicate = Type.getInternalName(BiPredicate.class);
        Map<String, byte[]> classes = new HashMap<>();
        JdkPatches.prepend(
                classes, "jdk.internal.reflect.Reflection", "isSameClassPackage\\(.*", (signature, method) -> {
                    Runnable pushLoader = () -> {
                        method.visitVarInsn(Opcodes.ALOAD, 0);
                        method.visitMethodInsn(
                                Opcodes.INVOKEVIRTUAL,
                                "java/lang/Class",
                                "getClassLoader",
                                "()Ljava/lang/ClassLoader;",
                                false);
                    };
                    Label usual = new Label();
                    pushLoader.run();
                    method.visitTypeInsn(Opcodes.INSTANCEOF, predicate);
                    method.visitJumpInsn(Opcodes.IFEQ, usual);
                    pushLoader.run();
                    method.visitTypeInsn(Opcodes.CHECKCAST, predicate);
                    method.visitVarInsn(Opcodes.ALOAD, 0);
                    method.visitVarInsn(Opcodes.ALOAD, 1);
                    method.visitMethodInsn(
                            Opcodes.INVOKEINTERFACE,
                            predicate,
                            "test",
                            "(Ljava/lang/Object;Ljava/lang/Object;)Z",
                            true);
                    method.visitInsn(Opcodes.IRETURN);
                    method.visitLabel(usual);
                    method.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
                });
        return classes;
    }

    private boolean isNeededBy(ClassReader reader) {
        // A subclass may override a method that is not public.
        if (isOfAnotherWrapper(reader.getSuperName())) {
            return true;
        }
        ConstantReferences references = ConstantReferences.of(reader);
        for (String name : references.classes()) {
            if (isOfAnotherWrapper(name) && !isPublic(name)) {
                return true;
            }
        }
        for (ConstantReferences.Member member : references.members()) {
            if (CALLER_SENSITIVE.contains(member.owner())
                    || SHOWING_THE_LOADER.contains(member.name())
                    || !isPublic(member.owner(), member)) {
                return true;
            }
        }
        return false;
    }

    /** An array's name does not count, since javac lists its nested element class by itself too. */
    private boolean isOfAnotherWrapper(String name) {
        return name.startsWith(Names.SESSION_PACKAGE + "/") && !Linker.isWithin(name, wrapper);
    }

    /** {@link Linker} makes every wrapper public. */
    private boolean isPublic(String type) {
        return SessionClasses.wrapperOf(type).equals(type)
                || read(type).filter(found -> isPublic(found.access)).isPresent();
    }

    /** What no class of the session declares is an interface's or a library's, to which the loader makes no difference. */
    private boolean isPublic(String owner, ConstantReferences.Member member) {
        if (!isOfAnotherWrapper(owner)) {
            return true;
        }
        return read(owner)
                .map(type -> Stream.concat(
                                type.fields.stream()
                                        .filter(field -> field.name.equals(member.name()))
                                        .map(field -> field.access),
                                type.methods.stream()
                                        .filter(method -> method.name.equals(member.name())
                                                && method.desc.equals(member.descriptor()))
                                        .map(method -> method.access))
                        .findFirst()
                        .map(PackageAccess::isPublic)
                        .orElseGet(() -> isPublic(type.superName, member)))
                .orElse(false);
    }

    private static boolean isPublic(int access) {
        return (access & Opcodes.ACC_PUBLIC) != 0;
    }

    private Optional<ClassNode> read(String internalName) {
        String name = internalName.replace('/', '.');
        return types.computeIfAbsent(
                name,
                key -> Optional.ofNullable(
                                session.of(SessionClasses.wrapperOf(name)).get(name))
                        .map(classFile -> {
                            ClassNode type = new ClassNode();
                            new ClassReader(classFile).accept(type, ClassReader.SKIP_CODE);
                            return type;
                        }));
    }
}
