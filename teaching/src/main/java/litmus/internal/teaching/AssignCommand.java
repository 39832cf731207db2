package litmus.internal.teaching;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import litmus.internal.assignment.Handout;
import litmus.internal.assignment.Master;
import litmus.internal.command.ExitStatus;
import litmus.internal.command.SessionFlags;
import litmus.internal.command.Terminal;
import litmus.internal.command.TestTimeout;
import litmus.internal.grade.GradedTests;
import litmus.internal.headless.RunOptions;
import litmus.internal.html.Points;
import litmus.internal.notebook.OutputFile;
import litmus.internal.notebook.UnreadableFile;
import litmus.result.TestInfo;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code litmus assign}. */
@Command(
        name = "assign",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        customSynopsis = "litmus assign [OPTIONS] MASTER -o HANDOUT",
        description = "Writes the students' copy of a notebook, without its solutions, hidden tests and outputs.",
        exitCodeOnExecutionException = ExitStatus.UNUSABLE,
        footer =
                "%nExit status: 0 written; 1 the master fails a test; 2 a usage error, a bad marker or an unreadable file.")
public final class AssignCommand implements Callable<Integer> {
    @Parameters(paramLabel = "MASTER", description = "The notebook with solutions and tests.")
    private Path master = Path.of("");

    @Option(
            names = {"-o", "--output"},
            paramLabel = "HANDOUT",
            required = true,
            description = "The file to write: .ipynb, or the master's own format.")
    private Path output = Path.of("");

    @Mixin
    private TestTimeout timeout = new TestTimeout();

    @Mixin
    private SessionFlags sessions = new SessionFlags();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() throws InterruptedException {
        return TeachingCommands.run(spec, this::assign);
    }

    private int assign(Terminal terminal) throws IOException, InterruptedException {
        Master read = Master.read(master);
        if (Files.exists(output) && Files.isSameFile(master, output)) {
            throw new UnreadableFile(output, "this is the master itself. Give the handout another name or folder.");
        }
        if (Files.isRegularFile(output) && Files.size(output) > 0 && hasAnythingToHide(output)) {
            throw new UnreadableFile(
                    output, "this file holds solutions or hidden tests, so it is left as it is. Choose another name.");
        }
        RunOptions options = RunOptions.DEFAULT
                .withSession(sessions.toChange(timeout.given()))
                .withProgress(step -> terminal.progress(master + ": " + step));
        Handout handout = Handout.of(read, output, options);
        GradedTests graded = new GradedTests(read, handout.masterResults());
        OutputFile.write(output, handout.text(graded::countsAsTagged));
        List<String> given = graded.passingIn(handout);
        if (!given.isEmpty()) {
            terminal.tell("these pass before a student has written anything: " + String.join(", ", given) + ".");
        }
        terminal.print("Wrote " + output + ". Grading has " + counted(graded.count(), "test") + ", worth "
                + Points.plain(graded.points()) + " in all.\n");
        List<BigDecimal> byHand = graded.markedByHand();
        if (!byHand.isEmpty()) {
            terminal.print("You mark " + counted(byHand.size(), "question") + " by hand, worth "
                    + Points.plain(byHand.stream().reduce(BigDecimal.ZERO, BigDecimal::add)) + " more.\n");
        }
        for (TestInfo test : graded.leftToStudents()) {
            terminal.print("Not graded, since students write it: \"" + test.name() + "\" (" + test.location()
                    + "). The total leaves out its " + counted(test.tags().points(), "point") + ".\n");
        }
        return ExitStatus.PASSED;
    }

    private static String counted(double count, String noun) {
        return Points.plain(BigDecimal.valueOf(count)) + " " + noun + (count == 1 ? "" : "s");
    }

    private static boolean hasAnythingToHide(Path file) throws IOException {
        try {
            return Master.readInAnyLanguage(file).hasAnythingToHide();
        } catch (UnreadableFile mayBeAMaster) {
            throw new IOException(
                    mayBeAMaster.getMessage() + "\nSo it is not replaced by the handout. Choose another name.",
                    mayBeAMaster);
        }
    }
}
