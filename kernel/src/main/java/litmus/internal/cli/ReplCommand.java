package litmus.internal.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import litmus.internal.file.TemporaryPath;
import litmus.internal.notebook.Format;
import litmus.internal.repl.Prompt;
import litmus.internal.report.Palette;
import litmus.internal.setup.EnvironmentSettings;
import litmus.session.SessionOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "repl",
        mixinStandardHelpOptions = true,
        description = "Starts a prompt with test blocks, magics and automatic re-runs.",
        footer = "With piped input, the status is 1 if an entry failed or a test is left red.")
final class ReplCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "Opened first, as by /open.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = {"--class-path", "--classpath"},
            paramLabel = "PATHS",
            description = "Jars and folders of classes, as for java.")
    private String classPath = "";

    @Option(
            names = "--project",
            arity = "0..1",
            fallbackValue = "",
            paramLabel = "DIR",
            description = "Opens this project, or the nearest, as %%project does.")
    private @Nullable String project;

    @Override
    public Integer call() throws IOException, InterruptedException {
        SessionOptions.Builder options = SessionOptions.builder().classPath(EnvironmentSettings.classPath(classPath));
        // JLine unpacks a native library, which it would leave behind if it were killed.
        try (TemporaryPath unpacked = TemporaryPath.folder()) {
            System.setProperty("jline.tmpdir", unpacked.path().toString());
            return prompt(options);
        }
    }

    private int prompt(SessionOptions.Builder options) throws IOException, InterruptedException {
        boolean showsInTerminal = Prompt.outputIsTerminal();
        Palette palette = Palette.forOutput(showsInTerminal);
        return showsInTerminal && Prompt.inputIsTerminal()
                ? Prompt.atTerminal(options, firstEntries(), history(), palette)
                : Prompt.piped(options, firstEntries(), System.in, System.out, System.err, palette);
    }

    private List<String> firstEntries() {
        List<String> entries = new ArrayList<>();
        if (project != null && Format.of(Path.of(project)).isPresent()) {
            // As in "litmus repl --project helpers.jsh".
            Collections.addAll(entries, "%project", Prompt.entry("/open", project));
        } else if (project != null) {
            entries.add(project.isEmpty() ? "%project" : Prompt.entry("%project", project));
        }
        files.forEach(file -> entries.add(Prompt.entry("/open", file.toString())));
        return entries;
    }

    private static Path history() {
        String chosen = System.getenv().getOrDefault("LITMUS_HISTORY", "");
        return chosen.isEmpty() ? Path.of(System.getProperty("user.home"), ".litmus_history") : Path.of(chosen);
    }
}
