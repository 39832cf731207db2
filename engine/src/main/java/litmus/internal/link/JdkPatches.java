package litmus.internal.link;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.regex.Pattern;
import litmus.internal.value.Names;
import litmus.internal.worker.EffectGuard;
import litmus.internal.worker.ExitTrap;
import litmus.internal.worker.OtherNameWatcher;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Rewrites classes of the JDK for the worker, so that some of their methods ask Litmus before they act. */
public final class JdkPatches {
    private static final String WRITES = "writes a file";
    private static final String NETWORK = "uses the network";

    /**
     * Methods that have one effect outside the session.
     *
     * @param methods matches a method's name followed by its descriptor
     * @param modeArgument the slot of the argument that says whether a file is only read, or 0 if there is none
     */
    private record GuardedMethods(String owner, String methods, String effect, int modeArgument) {}

    private static final List<GuardedMethods> GUARDED = List.of(
            new GuardedMethods("java.io.FileOutputStream", "(open|write)\\(.*", WRITES, 0),
            new GuardedMethods("java.io.RandomAccessFile", "open\\(.*", WRITES, 2),
            new GuardedMethods("java.io.File", "(create\\w+|delete\\w*|mkdir|renameTo|set[A-Z]\\w+)\\(.*", WRITES, 0),
            new GuardedMethods(
                    "java.nio.file.Files",
                    "(newOutputStream|createDirectory|create\\w*Link|delete\\w*|move|set[A-Z]\\w+)\\(.*|copy\\(.*CopyOption.*",
                    WRITES,
                    0),
            new GuardedMethods("java.nio.file.Files", "newByteChannel\\(.*/Set;.*", WRITES, 1),
            new GuardedMethods("java.nio.channels.FileChannel", "open\\(.*/Set;.*", WRITES, 1),
            new GuardedMethods("java.nio.channels.AsynchronousFileChannel", "open\\(.*/Set;.*", WRITES, 1),
            new GuardedMethods("java.lang.ProcessBuilder", "start\\(.*", "starts a program", 0),
            new GuardedMethods("java.net.InetAddress", "getAddressesFromNameService\\(.*", NETWORK, 0),
            new GuardedMethods("sun.nio.ch.Net", "(connect|bind)\\(.*", NETWORK, 0),
            new GuardedMethods("sun.nio.ch.NioSocketImpl", "write\\(.*", NETWORK, 0),
            new GuardedMethods("sun.nio.ch.UnixDomainSockets", "(connect|bind)\\(.*", NETWORK, 0));

    /** The thread that shows windows may be older than the copy, so what is handed to it counts too. */
    private static final List<GuardedMethods> FOR_WINDOWS = List.of(
            new GuardedMethods("java.awt.Window", "show\\(\\)V", "opens a window", 0),
            new GuardedMethods("java.awt.EventQueue", "invoke(Later|AndWait)\\(.*", "may open a window", 0));

    private JdkPatches() {}

    /** {@code Runtime}, whose {@code exit} and {@code halt} ask {@link ExitTrap} first. */
    public static Map<String, byte[]> forExits() {
        Map<String, byte[]> classes = new HashMap<>();
        prepend(classes, Runtime.class.getName(), "(exit|halt)\\(I\\)V", (signature, method) -> {
            instantiate(ExitTrap.class, IntConsumer.class, method);
            method.visitVarInsn(Opcodes.ILOAD, 1);
            method.visitMethodInsn(
                    Opcodes.INVOKEINTERFACE, Type.getInternalName(IntConsumer.class), "accept", "(I)V", true);
        });
        return classes;
    }

    /**
     * The classes through which writes, programs and the network pass, which ask {@link EffectGuard} first.
     *
     * @param patched the classes that the worker has replaced already, whose patches must stay
     */
    public static Map<String, byte[]> forEffects(Map<String, byte[]> patched) {
        Map<String, byte[]> classes = new HashMap<>(patched);
        classes.keySet().retainAll(GUARDED.stream().map(GuardedMethods::owner).toList());
        guard(classes, GUARDED);
        return classes;
    }

    /** The classes through which a library shows a window, which ask {@link EffectGuard} first. They are slow to load. */
    public static Map<String, byte[]> forWindows() {
        Map<String, byte[]> classes = new HashMap<>();
        if (ModuleLayer.boot().findModule("java.desktop").isPresent()) {
            guard(classes, FOR_WINDOWS);
        }
        return classes;
    }

    private static void guard(Map<String, byte[]> classes, List<GuardedMethods> all) {
        for (GuardedMethods guarded : all) {
            prepend(
                    classes,
                    guarded.owner(),
                    guarded.methods(),
                    (signature, method) -> askGuard(guarded, signature, method));
        }
    }

    /** The classes through which a file is reached by its name, which tell a new {@code listener} first. */
    public static Map<String, byte[]> forFileUses(Class<? extends Consumer<Object>> listener) {
        Map<String, byte[]> classes = new HashMap<>();
        Map.of(
                        "java.io.File",
                        "isInvalid\\(.*",
                        "java.nio.file.Files",
                        "provider\\(.*",
                        "java.nio.channels.FileChannel",
                        "open\\(.*/Set;.*")
                .forEach((owner, methods) ->
                        prepend(classes, owner, methods, (signature, method) -> tell(listener, method)));
        return classes;
    }

