package litmus.internal.build;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** What a class file of the project declares and uses. Classes go by their internal names, as in {@code a/B$C}. */
public final class ClassFacts {
    private static final int UTF8_CONSTANT = 1;
    private static final int CLASS_CONSTANT = 7;
    /** Before Java 11, a nested class reaches a private field through such a method. */
    private static final String ACCESSOR = "access$";

    private static final int HUGE_METHOD = 10_000;
    private static final Pattern NAME_IN_DESCRIPTOR = Pattern.compile("L([\\w/$\\P{ASCII}]+)[;<]");
    private static final Pattern FINDS_CLASSES = Pattern.compile(
            "java/(lang/Class\\.forName|[\\w/]*ClassLoader\\.loadClass|lang/invoke/MethodHandles\\$Lookup\\.findClass"
                    + "|io/ObjectInput\\w*\\.read(Object|Unshared))");
    private static final Set<String> CHANGE_ARRAYS = Set.of("arraycopy", "fill", "sort", "setAll", "asList", "wrap");

    final String name;
    final byte[] bytes;
    final long version;
    final int access;
    final List<String> supertypes = new ArrayList<>();
    /** A digest of its kind, supertypes and annotations. */
    final long header;
    /** A digest of each member without its code, by name and descriptor. Lambdas are left out. */
    final Map<String, Long> members = new HashMap<>();

    final Set<String> privateMembers = new HashSet<>();
    /** By name and descriptor. */
    final Map<String, Code> methods = new HashMap<>();

    final List<Field> fields = new ArrayList<>();
    /** The annotations of the class itself that can be seen while it runs. */
    final List<String> annotations = new ArrayList<>();
    /** The classes that it links to. */
    final Set<String> classes = new HashSet<>();
    /** Those, the classes in its signatures and annotations, and its strings, which may name classes too. */
    final Set<String> mentions = new HashSet<>();

    final boolean isLocal;
    /** Whether it is a member that needs an instance of its outer class. */
    final boolean isInner;

    /** The fields, as in {@code a/B.count}, that its code assigns other than to make an object or start a class. */
    final Set<String> reassignedFields = new HashSet<>();
    /** For each field that its code assigns, descriptors of what it may put there. Something that holds nothing needs none. */
    final Map<String, Set<String>> contents = new HashMap<>();

    boolean findsClasses;
    /** Such a method may have no room to report that it ran. */
    private boolean hasHugeMethod;

    /** The fields whose arrays its code may store into or hand out, after construction. {@code a/B.*} stands for all of a class. */
    final Set<String> arraysThatMayChange = new HashSet<>();

    private @Nullable Map<String, OutsideCalls> outsideCalls;

    /**
     * The body of a method.
     *
     * @param digest does not depend on its lines
     * @param staticFields those that it uses, as in {@code a/B.count}
     */
    record Code(long digest, int firstLine, Set<String> staticFields) {}

    record Field(String name, String descriptor, int access) {}

    ClassFacts(byte[] bytes) {
        ClassReader reader = new ClassReader(bytes);
        ClassNode node = new ClassNode();
        reader.accept(node, ClassReader.SKIP_FRAMES);
        this.name = node.name;
        this.bytes = bytes;
        this.version = Digest.of(bytes);
        this.access = node.access;
        this.isLocal = node.outerClass != null;
        this.isInner = node.innerClasses.stream()
                .anyMatch(inner -> inner.name.equals(node.name) && (inner.access & Opcodes.ACC_STATIC) == 0);
        Stream.concat(Stream.ofNullable(node.superName), node.interfaces.stream())
                .forEach(supertypes::add);
        for (AnnotationNode annotation :
                Objects.requireNonNullElse(node.visibleAnnotations, List.<AnnotationNode>of())) {
            annotations.add(Type.getType(annotation.desc).getInternalName());
        }
        readConstants(reader);
        node.fields.forEach(this::read);
        node.methods.forEach(this::read);
        node.fields.clear();
        node.methods.clear();
        node.nestMembers = null;
        node.innerClasses.removeIf(inner -> !inner.name.equals(name));
        ClassWriter rest = new ClassWriter(0);
        node.accept(rest);
        this.header = Digest.of(rest.toByteArray());
    }

    public String binaryName() {
        return name.replace('/', '.');
    }

    public byte[] bytes() {
        return bytes;
    }

    /** By name and descriptor. They are read only if a test needs to know. */
    Map<String, OutsideCalls> outsideCalls() {
        if (outsideCalls == null) {
            outsideCalls = OutsideCalls.in(bytes);
        }
        return outsideCalls;
    }

    /** The line on which the code of a method with this name starts. */
    OptionalInt lineOf(String method) {
        return methods.entrySet().stream()
                .filter(each -> each.getKey().startsWith(method + "("))
                .mapToInt(each -> each.getValue().firstLine())
                .min();
    }

    /** Whether it declares the same as the other, whatever the code of their methods. */
    boolean isShapedLike(ClassFacts other) {
        return !hasHugeMethod && !other.hasHugeMethod && header == other.header && members.equals(other.members);
    }

