package litmus.internal.magic;

import java.util.List;
import litmus.internal.session.Magic;
import litmus.internal.session.MagicCall;
import litmus.internal.session.MagicContext;
import litmus.session.SessionOptions;

/** {@code %drop}: removes a test or a definition. */
final class DropMagic implements Magic {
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
    public void run(MagicCall call, MagicContext context) {
        String name = call.argumentAsName();
        // The definition first: dropping a red test that shares a method's name would turn the run green.
        boolean found =
                context.control().dropDefinitions(name) || context.control().dropTests(name);
        if (!found && context.options().mode() != SessionOptions.Mode.LIST) {
            throw call.failure("No test or definition is named " + name + ".");
        }
    }
}
