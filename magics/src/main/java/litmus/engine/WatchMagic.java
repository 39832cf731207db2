package litmus.engine;

import java.util.List;
import java.util.Locale;
import litmus.session.Event;
import litmus.session.MagicCall;
import litmus.suite.Suite;

/** {@code %watch}: stops and resumes automatic re-runs. */
final class WatchMagic implements EngineMagic {
    @Override
    public List<String> names() {
        return List.of("%watch");
    }

    @Override
    public String help() {
        return """
                Stops or resumes re-running the tests that a change affects. While it is off they go stale.

                %watch off""";
    }

    @Override
    public void run(MagicCall call, CellRun cell) {
        Suite suite = cell.workspace().suite();
        switch (call.arguments().toLowerCase(Locale.ROOT)) {
            case "on" -> suite.watch(true);
            case "off" -> suite.watch(false);
            case "" -> cell.show(new Event.Notice("Automatic re-runs are " + (suite.isWatching() ? "on." : "off.")));
            default -> throw call.failure("Write %watch on or %watch off.");
        }
    }
}
