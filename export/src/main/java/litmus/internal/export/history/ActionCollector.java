package litmus.internal.export.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.util.Elements;
import litmus.internal.export.history.Action.Ending;
import litmus.internal.export.subject.ExportInput;
import litmus.internal.export.subject.ExportNotes;
import litmus.internal.export.subject.Refusal;
import litmus.internal.export.text.JavaCode;
import litmus.internal.journal.Journal.Dated;
import litmus.internal.journal.JournalEntry;
import litmus.internal.journal.ReplayRecord;
import litmus.internal.journal.TestRecord;
import litmus.internal.magic.TspecCell;
import litmus.internal.session.MagicCall;
import litmus.internal.source.TestBlock;
import litmus.internal.source.Tokens;
import litmus.internal.tspec.Spec;
import litmus.internal.tspec.SpecException;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.CellError;

/** Lists what ran in a session, in order, and refuses what has no form in a program. */
public final class ActionCollector {
    /** Failures that are about the session, and that a JUnit test would not have. */
    private static final Set<String> OF_THE_SESSION = Set.of("CompileError", "UsageError", "exit", "crash");

    private final ExportInput input;
    private final Timeline timeline;
    private final ExportNotes remarks;
    /** In the notebook's order, which is not always the order in which they ran. */
    private final List<Action> actions = new ArrayList<>();

    private final IdentityHashMap<Action, Long> positions = new IdentityHashMap<>();
    /** Those that give the tests with state their set-up. */
    private final Set<Action> setUp = Collections.newSetFromMap(new IdentityHashMap<>());

    private final List<MagicCall> otherMagics = new ArrayList<>();
    private final Map<TestInfo, Action.Commands> commands = new HashMap<>();

    public ActionCollector(ExportInput input, ExportNotes remarks) {
        this.input = input;
        timeline = new Timeline(input.journal());
        this.remarks = remarks;
        // A live session forgets what came before its last reset, all but its libraries.
        long start = input.isLive() ? timeline.lastReset(timeline.end()) : 0;
        List<Dated> facts = timeline.facts();
        for (int index = 0; index < facts.size(); index++) {
            boolean endsCell =
                    index + 1 < facts.size() && facts.get(index + 1).fact() instanceof JournalEntry.CellEnded;
            read(facts.get(index), endsCell);
        }
        actions.removeIf(action -> action.moment() < start);
        actions.sort(Comparator.comparingLong((Action action) -> timeline.lastReset(action.moment()))
                .thenComparing(positions::get));
        for (JournalEntry.Defined defined :
                input.isLive() ? List.<JournalEntry.Defined>of() : timeline.allAt(timeline.end())) {
            if (defined.trouble().startsWith("it needs")
                    && !input.mayFail(timeline.cellAt(timeline.declared(defined)).cell)) {
                remarks.refuse(
                        timeline.part(defined).location(),
                        defined.id() + " does not compile, as " + defined.trouble() + ".");
            }
        }
        timeline.cells().forEach(run -> run.error.ifPresent(error -> judge(run, error)));
    }

    /** What the verdicts rest on. {@code elements} are those of the notebook's class path. */
    public NotebookHistory history(Elements elements) throws Refusal {
        Effects effects = new Effects(timeline);
        List<Action> needed = ActionFilter.of(actions, setUp::contains, timeline, effects);
        Versions versions = new Versions(timeline, effects, needed, remarks);
        NotebookHistory history =
                new NotebookHistory(timeline, effects, needed, versions, new LibraryNames(timeline, elements));
        new ActionChecker(history, input, remarks).report();
        remarks.throwIfRefused();
        return history;
    }

    /** The magics that ended well and are no action, among which are those that load libraries. */
    public List<MagicCall> otherMagics() {
        return otherMagics;
    }

    private void read(Dated dated, boolean endsCell) {
        long moment = dated.moment();
        if (dated.fact() instanceof JournalEntry.Ran ran) {
            Ending ending = ran.failed() ? ending(timeline.cellAt(moment)) : Ending.WELL;
            add(
                    new Action.Plain(
                            moment, timeline.part(ran.passage()), ran.variable(), ran.uses(), ran.writes(), ending),
                    ran.position());
        } else if (dated.fact() instanceof JournalEntry.Called called) {
            JournalCell cell = timeline.cellAt(moment);
            boolean failed = endsCell
                    && cell.error
                            .filter(error -> error.kind() != CellError.Kind.RED_TESTS)
                            .filter(error ->
                                    error.location().equals(called.call().location())
                                            || called.call().name().startsWith("%%"))
                            .isPresent();
            int before = actions.size();
            read(moment, called.call(), failed ? ending(cell) : Ending.WELL);
            actions.subList(before, actions.size()).forEach(action -> positions.put(action, called.position()));
        } else if (dated.fact() instanceof JournalEntry.Closed closed) {
            Set<Long> replayed = closed.replay().runs().stream()
                    .filter(ReplayRecord.Run::isReported)
                    .map(ReplayRecord.Run::step)
                    .collect(toSet());
            addReplay(closed);
            closed.tests().forEach(test -> add(test, moment - 1, replayed.contains(test.declared())));
        }
    }

