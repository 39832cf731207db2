package litmus.jupyter;

import com.google.gson.JsonParseException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import litmus.html.HtmlTable;
import litmus.report.PlainTable;
import litmus.result.Row;
import litmus.session.Event;

/** What a notebook is shown, by MIME type. */
final class Bundles {
    static final String PLAIN = "text/plain";
    static final String HTML = "text/html";

    private Bundles() {}

    static Map<String, String> table(List<Row> rows) {
        return Map.of(PLAIN, PlainTable.of(rows), HTML, HtmlTable.of(rows));
    }

    static Map<String, String> progress(Event.Progress progress) {
        String text = progress.done() + " of " + progress.total() + " done: " + progress.running();
        return Map.of(PLAIN, text, HTML, HtmlTable.progress(progress.done(), progress.total(), progress.running()));
    }

    /** The protocol carries JSON types as values, and all others as text. */
    static Map<String, Object> onWire(Map<String, String> data) {
        Map<String, Object> wire = new TreeMap<>();
        data.forEach((type, text) -> {
            try {
                boolean isJson = type.equals("application/json") || type.endsWith("+json");
                wire.put(type, isJson ? JsonValue.parse(text) : text);
            } catch (JsonParseException e) {
                wire.putIfAbsent(PLAIN, text);
            }
        });
        return wire;
    }
}
