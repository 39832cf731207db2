package litmus.internal.command;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;
import litmus.internal.headless.RunOptions;
import litmus.internal.notebook.UnreadableFile;
import litmus.internal.option.ListOptions;
import litmus.internal.option.ReportOptions;
import litmus.internal.option.SelectionOptions;
import litmus.internal.reporter.Reporters;
import litmus.internal.select.Selection;
import litmus.internal.session.CellFailure;
import litmus.internal.setup.EnvironmentSettings;
import litmus.internal.workerclient.WorkerSupply;
import litmus.report.Reporter;
import litmus.session.SessionOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code litmus test}. */
@Command(
        name = "test",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        customSynopsis = "litmus test [OPTIONS] [PATH...] [-- FILTER...]",
        description = "Runs the tests of notebooks, Markdown, scripts and .tspec files.",
        exitCodeOnExecutionException = ExitStatus.UNUSABLE,
        footer =
                "%nExit status: 0 passed; 1 a test failed; 2 a usage error, an unreadable file or no tests; 77 everything was skipped.")
public final class TestSubcommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "PATH",
            description = "Files and folders. The default is this folder. Words after -- are filters, as for --select.")
    private List<String> words = new ArrayList<>();

    @Mixin
    private SelectionOptions selecting = new SelectionOptions();

    @Mixin
    private FileOptions files = new FileOptions();

    @Option(names = "--fork", description = "Each test in its own JVM, over freshly run cells.")
    private boolean fork;

    @Option(
            names = {"-j", "--jobs"},
            paramLabel = "N",
            description = "Run N files side by side. By default, only those that touch nothing outside themselves do.")
    private @Nullable Integer jobs;

    @Option(names = "--watch", description = "Run again whenever a file changes.")
    private boolean watch;

    @Mixin
    private SessionFlags sessions = new SessionFlags();

    @Mixin
    private OutputOptions outputs = new OutputOptions();

    @Mixin
    private ListOptions listing = new ListOptions();

    @Mixin
    private ReportOptions reporting = new ReportOptions();

    @Mixin
    private CoverageOptions coverage = new CoverageOptions();

    @Mixin
    private MutationOptions mutation = new MutationOptions();

    @Spec
    private @Nullable CommandSpec spec;

    private final Map<String, Reporter> reporters = new LinkedHashMap<>();
    private Consumer<SessionOptions.Builder> configuration = session -> {};
    private final Set<Path> chosen = new HashSet<>();

    public void addReporter(String name, Reporter reporter) {
        reporters.put(name, reporter);
    }

    public void configureSessions(Consumer<SessionOptions.Builder> change) {
        configuration = configuration.andThen(change);
    }

    /** The parser, for a program that adds options of its own or takes the output. */
    public CommandLine commandLine() {
        return new CommandLine(this).setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
    }

    /** Runs these paths with the default options. It skips the option parser, which takes 0.1 s to set up. */
    public int executeOn(List<String> paths, PrintWriter out, PrintWriter err) {
        try {
            return run(paths, List.of(), new Terminal(out, err, Terminal.isAttached()));
        } catch (RuntimeException fault) {
            fault.printStackTrace(err);
            return ExitStatus.UNUSABLE;
        }
    }

    @Override
    public Integer call() {
        CommandSpec parsed = Objects.requireNonNull(spec);
        List<String> args = parsed.commandLine().getParseResult().originalArgs();
        int firstFilter = args.contains("--") ? words.size() - (args.size() - 1 - args.indexOf("--")) : words.size();
        return run(words.subList(0, firstFilter), words.subList(firstFilter, words.size()), Terminal.of(parsed));
    }

    private int run(List<String> names, List<String> filters, Terminal terminal) {
        try (KeptRuns kept = new KeptRuns(watch, terminal)) {
            List<Path> paths = names.stream().map(Path::of).toList();
            if (watch) {
                watch(paths, filters, terminal, kept);
            }
            return runOnce(paths, filters, terminal, kept);
        } catch (IOException | IllegalArgumentException | CellFailure refusal) {
            return terminal.refuse(refusal);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            terminal.tell("interrupted.");
            return ExitStatus.UNUSABLE;
        }
    }

    private void watch(List<Path> paths, List<String> filters, Terminal terminal, KeptRuns kept)
            throws UnreadableFile, InterruptedException {
        files.choose(paths, selecting.selection(filters));
        FileWatcher.Round round = () -> {
            try {
                runOnce(paths, filters, terminal, kept);
            } catch (IOException mayBeFixed) {
                terminal.tell(String.valueOf(mayBeFixed.getMessage()));
            }
        };
        new FileWatcher(() -> files.watched(paths, classPath()), kept).loop(round, chosen, terminal);
    }

    private int runOnce(List<Path> paths, List<String> filters, Terminal terminal, KeptRuns kept)
            throws IOException, InterruptedException {
        if (jobs != null && jobs < 1) {
            throw new IllegalArgumentException("--jobs needs a number from 1 up, as in --jobs 4.");
        }
        coverage.check();
        mutation.check();
        Selection selection = selecting.selection(filters);
        Consumer<SessionOptions.Builder> session =
                sessions.toChange(selecting.timeout()).andThen(configuration);
        RunOptions options = new RunOptions(
                selection,
                selecting.order(),
                selecting.parallel(),
                fork,
                outputs.masks(),
                outputs.records(),
                coverage.areGiven(),
                session,
                step -> {},
                WorkerSupply.OWN);
        ReportWriter reportWriter = new ReportWriter(reporting, new Reporters(classPath()), reporters, terminal);
        FileOptions.Choice choice = files.choose(paths, selection);
        chosen.addAll(choice.files().keySet());
        if (listing.listsReporters() || listing.listsTests()) {
            TestLister lister = new TestLister(choice, options, reportWriter, terminal);
            return listing.listsReporters() ? lister.listReporters() : lister.listTests(listing);
        }
        return new MultiFileRun(
                        choice, options, Optional.ofNullable(jobs), reportWriter, terminal, kept, coverage, mutation)
                .run(selecting.repeat(), selecting::order);
    }

    private List<Path> classPath() {
        return Stream.concat(sessions.classPath().stream(), EnvironmentSettings.fromEnvironment().classPath().stream())
                .toList();
    }
}
