package litmus.internal.tspec;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import litmus.internal.process.Deadline;
import litmus.internal.process.ProcessTree;
import litmus.internal.result.FailureKind;
import litmus.internal.tspec.match.ExpectationCheck;
import litmus.internal.tspec.match.StreamExcerpt;
import litmus.internal.tspec.syntax.Bytes;
import litmus.internal.tspec.syntax.Command;
import litmus.internal.tspec.syntax.Command.ProgramCommand;
import litmus.internal.tspec.syntax.Command.ShorthandCommand;
import litmus.internal.tspec.syntax.Directive;
import litmus.internal.tspec.syntax.Escapes;
import litmus.internal.tspec.syntax.InterruptibleText;
import litmus.internal.tspec.syntax.Keyword;
import litmus.internal.tspec.syntax.Scenario;
import litmus.result.Checks;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.SectionResult;
import litmus.result.Status;
import litmus.result.TestResult;
import org.jspecify.annotations.Nullable;

/** One run of one test. Each command is a section of its result, with a section inside for each expectation. */
final class ScenarioRun {
    /** How many bytes of a stream are kept for the diff, beyond the expected length. */
    private static final int KEPT_BYTES = 1 << 16;

    private final Spec spec;
    private final Scenario scenario;
    private final CommandSettings settings;
    private final @Nullable SpecRecorder recorder;
    private final MismatchFailures mismatches;
    private final List<SectionResult> sections = new ArrayList<>();
    private final List<Failure> failures = new ArrayList<>();
    private Status status = Status.PASSED;
    private long passed;
    private String output = "";

    /** With a recorder, a command that fails does not skip the rest. */
    ScenarioRun(Spec spec, Scenario scenario, CommandSettings settings, @Nullable SpecRecorder recorder) {
        this.spec = spec;
        this.scenario = scenario;
        this.settings = settings;
        this.recorder = recorder;
        this.mismatches = new MismatchFailures(spec, settings);
    }

    TestResult run() throws InterruptedException {
        long start = System.nanoTime();
        long keptBytes = recorder == null ? KEPT_BYTES : SpecRecorder.LIMIT;
        try (CommandRunner commands = new CommandRunner(settings, keptBytes)) {
            for (Command command : scenario.commands()) {
                if (status == Status.PASSED || (status == Status.FAILED && recorder != null)) {
                    run(commands, new CommandOutcome(command, deadline(command.field(Keyword.TIMEOUT)), keptBytes));
                } else {
                    sections.add(
                            new SectionResult(command.name(), spec.locate(command.head()), Status.SKIPPED, List.of()));
                }
            }
            commands.finish(deadline(Optional.empty()));
        } catch (IOException | TimeoutException e) {
            status = Status.ERROR;
            failures.add(FailureKind.TIMEOUT.failure(
                    "the shell did not end after its last command",
                    scenario.info().location()));
        }
        List<Failure> shown = failures.subList(0, Math.min(failures.size(), TestResult.SHOWN_FAILURES));
        Checks checks = new Checks(passed, failures.size());
        double seconds = (System.nanoTime() - start) / 1e9;
        return new TestResult(scenario.info(), status, "", shown, sections, checks, List.of(), output, seconds);
    }

    private Deadline deadline(Optional<Directive> own) {
        return Deadline.after(own.or(scenario::timeout)
                .map(timeout -> Duration.ofSeconds(timeout.number()))
                .orElse(settings.timeout()));
    }

    private void run(CommandRunner commands, CommandOutcome outcome) throws InterruptedException {
        Command command = outcome.command;
        int earlier = failures.size();
        List<SectionResult> expectations = new ArrayList<>();
        Optional<Failure> error = attempt(commands, outcome, expectations);
        error.ifPresent(failure -> add(failure, command));
        Status verdict = error.isPresent() ? Status.ERROR : failures.size() > earlier ? Status.FAILED : Status.PASSED;
        sections.add(new SectionResult(command.name(), spec.locate(command.head()), verdict, expectations));
        if (verdict != Status.PASSED) {
            status = verdict;
            output = undiffedOutput(outcome, error.isPresent());
        }
    }

