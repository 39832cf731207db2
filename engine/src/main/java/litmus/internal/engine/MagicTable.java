package litmus.internal.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import litmus.internal.diff.LineDiff;
import litmus.internal.session.Magic;

/** A session's magics by name. */
final class MagicTable {
    private final List<Magic> all = new ArrayList<>();
    private final Map<String, Magic> byName = new HashMap<>();
    private boolean hasServices;

    MagicTable(List<Magic> given) {
        given.forEach(this::add);
    }

    /** Also those that later modules provide as services. Searching the jars for them is put off, as it takes time. */
    synchronized List<Magic> all() {
        if (!hasServices) {
            hasServices = true;
            ServiceLoader.load(Magic.class, MagicTable.class.getClassLoader()).forEach(this::add);
        }
        return List.copyOf(all);
    }

    synchronized Optional<Magic> find(String name) {
        if (!byName.containsKey(name.toLowerCase(Locale.ROOT))) {
            all();
        }
        return Optional.ofNullable(byName.get(name.toLowerCase(Locale.ROOT)));
    }

    private void add(Magic magic) {
        all.add(magic);
        magic.names().forEach(name -> byName.put(name.toLowerCase(Locale.ROOT), magic));
    }

    /** The message for a name that is not a magic's. */
    String unknown(String name) {
        String nearest = all().stream()
                .flatMap(magic -> magic.names().stream())
                .min(Comparator.comparingInt(
                        known -> distance(name.toLowerCase(Locale.ROOT), known.toLowerCase(Locale.ROOT))))
                .filter(known -> distance(name, known) <= Math.max(2, name.length() / 3))
                .map(known -> " Did you mean " + known + "?")
                .orElse("");
        return "There is no magic " + name + "." + nearest + " %help lists them.";
    }

    private static int distance(String first, String second) {
        return LineDiff.distance(List.of(first.split("")), List.of(second.split("")));
    }
}
