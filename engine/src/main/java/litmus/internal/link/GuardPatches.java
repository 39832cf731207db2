package litmus.internal.link;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import litmus.internal.isolation.Access;
import litmus.internal.isolation.AccessGuard;
import litmus.internal.isolation.OpenFiles;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Rewrites classes of the JDK for a graded session, so that they ask {@link AccessGuard}. */
public final class GuardPatches {
    private static final String HOLDER = "jdk/internal/misc/LitmusGuard";
    private static final String FIELD = "guard";
    private static final String LOOKUP = "java.lang.invoke.MethodHandles$Lookup";
    private static final String MANAGEMENT = "com.sun.management.internal.";

    /**
     * Methods that ask before they begin.
     *
     * @param methods matches a method's name followed by its descriptor
     * @param slot that of the argument which the guard is given; 0 is {@code this} in an instance method
     */
    private record Entrance(String owner, String methods, Access access, int slot) {}

    private static final List<Entrance> ENTRANCES = List.of(
            new Entrance("java.lang.Class", "privateGet(Declared|Public)\\w+\\(.*", Access.REFLECT, 0),
            new Entrance("java.lang.Class", "getRecordComponents\\(.*", Access.REFLECT, 0),
            new Entrance("java.lang.invoke.MethodHandles", "privateLookupIn\\(.*", Access.REFLECT, 0),
            new Entrance(LOOKUP, "resolveOr(Fail|Null)\\(BLjava/lang/Class;.*", Access.REFLECT, 2),
            new Entrance(LOOKUP, "define\\w+\\(.*", Access.DEFINE_BY_LOOKUP, 0),
            new Entrance("java.lang.ClassLoader", "preDefineClass\\(.*", Access.DEFINE_IN_LOADER, 0),
            new Entrance(
                    "jdk.internal.loader.NativeLibraries", "loadLibrary\\(.*String;Z\\).*", Access.LOAD_LIBRARY, 2),
            new Entrance("jdk.internal.reflect.Reflection", "ensureNativeAccess\\(.*", Access.CALL_NATIVE, 0),
            new Entrance("java.lang.ProcessImpl", "start\\(.*", Access.START_PROGRAM, 0),
            new Entrance("java.lang.ProcessHandleImpl", "info\\(\\).*", Access.INSPECT_PROGRAM, 0),
            new Entrance("java.io.File", "isInvalid\\(.*", Access.NAME_FILE, 0),
            new Entrance("java.lang.invoke.MethodHandles", "privateLookupIn\\(.*", Access.OPEN_CLASS, 0),
            new Entrance(
                    "java.lang.reflect.AccessibleObject", "checkCanSetAccessible\\(.*Z\\)Z", Access.OPEN_MEMBER, 0),
            new Entrance("java.lang.Thread", "dispatchUncaughtException\\(.*", Access.END_THREAD, 1),
            new Entrance("java.lang.Thread", "setContextClassLoader\\(.*", Access.CHANGE_SETTING, 0),
            new Entrance("java.lang.System", "setProperties\\(.*", Access.CHANGE_SETTING, 0),
            new Entrance("java.net.URL", "setURLStreamHandlerFactory\\(.*", Access.CHANGE_SETTING, 0),
            new Entrance(
                    "java.security.Security",
                    "(addProvider|insertProviderAt|removeProvider|setProperty)\\(.*",
                    Access.CHANGE_SETTING,
                    0),
            new Entrance(
                    "java.security.Provider",
                    "(clear|load|put|putAll|putIfAbsent|remove|replace|replaceAll|compute\\w*|merge)\\(.*",
                    Access.CHANGE_PROVIDER,
                    0));

    /** In the modules that a JDK need not have. */
    private static final Map<String, List<Entrance>> OPTIONAL_ENTRANCES = Map.of(
            "jdk.management",
            List.of(
                    new Entrance(
                            MANAGEMENT + "HotSpotDiagnostic", "(dumpHeap|setVMOption)\\(.*", Access.CONTROL_JVM, 0),
                    new Entrance(MANAGEMENT + "DiagnosticCommandImpl", "invoke\\(.*", Access.CONTROL_JVM, 0)),
            "java.sql",
            List.of(new Entrance("java.sql.DriverManager", "(de)?registerDriver\\(.*", Access.CHANGE_SETTING, 0)),
            "java.desktop",
            List.of(new Entrance(
                    "javax.imageio.spi.ServiceRegistry",
                    "((de)?register(ServiceProviders?|All)|(un)?setOrdering)\\(.*",
                    Access.CHANGE_SETTING,
                    0)));

    private static @Nullable Map<String, byte[]> made;

    private GuardPatches() {}

