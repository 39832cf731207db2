package litmus.internal.link;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import litmus.internal.compile.Compilation;
import litmus.internal.compile.Unit;
import litmus.internal.value.Names;
import litmus.internal.worker.ClassesByName;
import litmus.internal.worker.MethodLinks;
import litmus.internal.worker.Request;
import litmus.result.Location;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.commons.SimpleRemapper;

/**
 * Readies a wrapper and its nested classes for the worker: frames name the user's cell and line, loops and methods can
 * be stopped, top-level methods are called through {@link MethodLinks}, and classes are found through {@link ClassesByName}.
 */
public final class Linker {
    private static final Pattern JSHELL_WRAPPER = Pattern.compile("REPL/\\$JShell\\$\\w+");
    private static final Pattern ANY_WRAPPER = Pattern.compile("REPL/\\$(JShell|Cell)\\$\\w+");
    private static final Handle LINK = new Handle(
            Opcodes.H_INVOKESTATIC,
            internal(MethodLinks.class.getName()),
            "link",
            "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;",
            false);

    private final Location source;
    private final String packageName;
    private final IntUnaryOperator userLines;

    public Linker(Location source, String packageName, IntUnaryOperator userLines) {
        this.packageName = packageName;
        this.source = source;
        this.userLines = userLines;
    }

    /** The classes of a unit that the session compiled itself. */
    public static LinkedClasses link(Unit unit, Compilation compilation, UserCode.Kind kind) {
        return new Linker(unit.start(), unit.packageName(), unit.userLines())
                .link(compilation.classes(), unit.binaryName(), unit.binaryName(), kind, "");
    }

    /** A wrapper that Litmus wrote for its own purposes, and that has no lines of the user's. */
    public static LinkedClasses linkGenerated(
            Map<String, byte[]> classes, String name, String packageName, UserCode.Kind kind) {
        return new Linker(Location.UNKNOWN, packageName, line -> line).link(classes, name, name, kind, "");
    }

    /** Whether a class is this wrapper or is nested in it. */
    static boolean isWithin(String className, String wrapper) {
        return className.startsWith(wrapper)
                && (className.length() == wrapper.length() || className.charAt(wrapper.length()) == '$');
    }

    /** Whether two class files would behave alike, whatever their lines and wherever the methods they call now live. */
    public static boolean areEquivalent(byte[] first, byte[] second) {
        Linker plain = new Linker(Location.UNKNOWN, "", line -> line);
        return Arrays.equals(
                plain.rewrite(first, ClassReader.SKIP_DEBUG, writer -> writer),
                plain.rewrite(second, ClassReader.SKIP_DEBUG, writer -> writer));
    }

    /** Whether two wrappers without nested classes have the same code on the same lines. */
    public static boolean differOnlyInNames(LinkedClasses first, LinkedClasses second) {
        return Arrays.equals(withoutNames(first), withoutNames(second));
    }

    private static byte[] withoutNames(LinkedClasses linked) {
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(requireNonNull(linked.classes().get(linked.name())))
                .accept(
                        new ClassRemapper(
                                writer, new SimpleRemapper(Opcodes.ASM9, internal(linked.name()), "Unnamed")) {
                            @Override
                            public void visitSource(String source, String debug) {}
                        },
                        0);
        return writer.toByteArray();
    }

    /**
     * Links the classes of {@code wrapper} under {@code newName}. A class loader takes each name once, so a later
     * version of a wrapper needs a new name. It still uses the variable of the first version.
     *
     * @param declared the name of the type that the wrapper holds, if it holds one
     */
    public LinkedClasses link(
            Map<String, byte[]> classes, String wrapper, String newName, UserCode.Kind kind, String declared) {
        Map<String, byte[]> own = new HashMap<>();
        classes.forEach((name, bytes) -> {
            if (isWithin(name, wrapper)) {
                own.put(name, bytes);
            }
        });
        Linker afterPasses = new Linker(source, packageName, line -> line);
        UserCode origin = new UserCode(newName, kind, source, own, userLines, rewritten -> {
            LinkedClasses again = afterPasses.link(rewritten, wrapper, newName, kind, declared);
            return kind == UserCode.Kind.TYPE
                    ? TypeLifter.lift(again, declared)
                    : new Request.Classes(again.classes(), Map.of());
        });
        return new LinkedClasses(newName, source, packageName, renamed(own, wrapper, newName), origin);
    }

