package litmus.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import litmus.diff.LineDiff;
import litmus.magic.BuiltInMagics;
import litmus.session.Magic;

/** A session's magics by name. */
final class MagicTable {
    private final List<Magic> all = new ArrayList<>(List.of(
            new TestMagic(),
            new WatchMagic(),
            new ScopeMagic(),
            new DepsMagic(),
            new DropMagic(),
            new RefreshMagic(),
            new ResetMagic()));
    private final Map<String, Magic> byName = new HashMap<>();

    MagicTable(List<Magic> given) {
        all.addAll(BuiltInMagics.create());
        all.addAll(given);
        all.forEach(magic -> magic.names().forEach(name -> byName.put(name.toLowerCase(Locale.ROOT), magic)));
    }

    List<Magic> all() {
        return List.copyOf(all);
    }

    Optional<Magic> find(String name) {
        return Optional.ofNullable(byName.get(name.toLowerCase(Locale.ROOT)));
    }

    /** The message for a name that is not a magic's. */
    String unknown(String name) {
        String nearest = all.stream()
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
