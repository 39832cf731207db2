package litmus.internal.cli;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import litmus.internal.file.CacheFolder;
import litmus.internal.install.Installation;
import litmus.internal.install.JupyterData;
import litmus.internal.install.PrivateJupyter;
import litmus.internal.install.Programs;
import litmus.internal.process.JavaOptionVariables;
import org.jline.utils.Signals;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.Unmatched;

@Command(
        name = "lab",
        mixinStandardHelpOptions = true,
        description = "Opens JupyterLab with the kernel, setting up a private Jupyter if there is none.",
        footer = "Other options go to JupyterLab, such as --no-browser or --port=8890.")
final class LabCommand implements Callable<Integer> {
    @Spec
    private @Nullable CommandSpec spec;

    @Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description = "A notebook or a folder. In a checkout, the default is the tour.")
    private @Nullable Path file;

    @Unmatched
    private List<String> jupyterOptions = new ArrayList<>();

    @Override
    public Integer call() throws InterruptedException {
        CommandLine litmus = Objects.requireNonNull(spec).commandLine();
        if (file != null && !Files.exists(file)) {
            throw new ParameterException(
                    litmus, file + " does not exist. Give Jupyter's options in the form --port=8890.");
        }
        try {
            List<String> command = new ArrayList<>(jupyterLab(litmus.getErr()));
            command.addAll(startAt(file != null ? file : tour()));
            // Root is the only user in most containers. The server still wants its token, and listens on loopback.
            command.add("--allow-root");
            command.addAll(jupyterOptions);
            ProcessBuilder lab = new ProcessBuilder(command).inheritIO();
            JavaOptionVariables.restoreIn(lab.environment());
            lab.environment()
                    .merge(
                            "JUPYTER_PATH",
                            JupyterData.write().toString(),
                            (theirs, ours) -> ours + File.pathSeparator + theirs);
            // Ctrl-C reaches Jupyter too, which asks before it stops the kernels.
            Signals.register("INT", () -> {});
            return Programs.run(lab);
        } catch (IOException e) {
            litmus.getErr()
                    .println("litmus lab: " + (e instanceof FileSystemException ? "cannot write " : "")
                            + e.getMessage());
            return CommandLine.ExitCode.USAGE;
        }
    }

    private static List<String> jupyterLab(PrintWriter notices) throws IOException, InterruptedException {
        Optional<Path> found = Programs.onPath("jupyter-lab");
        if (found.isPresent()) {
            return List.of(found.get().toString());
        }
        Path python = new PrivateJupyter(CacheFolder.path(), List.of("jupyterlab"), notices::println).python();
        return List.of(python.toString(), "-m", "jupyterlab");
    }

    /**
     * The tour notebook of the unpacked zip or the checkout. An install has none, since an upgrade would undo edits.
     */
    private static Path tour() {
        return Stream.of("notebooks/tour.ipynb", "../../../notebooks/tour.ipynb")
                .map(Installation.home()::resolve)
                .filter(Files::exists)
                .findFirst()
                .orElse(Path.of(""));
    }

    private static List<String> startAt(Path target) throws IOException {
        Path path = target.toRealPath();
        if (Files.isDirectory(path)) {
            return List.of("--ServerApp.root_dir=" + path);
        }
        Path here = Path.of("").toRealPath();
        Path root = path.startsWith(here) ? here : path.resolve("..").normalize();
        StringBuilder url = new StringBuilder("/lab/tree");
        for (Path part : root.relativize(path)) {
            url.append('/')
                    .append(URLEncoder.encode(part.toString(), StandardCharsets.UTF_8)
                            .replace("+", "%20"));
        }
        return List.of("--ServerApp.root_dir=" + root, "--LabApp.default_url=" + url);
    }
}
