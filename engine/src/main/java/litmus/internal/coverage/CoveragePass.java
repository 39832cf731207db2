package litmus.internal.coverage;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import litmus.internal.link.ClassPass;
import litmus.internal.link.UserCode;
import litmus.result.Location;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;

/** Puts probes into definitions and a project's classes. The same class file always gets the same probes. */
final class CoveragePass implements ClassPass {
    private final Map<ByteBuffer, ProbedClass> byContent = new HashMap<>();

    /** By its first line, the newest set-up that was compiled again for a replay. A variable's lambdas then run from there. */
    private final Map<Location, UserCode> replays = new HashMap<>();

    synchronized Map<Location, UserCode> replays() {
        return Map.copyOf(replays);
    }

    synchronized ProbedClass probed(byte[] classFile) {
        return byContent.computeIfAbsent(
                ByteBuffer.wrap(classFile), key -> new ProbedClass(byContent.size(), classFile));
    }

    @Override
    public synchronized Map<String, byte[]> rewrite(UserCode code, Map<String, byte[]> classes) {
        Map<String, byte[]> rewritten = new HashMap<>();
        if (code.kind() == UserCode.Kind.STATEMENTS) {
            OptionalInt line = lineOfReplayIn(classes.values());
            if (line.isEmpty()) {
                return rewritten;
            }
            replays.put(new Location(code.source().file(), code.source().cell(), line.getAsInt()), code);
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

    private static OptionalInt lineOfReplayIn(Collection<byte[]> classFiles) {
        ClassNode all = new ClassNode();
        classFiles.forEach(classFile -> new ClassReader(classFile).accept(all, ClassReader.SKIP_FRAMES));
        return all.methods.stream()
                .filter(method -> method.name.equals(CountedCodeReader.REPLAYED))
                .flatMap(method -> Arrays.stream(method.instructions.toArray()))
                .filter(LineNumberNode.class::isInstance)
                .mapToInt(line -> ((LineNumberNode) line).line)
                .findFirst();
    }
}
