package litmus.internal.link;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import litmus.internal.step.StepListener;
import litmus.internal.step.StepMethod;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Has the user's methods report their calls, lines and local variables to each {@link StepListener}. It adds no members. */
public final class StepProbes implements ClassPass {
    public static final ClassPass PASS = new StepProbes();

    /** The JVM allows 65,535 for code and for a text, and linking adds a little to both. */
    private static final int MAX_BYTES = 60_000;

    private StepProbes() {}

    @Override
    public Map<String, byte[]> rewrite(UserCode code, Map<String, byte[]> classes) {
        Map<String, byte[]> probed = new HashMap<>();
        classes.forEach((name, bytes) -> {
            ClassNode type = new ClassNode();
            new ClassReader(bytes).accept(type, ClassReader.EXPAND_FRAMES);
            WrittenMethods written = new WrittenMethods(type);
            if (type.methods.stream().anyMatch(method -> written.kindOf(method).isPresent())) {
                type.methods.replaceAll(method -> written.kindOf(method)
                        .map(kind -> probed(type, method, kind, written.parameterCount(method)))
                        .orElse(method));
                ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
                type.accept(writer);
                probed.put(name, writer.toByteArray());
            }
        });
        return probed;
    }

    /** A method that is too long for all the probes reports only its calls. */
    private static MethodNode probed(ClassNode type, MethodNode method, StepMethod.Kind kind, int parameters) {
        for (boolean withLines : new boolean[] {true, false}) {
            StepSites sites = new StepSites(method, withLines);
            String facts = sites.facts(kind, parameters);
            MethodNode probed = StepProbeWriter.write(type.name, method, sites, facts);
            CodeSizeEvaluator size = new CodeSizeEvaluator(null);
            probed.instructions.accept(size);
            if (size.getMaxSize() <= MAX_BYTES && facts.getBytes(StandardCharsets.UTF_8).length <= MAX_BYTES) {
                return probed;
            }
        }
        return method;
    }
}
