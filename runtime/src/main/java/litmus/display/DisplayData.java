package litmus.display;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * One value in the forms that a front end chooses from.
 *
 * @param data from MIME type to text, with binary types in Base64
 */
public record DisplayData(Map<String, String> data) {
    public static final String PLAIN = "text/plain";

    public DisplayData {
        data = Collections.unmodifiableMap(new LinkedHashMap<>(data));
    }

    @Override
    public String toString() {
        return data.getOrDefault(PLAIN, data.keySet().toString());
    }
}
