package litmus.internal.jupyter;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import litmus.result.Location;

/** The cell that each table stands under, for as long as that table can be updated. */
final class TableCells {
    private final Map<String, Location> byTableId = new HashMap<>();
    private final Map<Optional<String>, List<String>> tableIdsByCell = new HashMap<>();

    /** A table that is new stands under the running cell. */
    synchronized Location placeOf(String tableId, Location running, Optional<String> cellId) {
        return byTableId.computeIfAbsent(tableId, key -> {
            tableIdsByCell.computeIfAbsent(cellId, id -> new ArrayList<>()).add(tableId);
            return running;
        });
    }

    /** Call this before a cell runs, which replaces its tables. Those of cells without ids are never updated. */
    synchronized void forgetThoseOf(Optional<String> cellId) {
        Optional.ofNullable(tableIdsByCell.remove(cellId)).ifPresent(tableIds -> tableIds.forEach(byTableId::remove));
    }
}
