package litmus.internal.compile;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/**
 * Tells whether jars may keep something from one call for the next, as a registry or an in-memory database does. A class file
 * does not tell those from a cache, so any static field that can change counts, except in the libraries that are listed here.
 */
public final class LibraryJars {
    /** Their static fields hold only caches, which change no result, and settings, which only a setter changes. */
    private static final Pattern KEEPS_ONLY_CACHES =
            Pattern.compile("(junit|kotlin|litmus|lombok|io\\.vavr|net\\.bytebuddy"
                    + "|(com\\.fasterxml|tools)\\.jackson|com\\.google\\.(common|errorprone|gson|j2objc|thirdparty)"
                    + "|org\\.(apiguardian|assertj|checkerframework|hamcrest|jspecify|junit|mockito|objenesis|opentest4j|slf4j)"
                    + "|org\\.apache\\.commons\\.(codec|collections|csv|io|lang|logging|math|text)\\d?)\\..*");

    private final Map<Path, Boolean> withState = new HashMap<>();
    private final Map<Path, Boolean> withNativeCode = new HashMap<>();

    /** False for a class of a library that is known to keep only caches and settings. */
    public static boolean mayLeadToState(String binaryName) {
        return !KEEPS_ONLY_CACHES.matcher(binaryName).matches();
    }

    /** One library may call any other, so this is asked of a whole class path. */
    public boolean anyKeepsState(List<Path> classPath) {
        return classPath.stream()
                .anyMatch(entry -> withState.computeIfAbsent(entry, jar -> hasClass(jar, LibraryJars::keepsState)));
    }

    /** A JVM lets only one class loader have a native library. */
    public boolean anyHasNativeCode(List<Path> classPath) {
        return classPath.stream()
                .anyMatch(entry -> withNativeCode.computeIfAbsent(
                        entry,
                        jar -> hasClass(
                                jar,
                                type -> type.methods.stream()
                                        .anyMatch(method -> (method.access & Opcodes.ACC_NATIVE) != 0))));
    }

    private static boolean hasClass(Path jar, Predicate<ClassNode> holds) {
        if (!Files.isRegularFile(jar)) {
            return false;
        }
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                String name = entry.getName();
                if (name.endsWith(".class")
                        && !name.startsWith("META-INF/")
                        && mayLeadToState(name.replace('/', '.'))) {
                    ClassNode type = new ClassNode();
                    new ClassReader(zip.getInputStream(entry).readAllBytes())
                            .accept(type, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
                    if (holds.test(type)) {
                        return true;
                    }
                }
            }
            return false;
        } catch (IOException | IllegalArgumentException unreadable) {
            return true;
        }
    }

    /** The fields of an enum's constants last as long as static ones. */
    private static boolean keepsState(ClassNode type) {
        return type.fields.stream()
                .filter(field -> (field.access & (Opcodes.ACC_SYNTHETIC | Opcodes.ACC_ENUM)) == 0)
                .filter(field -> (field.access & Opcodes.ACC_STATIC) != 0 || (type.access & Opcodes.ACC_ENUM) != 0)
                .anyMatch(LibraryJars::canChange);
    }

    private static boolean canChange(FieldNode field) {
        Type type = Type.getType(field.desc);
        return (field.access & Opcodes.ACC_FINAL) == 0
                || (type.getSort() >= Type.ARRAY && !Mutability.isJdkValue(type.getClassName()));
    }
}
