package litmus.export.story;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.util.Elements;
import litmus.export.story.Action.Ending;
import litmus.export.subject.Refusal;
import litmus.export.subject.Remarks;
import litmus.export.subject.Subject;
import litmus.export.text.JavaCode;
import litmus.journal.Fact;
import litmus.journal.Journal.Dated;
import litmus.journal.TestRecord;
import litmus.magic.TspecCell;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.CellError;
import litmus.session.MagicCall;
import litmus.source.TestBlock;
import litmus.source.Tokens;
import litmus.tspec.Spec;
import litmus.tspec.SpecException;

/** Lists what ran in a session, in order, and refuses what has no form in a program. */
public final class Plot {
    /** Failures that are about the session, and that a JUnit test would not have. */
    private static final Set<String> OF_THE_SESSION = Set.of("CompileError", "UsageError", "exit", "crash");

    private final Subject subject;
    private final Timeline timeline;
    private final Remarks remarks;
    private final List<Action> actions = new ArrayList<>();
    private final List<MagicCall> otherMagics = new ArrayList<>();
    private final Map<TestInfo, Action.Commands> commands = new HashMap<>();

    public Plot(Subject subject, Remarks remarks) {
        this.subject = subject;
        timeline = new Timeline(subject.journal());
        this.remarks = remarks;
        // A live session forgets what came before its last reset, all but its libraries.
        long start = subject.isLive() ? timeline.lastReset(timeline.end()) : 0;
        List<Dated> facts = timeline.facts();
        for (int index = 0; index < facts.size(); index++) {
            boolean endsCell = index + 1 < facts.size() && facts.get(index + 1).fact() instanceof Fact.CellEnded;
            read(facts.get(index), endsCell);
        }
        actions.removeIf(action -> action.moment() < start);
        actions.sort(Comparator.comparingLong(Action::moment));
        timeline.cells().forEach(run -> run.error.ifPresent(error -> judge(run, error)));
    }

    /** What the verdicts rest on. {@code elements} are those of the notebook's class path. */
    public Story story(Elements elements) throws Refusal {
        Effects effects = new Effects(timeline);
        List<Action> needed = Slice.of(actions, timeline, effects);
        Versions versions = new Versions(timeline, effects, needed, remarks);
        Story story = new Story(timeline, effects, needed, versions, new LibraryNames(timeline, elements));
        new Obstacles(story, subject, remarks).report();
        remarks.throwIfRefused();
        return story;
    }

    /** The magics that ended well and are no action, among which are those that load libraries. */
    public List<MagicCall> otherMagics() {
        return otherMagics;
    }

    private void read(Dated dated, boolean endsCell) {
        long moment = dated.moment();
        if (dated.fact() instanceof Fact.Ran ran) {
            Ending ending = ran.failed() ? ending(timeline.cellAt(moment)) : Ending.WELL;
            actions.add(new Action.Plain(
                    moment, timeline.part(ran.passage()), ran.variable(), ran.uses(), ran.writes(), ending));
        } else if (dated.fact() instanceof Fact.Called called) {
            CellRun cell = timeline.cellAt(moment);
            boolean failed = endsCell
                    && cell.error
                            .filter(error -> error.kind() != CellError.Kind.RED_TESTS)
                            .filter(error ->
                                    error.location().equals(called.call().location())
                                            || called.call().name().startsWith("%%"))
                            .isPresent();
            read(moment, called.call(), failed ? ending(cell) : Ending.WELL);
        } else if (dated.fact() instanceof Fact.Closed closed) {
            closed.tests().forEach(test -> add(test, moment - 1));
        }
    }

    private void read(long moment, MagicCall call, Ending ending) {
        String name = call.name().toLowerCase(Locale.ROOT);
        List<String> words = new ArrayList<>(call.words());
        switch (name) {
            case "!", "%system" -> addMagic(moment, call, ending, "system", Tokens.quote(call.arguments()));
            case "%%bash", "%%sh" ->
                addMagic(
                        moment,
                        call,
                        ending,
                        "script",
                        Stream.concat(Stream.of(name.substring(2), JavaCode.ended(call.body())), words.stream())
                                .map(JavaCode::literal)
                                .collect(Collectors.joining(", ")));
            case "%%writefile" -> {
                String method = words.removeAll(List.of("-a", "--append")) ? "appendToFile" : "writeFile";
                if (ending == Ending.WELL) {
                    String text = JavaCode.literal(JavaCode.ended(call.body()));
                    addMagic(moment, call, ending, method, Tokens.quote(words.get(0)) + ", " + text);
                }
            }
            case "%%tspec" -> addSpec(moment, call);
            default -> {
                if (ending == Ending.WELL) {
                    otherMagics.add(call);
                }
            }
        }
    }

