package litmus.engine;

import java.util.List;
import litmus.session.MagicCall;
import litmus.session.SessionOptions;

/** {@code %drop}: removes a test or a definition. */
final class DropMagic implements EngineMagic {
    @Override
    public List<String> names() {
        return List.of("%drop", "/drop");
    }

    @Override
    public String help() {
        return """
                Removes the definitions with this name or, if there are none, the tests.

                %drop isLeap""";
    }

    @Override
    public boolean declaresTests() {
        return true;
    }

    @Override
    public void run(MagicCall call, CellRun cell) {
        String name = EngineMagic.name(call);
        // The definition first: dropping a red test that shares a method's name would turn the run green.
        boolean found = cell.workspace().definitions().drop(name)
                || cell.workspace().suite().drop(name);
        if (!found && cell.options().mode() != SessionOptions.Mode.LIST) {
            throw call.failure("No test or definition is named " + name + ".");
        }
    }
}
