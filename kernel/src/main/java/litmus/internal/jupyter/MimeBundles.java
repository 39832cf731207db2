package litmus.internal.jupyter;

import com.google.gson.JsonParseException;
import java.util.Map;
import java.util.TreeMap;

/** Display data, by MIME type. */
final class MimeBundles {
    static final String PLAIN = "text/plain";

    private MimeBundles() {}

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
