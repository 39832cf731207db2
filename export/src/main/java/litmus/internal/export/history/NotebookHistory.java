package litmus.internal.export.history;

import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.util.Elements;
import litmus.internal.export.input.ExportInput;
import litmus.internal.export.input.ExportNotes;
import litmus.internal.export.input.ExportRefusal;
import litmus.internal.export.text.NamespacedName;
import litmus.internal.export.text.SimpleNames;
import litmus.internal.journal.Action;
import litmus.internal.journal.ActionFilter;
import litmus.internal.journal.ActionOrder;
import litmus.internal.journal.Effects;
import litmus.internal.journal.Journal;
import litmus.internal.journal.JournalEntry;
import litmus.internal.journal.Timeline;
import litmus.internal.source.Part;
import litmus.internal.source.TestBlock;
import litmus.internal.source.TimedCode;

/** All that is known of one notebook before any Java is written. */
public final class NotebookHistory {
    private final ExportInput input;
    private final Timeline timeline;
    private final ExportedMagics magics;
    private final List<Action> actions;
    private final Versions versions;
    private final ImportFinder imports;
    private final String ownPackage;

    /**
     * Tells {@code notes} of what cannot be exported, and throws if there is any.
     *
     * @param elements those of the notebook's class path
     */
    public NotebookHistory(ExportInput input, Timeline timeline, Elements elements, ExportNotes notes)
            throws ExportRefusal {
        this.input = input;
        this.timeline = timeline;
        List<Action> all = ActionOrder.of(timeline, ActionOrder.SetUpCode.AS_REPLAYED);
        magics = new ExportedMagics(all, input);
        // A live session forgets what came before its last reset.
        long start = input.isLive() ? timeline.lastReset(timeline.end()) : 0;
        List<Action> exported = all.stream()
                .filter(action -> action.moment() >= start && !(action instanceof Action.Declaration))
                .filter(action ->
                        !(action instanceof Action.Test run && run.test().isOfProject()))
                .filter(action -> !isOnlyATiming(action))
                .filter(action -> !(action instanceof Action.Magic magic) || magics.isExported(magic))
                .toList();
        new SessionChecker(timeline, magics, input, notes).check(exported);
        notes.throwIfRefused();
        actions = ActionFilter.needed(exported, timeline);
        versions = new Versions(timeline, actions, notes);
        ownPackage = findPackage(notes);
        imports = new ImportFinder(timeline, elements, ownPackage);
        ActionChecker checker = new ActionChecker(timeline, versions, input, notes);
        actions.forEach(checker::check);
        notes.throwIfRefused();
    }

    private NotebookHistory(NotebookHistory whole, List<Action> actions) {
        this.input = whole.input;
        this.timeline = whole.timeline;
        this.magics = whole.magics;
        this.actions = actions;
        this.versions = whole.versions;
        this.imports = whole.imports;
        this.ownPackage = whole.ownPackage;
    }

    /** A project has no use for the figures of {@code %timeit}, but a test may rest on what the timed code did. */
    private boolean isOnlyATiming(Action action) {
        return action instanceof Action.Plain plain
                && TimedCode.isOne(plain.part())
                && plain.ending() == Action.Ending.WELL
                && plain.pass().isEmpty()
                && !effects().reachesOutside(plain);
    }

    private String findPackage(ExportNotes notes) {
        Stream<Part> definitions = versions.finals().values().stream().map(version -> timeline.part(version.first()));
        String found = "";
        for (Part part : Stream.concat(definitions, actions.stream().flatMap(NotebookHistory::codeOf))
                .toList()) {
            String name = part.source().packageName();
            if (found.isEmpty()) {
                found = name;
            } else if (!name.isEmpty() && !name.equals(found)) {
                notes.refuse(
                        part.location(),
                        "this is in the package " + name + ", and other code in " + found
                                + ". An exported notebook has one package, so split it in two.");
                break;
            }
        }
        return found;
    }

    /** The user's text of a statement or a test. */
    public static Stream<Part> codeOf(Action action) {
        return action instanceof Action.Plain plain
                ? Stream.of(plain.part())
                : action instanceof Action.Test test
                        ? test.test().block().stream().map(TestBlock::part)
                        : Stream.empty();
    }

    /** The one that {@code %package} names; otherwise empty. */
    public String ownPackage() {
        return ownPackage;
    }

    public NotebookHistory without(List<Action> leftOut) {
        Set<Action> gone = Collections.newSetFromMap(new IdentityHashMap<>());
        gone.addAll(leftOut);
        return new NotebookHistory(
                this, actions.stream().filter(action -> !gone.contains(action)).toList());
    }

    public Timeline timeline() {
        return timeline;
    }

    public Effects effects() {
        return new Effects(timeline);
    }

    public ExportedMagics magics() {
        return magics;
    }

    /** Those that the project is to run, in order. */
    public List<Action> actions() {
        return actions;
    }

    public Versions versions() {
        return versions;
    }

    public ImportFinder imports() {
        return imports;
    }

    /** Whether it failed in a cell that is allowed to. */
    public boolean failedAsAllowed(Action action) {
        return action.ending() == Action.Ending.FAILED
                && input.mayFail(timeline.cellAt(action.moment()).cell());
    }

    /** What the names in a piece of code meant. {@code ids} are the notebook's definitions that it uses. */
    public Map<NamespacedName, NameTarget> meanings(SimpleNames names, Set<String> ids, long moment) {
        Map<NamespacedName, Version> own = versions.bind(ids, moment);
        Map<NamespacedName, NameTarget> meanings = new LinkedHashMap<>(imports.neededBy(names, moment));
        for (Version version : own.values()) {
            // A replaced method is copied to where it is called, so its imports are needed there too.
            if (version.kind == Part.Kind.METHOD && !version.isFinal) {
                version.definitions.forEach(
                        method -> meanings.putAll(imports.neededBy(SimpleNames.of(timeline.part(method)), moment)));
            }
        }
        meanings.putAll(own);
        return meanings;
    }

    /** The version that an initializer sets. */
    public Version variableOf(Action.Plain initializer) {
        return versions.of(
                timeline.at(initializer.variableId(), initializer.moment()).orElseThrow(), initializer.moment());
    }

    /** All the user's code that the project may hold. */
    public Set<Part> parts() {
        Set<Part> parts = new HashSet<>();
        for (Journal.Dated dated : timeline.entries()) {
            if (dated.entry() instanceof JournalEntry.Defined defined) {
                parts.add(timeline.part(defined));
            }
        }
        for (Action action : actions) {
            if (action instanceof Action.Plain plain) {
                parts.add(plain.part());
            } else if (action instanceof Action.Test test) {
                Stream.concat(test.test().block().stream(), test.test().hooks().stream())
                        .forEach(block -> parts.add(block.part()));
            }
        }
        return parts;
    }
}
