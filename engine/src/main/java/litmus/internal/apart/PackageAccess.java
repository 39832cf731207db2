package litmus.internal.apart;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import litmus.internal.link.ConstantReferences;
import litmus.internal.link.JdkPatches;
import litmus.internal.link.LinkedClasses;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Tells whether a wrapper must share a class loader with the session's types, as the JVM asks of two classes of one package. */
public final class PackageAccess {
    /** These go by the loader of the class that calls them. */
    private static final Set<String> CALLER_SENSITIVE = Set.of(
            "java/io/ObjectInput",
            "java/io/ObjectInputStream",
            "java/lang/invoke/MethodHandles",
            "java/lang/reflect/Proxy");

    private static final Set<String> SHOWING_THE_LOADER = Set.of("getClassLoader", "getPackage", "getModule");

    private PackageAccess() {}

    static boolean isNeededBy(LinkedClasses linked, ClassShapes shapes) {
        String wrapper = linked.name().replace('.', '/');
        Predicate<String> isOfAnother = type ->
                ClassShapes.isOfSession(type) && !ClassShapes.wrapperOf(type).equals(wrapper);
        for (byte[] classFile : linked.classes().values()) {
            ClassReader reader = new ClassReader(classFile);
            ConstantReferences references = ConstantReferences.of(reader);
            // A subclass may override a method that is not public.
            // An array's name does not count, since javac lists its nested element class by itself too.
            if (isOfAnother.test(reader.getSuperName())
                    || references.classes().stream().filter(isOfAnother).anyMatch(shapes::isHidden)
                    || references.members().stream().anyMatch(PackageAccess::goesByCaller)
                    || references.members().stream()
                            .filter(member -> isOfAnother.test(member.owner()))
                            .flatMap(member -> shapes.declarationOf(member).stream())
                            .anyMatch(found -> !ClassShapes.has(found.access(), Opcodes.ACC_PUBLIC))) {
                return true;
            }
        }
        return false;
    }

    /** Whether code that uses this member could tell which loader it is in. */
    static boolean goesByCaller(ConstantReferences.Member member) {
        return CALLER_SENSITIVE.contains(member.owner()) || SHOWING_THE_LOADER.contains(member.name());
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
}
