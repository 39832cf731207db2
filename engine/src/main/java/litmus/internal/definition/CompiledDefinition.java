package litmus.internal.definition;

import java.util.ArrayList;
import java.util.List;
import litmus.internal.link.UserCode;
import litmus.internal.source.Part;

/**
 * A definition that can be used, and its classes.
 *
 * @param overload for a method, its place among those that its wrapper holds
 */
public record CompiledDefinition(String id, String name, Part part, UserCode code, int overload) {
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
                all.add(new CompiledDefinition(each.id, each.name(), each.part, each.code, each.member.index()));
            }
        }
        return all;
    }
}
