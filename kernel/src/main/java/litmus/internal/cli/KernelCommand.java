package litmus.internal.cli;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import litmus.internal.jupyter.JupyterKernel;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** For help and usage errors. {@link Main} starts a well-formed {@code litmus kernel} without loading picocli. */
@Command(
        name = "kernel",
        mixinStandardHelpOptions = true,
        description = "Runs the Jupyter kernel. Jupyter starts this for you.")
final class KernelCommand implements Callable<Integer> {
    @Parameters(paramLabel = "CONNECTION_FILE", description = "The ports and key that Jupyter chose.")
    private Path connectionFile = Path.of("");

    @Override
    public Integer call() throws InterruptedException {
        return JupyterKernel.run(connectionFile);
    }
}
