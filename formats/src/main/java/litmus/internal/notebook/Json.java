package litmus.internal.notebook;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import litmus.internal.file.FileFault;

/**
 * JSON trees, read and printed as Jupyter does. It uses Jackson's parser and generator directly: an
 * {@code ObjectMapper} takes a fifth of a second to start, and would respell numbers such as {@code 1e-05}.
 */
public final class Json {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final JsonFactory FACTORY = new JsonFactoryBuilder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(TextFile.LIMIT)
                    .build())
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonWriteFeature.WRITE_HEX_UPPER_CASE)
            .build();

    private Json() {}

    public static ObjectNode object() {
        return NODES.objectNode();
    }

    /** The text of {@code file}, which only messages name. A fraction keeps its spelling, as a raw value. */
    public static JsonNode parse(Path file, String text) throws UnreadableFile {
        try {
            return parse(TextFile.withoutByteOrderMark(text));
        } catch (JsonProcessingException malformed) {
            int line = malformed.getLocation() == null
                    ? 1
                    : Math.max(1, malformed.getLocation().getLineNr());
            throw new UnreadableFile(file, line, "not valid JSON: " + explain(malformed, text, line));
        } catch (IOException fault) {
            throw new UnreadableFile(file, FileFault.explain(fault));
        }
    }

    static JsonParser parserOf(byte[] json) throws IOException {
        return FACTORY.createParser(json);
    }

    /** One value, with nothing after it. */
    public static JsonNode parse(String text) throws IOException {
        try (JsonParser parser = FACTORY.createParser(text)) {
            if (parser.nextToken() == null) {
                throw new JsonParseException(parser, "the file is empty");
            }
            JsonNode value = read(parser);
            if (parser.nextToken() != null) {
                throw new JsonParseException(parser, "there is more text after the closing bracket");
            }
            return value;
        }
    }

    /** Indented by one space, with a last line end. */
    public static String print(JsonNode value, boolean sortsKeys) {
        DefaultIndenter indenter = new DefaultIndenter(" ", "\n");
        Separators separators = Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withArrayEmptySeparator("")
                .withObjectEmptySeparator("");
        StringWriter text = new StringWriter();
        try (JsonGenerator out = FACTORY.createGenerator(text)) {
            out.setPrettyPrinter(new DefaultPrettyPrinter(separators)
                    .withArrayIndenter(indenter)
                    .withObjectIndenter(indenter));
            write(value, out, sortsKeys);
        } catch (IOException tooDeep) {
            throw new UncheckedIOException(tooDeep);
        }
        return text.append('\n').toString();
    }

    private static String explain(JsonProcessingException malformed, String text, int line) {
        if (text.lines().skip(line - 1L).limit(2).anyMatch(near -> near.startsWith("<<<<<<<"))) {
            return "it holds the markers of an unfinished merge.";
        }
        String message = malformed.getOriginalMessage();
        // Jackson's advice about its own classes and switches is of no use to the reader.
        return message.startsWith("Unexpected end-of-input")
                ? "the file ends too soon."
                : message.replaceFirst("(?s)( \\(for |: maybe |: enable |, from `| \\(not recognized).*", "") + ".";
    }

    private static JsonNode read(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                ObjectNode object = object();
                for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                    parser.nextToken();
                    object.set(key, read(parser));
                }
                yield object;
            }
            case START_ARRAY -> {
                ArrayNode array = NODES.arrayNode();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    array.add(read(parser));
                }
                yield array;
            }
            case VALUE_STRING -> NODES.textNode(parser.getText());
            case VALUE_NUMBER_INT -> NODES.numberNode(parser.getBigIntegerValue());
            case VALUE_NUMBER_FLOAT -> NODES.rawValueNode(new RawValue(parser.getText()));
            case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(parser.getBooleanValue());
            default -> NODES.nullNode();
        };
    }

    private static void write(JsonNode value, JsonGenerator out, boolean sortsKeys) throws IOException {
        if (value.isObject()) {
            List<String> keys = new ArrayList<>();
            value.fieldNames().forEachRemaining(keys::add);
            if (sortsKeys) {
                // Python compares code points, where Java would compare UTF-16 units.
                keys.sort(Comparator.comparing(key -> key.codePoints().toArray(), Arrays::compare));
            }
            out.writeStartObject();
            for (String key : keys) {
                out.writeFieldName(key);
                write(value.get(key), out, sortsKeys);
            }
            out.writeEndObject();
        } else if (value.isArray()) {
            out.writeStartArray();
            for (JsonNode element : value) {
                write(element, out, sortsKeys);
            }
            out.writeEndArray();
        } else if (value.isTextual()) {
            out.writeString(value.textValue());
        } else if (value instanceof POJONode node && node.getPojo() instanceof RawValue raw) {
            out.writeRawValue(raw.rawValue().toString());
        } else {
            out.writeRawValue(value.asText());
        }
    }
}