    private void readConstants(ClassReader reader) {
        char[] buffer = new char[reader.getMaxStringLength()];
        for (int item = 1; item < reader.getItemCount(); item++) {
            int at = reader.getItem(item);
            if (at > 0 && bytes[at - 1] == CLASS_CONSTANT) {
                classes.add(reader.readUTF8(at, buffer));
            } else if (at > 0 && bytes[at - 1] == UTF8_CONSTANT) {
                String text = new String(bytes, at + 2, reader.readUnsignedShort(at), StandardCharsets.UTF_8);
                if (text.contains(";")) {
                    NAME_IN_DESCRIPTOR.matcher(text).results().forEach(found -> mentions.add(found.group(1)));
                } else if (!text.contains(" ")) {
                    mentions.add(text.replace('.', '/'));
                }
            }
        }
    }

    private void read(FieldNode field) {
        if ((field.access & Opcodes.ACC_SYNTHETIC) == 0 || (field.access & Opcodes.ACC_STATIC) == 0) {
            fields.add(new Field(field.name, field.desc, field.access));
        }
        addMember(field.name + "(" + field.desc, field.access, Digest.ofClassPart(field::accept));
    }

    private void read(MethodNode method) {
        Set<String> staticFields = new HashSet<>();
        Set<String> arrays = new HashSet<>();
        boolean changesArrays = false;
        int storesInOldArrays = 0;
        int previous = Opcodes.NOP;
        int firstLine = 0;
        hasHugeMethod |= method.instructions.size() > HUGE_METHOD;
        for (AbstractInsnNode step : method.instructions.toArray()) {
            int opcode = step.getOpcode();
            if (step instanceof LineNumberNode line) {
                firstLine = firstLine == 0 ? line.line : firstLine;
                method.instructions.remove(step);
            } else if (step instanceof FieldInsnNode field
                    && (opcode == Opcodes.GETSTATIC || opcode == Opcodes.PUTSTATIC)) {
                staticFields.add(field.owner + "." + field.name);
            } else if (step instanceof FieldInsnNode field && field.desc.startsWith("[")) {
                arrays.add(field.owner + "." + field.name);
                changesArrays |= step.getNext().getOpcode() == Opcodes.ARETURN;
            } else if (step instanceof MethodInsnNode call) {
                changesArrays |= CHANGE_ARRAYS.contains(call.name);
                if (call.name.startsWith(ACCESSOR) && call.desc.contains(")[")) {
                    arrays.add(call.owner + ".*");
                    changesArrays |= step.getNext().getOpcode() == Opcodes.ARETURN;
                }
                findsClasses |= call.owner.startsWith("java/")
                        && FINDS_CLASSES.matcher(call.owner + "." + call.name).matches();
            }
            if (step instanceof FieldInsnNode field && (opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC)) {
                noteAssignment(field, method.name);
            }
            // The elements of a new array, as for varargs, are each stored into a copy of its reference.
            boolean isAtNewArray =
                    previous == Opcodes.NEWARRAY || previous == Opcodes.ANEWARRAY || isArrayStore(previous);
            storesInOldArrays += isArrayStore(opcode)
                    ? 1
                    : opcode == Opcodes.DUP && isAtNewArray && step.getNext().getOpcode() < Opcodes.ILOAD ? -1 : 0;
            previous = opcode < 0 ? previous : opcode;
        }
        if ((changesArrays || storesInOldArrays > 0)
                && !method.name.equals("<init>")
                && !method.name.startsWith(ACCESSOR)) {
            arraysThatMayChange.addAll(arrays);
        }
        method.localVariables = null;
        String key = method.name + method.desc;
        methods.put(key, new Code(Digest.ofClassPart(method::accept), firstLine, Set.copyOf(staticFields)));
        if (!method.name.equals("<clinit>")) {
            method.instructions.clear();
            addMember(key, method.access, Digest.ofClassPart(method::accept));
        }
    }

    private static boolean isArrayStore(int opcode) {
        return opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE;
    }

    private void noteAssignment(FieldInsnNode field, String method) {
        boolean isFirst = field.owner.equals(name)
                && method.matches(field.getOpcode() == Opcodes.PUTSTATIC ? "<clinit>" : "<init>|readObject");
        if (!isFirst) {
            reassignedFields.add(field.owner + "." + field.name);
        }
        contentBefore(field)
                .ifPresent(contents.computeIfAbsent(field.owner + "." + field.name, key -> new HashSet<>())::add);
    }

    /** Empty for a lock, an empty array or collection, or a lambda that captures nothing. */
    private static Optional<String> contentBefore(FieldInsnNode store) {
        AbstractInsnNode value = store.getPrevious();
        if (value instanceof MethodInsnNode call && call.name.equals("<init>")) {
            return Optional.of("L" + call.owner + ";").filter(type -> !type.equals("Ljava/lang/Object;"));
        }
        boolean holdsNothing = (value instanceof InvokeDynamicInsnNode lambda && lambda.desc.startsWith("()"))
                || (value instanceof MethodInsnNode call
                        && call.owner.equals("java/util/Collections")
                        && call.name.startsWith("empty"))
                || ((value.getOpcode() == Opcodes.ANEWARRAY || value.getOpcode() == Opcodes.NEWARRAY)
                        && value.getPrevious().getOpcode() == Opcodes.ICONST_0);
        return holdsNothing ? Optional.empty() : Optional.of(store.desc);
    }

    private void addMember(String key, int flags, long digest) {
        if ((flags & Opcodes.ACC_SYNTHETIC) == 0 || (flags & Opcodes.ACC_BRIDGE) != 0) {
            members.put(key, digest);
            if ((flags & Opcodes.ACC_PRIVATE) != 0) {
                privateMembers.add(key);
            }
        }
    }
}
