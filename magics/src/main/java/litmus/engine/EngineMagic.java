package litmus.engine;

import java.util.List;
import litmus.session.Magic;
import litmus.session.MagicCall;
import litmus.session.MagicContext;

/** A magic that works on the engine's own state, and so needs more of the cell than {@link MagicContext} offers. */
interface EngineMagic extends Magic {
    void run(MagicCall call, CellRun cell);

    @Override
    default void run(MagicCall call, MagicContext context) {
        run(call, ((MagicRun) context).cellRun());
    }

    /** The arguments as one name, which may be in quotes. */
    static String name(MagicCall call) {
        List<String> words = call.words();
        if (words.isEmpty()) {
            throw call.failure(
                    call.name() + " needs the name of a test or a definition, as in " + call.name() + " isLeap");
        }
        return words.size() == 1 ? words.get(0) : call.arguments();
    }
}
