package litmus.cli;

import java.nio.file.Path;
import litmus.install.ClassArchive;
import litmus.jupyter.JupyterKernel;

/** The {@code litmus} command. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws InterruptedException {
        if (args.length > 0 && !args[0].startsWith("-") && !args[0].equals("warm-up")) {
            ClassArchive.ofThisJvm().ifPresent(ClassArchive::makeInBackground);
        }
        // "jupyter run" adds its own arguments after the kernelspec's.
        boolean isKernel = args.length >= 2 && args[0].equals("kernel") && !args[1].startsWith("-");
        System.exit(isKernel ? JupyterKernel.run(Path.of(args[1])) : Subcommands.execute(args));
    }
}
