package litmus.internal.worker;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import litmus.internal.heap.HeapRecorder;
import org.jspecify.annotations.Nullable;

/** Reads the session's variables for a picture. */
final class VariableSnapshots {
    private VariableSnapshots() {}

    static Reply take(Request.TakeSnapshot request, CellLoader loader) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (Request.HeldVariable variable : request.variables()) {
            try {
                values.put(
                        variable.name(),
                        loader.variable(variable.owner(), variable.name()).get(null));
            } catch (ReflectiveOperationException | LinkageError ofADeletedClass) {
                // No object can have such a type.
                values.put(variable.name(), null);
            }
        }
        HeapRecorder recorder = new HeapRecorder(request.stringsAreObjects());
        return new Reply.SnapshotTaken(
                request.id(), recorder.snapshot(List.of(new HeapRecorder.Scope(0, "Variables", values))));
    }
}
