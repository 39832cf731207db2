package litmus.internal.export.input;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import litmus.internal.compile.Mutability;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** What the class files on a class path say of their classes, which go by their binary names. */
public final class LibraryClasses {
    private static final Pattern JDK_CONTAINER = Pattern.compile(
            "java\\.(util\\.(?!regex|logging|function|Comparator|Locale).*|lang\\.(StringBu|ThreadLocal).*)");

    private static final Pattern CHANGES_AN_ARRAY =
            Pattern.compile("java/(lang/System\\.arraycopy|util/Arrays\\.(fill|sort|setAll|asList))");

    private final List<Path> entries;
    private final Map<String, Optional<Path>> places = new HashMap<>();
    private final Map<String, Optional<ClassNode>> classes = new HashMap<>();

    public LibraryClasses(List<Path> entries) {
        this.entries = List.copyOf(entries);
    }

    /** The first jar or folder that has the class. */
    public Optional<Path> entryOf(String name) {
        return places.computeIfAbsent(
                name,
                key -> entries.stream()
                        .filter(entry -> bytes(entry, name).isPresent())
                        .findFirst());
    }

    /** Whether no object of the class can change once it is made. */
    public boolean isUnchangeable(String name) {
        return isUnchangeable(name, new HashSet<>());
    }

    /**
     * Whether code may leave something in the static fields of the class. Of the user's own classes, which lie in
     * folders, singletons count too, and so do the variables of the classes that it calls.
     */
    public boolean hasStaticState(String name) {
        if (entryOf(name).filter(Files::isDirectory).isEmpty()) {
            return staticFields(name).anyMatch(field -> !has(field.access, Opcodes.ACC_FINAL));
        }
        Set<String> called = new HashSet<>();
        addCalled(name, called);
        return called.stream().flatMap(this::staticFields).anyMatch(field -> !has(field.access, Opcodes.ACC_FINAL))
                || staticFields(name)
                        .map(field -> Type.getType(field.desc).getClassName())
                        .anyMatch(type -> JDK_CONTAINER.matcher(type).matches()
                                || (entryOf(type).filter(Files::isDirectory).isPresent() && !isUnchangeable(type)));
    }

    private void addCalled(String name, Set<String> called) {
        if (!name.startsWith("java.")
                && entryOf(name).filter(Files::isDirectory).isPresent()
                && called.add(name)) {
            for (MethodNode method : read(name).map(type -> type.methods).orElse(List.of())) {
                for (AbstractInsnNode instruction : method.instructions) {
                    if (instruction instanceof MethodInsnNode call) {
                        addCalled(call.owner.replace('/', '.'), called);
                    } else if (instruction instanceof FieldInsnNode field) {
                        addCalled(field.owner.replace('/', '.'), called);
                    }
                }
            }
        }
    }

    private Stream<FieldNode> staticFields(String name) {
        return read(name).stream()
                .flatMap(type -> type.fields.stream())
                .filter(field -> has(field.access, Opcodes.ACC_STATIC)
                        && !has(field.access, Opcodes.ACC_SYNTHETIC | Opcodes.ACC_ENUM));
    }

    private boolean isUnchangeable(String name, Set<String> seen) {
        if (name.matches("boolean|byte|char|short|int|long|float|double")
                || Mutability.isJdkValue(name)
                || !seen.add(name)) {
            return true;
        }
        return read(name)
                .filter(type -> has(type.access, Opcodes.ACC_FINAL | Opcodes.ACC_ENUM))
                .filter(type -> type.superName.matches("java/lang/(Object|Record|Enum)"))
                .filter(type -> type.fields.stream()
                        .filter(field -> !has(field.access, Opcodes.ACC_STATIC))
                        .allMatch(field -> isUnchangeable(type, field, seen)))
                .isPresent();
    }

