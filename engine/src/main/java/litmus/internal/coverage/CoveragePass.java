package litmus.internal.coverage;

import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import litmus.internal.link.ClassPass;
import litmus.internal.link.UserCode;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** Puts probes into definitions and a project's classes. The same class file always gets the same probes. */
final class CoveragePass implements ClassPass {
    private final Map<ByteBuffer, ProbedClass> byContent = new HashMap<>();

    synchronized ProbedClass probed(byte[] classFile) {
        return byContent.computeIfAbsent(
                ByteBuffer.wrap(classFile), key -> new ProbedClass(byContent.size(), classFile));
    }

    @Override
    public synchronized Map<String, byte[]> rewrite(UserCode code, Map<String, byte[]> classes) {
        Map<String, byte[]> rewritten = new HashMap<>();
        if (code.kind() == UserCode.Kind.STATEMENTS && !isReplay(classes.values())) {
            return rewritten;
        }
        classes.forEach(
                (name, classFile) -> rewritten.put(name, probed(classFile).instrumented()));
        return rewritten;
    }

    @Override
    public boolean wants(UserCode code) {
        return code.kind() != UserCode.Kind.TESTS;
    }

    /** JaCoCo's filters know code by javac's patterns of instructions. */
    @Override
    public boolean goesFirst() {
        return true;
    }

    /** Whether it is set-up that was compiled again for a replay. A variable's lambdas then run from there. */
    private static boolean isReplay(Collection<byte[]> classFiles) {
        ClassNode all = new ClassNode();
        classFiles.forEach(classFile -> new ClassReader(classFile).accept(all, ClassReader.SKIP_CODE));
        return all.methods.stream().anyMatch(method -> method.name.equals(CountedCodeReader.REPLAYED));
    }
}
