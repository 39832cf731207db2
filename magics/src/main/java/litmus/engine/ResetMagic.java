package litmus.engine;

import java.util.List;
import litmus.session.MagicCall;

/** {@code %reset}: starts the session afresh. */
final class ResetMagic implements EngineMagic {
    @Override
    public List<String> names() {
        return List.of("%reset", "/reset");
    }

    @Override
    public String help() {
        return """
                Forgets every definition, value and test. The class path stays.

                %reset""";
    }

    @Override
    public void run(MagicCall call, CellRun cell) {
        if (!call.arguments().isEmpty()) {
            throw call.failure(call.name() + " takes no arguments. To remove one thing, use %drop NAME.");
        }
        cell.reset();
    }
}
