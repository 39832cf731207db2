package litmus.session;

import java.util.List;
import java.util.Map;
import litmus.result.Row;

/** Something for a front end to show. Data maps go from MIME type to text, with binary types in Base64. */
public sealed interface Event {
    /** What the user's code printed, already batched and capped. It may also come between cells. */
    record Output(boolean isError, String text) implements Event {}

    /** A remark of Litmus's own, in whole lines without the last line end. Never for stderr. */
    record Notice(String text) implements Event {}

    /** The value of the cell's last expression, or the points of {@code %%test --points}. */
    record Value(Map<String, String> data) implements Event {}

    /** Rich output. An update replaces the earlier display with the same id. */
    record Display(String id, Map<String, String> data, boolean isUpdate) implements Event {}

    /** A long run's state. The {@link Table} with the same id replaces it. */
    record Progress(String tableId, int done, int total, String running) implements Event {}

    /** Results. An update replaces the table with the same id, which an earlier cell showed. */
    record Table(String id, List<Row> rows, boolean isUpdate) implements Event {}

    /** The running cell's text should become this. */
    record ReplaceCell(String text) implements Event {}
}
