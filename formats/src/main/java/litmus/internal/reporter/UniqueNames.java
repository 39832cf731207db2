package litmus.internal.reporter;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import litmus.internal.report.Visible;

/** Numbers repeated names, for consumers that would drop or merge them. */
public final class UniqueNames {
    private final Set<String> taken = new HashSet<>();
    private final Map<String, Integer> repeats = new HashMap<>();

    public String of(String name) {
        // Consumers trim names, and an XML parser reads a tab in an attribute as a space.
        String shown = name.isBlank()
                ? "unnamed"
                : Visible.line(name).replace('\t', ' ').strip();
        String unique = shown;
        while (!taken.add(unique)) {
            unique = shown + " (" + (repeats.merge(shown, 1, Integer::sum) + 1) + ")";
        }
        return unique;
    }
}
