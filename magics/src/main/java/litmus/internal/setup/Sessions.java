package litmus.internal.setup;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import litmus.internal.engine.Engine;
import litmus.internal.magic.BuiltInMagics;
import litmus.internal.session.Cell;
import litmus.internal.session.Frontend;
import litmus.internal.session.Magic;
import litmus.internal.session.Session;
import litmus.internal.workerclient.WorkerSupply;
import litmus.session.CellError;
import litmus.session.SessionOptions;

/** Opens a session with everything that an installed Litmus has. */
public final class Sessions {
    private Sessions() {}

    /**
     * Adds the environment's settings to {@code options}, and runs any start-up script.
     *
     * @param ownMagics those that only this front end has
     * @throws CellFailure if a setting is malformed or the start-up script fails
     */
    public static Session open(SessionOptions.Builder options, Frontend frontend, Magic... ownMagics) {
        return open(options, frontend, EnvironmentSettings.fromEnvironment(), ownMagics);
    }

    public static Session open(
            SessionOptions.Builder options, Frontend frontend, EnvironmentSettings settings, Magic... ownMagics) {
        return open(options, frontend, settings, WorkerSupply.OWN, ownMagics);
    }

    public static Session open(
            SessionOptions.Builder options,
            Frontend frontend,
            EnvironmentSettings settings,
            WorkerSupply workers,
            Magic... ownMagics) {
        List<Magic> magics = new ArrayList<>(BuiltInMagics.create());
        Collections.addAll(magics, ownMagics);
        settings.applyTo(options);
        List<Cell> startup = settings.startupCells();
        Session session = Engine.open(options.build(), magics, frontend, workers);
        try {
            for (Cell cell : startup) {
                Optional<CellError> error = session.evaluate(cell);
                if (error.isPresent()) {
                    throw EnvironmentSettings.refusal("LITMUS_STARTUP_SCRIPT failed. "
                            + String.join("\n", error.get().lines()));
                }
            }
            return session;
        } catch (RuntimeException | Error fault) {
            session.close();
            throw fault;
        }
    }
}
