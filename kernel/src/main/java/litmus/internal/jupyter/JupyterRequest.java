package litmus.internal.jupyter;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.github.spencerpark.jupyter.messages.Header;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A correctly signed message from a front end. Reading a field of the wrong type throws. */
record JupyterRequest(List<byte[]> identities, Header<?> header, JsonObject metadata, JsonObject content) {

    String type() {
        return header.getType().getName();
    }

    String text(String field) {
        return field(content, field)
                .orElseThrow(() -> new IllegalArgumentException("The message has no " + field))
                .getAsString();
    }

    String text(String field, String otherwise) {
        return field(content, field).map(JsonElement::getAsString).orElse(otherwise);
    }

    List<String> texts(String field) {
        return elements(field).map(JsonElement::getAsString).toList();
    }

    /** The same request, with an object inside its content as the content. That is empty if the field is missing. */
    JupyterRequest part(String field) {
        return with(field(content, field).orElseGet(JsonObject::new));
    }

    /** As {@link #part}, for each object of an array. */
    List<JupyterRequest> parts(String field) {
        return elements(field).map(this::with).toList();
    }

    private JupyterRequest with(JsonElement part) {
        return new JupyterRequest(identities, header, metadata, part.getAsJsonObject());
    }

    private Stream<JsonElement> elements(String field) {
        return field(content, field).stream().flatMap(array -> array.getAsJsonArray().asList().stream());
    }

    boolean flag(String field, boolean otherwise) {
        return field(content, field).map(JsonElement::getAsBoolean).orElse(otherwise);
    }

    int number(String field, int otherwise) {
        return field(content, field).map(JsonElement::getAsInt).orElse(otherwise);
    }

    Map<String, JsonElement> userExpressions() {
        return field(content, "user_expressions")
                .map(expressions -> expressions.getAsJsonObject().asMap())
                .orElse(Map.of());
    }

    Optional<String> cellId() {
        return field(metadata, "cellId").map(JsonElement::getAsString);
    }

    boolean isFromVsCode() {
        return cellId().filter(id -> id.startsWith("vscode-notebook-cell:")).isPresent();
    }

    /** Whether the front end says which cells the user deletes. */
    boolean tellsOfDeletions() {
        return metadata.has("deletedCells");
    }

    List<String> deletedCells() {
        List<String> ids = new ArrayList<>();
        field(metadata, "deletedCells")
                .ifPresent(cells -> cells.getAsJsonArray().forEach(id -> ids.add(id.getAsString())));
        return ids;
    }

    static Optional<JsonElement> field(JsonObject object, String name) {
        JsonElement value = object.get(name);
        return value == null || value.isJsonNull() ? Optional.empty() : Optional.of(value);
    }
}