    /** The class file of a class whose one static field is to hold the guard. */
    public static byte[] holder() {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL, HOLDER, null, "java/lang/Object", null);
        writer.visitField(
                Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC | Opcodes.ACC_VOLATILE,
                FIELD,
                Type.getDescriptor(BiConsumer.class),
                null,
                null);
        return writer.toByteArray();
    }

    /** The patched classes by name. Throws if this JDK lacks one of the methods, as the guard would have a gap. */
    public static synchronized Map<String, byte[]> all() {
        if (made == null) {
            made = Map.copyOf(make());
        }
        return made;
    }

    private static Map<String, byte[]> make() {
        Map<String, byte[]> classes = new HashMap<>();
        for (Entrance entrance : entrances()) {
            JdkPatches.prepend(classes, entrance.owner(), entrance.methods(), (signature, method) -> {
                method.visitVarInsn(Opcodes.ALOAD, entrance.slot());
                askGuard(entrance.access(), method);
            });
        }
        if (OpenFiles.ARE_KNOWN) {
            for (String stream : List.of("FileInputStream", "FileOutputStream", "RandomAccessFile")) {
                afterOpening(classes, "java.io." + stream, method -> {
                    method.visitVarInsn(Opcodes.ALOAD, 0);
                    method.visitFieldInsn(Opcodes.GETFIELD, "java/io/" + stream, "fd", "Ljava/io/FileDescriptor;");
                });
            }
            afterOpening(classes, "sun.nio.fs.UnixNativeDispatcher", method -> {
                method.visitInsn(Opcodes.DUP);
                JdkPatches.boxInt(method);
            });
            beforeOpening(classes, "java.io.RandomAccessFile", 1);
            beforeOpening(classes, "sun.nio.fs.UnixNativeDispatcher", 0);
        }
        return classes;
    }

    private static List<Entrance> entrances() {
        List<Entrance> all = new ArrayList<>(ENTRANCES);
        if (Runtime.version().feature() < 20) {
            all.add(new Entrance("java.lang.Thread", "stop\\(\\)V", Access.CONTROL_JVM, 0));
        }
        if (OpenFiles.ARE_KNOWN) {
            all.add(new Entrance("java.lang.ProcessImpl", "<init>\\(\\[B\\[B.*", Access.FORK, 2));
            all.add(new Entrance("sun.nio.fs.UnixPath", "getByteArrayForSysCalls\\(.*", Access.NAME_FILE, 0));
        }
        OPTIONAL_ENTRANCES.forEach((module, entrances) -> {
            if (ModuleLayer.boot().findModule(module).isPresent()) {
                all.addAll(entrances);
            }
        });
        return all;
    }

    /** Lets the guard change the mode, which is the argument after the path. */
    private static void beforeOpening(Map<String, byte[]> classes, String owner, int pathSlot) {
        JdkPatches.prepend(classes, owner, "open\\(L[^;]*;I.*", (signature, method) -> {
            method.visitInsn(Opcodes.ICONST_2);
            method.visitTypeInsn(Opcodes.ANEWARRAY, "java/lang/Object");
            method.visitInsn(Opcodes.DUP);
            method.visitInsn(Opcodes.ICONST_0);
            method.visitVarInsn(Opcodes.ALOAD, pathSlot);
            method.visitInsn(Opcodes.AASTORE);
            method.visitInsn(Opcodes.DUP);
            method.visitInsn(Opcodes.ICONST_1);
            method.visitVarInsn(Opcodes.ILOAD, pathSlot + 1);
            JdkPatches.boxInt(method);
            method.visitInsn(Opcodes.AASTORE);
            method.visitInsn(Opcodes.DUP);
            askGuard(Access.OPEN_FILE, method);
            method.visitInsn(Opcodes.ICONST_1);
            method.visitInsn(Opcodes.AALOAD);
            method.visitTypeInsn(Opcodes.CHECKCAST, "java/lang/Integer");
            method.visitMethodInsn(Opcodes.INVOKEVIRTUAL, "java/lang/Integer", "intValue", "()I", false);
            method.visitVarInsn(Opcodes.ISTORE, pathSlot + 1);
        });
    }

    /** Asks after each native call that opens a file. {@code descriptor} pushes what was opened. */
    private static void afterOpening(Map<String, byte[]> classes, String owner, Consumer<MethodVisitor> descriptor) {
        JdkPatches.rewrite(
                classes, owner, "open(at)?\\(.*", (signature, next) -> new MethodVisitor(Opcodes.ASM9, next) {
                    @Override
                    public void visitMethodInsn(
                            int opcode, String type, String name, String shape, boolean isInterface) {
                        super.visitMethodInsn(opcode, type, name, shape, isInterface);
                        if (name.matches("open(at)?0")) {
                            descriptor.accept(next);
                            askGuard(Access.USE_FILE, next);
                        }
                    }
                });
    }

    /** Takes the subject from the top of the stack. */
    private static void askGuard(Access access, MethodVisitor method) {
        method.visitFieldInsn(Opcodes.GETSTATIC, HOLDER, FIELD, Type.getDescriptor(BiConsumer.class));
        method.visitInsn(Opcodes.SWAP);
        method.visitLdcInsn(access.name());
        method.visitInsn(Opcodes.SWAP);
        JdkPatches.callBiConsumer(method);
    }
}
