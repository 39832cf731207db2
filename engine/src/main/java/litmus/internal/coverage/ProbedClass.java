package litmus.internal.coverage;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import litmus.internal.run.CoverageProbes;
import org.jacoco.core.analysis.IMethodCoverage;
import org.jacoco.core.internal.analysis.ClassAnalyzer;
import org.jacoco.core.internal.analysis.ClassCoverageImpl;
import org.jacoco.core.internal.analysis.StringPool;
import org.jacoco.core.internal.flow.ClassProbesAdapter;
import org.jacoco.core.internal.flow.ClassProbesVisitor;
import org.jacoco.core.internal.flow.MethodProbesVisitor;
import org.jacoco.core.internal.instr.ClassInstrumenter;
import org.jacoco.core.internal.instr.IProbeArrayStrategy;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * One class file of javac's, and JaCoCo's probes for it. This alone uses JaCoCo's internal packages: its public instrumenter
 * adds a method and a field, which a class that is already loaded cannot take, and which reflection would show.
 */
final class ProbedClass {
    private static final String PROBES = Type.getInternalName(CoverageProbes.class);
    /** Leaves room for what Litmus adds to each method. */
    private static final int MAX_METHOD_BYTES = 65_000;
    /** With a jump round it, and a poll if it is in a loop. */
    private static final int BYTES_PER_PROBE = 12;

    final int number;
    private final ClassReader reader;
    /** By name and descriptor. A method that has no room for its probes is missing. */
    private final Map<String, Range> ranges = new HashMap<>();

    private int probeCount;
    private byte @Nullable [] instrumented;

    private record Range(int from, int to) {}

    ProbedClass(int number, byte[] classFile) {
        this.number = number;
        this.reader = new ClassReader(classFile);
        for (MethodNode method : read().methods) {
            CodeSizeEvaluator size = new CodeSizeEvaluator(null);
            method.accept(size);
            int probes = probesIn(method);
            if (size.getMaxSize() + probes * BYTES_PER_PROBE < MAX_METHOD_BYTES) {
                ranges.put(method.name + method.desc, new Range(probeCount, probeCount + probes));
                probeCount += probes;
            }
        }
    }

    ClassNode read() {
        ClassNode type = new ClassNode();
        reader.accept(type, ClassReader.SKIP_FRAMES);
        return type;
    }

    boolean hasProbesIn(String method) {
        return ranges.containsKey(method);
    }

    /** The hits of one method among those of the class, counted from its own first probe. */
    BitSet hitsIn(String method, BitSet ofClass) {
        Range range = ranges.getOrDefault(method, new Range(0, 0));
        return ofClass.get(range.from(), range.to());
    }

    /** What these hits mean for a method's lines. Empty if JaCoCo counts none of its code. */
    Optional<IMethodCoverage> analyse(String method, BitSet hits) {
        boolean[] probes = new boolean[probeCount];
        hits.stream().forEach(probe -> probes[probe] = true);
        ClassCoverageImpl coverage = new ClassCoverageImpl(reader.getClassName(), number, false);
        ClassVisitor analyzer = new ClassProbesAdapter(new ClassAnalyzer(coverage, probes, new StringPool()), false);
        reader.accept(choosing(method::equals, analyzer, null), ClassReader.SKIP_FRAMES);
        return coverage.getMethods().stream().findFirst();
    }

    byte[] instrumented() {
        if (instrumented == null) {
            ClassWriter writer = new ClassWriter(reader, 0);
            ClassVisitor instrumenter =
                    new ClassProbesAdapter(new ClassInstrumenter(new SharedArray(), endingInitializer(writer)), true);
            reader.accept(choosing(ranges::containsKey, instrumenter, writer), ClassReader.EXPAND_FRAMES);
            instrumented = writer.toByteArray();
        }
        return instrumented;
    }

    private static int probesIn(MethodNode method) {
        ClassProbesAdapter counter = new ClassProbesAdapter(
                new ClassProbesVisitor() {
                    @Override
                    public @Nullable MethodProbesVisitor visitMethod(
                            int access, String name, String descriptor, String signature, String[] exceptions) {
                        return null;
                    }

                    @Override
                    public void visitTotalProbeCount(int count) {}
                },
                false);
        method.instructions.resetLabels();
        method.accept(counter);
        return counter.nextId();
    }

    /** Gives the class with the chosen methods to {@code next}, and the other methods to {@code others}. */
    private static ClassVisitor choosing(Predicate<String> isChosen, ClassVisitor next, @Nullable ClassVisitor others) {
        return new ClassVisitor(Opcodes.ASM9, next) {
            @Override
            public @Nullable MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] exceptions) {
                ClassVisitor taker = isChosen.test(name + descriptor) ? next : others;
                return taker == null ? null : taker.visitMethod(access, name, descriptor, signature, exceptions);
            }
        };
    }

    private ClassVisitor endingInitializer(ClassVisitor next) {
        return new ClassVisitor(Opcodes.ASM9, next) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] exceptions) {
                MethodVisitor code = super.visitMethod(access, name, descriptor, signature, exceptions);
                return !name.equals("<clinit>")
                        ? code
                        : new MethodVisitor(Opcodes.ASM9, code) {
                            @Override
                            public void visitInsn(int opcode) {
                                if (opcode == Opcodes.RETURN) {
                                    tell(code, "endInitializer");
                                }
                                super.visitInsn(opcode);
                            }
                        };
            }
        };
    }

    private void tell(MethodVisitor code, String event) {
        code.visitLdcInsn(number);
        code.visitMethodInsn(Opcodes.INVOKESTATIC, PROBES, event, "(I)V", false);
    }

    /** Has each method fetch its class's array from {@link CoverageProbes}. */
    private final class SharedArray implements IProbeArrayStrategy {
        @Override
        public int storeInstance(MethodVisitor code, boolean isInitializer, int variable) {
            if (isInitializer) {
                tell(code, "beginInitializer");
            }
            code.visitLdcInsn(number);
            code.visitLdcInsn(probeCount);
            code.visitMethodInsn(Opcodes.INVOKESTATIC, PROBES, "of", "(II)[Z", false);
            code.visitVarInsn(Opcodes.ASTORE, variable);
            return 2;
        }

        @Override
        public void addMembers(ClassVisitor type, int count) {}
    }
}
