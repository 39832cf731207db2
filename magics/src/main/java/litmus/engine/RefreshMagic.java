package litmus.engine;

import java.util.List;
import litmus.session.Event;
import litmus.session.MagicCall;

/** {@code %refresh}: runs again the cells whose set-up Litmus would not repeat unasked. */
final class RefreshMagic implements EngineMagic {
    @Override
    public List<String> names() {
        return List.of("%refresh");
    }

    @Override
    public String help() {
        return """
                Runs again, in order, the cells that stale tests name, with all their effects.

                %refresh""";
    }

    @Override
    public void run(MagicCall call, CellRun cell) {
        if (!call.arguments().isEmpty()) {
            throw call.failure("%refresh takes no arguments.");
        }
        if (!cell.isRefreshing() && cell.engine().refresh(cell).isEmpty()) {
            cell.show(new Event.Notice("No stale test names a cell to run again."));
        }
    }
}
