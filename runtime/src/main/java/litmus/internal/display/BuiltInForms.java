package litmus.internal.display;

import java.util.Map;
import litmus.internal.heap.HeapAccess;
import litmus.internal.heap.ObjectView;
import litmus.internal.value.Traces;
import litmus.internal.value.Values;
import org.jspecify.annotations.Nullable;

/** The table or the picture of a value that has no renderer of the user's. Making one never fails a cell. */
final class BuiltInForms {
    static final String HTML = "text/html";
    static final String PNG = "image/png";

    private BuiltInForms() {}

    /**
     * At most one form.
     *
     * @param isAskedFor whether the user named {@code text/html}, which allows a result set to be used up
     */
    static Map<String, String> of(@Nullable Object value, boolean isAskedFor) {
        // In a graded session, Litmus must not call or read for a student what the student could not.
        if (value == null || Values.isPlain(value) || HeapAccess.isClosed()) {
            return Map.of();
        }
        boolean isDrawable = MimeEncoder.isDrawable(value);
        try {
            if (isDrawable) {
                return Map.of(PNG, MimeEncoder.encode(value, PNG));
            } else if (TypeNames.isA(value, "java.sql.ResultSet")) {
                return Map.of(HTML, ResultSetTable.of(value, isAskedFor));
            }
            return ObjectTable.of(value).map(html -> Map.of(HTML, html)).orElse(Map.of());
        } catch (RuntimeException | LinkageError | InternalError | StackOverflowError fault) {
            // The plain text of a collection says all that its table would.
            return isDrawable
                    ? Map.of(
                            HTML,
                            ValueTable.note("This " + ObjectView.of(value).type() + " could not be drawn: "
                                    + Traces.headline(fault)))
                    : Map.of();
        }
    }
}