    private void addMagic(long moment, MagicCall call, Ending ending, String method, String arguments) {
        actions.add(
                new Action.Magic(moment, call.location(), "NotebookCells." + method + "(" + arguments + ");", ending));
    }

    private void addSpec(long moment, MagicCall call) {
        TspecCell cell = new TspecCell("", " " + call.arguments(), call.body());
        cell = subject.isLive() && cell.has("--fix") ? cell.fixed() : cell;
        byte[] text = subject.spec().orElse(JavaCode.ended(cell.body()).getBytes(UTF_8));
        try {
            List<TestInfo> tests =
                    Spec.parse(text, call.location().plusLines(1)).tests();
            Action.SpecStart start = new Action.SpecStart(moment, call.location(), text, cell.has(TspecCell.KEEP));
            for (int index = 0; index < tests.size(); index++) {
                commands.put(tests.get(index), new Action.Commands(start, index + 1));
            }
            actions.add(start);
        } catch (SpecException reportedByItsCell) {
            // The cell has ended in error, and is judged for that.
        }
    }

    private void add(TestRecord test, long lastMoment) {
        test.result()
                .flatMap(Plot::obstacle)
                .ifPresent(reason -> remarks.refuse(
                        test.info().location(), "the test \"" + test.info().name() + "\" " + reason));
        Optional<Action.Commands> written =
                test.block().isEmpty() ? Optional.ofNullable(commands.get(test.info())) : Optional.empty();
        if (test.block().isEmpty() && written.isEmpty()) {
            remarks.refuse(
                    test.info().location(),
                    "\"" + test.info().name() + "\" is a test of a kind that only a session can run.");
        }
        List<TestRecord.Run> runs = test.runs();
        if (runs.isEmpty()) {
            long moment = written.isPresent()
                    ? test.declared()
                    : test.standing() == TestRecord.Standing.FROZEN ? timeline.endOfCell(test.declared()) : lastMoment;
            Set<String> words = test.block().map(TestBlock::words).orElse(Set.of());
            runs = List.of(new TestRecord.Run(moment, timeline.idsAmong(words, moment)));
        }
        for (int index = 0; index < runs.size(); index++) {
            TestRecord.Run run = runs.get(index);
            actions.add(new Action.Test(
                    run.moment(),
                    test,
                    run.uses(),
                    index == runs.size() - 1 && test.standing() != TestRecord.Standing.REMOVED,
                    written));
        }
    }

    private static Optional<String> obstacle(TestResult result) {
        if (result.status() == Status.WAITING) {
            return Optional.of("cannot compile yet: it " + result.reason() + ".");
        } else if (result.status() == Status.STALE) {
            return Optional.of("has no verdict on the code as it stands: " + result.reason() + ".");
        }
        return result.failures().stream()
                .filter(failure -> OF_THE_SESSION.contains(failure.type()))
                .findFirst()
                .map(Plot::explain);
    }

    private static String explain(Failure failure) {
        return switch (failure.type()) {
            case "CompileError" -> "does not compile: " + failure.message();
            case "UsageError" -> "is written wrongly: " + failure.message();
            default -> "ends its JVM, which would end the build: " + failure.message();
        };
    }

    private Ending ending(CellRun cell) {
        boolean isRepeatable = cell.error.filter(Plot::isRepeatable).isPresent();
        if (!isRepeatable) {
            return Ending.CUT_SHORT;
        }
        return subject.mayFail(cell.cell) ? Ending.FAILED_AS_ALLOWED : Ending.FAILED;
    }

    private void judge(CellRun cell, CellError error) {
        boolean isStopped = error.kind() == CellError.Kind.TIMEOUT || error.kind() == CellError.Kind.INTERRUPTED;
        if (error.kind() == CellError.Kind.RED_TESTS
                || subject.isLive()
                || (subject.mayFail(cell.cell) && !isStopped)) {
            return;
        }
        Location place = error.location().equals(Location.UNKNOWN) ? cell.cell.start() : error.location();
        String cause = error.lines().get(0);
        boolean hasStep = actions.stream()
                .anyMatch(action -> timeline.cellAt(action.moment()).equals(cell) && action.ending() == Ending.FAILED);
        if (hasStep) {
            remarks.note(
                    cell.cell.start(),
                    "the cell fails, and so will its step. Nothing after that in the cell is exported. " + cause);
        } else {
            remarks.refuse(
                    place,
                    (error.kind() == CellError.Kind.COMPILE
                                    ? "the cell does not compile. "
                                    : "the cell did not run to its end. ")
                            + cause);
        }
    }

    private static boolean isRepeatable(CellError error) {
        return error.kind() == CellError.Kind.EXCEPTION
                || error.kind() == CellError.Kind.CHECK
                || error.name().equals("CommandFailed");
    }
}
