package litmus.internal.repl;

import java.util.List;
import java.util.OptionalInt;
import litmus.internal.session.Magic;
import litmus.internal.session.MagicCall;
import litmus.internal.session.MagicContext;

/** {@code /exit}: asks the prompt to end after this entry. */
final class ExitMagic implements Magic {
    private boolean requested;
    private OptionalInt status = OptionalInt.empty();

    @Override
    public List<String> names() {
        return List.of("/exit");
    }

    @Override
    public String help() {
        return "Leaves the prompt, as Ctrl-D does. A number is the exit status.\n\n/exit";
    }

    @Override
    public void run(MagicCall call, MagicContext context) {
        if (!call.arguments().matches("\\d{0,3}") || Integer.parseInt("0" + call.arguments()) > 255) {
            throw call.failure("/exit takes nothing, or a status from 0 to 255.");
        }
        requested = true;
        status = call.arguments().isEmpty() ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(call.arguments()));
    }

    boolean isRequested() {
        return requested;
    }

    OptionalInt status() {
        return status;
    }
}
