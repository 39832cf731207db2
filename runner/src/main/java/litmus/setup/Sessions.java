package litmus.setup;

import java.util.List;
import java.util.Optional;
import litmus.engine.Engine;
import litmus.export.ExportMagic;
import litmus.load.LoadMagic;
import litmus.session.Cell;
import litmus.session.CellError;
import litmus.session.Door;
import litmus.session.Session;
import litmus.session.SessionOptions;

/** Opens a session with everything that an installed Litmus has. */
public final class Sessions {
    private Sessions() {}

    /**
     * Adds the runner's magics and the environment's settings to {@code options}, and runs any start-up script.
     *
     * @throws CellFailure if a setting is malformed or the start-up script fails
     */
    public static Session open(SessionOptions.Builder options, Door door) {
        return open(options, door, Settings.fromEnvironment());
    }

    public static Session open(SessionOptions.Builder options, Door door, Settings settings) {
        options.magic(new TestsMagic()).magic(new LoadMagic()).magic(new ExportMagic());
        settings.applyTo(options);
        List<Cell> startup = settings.startupCells();
        Session session = Engine.open(options.build(), door);
        for (Cell cell : startup) {
            Optional<CellError> error = session.evaluate(cell);
            if (error.isPresent()) {
                session.close();
                throw Settings.refusal("LITMUS_STARTUP_SCRIPT failed. "
                        + String.join("\n", error.get().lines()));
            }
        }
        return session;
    }
}
