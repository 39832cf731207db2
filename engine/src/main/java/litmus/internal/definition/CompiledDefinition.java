package litmus.internal.definition;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import litmus.internal.journal.PartReference;
import litmus.internal.link.UserCode;
import litmus.internal.source.Part;

/**
 * A definition that can be used, and its classes.
 *
 * @param overload for a method, its place among those that its wrapper holds
 * @param replayed for a variable whose initializer has been compiled again for a replay, that code
 */
public record CompiledDefinition(
        String id, String name, Part part, UserCode code, int overload, Optional<UserCode> replayed) {
    /** Takes the code that a replay has made of a variable's declaration, unless another declaration has replaced that. */
    public static void noteReplay(DependencyGraph graph, String variable, PartReference declaration, UserCode code) {
        for (LiveDefinition each : graph.registry.named(variable)) {
            if (PartReference.of(each.part).equals(declaration)) {
                each.replayedCode = code;
            }
        }
    }

    /** The same, with the code in which its lambdas were last compiled. */
    public CompiledDefinition newest() {
        return replayed.map(newer -> new CompiledDefinition(id, name, part, newer, overload, Optional.empty()))
                .orElse(this);
    }

    /** Those that a cell still declares, and that the user wrote. */
    public static List<CompiledDefinition> allIn(DependencyGraph graph) {
        List<CompiledDefinition> all = new ArrayList<>();
        for (LiveDefinition each : graph.registry.all()) {
            if (each.member != null
                    && each.code != null
                    && each.lacks.isEmpty()
                    && each.error.isEmpty()
                    && each.orphanReason.isEmpty()
                    && !each.isGenerated()) {
                all.add(new CompiledDefinition(
                        each.id,
                        each.name(),
                        each.part,
                        Objects.requireNonNullElse(each.declaredCode, each.code),
                        each.member.index(),
                        Optional.ofNullable(each.replayedCode)));
            }
        }
        return all;
    }
}
