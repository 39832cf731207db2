package litmus.internal.export.history;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import litmus.internal.compile.Mutability;
import litmus.internal.compile.StateUse;
import litmus.internal.compile.StateUse.Trait;
import litmus.internal.compile.Symbols;
import litmus.internal.compile.Usage;
import litmus.internal.export.input.LibraryClasses;
import litmus.internal.export.input.NotebookLibraries;
import litmus.internal.journal.Action;
import litmus.internal.journal.Effects;
import litmus.internal.journal.JournalEntry;
import litmus.internal.source.Part;
import litmus.internal.source.TestBlock;

/**
 * The state that actions leave for each other. Each piece of it has a name: a variable's id, the id or the name of a class
 * with static fields, or {@link #OUTSIDE}. Where there is a doubt, an action counts as changing it.
 */
public final class SharedState {
    /** Files, programs, the network and the JVM's settings. */
    public static final String OUTSIDE = "outside";

    /** What a library may keep of a statement that does nothing but call it. */
    private static final String LIBRARIES = "libraries";

    private static final Set<Trait> CHANGE_THE_OUTSIDE = Set.of(
            Trait.CHANGES_SETTINGS,
            Trait.REDIRECTS_STREAMS,
            Trait.CALLS_OUTSIDE,
            Trait.UNGUARDED_EFFECTS,
            Trait.REGISTERS_GLOBALLY);

    private final NotebookHistory history;
    private final Effects effects;
    private final LibraryClasses libraries;
    private final Function<Action, Behaviour> behaviours;
    private final Set<String> changedWhenRead = new HashSet<>();
    private final Map<String, Boolean> holdsValue = new HashMap<>();
    private final Map<String, Boolean> libraryState = new HashMap<>();

    /**
     * What a closer look at an action's code shows.
     *
     * @param onlyReads whether it changes no object that was there before
     * @param hasValue whether it is an expression that is not void
     */
    public record Behaviour(boolean onlyReads, boolean hasValue) {
        public static final Behaviour UNKNOWN = new Behaviour(false, false);
    }

    public SharedState(NotebookHistory history, LibraryClasses libraries, Function<Action, Behaviour> behaviours) {
        this.history = history;
        this.effects = history.effects();
        this.libraries = libraries;
        this.behaviours = behaviours;
        for (Action action : history.actions()) {
            effects.usage(action).state().assigns().forEach(id -> holdsValue.put(id, false));
            if (action instanceof Action.Plain plain && plain.isInitializer()) {
                holdsValue.merge(plain.variableId(), plain.mutability() != Mutability.CHANGEABLE, Boolean::logicalAnd);
                if (plain.usage().state().has(Trait.CHANGES_WHEN_READ)) {
                    changedWhenRead.add(plain.variableId());
                }
            }
        }
    }

    /** All that it may read or change. */
    public Set<String> touchedBy(Action action) {
        Set<String> touched = new TreeSet<>(statics(action));
        effects.reach(action).stream()
                .map(JournalEntry.Defined::id)
                .filter(Symbols::isVariable)
                .forEach(touched::add);
        if (action instanceof Action.Plain plain && plain.isInitializer()) {
            touched.add(plain.variableId());
        }
        if (effects.reachesOutside(action) || usesAny(action, Trait.READS_SETTINGS, Trait.USES_LOCALE)) {
            touched.add(OUTSIDE);
        }
        if (!usedLibraries(action).isEmpty()) {
            touched.addAll(List.of(LIBRARIES, OUTSIDE));
        }
        return touched;
    }

    /** What it may change, but for the variable that it declares. */
    public Set<String> changedBy(Action action) {
        Set<String> changed = new TreeSet<>();
        StateUse state = effects.usage(action).state();
        Behaviour behaviour = behaviours.apply(action);
        for (JournalEntry.Defined reached : effects.reach(action)) {
            String id = reached.id();
            boolean isExposed = !behaviour.onlyReads()
                    && state.writes().contains(id)
                    && !holdsValue.getOrDefault(id, false)
                    && !hasUnchangeableType(reached);
            if (state.assigns().contains(id) || isExposed || changedWhenRead.contains(id)) {
                changed.add(id);
            }
        }
        changed.addAll(behaviour.onlyReads() ? Set.of() : statics(action));
        if (changesTheOutside(action)) {
            changed.add(OUTSIDE);
        }
        if (changed.isEmpty()
                && action instanceof Action.Plain plain
                && !plain.isInitializer()
                && !behaviour.onlyReads()
                && !behaviour.hasValue()
                && !usedLibraries(action).isEmpty()
                && !usesAny(action, Trait.USES_STREAMS, Trait.DISPLAYS)) {
            changed.add(LIBRARIES);
        }
        return changed;
    }

    /** Whether it changes nothing, and is not meant to fail. */
    public boolean isOnlyShown(Action action) {
        return changedBy(action).isEmpty() && mayBeLeftOut(action);
    }

