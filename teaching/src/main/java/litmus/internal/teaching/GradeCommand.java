package litmus.internal.teaching;

import static java.util.stream.Collectors.joining;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;
import litmus.internal.assignment.Master;
import litmus.internal.command.ExitStatus;
import litmus.internal.command.SessionFlags;
import litmus.internal.command.Shard;
import litmus.internal.command.Terminal;
import litmus.internal.grade.Grading;
import litmus.internal.html.Points;
import litmus.internal.intake.Intake;
import litmus.internal.intake.Submission;
import litmus.internal.option.TimeLimitParser;
import litmus.internal.process.ProcessTree;
import litmus.internal.report.Visible;
import litmus.internal.sandbox.SandboxSettings;
import litmus.internal.sandbox.WarmCompilers;
import litmus.session.SessionOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code litmus grade}. */
@Command(
        name = "grade",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        customSynopsis = "litmus grade [OPTIONS] MASTER SUBMISSION... --out DIR",
        description = {
            "Runs each submission against the master's tests in a sandbox, and writes grades.csv, index.html and a feedback page each.",
            "A run that was stopped goes on when the same command is given again."
        },
        exitCodeOnExecutionException = ExitStatus.UNUSABLE,
        footer =
                "%nExit status: 0 all were graded, whatever their marks; 1 the master fails a test; 2 a usage error, an unreadable master or no sandbox.")
public final class GradeCommand implements Callable<Integer> {
    private static final Duration USUAL_TIMEOUT = Duration.ofSeconds(60);
    /** A cell's time includes compiling it, which on a busy machine must not cost marks. */
    private static final Duration LEAST_CELL_TIMEOUT = Duration.ofSeconds(15);

    private static final int LEAST_MEGABYTES = 32;
    private static final int BAR_WIDTH = 30;

