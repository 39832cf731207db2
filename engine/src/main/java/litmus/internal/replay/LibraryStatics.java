package litmus.internal.replay;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/** Reads from class files whether a class on the class path has static state. */
record LibraryStatics(List<Path> entries) {
    private static final Pattern MUTABLE_TYPES =
            Pattern.compile("\\[.*|Ljava/(util/(?!regex|logging|function|Comparator|Locale).*|lang/StringBu.*)");

    /**
     * Whether a class has a static field that can change, or is a singleton with a setter. In a folder, which holds the user's own classes, those that it
     * leads to count too. In a jar they do not, as every large library has a cache somewhere.
     */
    boolean areIn(String binaryName) {
        String first = binaryName.replace('.', '/');
        Set<String> found = new HashSet<>(Set.of(first));
        try {
            for (Deque<String> open = new ArrayDeque<>(found); !open.isEmpty(); ) {
                String next = open.pop();
                Optional<byte[]> own = fromFolder(next + ".class");
                Optional<byte[]> bytes = own.isEmpty() && next.equals(first) ? fromJar(next + ".class") : own;
                Consumer<String> mentions = other -> {
                    if (own.isPresent() && !other.startsWith("java/") && found.add(other)) {
                        open.add(other);
                    }
                };
                if (bytes.isPresent() && declaresState(bytes.get(), own.isPresent(), mentions)) {
                    return true;
                }
            }
            return false;
        } catch (IOException | IllegalArgumentException unreadable) {
            return true;
        }
    }

    private static boolean declaresState(byte[] bytes, boolean isOwn, Consumer<String> mentions) {
        ClassReader reader = new ClassReader(bytes);
        String ownType = "L" + reader.getClassName() + ";";
        List<String> changeable = new ArrayList<>();
        List<String> instances = new ArrayList<>();
        List<String> setters = new ArrayList<>();
        ClassVisitor fields = new ClassVisitor(Opcodes.ASM9, new ClassWriter(0)) {
            @Override
            public FieldVisitor visitField(int access, String name, String descriptor, String signature, Object value) {
                boolean isStatic = (access & (Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC | Opcodes.ACC_ENUM))
                        == Opcodes.ACC_STATIC;
                boolean mayHoldState = MUTABLE_TYPES.matcher(descriptor).matches()
                        || (isOwn && descriptor.startsWith("L") && !descriptor.startsWith("Ljava/"));
                if (isStatic && ((access & Opcodes.ACC_FINAL) == 0 || mayHoldState)) {
                    changeable.add(name);
                }
                if (isStatic && descriptor.equals(ownType) && name.equalsIgnoreCase("instance")) {
                    instances.add(name);
                }
                return super.visitField(access, name, descriptor, signature, value);
            }

            @Override
            public MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] exceptions) {
                boolean isStatic = (access & Opcodes.ACC_STATIC) != 0;
                if (isStatic && descriptor.equals("()" + ownType) && name.matches("(get)?[iI]nstance")) {
                    instances.add(name);
                } else if (!isStatic
                        && (access & Opcodes.ACC_PUBLIC) != 0
                        && name.matches("(set|register)(\\p{Upper}.*)?")) {
                    setters.add(name);
                }
                return super.visitMethod(access, name, descriptor, signature, exceptions);
            }
        };
        Remapper names = new Remapper(Opcodes.ASM9) {
            @Override
            public String map(String name) {
                mentions.accept(name);
                return name;
            }
        };
        reader.accept(new ClassRemapper(fields, names), isOwn ? ClassReader.SKIP_DEBUG : ClassReader.SKIP_CODE);
        return !changeable.isEmpty() || (!instances.isEmpty() && !setters.isEmpty());
    }

    private Optional<byte[]> fromFolder(String file) throws IOException {
        for (Path entry : entries) {
            if (Files.isRegularFile(entry.resolve(file))) {
                return Optional.of(Files.readAllBytes(entry.resolve(file)));
            }
        }
        return Optional.empty();
    }

    private Optional<byte[]> fromJar(String file) throws IOException {
        for (Path entry : entries.stream().filter(Files::isRegularFile).toList()) {
            try (ZipFile jar = new ZipFile(entry.toFile())) {
                if (jar.getEntry(file) != null) {
                    return Optional.of(jar.getInputStream(jar.getEntry(file)).readAllBytes());
                }
            }
        }
        return Optional.empty();
    }
}
