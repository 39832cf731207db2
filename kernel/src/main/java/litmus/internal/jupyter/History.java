package litmus.internal.jupyter;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import litmus.internal.select.Wildcard;
import org.jspecify.annotations.Nullable;

/** The latest cells that this kernel has run. It answers {@code history_request}. */
final class History {
    // Nothing is kept between runs, so there is one session. A request may also call it 0, the current one.
    private static final int SESSION = 1;

    private static final int MAX_ENTRIES = 1_000;

    private record Entry(int line, String input, @Nullable String output) {}

    private final List<Entry> entries = new ArrayList<>();

    void add(int line, String input, @Nullable String output) {
        entries.add(new Entry(line, input, output));
        if (entries.size() > MAX_ENTRIES) {
            entries.remove(0);
        }
    }

    Map<String, ?> answer(JupyterRequest request) {
        List<Entry> found = switch (request.text("hist_access_type")) {
            case "range" ->
                range(
                        request.number("session", 0),
                        request.number("start", 1),
                        request.number("stop", Integer.MAX_VALUE));
            case "search" -> last(search(request), request);
            default -> last(entries, request);
        };
        boolean withOutput = request.flag("output", false);
        List<List<Object>> history = new ArrayList<>();
        for (Entry entry : found) {
            history.add(List.of(
                    SESSION, entry.line(), withOutput ? Arrays.asList(entry.input(), entry.output()) : entry.input()));
        }
        return Map.of("status", "ok", "history", history);
    }

    private List<Entry> range(int session, int start, int stop) {
        return entries.stream()
                .filter(entry -> (session == 0 || session == SESSION) && entry.line() >= start && entry.line() < stop)
                .toList();
    }

    private List<Entry> search(JupyterRequest request) {
        Wildcard pattern = Wildcard.glob(request.content().has("pattern") ? request.text("pattern") : "*");
        boolean isUnique = request.flag("unique", false);
        Map<Object, Entry> found = new LinkedHashMap<>();
        for (Entry entry : entries) {
            if (pattern.matches(entry.input())) {
                Object key = isUnique ? entry.input() : entry.line();
                found.remove(key);
                found.put(key, entry);
            }
        }
        return List.copyOf(found.values());
    }

    private static List<Entry> last(List<Entry> entries, JupyterRequest request) {
        int wanted = Math.max(0, request.number("n", entries.size()));
        return entries.subList(Math.max(0, entries.size() - wanted), entries.size());
    }
}