    /** Runs a command and checks its expectations. Returns the error, such as a time-out, if that could not be done. */
    private Optional<Failure> attempt(CommandRunner commands, CommandOutcome outcome, List<SectionResult> expectations)
            throws InterruptedException {
        Location location = spec.locate(outcome.command.head());
        try {
            if (outcome.command instanceof ProgramCommand program) {
                String name = program.words().get(0);
                List<String> obstacles = ExecutableLookup.obstacles(name, settings);
                if (!obstacles.isEmpty()) {
                    String message = "could not start " + Escapes.quote(Bytes.utf8(name));
                    return Optional.of(Failure.of("start", message, location).withNotes(obstacles));
                }
            }
            commands.run(outcome);
            judge(outcome, expectations);
            return recorder == null
                    ? Optional.empty()
                    : recorder.record(outcome).map(reason -> Failure.of("record", "not recorded: " + reason, location));
        } catch (TimeoutException e) {
            return Optional.of(FailureKind.TIMEOUT
                    .failure("timed out after " + Deadline.inSeconds(outcome.deadline.limit()), location)
                    .withNotes(List.of("Its processes were ended. \":int timeout SECONDS\" below it sets its limit.")));
        } catch (InterruptibleText.MatchAbandoned e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            return Optional.of(Failure.of("pattern", "a (re) line cannot be matched: " + e.getMessage(), location));
        } catch (IOException | InvalidPathException e) {
            if (Thread.interrupted() || ProcessTree.isExiting()) {
                throw new InterruptedException();
            }
            return Optional.of(Failure.of("start", "could not run or check the command", location)
                    .withNotes(List.of(SpecRunner.describe(e))));
        }
    }

    private void judge(CommandOutcome outcome, List<SectionResult> expectations) {
        Command command = outcome.command;
        Directive returns = command.field(Keyword.RETURN).orElse(command.head());
        boolean rightStatus = outcome.status == outcome.expectedStatus();
        expectations.add(expectation("exit status is " + outcome.expectedStatus(), returns, rightStatus));
        if (!rightStatus) {
            add(mismatches.ofStatus(outcome), command);
        }
        if (command instanceof ShorthandCommand shorthand) {
            expectations.add(expectation("output matches", command.head(), outcome.transcriptMatches));
            if (!outcome.transcriptMatches) {
                add(mismatches.ofTranscript(shorthand, outcome), command);
            }
        }
        for (ExpectationCheck check : outcome.checks) {
            expectations.add(expectation(check.name(), check.directive(), check.passed()));
            if (!check.passed()) {
                add(mismatches.of(check), command);
            }
        }
    }

    private SectionResult expectation(String name, Directive directive, boolean holds) {
        passed += holds ? 1 : 0;
        return new SectionResult(name, spec.locate(directive), holds ? Status.PASSED : Status.FAILED, List.of());
    }

    private void add(Failure failure, Command command) {
        String source = command instanceof ProgramCommand program ? program.commandLine() : "";
        failures.add(failure.withSource(source, List.of()).within(List.of(command.name()), List.of()));
    }

    /** What a failed command printed, apart from the streams that a diff already shows. */
    private String undiffedOutput(CommandOutcome outcome, boolean isError) {
        Set<StreamExcerpt> diffed = new HashSet<>();
        if (!isError) {
            outcome.checks.stream().filter(check -> !check.passed()).forEach(check -> diffed.add(check.excerpt()));
            if (!outcome.transcriptMatches) {
                diffed.add(outcome.stdout);
            }
        }
        StringBuilder shown = new StringBuilder();
        for (StreamExcerpt stream : List.of(outcome.stdout, outcome.stderr)) {
            if (stream.total() > 0 && !(diffed.contains(stream) && stream.isWhole())) {
                String text = stream.shown(settings.escape());
                shown.append(text).append(text.endsWith("\n") ? "" : "\n");
            }
        }
        return shown.toString();
    }
}
