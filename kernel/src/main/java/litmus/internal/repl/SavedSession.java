package litmus.internal.repl;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import litmus.input.TypedInput;
import litmus.internal.compile.Symbols;
import litmus.internal.journal.Action;
import litmus.internal.journal.Effects;
import litmus.internal.journal.Journal;
import litmus.internal.journal.JournalCell;
import litmus.internal.journal.JournalEntry;
import litmus.internal.journal.PartReference;
import litmus.internal.journal.Timeline;
import litmus.internal.session.Cell;
import litmus.internal.source.Part;
import litmus.internal.source.Tokens;

/**
 * A session as the cells of a file that gives the same verdicts. The definitions that still stand come where they were
 * typed, and a replaced one only above code that ran on it.
 *
 * <p>At the prompt, declaring a variable again edits the old declaration, and in a file it does not. A test that such an
 * edit affects therefore comes at the end, after the set-up that the replay plan gives it.
 */
final class SavedSession {
    private final Timeline timeline;
    private final Effects effects;
    private final Map<Cell, List<String>> typedInput;
    private final boolean keepsInput;
    private final List<Action> actions;
    private final Set<Part> failedCode = new HashSet<>();
    private final MagicCalls magics;
    private final TestGroups groups;
    private final CellList cells = new CellList();
    private final SavedDefinitions definitions;

    /** The methods and classes that still stand. A JUnit class is not among them, as it comes with its tests. */
    private final Map<PartReference, JournalEntry.Defined> liveDefinitions = new HashMap<>();

    private final Set<TestGroup> groupsOfPass = new HashSet<>();
    private final Set<Cell> inputOfPass = new HashSet<>();
    private final List<Action.Test> testsOfChapter = new ArrayList<>();
    private boolean hasInput;

    /** The last code that was written: a part, or the text of a magic. */
    private Object lastCode = "";

    /**
     * @param typedInput the lines that each entry's code read
     * @param keepsInput whether the file may hold those lines
     */
    SavedSession(List<Journal.Dated> journal, Map<Cell, List<String>> typedInput, boolean keepsInput) {
        this.typedInput = typedInput;
        this.keepsInput = keepsInput;
        timeline = new Timeline(journal);
        effects = new Effects(timeline);
        actions = SavedActions.of(timeline);
        for (Action action : actions) {
            if (action instanceof Action.Plain plain && plain.ending() == Action.Ending.FAILED) {
                failedCode.add(plain.part());
            }
        }
        magics = new MagicCalls(actions, timeline);
        groups = new TestGroups(actions, timeline, magics);
        definitions = new SavedDefinitions(timeline, cells);
        timeline.allAt(timeline.end()).forEach(defined -> liveDefinitions.put(defined.part(), defined));
        for (TestGroup group : groups.places().keySet()) {
            group.junitClass().map(PartReference::of).ifPresent(liveDefinitions::remove);
        }
        write();
    }

    /** The names of the entries that were interrupted after they may have changed something. */
    List<String> cutShort() {
        return SavedActions.cutShort(timeline).stream()
                .map(entry -> entry.cell().start().sourceName())
                .toList();
    }

    List<CellList.FileCell> cells() {
        return cells.cells();
    }

    boolean mixesPackages() {
        return cells.mixesPackages();
    }

    /** Whether any of its code read typed input. */
    boolean hasInput() {
        return hasInput;
    }

    /** Whether a set-up or tear-down would apply to other tests too, if all the cells were one. */
    boolean hooksNeedOwnCell() {
        Set<TestGroup> all = groups.places().keySet();
        return all.size() > 1
                && all.stream()
                        .anyMatch(group -> group.hasHooks()
                                && !isInSavedCall(group.tests.get(0).declared()));
    }

    private void write() {
        Map<Integer, List<Action>> passes =
                actions.stream().collect(groupingBy(SavedActions::passOf, TreeMap::new, Collectors.toList()));
        requireNonNullElse(passes.remove(0), List.<Action>of()).forEach(this::writeInPlace);
        definitions.require(timeline.allAt(timeline.end()));
        passes.values().forEach(this::writeLaterPass);
        if (hasInput && keepsInput) {
            cells.addFirst("import " + TypedInput.class.getName() + ";\nTypedInput.connect();");
        }
    }

    private void writeInPlace(Action action) {
        if (action instanceof Action.Test run) {
            TestGroup group = groups.of(run.test());
            if (run.equals(groups.places().get(group))) {
                writeTests(group, run);
            }
        } else if (action instanceof Action.Magic magic && magic.name().equals("%scope")) {
            endChapter(magic);
        } else if (!isInSavedCall(action.moment())) {
            writeTyped(action);
        }
    }

    private void writeTyped(Action action) {
        if (action instanceof Action.Plain plain) {
            writePlain(plain);
        } else if (action instanceof Action.Declaration declaration) {
            writeDeclaration(declaration);
        } else if (action instanceof Action.Magic magic) {
            // A file is read as it is now, so an earlier reading matters only if something ran in between.
            if (magic.name().matches("/open|%load")
                    && magic.ending() == Action.Ending.WELL
                    && lastCode.equals(MagicCalls.textOf(magic))) {
                cells.remove(MagicCalls.textOf(magic));
                lastCode = "";
            }
            if (magics.isSavedWhole(magic) && magics.wasWrittenByUser(magic)) {
                writeMagic(magic);
            }
        }
    }