    private Map<String, byte[]> renamed(Map<String, byte[]> classes, String wrapper, String newName) {
        String from = internal(wrapper);
        String to = internal(newName);
        Remapper renamer = new Remapper(Opcodes.ASM9) {
            @Override
            public String map(String name) {
                return isWithin(name, from) ? to + name.substring(from.length()) : name;
            }
        };
        Map<String, byte[]> linked = new HashMap<>();
        UnaryOperator<ClassVisitor> rename =
                writer -> from.equals(to) ? writer : new ClassRemapper(new SharedFields(writer, to, from), renamer);
        classes.forEach(
                (name, bytes) -> linked.put(newName + name.substring(wrapper.length()), rewrite(bytes, 0, rename)));
        return linked;
    }

    private byte[] rewrite(byte[] bytes, int flags, UnaryOperator<ClassVisitor> then) {
        ClassReader reader = new ClassReader(bytes);
        ClassWriter writer = new ClassWriter(0);
        reader.accept(
                new ClassVisitor(Opcodes.ASM9, then.apply(writer)) {
                    @Override
                    public void visit(
                            int version,
                            int access,
                            String name,
                            String signature,
                            String parent,
                            String[] interfaces) {
                        // A later class loader of the worker may use its variable.
                        int widened = JSHELL_WRAPPER.matcher(name).matches() ? access | Opcodes.ACC_PUBLIC : access;
                        super.visit(version, widened, name, signature, parent, interfaces);
                        if (!packageName.isEmpty() && ANY_WRAPPER.matcher(name).matches()) {
                            int hidden = Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;
                            super.visitField(
                                    hidden, Names.PACKAGE_MARK + packageName.replace('.', '$'), "Z", null, null);
                        }
                    }

                    @Override
                    public void visitSource(String file, String debug) {
                        // For traces that Litmus does not print, such as a logger's.
                        super.visitSource(source.sourceName(), null);
                    }

                    @Override
                    public void visitInnerClass(String name, String outerName, String innerName, int access) {
                        // Which of the JDK's classes are listed here says nothing about behaviour.
                        if (flags == 0 || name.startsWith(Names.SESSION_PACKAGE)) {
                            super.visitInnerClass(name, outerName, innerName, access);
                        }
                    }

                    @Override
                    public MethodVisitor visitMethod(
                            int access, String name, String descriptor, String signature, String[] exceptions) {
                        String self = reader.getClassName() + name + descriptor;
                        return new CodeLinker(super.visitMethod(access, name, descriptor, signature, exceptions), self);
                    }
                },
                flags);
        return writer.toByteArray();
    }

    static String internal(String binaryName) {
        return binaryName.replace('.', '/');
    }

    private final class CodeLinker extends StoppableCode {
        private final String self;

        CodeLinker(MethodVisitor next, String self) {
            super(next, userLines);
            this.self = self;
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            boolean topLevel = opcode == Opcodes.INVOKESTATIC
                    && !WrapperShape.isInternal(name)
                    && JSHELL_WRAPPER.matcher(owner).matches();
            if (topLevel && !self.equals(owner + name + descriptor)) {
                super.visitInvokeDynamicInsn(name, descriptor, LINK);
            } else if (owner.equals("java/lang/Class")
                    && name.equals("forName")
                    && descriptor.startsWith("(Ljava/lang/String;")) {
                super.visitMethodInsn(opcode, internal(ClassesByName.class.getName()), name, descriptor, false);
            } else {
                super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
            }
        }
    }

    /** Points the renamed wrapper's uses of its variable back at the first version, which holds the value. */
    private static final class SharedFields extends ClassVisitor {
        private final String renamed;
        private final String holder;

        SharedFields(ClassVisitor next, String renamed, String holder) {
            super(Opcodes.ASM9, next);
            this.renamed = renamed;
            this.holder = holder;
        }

        @Override
        public MethodVisitor visitMethod(
                int access, String name, String descriptor, String signature, String[] exceptions) {
            return new MethodVisitor(Opcodes.ASM9, super.visitMethod(access, name, descriptor, signature, exceptions)) {
                @Override
                public void visitFieldInsn(int opcode, String owner, String field, String type) {
                    super.visitFieldInsn(
                            opcode,
                            owner.equals(renamed) && !WrapperShape.isInternal(field) ? holder : owner,
                            field,
                            type);
                }
            };
        }
    }
}
