package litmus.engine;

import java.util.List;
import litmus.session.Event;
import litmus.session.MagicCall;

/** {@code %scope}: starts a new chapter. */
final class ScopeMagic implements EngineMagic {
    @Override
    public List<String> names() {
        return List.of("%scope");
    }

    @Override
    public String help() {
        return """
                Starts a new chapter: the tests so far keep their verdicts whatever later cells declare.

                %scope Sorting""";
    }

    @Override
    public void run(MagicCall call, CellRun cell) {
        cell.workspace().suite().closeScope();
        if (!call.arguments().isEmpty()) {
            cell.show(new Event.Notice("New scope: " + call.arguments()));
        }
    }
}