    private boolean isUnchangeable(ClassNode owner, FieldNode field, Set<String> seen) {
        Type type = Type.getType(field.desc);
        if (isLock(owner, field)) {
            return true;
        } else if (type.getSort() == Type.ARRAY) {
            boolean staysAsItIs = type.getDimensions() == 1
                    && has(field.access, Opcodes.ACC_PRIVATE)
                    && Stream.concat(Stream.of(owner), nestedIn(owner))
                            .flatMap(each -> each.methods.stream())
                            // Before Java 11, nested classes reach a private field through these.
                            .filter(method -> !method.name.startsWith("access$"))
                            .noneMatch(method -> mayChangeArray(method, field));
            if (!staysAsItIs) {
                return false;
            }
            type = type.getElementType();
        }
        return has(field.access, Opcodes.ACC_FINAL) && isUnchangeable(type.getClassName(), seen);
    }

    private Stream<ClassNode> nestedIn(ClassNode owner) {
        return owner.innerClasses.stream()
                .filter(inner -> inner.name.startsWith(owner.name + "$"))
                .flatMap(inner -> read(inner.name.replace('/', '.')).stream());
    }

    /** Whether the class only ever stores a {@code new Object()} in the field. */
    private static boolean isLock(ClassNode owner, FieldNode field) {
        List<AbstractInsnNode> stores = owner.methods.stream()
                .flatMap(method -> Stream.of(method.instructions.toArray()))
                .filter(each -> each instanceof FieldInsnNode store
                        && store.getOpcode() == Opcodes.PUTFIELD
                        && store.name.equals(field.name))
                .toList();
        return has(field.access, Opcodes.ACC_PRIVATE)
                && !stores.isEmpty()
                && stores.stream()
                        .allMatch(store -> store.getPrevious() instanceof MethodInsnNode call
                                && call.owner.equals("java/lang/Object")
                                && call.name.equals("<init>"));
    }

    /** Whether the method hands the field's array out, or stores into an array that may not be one of its own making. */
    private static boolean mayChangeArray(MethodNode method, FieldNode array) {
        boolean reads = false;
        int stores = 0;
        boolean makes = false;
        for (AbstractInsnNode instruction : method.instructions) {
            int code = instruction.getOpcode();
            if (instruction instanceof FieldInsnNode field
                    && code == Opcodes.GETFIELD
                    && field.name.equals(array.name)) {
                reads = true;
                if (field.getNext().getOpcode() == Opcodes.ARETURN) {
                    return true;
                }
            }
            makes |= code == Opcodes.NEWARRAY || code == Opcodes.ANEWARRAY;
            boolean isStore = code == Type.getType(array.desc).getElementType().getOpcode(Opcodes.IASTORE);
            if (isStore
                    || (instruction instanceof MethodInsnNode call
                            && CHANGES_AN_ARRAY
                                    .matcher(call.owner + "." + call.name)
                                    .matches())) {
                stores++;
            }
            // javac fills an array literal, as for a variable number of arguments, through copies of its reference.
            if ((isStore || (code == Opcodes.ANEWARRAY && array.desc.startsWith("[L")))
                    && instruction.getNext().getOpcode() == Opcodes.DUP) {
                stores--;
            }
        }
        return !method.name.equals("<init>") && stores > 0 && (reads || !makes);
    }

    private static boolean has(int access, int anyFlag) {
        return (access & anyFlag) != 0;
    }

    private Optional<ClassNode> read(String name) {
        return classes.computeIfAbsent(
                name,
                key -> entryOf(name).flatMap(entry -> bytes(entry, name)).map(bytes -> {
                    ClassNode type = new ClassNode();
                    new ClassReader(bytes).accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
                    return type;
                }));
    }

    private static Optional<byte[]> bytes(Path entry, String name) {
        String file = name.replace('.', '/') + ".class";
        try {
            if (!Files.isRegularFile(entry)) {
                Path path = entry.resolve(file);
                return Files.isRegularFile(path) ? Optional.of(Files.readAllBytes(path)) : Optional.empty();
            }
            try (ZipFile jar = new ZipFile(entry.toFile())) {
                ZipEntry found = jar.getEntry(file);
                return found == null
                        ? Optional.empty()
                        : Optional.of(jar.getInputStream(found).readAllBytes());
            }
        } catch (IOException | InvalidPathException noClassesThere) {
            return Optional.empty();
        }
    }
}
