package litmus.cli;

import java.io.IOException;
import java.nio.file.Path;
import litmus.install.ClassArchive;
import litmus.jupyter.JupyterKernel;
import litmus.sandbox.Guest;

/** The {@code litmus} command. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        if (args.length == 2 && args[0].equals(Guest.COMMAND)) {
            Guest.main(args[1]);
        }
        if (args.length > 0 && !args[0].startsWith("-") && !args[0].equals("warm-up")) {
            ClassArchive.ofThisJvm().ifPresent(ClassArchive::makeInBackground);
        }
        // "jupyter run" adds its own arguments after the kernelspec's.
        boolean isKernel = args.length >= 2 && args[0].equals("kernel") && !args[1].startsWith("-");
        System.exit(isKernel ? JupyterKernel.run(Path.of(args[1])) : Subcommands.execute(args));
    }
}