    /** A {@code %scope} keeps what the pass declares again from reaching the tests above it. */
    private void writeLaterPass(List<Action> pass) {
        definitions.forgetStaticState();
        if (testsOfChapter.stream().anyMatch(run -> run.pass().isPresent())
                || pass.stream()
                        .anyMatch(action ->
                                !definitions.missingAmong(effects.reach(action)).isEmpty())) {
            cells.add("%scope", null);
            testsOfChapter.clear();
        }
        groupsOfPass.clear();
        inputOfPass.clear();
        lastCode = "";
        for (Action action : pass) {
            if (action instanceof Action.Plain plain) {
                writePlain(plain);
            } else if (action instanceof Action.Test run) {
                definitions.require(effects.reach(run));
                writeTests(groups.of(run.test()), run);
            }
        }
    }

    private void writeDeclaration(Action.Declaration declaration) {
        Part part = declaration.part();
        if (part.kind() == Part.Kind.TYPE || part.kind() == Part.Kind.METHOD) {
            definitions.require(Stream.ofNullable(liveDefinitions.get(PartReference.of(part)))
                    .toList());
        } else {
            cells.add(CellList.textOf(part), timeline.cellAt(declaration.moment()));
        }
    }

    private void writePlain(Action.Plain plain) {
        timeline.at(plain.variableId(), plain.moment()).ifPresent(definitions::noteDeclared);
        definitions.require(effects.reach(plain));
        // Each variable of "int a, b" is an action.
        if (!lastCode.equals(plain.part())) {
            writeCode(plain, CellList.textOf(plain.part()));
            lastCode = plain.part();
        }
    }

    private void writeMagic(Action.Magic magic) {
        String text = MagicCalls.textOf(magic);
        long end = timeline.returnOf(magic.moment()).orElse(magic.moment());
        if (magic.name().matches("[%/]drop")) {
            // A dropped test is left out, or is dropped straight after its group.
            if (definitions.drop(magic.call().argumentAsName())
                    || !timeline.importsAt(magic.moment()).equals(timeline.importsAt(end))) {
                cells.add(text, timeline.cellAt(magic.moment()));
            }
            return;
        }

        Predicate<JournalEntry.Defined> isOlder = defined -> timeline.declared(defined) < magic.moment();
        for (Action inner : actions) {
            if (inner instanceof Action.Plain && inner.moment() > magic.moment() && inner.moment() < end) {
                definitions.require(
                        effects.reach(inner).stream().filter(isOlder).toList());
            }
        }
        writeCode(magic, text);
        timeline.allAt(end).stream().filter(isOlder.negate()).forEach(definitions::noteDeclared);
        lastCode = text;
        groups.droppedBetween(magic.moment(), end).forEach(this::dropTest);
    }

    private void writeCode(Action action, String text) {
        JournalCell entry = timeline.cellAt(action.moment());
        List<String> lines = typedInput.getOrDefault(entry.cell(), List.of());
        if (!lines.isEmpty() && inputOfPass.add(entry.cell())) {
            cells.add(
                    keepsInput
                            ? lines.stream().map(Tokens::quote).collect(joining(", ", "TypedInput.type(", ");"))
                            : "// The next code reads System.in. What was typed for it is not saved.",
                    entry);
            hasInput = true;
        }
        cells.add(
                text,
                entry,
                action instanceof Action.Plain plain
                        ? failedCode.contains(plain.part())
                        : action.ending() == Action.Ending.FAILED);
    }

    private void writeTests(TestGroup group, Action.Test place) {
        if (!groupsOfPass.add(group)) {
            return;
        }
        testsOfChapter.add(place);
        long declared = group.tests.get(0).declared();
        if (isInSavedCall(declared)) {
            return;
        }
        group.junitClass()
                .flatMap(type -> timeline.at(Symbols.type(type.name()), timeline.endOfCell(declared)))
                .ifPresent(definitions::noteDeclared);
        // Without these the tests would wait, and then need their set-up replayed.
        long end = magics.endOfChapter(declared);
        group.tests.forEach(test -> definitions.requireIfAbsent(timeline.reach(test.reached(), end)));
        String text = group.text();
        if (!text.isEmpty()) {
            cells.add(text, timeline.cellAt(declared));
            groups.droppedFrom(group).forEach(this::dropTest);
        }
    }

    private void dropTest(String name) {
        cells.add("/drop " + name, null);
        lastCode = "";
    }

    /** The chapter's tests keep their verdicts from here on, so they and their definitions must all stand above. */
    private void endChapter(Action.Magic scope) {
        Set<String> reached = new HashSet<>();
        groups.places().forEach((group, place) -> {
            long declared = place.test().declared();
            if (SavedActions.passOf(place) == 0 && magics.endOfChapter(declared) == scope.moment()) {
                writeTests(group, place);
                group.tests.forEach(test -> reached.addAll(test.reached()));
            }
        });
        if (!isInSavedCall(scope.moment())) {
            definitions.updateTo(scope.moment(), reached);
            writeCode(scope, MagicCalls.textOf(scope));
            lastCode = "";
        }
        testsOfChapter.clear();
    }

    /** Whether the file has a magic that does again what happened at this moment. */
    private boolean isInSavedCall(long moment) {
        return magics.around(moment).stream().anyMatch(magics::isSavedWhole);
    }
}
