package litmus.magic;

import java.io.IOException;
import java.util.List;
import litmus.process.ShellCommand;
import litmus.session.Magic;
import litmus.session.MagicCall;
import litmus.session.MagicContext;

final class BashMagic implements Magic {
    @Override
    public List<String> names() {
        return List.of("%%bash", "%%sh");
    }

    @Override
    public String help() {
        return """
                Runs the cell as a shell script. Any exit status but 0 is an error.

                %%bash
                set -e
                javac Hello.java
                java Hello

                Words after the magic are the script's arguments.""";
    }

    @Override
    public boolean mayWriteFiles() {
        return true;
    }

    @Override
    public void run(MagicCall call, MagicContext context) throws IOException, InterruptedException {
        Shell.run(ShellCommand.script(call.name().substring("%%".length()), call.body(), call.words()), call, context);
    }
}