    /** {@code Class}, which tells {@link OtherNameWatcher} before it gives a name that has a version in it. */
    public static Map<String, byte[]> forNameUses() {
        Map<String, byte[]> classes = new HashMap<>();
        prepend(classes, Class.class.getName(), "get(Canonical)?Name\\(.*", (signature, method) -> {
            Label usual = new Label();
            method.visitVarInsn(Opcodes.ALOAD, 0);
            // The worker asks each class of a cell for its name as it loads it, and this field then holds that.
            method.visitFieldInsn(Opcodes.GETFIELD, "java/lang/Class", "name", "Ljava/lang/String;");
            method.visitMethodInsn(
                    Opcodes.INVOKESTATIC,
                    "java/lang/String",
                    "valueOf",
                    "(Ljava/lang/Object;)Ljava/lang/String;",
                    false);
            method.visitLdcInsn(Names.VERSION_MARK);
            method.visitMethodInsn(
                    Opcodes.INVOKEVIRTUAL, "java/lang/String", "contains", "(Ljava/lang/CharSequence;)Z", false);
            method.visitJumpInsn(Opcodes.IFEQ, usual);
            tell(OtherNameWatcher.class, method);
            method.visitLabel(usual);
            method.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
        });
        return classes;
    }

    /** Gives a new {@code listener} the method's object, or its first argument if it is static. */
    private static void tell(Class<? extends Consumer<Object>> listener, MethodVisitor method) {
        instantiate(listener, Consumer.class, method);
        method.visitVarInsn(Opcodes.ALOAD, 0);
        method.visitMethodInsn(
                Opcodes.INVOKEINTERFACE, Type.getInternalName(Consumer.class), "accept", "(Ljava/lang/Object;)V", true);
    }

    private static void askGuard(GuardedMethods guarded, String signature, MethodVisitor method) {
        instantiate(EffectGuard.class, BiConsumer.class, method);
        method.visitLdcInsn(guarded.effect());
        if (guarded.modeArgument() == 0) {
            method.visitLdcInsn("");
        } else if (signature.contains("/Set;")) {
            method.visitVarInsn(Opcodes.ALOAD, guarded.modeArgument());
        } else {
            method.visitVarInsn(Opcodes.ILOAD, guarded.modeArgument());
            boxInt(method);
        }
        callBiConsumer(method);
    }

    static void boxInt(MethodVisitor method) {
        method.visitMethodInsn(Opcodes.INVOKESTATIC, "java/lang/Integer", "valueOf", "(I)Ljava/lang/Integer;", false);
    }

    static void callBiConsumer(MethodVisitor method) {
        method.visitMethodInsn(
                Opcodes.INVOKEINTERFACE,
                Type.getInternalName(BiConsumer.class),
                "accept",
                "(Ljava/lang/Object;Ljava/lang/Object;)V",
                true);
    }

    /** The JDK's classes cannot name ours, so a call goes through the system class loader and an interface. */
    private static void instantiate(Class<?> ours, Class<?> asInterface, MethodVisitor method) {
        method.visitMethodInsn(
                Opcodes.INVOKESTATIC,
                "java/lang/ClassLoader",
                "getSystemClassLoader",
                "()Ljava/lang/ClassLoader;",
                false);
        method.visitLdcInsn(ours.getName());
        method.visitMethodInsn(
                Opcodes.INVOKEVIRTUAL,
                "java/lang/ClassLoader",
                "loadClass",
                "(Ljava/lang/String;)Ljava/lang/Class;",
                false);
        method.visitMethodInsn(Opcodes.INVOKEVIRTUAL, "java/lang/Class", "newInstance", "()Ljava/lang/Object;", false);
        method.visitTypeInsn(Opcodes.CHECKCAST, Type.getInternalName(asInterface));
    }

    /** {@code prologue} writes code at the start of each chosen method, and is given its name and descriptor. */
    public static void prepend(
            Map<String, byte[]> classes, String className, String methods, BiConsumer<String, MethodVisitor> prologue) {
        rewrite(classes, className, methods, (signature, next) -> new MethodVisitor(Opcodes.ASM9, next) {
            @Override
            public void visitCode() {
                super.visitCode();
                prologue.accept(signature, next);
            }
        });
    }

    /**
     * Puts the class in {@code classes}, starting from the version that is there if there is one.
     *
     * @param methods matches the name and descriptor of each method that goes through {@code pass}
     */
    static void rewrite(
            Map<String, byte[]> classes,
            String className,
            String methods,
            BiFunction<String, MethodVisitor, MethodVisitor> pass) {
        ClassReader reader;
        try {
            reader = classes.containsKey(className)
                    ? new ClassReader(classes.get(className))
                    : new ClassReader(className);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Pattern chosen = Pattern.compile(methods);
        List<String> found = new ArrayList<>();
        ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
        reader.accept(
                new ClassVisitor(Opcodes.ASM9, writer) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String name, String descriptor, String signature, String[] exceptions) {
                        MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
                        if (!chosen.matcher(name + descriptor).matches()) {
                            return next;
                        }
                        found.add(name);
                        return pass.apply(name + descriptor, next);
                    }
                },
                0);
        if (found.isEmpty()) {
            throw new IllegalStateException("Litmus does not know this JDK: " + className + " has no " + methods);
        }
        classes.put(className, writer.toByteArray());
    }
}
