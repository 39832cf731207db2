package litmus.internal.build;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import litmus.internal.compile.JdkMembers;
import litmus.internal.compile.JvmState;
import litmus.internal.compile.LibraryJars;
import litmus.internal.compile.StateUse.Trait;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** What one method of a project does with state that lies in the JDK or in a library. Classes go by their internal names. */
final class OutsideCalls extends MethodVisitor {
    private static final Set<String> PACKAGES_OF_JDK = ModuleLayer.boot().modules().stream()
            .filter(module -> module.getName().matches("(java|jdk)\\..*"))
            .flatMap(module -> module.getPackages().stream())
            .collect(toSet());
    private static final Pattern CONFIGURES =
            Pattern.compile("(set|register|use|install|enable|disable|configure)(\\p{Upper}.*)?");
    private static final Set<String> FIND_PROVIDERS = Set.of(
            "java/sql/DriverManager", "java/util/ServiceLoader", "javax/naming/InitialContext", "javax/sql/DataSource");

    /** Every save asks about every method. */
    private static final Map<String, Boolean> LEADS_TO_STATE = new ConcurrentHashMap<>();

    final Set<JvmState> reads = EnumSet.noneOf(JvmState.class);
    final Set<JvmState> changes = EnumSet.noneOf(JvmState.class);
    /** The classes outside the JDK whose members it uses. The project's own are among them. */
    final Set<String> classes = new HashSet<>();
    /** Those of which it calls a static setter. */
    final Set<String> configured = new HashSet<>();

    private final Set<JdkCall> jdkCalls = new HashSet<>();
    private boolean findsProviders;

    private record JdkCall(String className, String name, String descriptor) {
        String signature() {
            return Stream.of(Type.getArgumentTypes(descriptor))
                    .map(Type::getClassName)
                    .collect(joining(",", className + "." + name + "(", ")"));
        }
    }

    private OutsideCalls() {
        super(Opcodes.ASM9);
    }

    /** For each method of a class file, by its name and descriptor. */
    static Map<String, OutsideCalls> in(byte[] bytes) {
        Map<String, OutsideCalls> methods = new HashMap<>();
        ClassVisitor reader = new ClassVisitor(Opcodes.ASM9) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] exceptions) {
                return methods.computeIfAbsent(name + descriptor, key -> new OutsideCalls());
            }
        };
        new ClassReader(bytes).accept(reader, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        return methods;
    }

    /** Whether this class, which is not the project's, is of a library that may keep something from one call for the next. */
    static boolean mayLeadToState(String name) {
        return LEADS_TO_STATE.computeIfAbsent(
                name, key -> !isOfJdk(name) && LibraryJars.mayLeadToState(name.replace('/', '.')));
    }

    /** Whether it calls such a library, or has the JDK find one. */
    boolean usesLibraryState(Set<String> ofProject) {
        return findsProviders || classes.stream().anyMatch(name -> !ofProject.contains(name) && mayLeadToState(name));
    }

    /** Those of the JDK's methods that it calls. */
    Stream<Trait> traits() {
        return jdkCalls.stream().flatMap(call -> JdkMembers.traitsOf(call.signature()).stream());
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
        note(owner, name, descriptor, opcode == Opcodes.INVOKESTATIC);
    }

    @Override
    public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
        for (Object argument : arguments) {
            if (argument instanceof Handle method && method.getTag() >= Opcodes.H_INVOKEVIRTUAL) {
                note(method.getOwner(), method.getName(), method.getDesc(), method.getTag() == Opcodes.H_INVOKESTATIC);
            }
        }
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
        if (!isOfJdk(owner)) {
            classes.add(owner);
        }
    }

    private void note(String owner, String name, String descriptor, boolean isStatic) {
        if (!isOfJdk(owner)) {
            classes.add(owner);
            if (isStatic
                    && descriptor.endsWith(")V")
                    && CONFIGURES.matcher(name).matches()) {
                configured.add(owner);
            }
            return;
        }
        String className = owner.replace('/', '.').replace('$', '.');
        jdkCalls.add(new JdkCall(className, name, descriptor));
        findsProviders |= FIND_PROVIDERS.contains(owner);
        for (JvmState state : JvmState.readBy(className)) {
            reads.add(state);
            if (state.isChangedBy(className, name, isStatic)) {
                changes.add(state);
            }
        }
    }

    private static boolean isOfJdk(String name) {
        return name.startsWith("java/")
                || name.startsWith("[")
                || PACKAGES_OF_JDK.contains(
                        name.substring(0, Math.max(0, name.lastIndexOf('/'))).replace('/', '.'));
    }
}