    @Parameters(index = "0", paramLabel = "MASTER", description = "The notebook with solutions and tests.")
    private Path master = Path.of("");

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "SUBMISSION",
            description = "Notebooks, folders of .java files, zips of either, and folders or zips of a whole class.")
    private List<Path> paths = new ArrayList<>();

    @Option(
            names = {"-o", "--out"},
            paramLabel = "DIR",
            required = true,
            description = "The folder for the results.")
    private Path out = Path.of("");

    @Option(
            names = "--data",
            paramLabel = "PATH",
            description = "A file or folder of which each submission gets a copy. May be repeated.")
    private List<Path> data = new ArrayList<>();

    @Option(
            names = "--hidden-data",
            paramLabel = "PATH",
            description = "A file or folder for the tests alone. May be repeated.")
    private List<Path> hiddenData = new ArrayList<>();

    @Option(
            names = "--roster",
            paramLabel = "FILE",
            description = "A Canvas or Moodle export, or a list of students. Also writes upload.csv and feedback.zip.")
    private Optional<Path> roster = Optional.empty();

    @Option(names = "--gradescope", description = "Also write Gradescope's results.json.")
    private boolean gradescope;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            converter = TimeLimitParser.class,
            description = "For each test. The default is 60. Here a cell has the same by default, and at least 15.")
    private Duration timeout = USUAL_TIMEOUT;

    @Option(
            names = "--memory",
            paramLabel = "MB",
            description = "The heap of a submission's code, and the size of its scratch folder. The default is 512.")
    private int memory = 512;

    @Option(
            names = {"-j", "--jobs"},
            paramLabel = "N",
            description = "Grade N submissions side by side. In the sandbox, the default is one for each core.")
    private Optional<Integer> jobs = Optional.empty();

    @Option(
            names = "--shard",
            paramLabel = "I/N",
            description = "Grade share I, from 1, of N shares of the submissions.")
    private String shard = "1/1";

    @Option(names = "--fresh", description = "Grade again what DIR already has results for.")
    private boolean fresh;

    @Option(
            names = "--no-sandbox",
            description = "Run students' code with all of your rights. Only for a throw-away container.")
    private boolean noSandbox;

    @Mixin
    private SessionFlags sessions = new SessionFlags();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() throws InterruptedException {
        return TeachingCommands.run(spec, this::grade);
    }

    private int grade(Terminal terminal) throws IOException, InterruptedException {
        Grading.Options options = options();
        Shard share = Shard.parse(shard);
        if (gradescope) {
            Grading.startGradescope(out);
        }
        Master read = Master.read(master);
        List<Path> notHandedIn = Stream.of(
                        List.of(out), data, hiddenData, roster.stream().toList())
                .flatMap(List::stream)
                .toList();
        try (Intake intake = Intake.of(paths, master, notHandedIn, gradescope)) {
            return grade(terminal, read, intake, options, share);
        }
    }

    private int grade(Terminal terminal, Master read, Intake intake, Grading.Options options, Shard share)
            throws IOException, InterruptedException {
        if (intake.submissions().isEmpty()) {
            throw new IllegalArgumentException("no submissions: found no notebook but the master, and no .java file."
                    + intake.strays().stream()
                            .map(file -> "\nLeft out: " + Visible.line(file.toString()))
                            .collect(joining()));
        }
        terminal.progress("Checking " + master);
        try (WarmCompilers compilers = new WarmCompilers()) {
            return run(new Grading(read, intake, options, compilers, new Progress(terminal)), share, terminal);
        }
    }

    private int run(Grading grading, Shard share, Terminal terminal) throws IOException, InterruptedException {
        Thread farewell = new Thread(() -> terminal.tell("stopped. The same command goes on from here."));
        Runtime.getRuntime().addShutdownHook(farewell);
        try {
            terminal.print(grading.run(share) + "\nSee " + out.resolve("grades.csv") + " and "
                    + out.resolve("index.html") + ".\n");
            return ExitStatus.PASSED;
        } finally {
            if (!ProcessTree.isExiting()) {
                Runtime.getRuntime().removeShutdownHook(farewell);
            }
        }
    }

    private Grading.Options options() {
        if (jobs.orElse(1) < 1) {
            throw new IllegalArgumentException("--jobs needs a number from 1 up, as in --jobs 4.");
        }
        if (memory < LEAST_MEGABYTES) {
            throw new IllegalArgumentException(
                    "--memory needs megabytes from " + LEAST_MEGABYTES + " up, as in --memory 1024.");
        }
        Consumer<SessionOptions.Builder> limits = session ->
                session.cellTimeout(timeout.isZero() ? timeout : Collections.max(List.of(timeout, LEAST_CELL_TIMEOUT)));
        return new Grading.Options(
                out,
                data,
                hiddenData,
                roster,
                limits.andThen(sessions.toChange(Optional.of(timeout))),
                memory,
                !noSandbox,
                fresh,
                gradescope,
                jobs.orElseGet(this::usualJobs));
    }

    /** Without the sandbox, students would meet each other's ports and files. */
    private int usualJobs() {
        long megabytes =
                ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getTotalMemorySize() >> 20;
        long fitting = megabytes / 2 / (memory + SandboxSettings.MEGABYTES_BESIDE_HEAP);
        return noSandbox ? 1 : (int) Math.max(1, Math.min(Runtime.getRuntime().availableProcessors(), fitting));
    }

    private record Progress(Terminal terminal) implements Grading.Listener {
        @Override
        public void progress(int done, int total) {
            int filled = total == 0 ? BAR_WIDTH : BAR_WIDTH * done / total;
            terminal.progress("[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] " + done + " of " + total
                    + " graded");
        }

        @Override
        public void graded(Submission submission, Points points, String remark) {
            terminal.print(String.format("%20s  %s\n", points, Visible.line(submission.name())));
            if (!remark.isEmpty()) {
                terminal.print(" ".repeat(22) + Visible.line(remark) + "\n");
            }
        }
    }
}