    /** The expressions that change nothing, and the values that were shown and may change only what no later action touches. */
    public List<Action> shownToNoEffect() {
        List<Set<String>> aliases = new ArrayList<>();
        for (Action action : history.actions()) {
            Set<String> changed = changedBy(action);
            if (!changed.isEmpty() || (action instanceof Action.Plain plain && plain.isInitializer())) {
                Set<String> together = touchedBy(action);
                together.removeIf(name -> (name.equals(OUTSIDE) || name.equals(LIBRARIES)) && !changed.contains(name));
                List<Set<String>> joined = aliases.stream()
                        .filter(earlier -> !Collections.disjoint(earlier, together))
                        .toList();
                aliases.removeAll(joined);
                joined.forEach(together::addAll);
                aliases.add(together);
            }
        }
        List<Action> found = new ArrayList<>();
        Set<String> touchedLater = new HashSet<>(Set.of(OUTSIDE));
        for (int index = history.actions().size() - 1; index >= 0; index--) {
            Action action = history.actions().get(index);
            Set<String> changed = changedBy(action);
            boolean isNoticed = aliases.stream()
                    .anyMatch(group ->
                            !Collections.disjoint(group, changed) && !Collections.disjoint(group, touchedLater));
            if (isExpression(action)
                    && mayBeLeftOut(action)
                    && !isNoticed
                    && (changed.isEmpty() || behaviours.apply(action).hasValue())) {
                found.add(action);
            } else {
                touchedLater.addAll(touchedBy(action));
            }
        }
        return found;
    }

    public static boolean isExpression(Action action) {
        return action instanceof Action.Plain plain
                && plain.part().kind() == Part.Kind.EXPRESSION
                && !plain.isInitializer();
    }

    private boolean mayBeLeftOut(Action action) {
        return action instanceof Action.Plain plain
                && !plain.isInitializer()
                && plain.ending() == Action.Ending.WELL
                && !isCheck(plain)
                && !usesAny(
                        action,
                        Trait.SLEEPS,
                        Trait.USES_THREADS,
                        Trait.STARTS_THREADS,
                        Trait.READS_KEYBOARD,
                        Trait.FINDS_CLASSES)
                && !(usesAny(action, Trait.USES_STREAMS)
                        && history.actions().stream()
                                .anyMatch(other -> other.usage().state().has(Trait.REDIRECTS_STREAMS)));
    }

    public boolean isCheck(Action.Plain statement) {
        return usesAny(statement, Trait.USES_CHECKS)
                || statement.usage().state().has(Trait.ASSERTS)
                || effects.reach(statement).stream()
                        .anyMatch(used -> history.timeline().is(Part.Kind.METHOD, used)
                                && used.usage().state().has(Trait.ASSERTS))
                || effects.usage(statement).libraries().stream().anyMatch(NotebookLibraries::isForTests);
    }

    public boolean usesAny(Action action, Trait... traits) {
        return Stream.of(traits).anyMatch(effects.usage(action).state()::has);
    }

    /** The session names a type by its imports. */
    private boolean hasUnchangeableType(JournalEntry.Defined variable) {
        return variable.usage().libraries().stream()
                .anyMatch(name -> ("." + name.replace('$', '.')).endsWith("." + variable.type())
                        && libraries.isUnchangeable(name));
    }

    private boolean changesTheOutside(Action action) {
        Usage usage = effects.usage(action);
        // A library that is given a file may write it, unless the code only asks for a value.
        boolean writes = usage.state().has(Trait.WRITES_FILES)
                || (usage.state().has(Trait.READS_FILES)
                        && !usedLibraries(action).isEmpty()
                        && action instanceof Action.Plain plain
                        && !plain.isInitializer()
                        && !behaviours.apply(action).hasValue());
        return action instanceof Action.Magic
                || !Collections.disjoint(CHANGE_THE_OUTSIDE, usage.state().traits())
                || (writes && !keepsToTemporaryFiles(action, usage));
    }

    private boolean keepsToTemporaryFiles(Action action, Usage usage) {
        return action instanceof Action.Test test
                && usage.state().fileNames().isEmpty()
                && usage.uses().stream().noneMatch(Symbols::isVariable)
                && Stream.concat(
                                test.test().block().map(TestBlock::part).stream(),
                                effects.reach(action).stream().map(history.timeline()::part))
                        .flatMap(part -> part.words().stream())
                        .anyMatch(word -> word.matches("createTemp(File|Directory)"));
    }

    private Set<String> statics(Action action) {
        return Stream.concat(
                        effects.reach(action).stream()
                                .filter(Effects::hasStaticState)
                                .map(JournalEntry.Defined::id),
                        usedLibraries(action).stream()
                                .filter(name -> libraryState.computeIfAbsent(name, libraries::hasStaticState))
                                .map(name -> "static fields of libraries"))
                .collect(toSet());
    }

    private List<String> usedLibraries(Action action) {
        return effects.usage(action).libraries().stream()
                .filter(name -> !NotebookLibraries.isForTests(name))
                .toList();
    }
}
