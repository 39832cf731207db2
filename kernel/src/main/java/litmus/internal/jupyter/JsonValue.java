package litmus.internal.jupyter;

import com.google.gson.JsonParser;
import com.google.gson.TypeAdapter;
import com.google.gson.annotations.JsonAdapter;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;

/** JSON that goes into a message as it is. basekernel's serializer would leave out its null fields. */
@JsonAdapter(JsonValue.Verbatim.class)
record JsonValue(String text) {
    /** @throws com.google.gson.JsonParseException if the text is not JSON */
    static JsonValue parse(String text) {
        return new JsonValue(JsonParser.parseString(text).toString());
    }

    static final class Verbatim extends TypeAdapter<JsonValue> {
        @Override
        public void write(JsonWriter out, JsonValue value) throws IOException {
            out.jsonValue(value.text());
        }

        @Override
        public JsonValue read(JsonReader in) {
            return new JsonValue(JsonParser.parseReader(in).toString());
        }
    }
}