    /** A test with state runs at its place, after the steps that it rests on, all on the code that it last ran on. */
    private void addReplay(JournalEntry.Closed closed) {
        Map<Long, Action> plain = new HashMap<>();
        actions.forEach(action -> plain.put(action.moment(), action));
        actions.removeIf(action -> closed.replay().replaced().contains(action.moment()));
        Map<Long, TestRecord> tests = new HashMap<>();
        closed.tests().forEach(test -> tests.put(test.declared(), test));
        for (ReplayRecord.Run run : closed.replay().runs()) {
            Action action;
            if (plain.get(run.step()) instanceof Action.Plain first) {
                long moment = timeline.replayAt(first.moment(), run.view(), run.declarations());
                action = new Action.Plain(
                        moment, first.part(), first.variable(), run.uses(), first.writes(), first.ending());
            } else {
                long moment = timeline.replayAt(run.view(), run.view(), run.declarations());
                action = new Action.Test(
                        moment, requireNonNull(tests.get(run.step())), run.uses(), run.isReported(), Optional.empty());
            }
            add(action, run.position());
            setUp.add(action);
        }
        closed.replay()
                .unrepeatable()
                .forEach(test -> remarks.refuse(
                        test.location(),
                        "the test \"" + test.name()
                                + "\" runs on a variable that a later cell declares again, and on static fields, which a program cannot set back."
                                + " Keep one declaration of that variable."));
    }

    private void add(Action action, long position) {
        actions.add(action);
        positions.put(action, position);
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
        cell = input.isLive() && cell.has("--fix") ? cell.fixed() : cell;
        byte[] text = input.spec().orElse(JavaCode.ended(cell.body()).getBytes(UTF_8));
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

    private void add(TestRecord test, long lastMoment, boolean isReplayed) {
        test.result()
                .flatMap(ActionCollector::obstacle)
                .ifPresent(reason -> remarks.refuse(
                        test.info().location(), "the test \"" + test.info().name() + "\" " + reason));
        Optional<Action.Commands> written =
                test.block().isEmpty() ? Optional.ofNullable(commands.get(test.info())) : Optional.empty();
        if (test.block().isEmpty() && written.isEmpty() && test.unreached().isEmpty()) {
            remarks.refuse(
                    test.info().location(),
                    "\"" + test.info().name() + "\" is a test of a kind that only a session can run.");
        }
        List<TestRecord.Run> runs = isReplayed ? List.of() : test.runs();
        if (test.runs().isEmpty()) {
            long moment = written.isPresent()
                    ? test.declared()
                    : test.isClosed() ? timeline.endOfCell(test.declared()) : lastMoment;
            Set<String> words = test.block().map(TestBlock::words).orElse(Set.of());
            runs = List.of(new TestRecord.Run(
                    moment,
                    written.isPresent() || test.isClosed() ? test.position() : Long.MAX_VALUE,
                    timeline.idsAmong(words, moment)));
        }
        for (int index = 0; index < runs.size(); index++) {
            TestRecord.Run run = runs.get(index);
            add(new Action.Test(run.moment(), test, run.uses(), index == runs.size() - 1, written), run.position());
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
                .map(ActionCollector::explain);
    }

    private static String explain(Failure failure) {
        return switch (failure.type()) {
            case "CompileError" -> "does not compile: " + failure.message();
            case "UsageError" -> "is written wrongly: " + failure.message();
            default -> "ends its JVM, which would end the build: " + failure.message();
        };
    }

    private Ending ending(JournalCell cell) {
        boolean isRepeatable = cell.error.filter(ActionCollector::isRepeatable).isPresent();
        if (!isRepeatable) {
            return Ending.CUT_SHORT;
        }
        return input.mayFail(cell.cell) ? Ending.FAILED_AS_ALLOWED : Ending.FAILED;
    }

    private void judge(JournalCell cell, CellError error) {
        boolean isStopped = error.kind() == CellError.Kind.TIMEOUT || error.kind() == CellError.Kind.INTERRUPTED;
        if (error.kind() == CellError.Kind.RED_TESTS || input.isLive() || (input.mayFail(cell.cell) && !isStopped)) {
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
