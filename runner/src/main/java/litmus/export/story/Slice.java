package litmus.export.story;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import litmus.compile.Symbols;
import litmus.export.story.Action.Ending;
import litmus.journal.Fact;
import litmus.journal.TestRecord;
import litmus.source.Part;

/**
 * Leaves out what no verdict rests on: a test's earlier runs, a cell's earlier runs, and values that nothing read. Any
 * of them stays if it may have changed state that something later looks at.
 */
final class Slice {
    private final Timeline timeline;
    private final Effects effects;
    private final Mutations mutations;
    /** Each declaration of a variable starts a new piece of state. */
    private final Map<String, Action.Plain> declarations = new HashMap<>();
    /** Objects that met may share their parts, so their state counts as one. */
    private final Map<Object, Object> merged = new HashMap<>();

    private record Touch(Action action, Set<Object> reads, Set<Object> changes) {}

    private Slice(Timeline timeline, Effects effects) {
        this.timeline = timeline;
        this.effects = effects;
        mutations = effects.mutations();
    }

    static List<Action> of(List<Action> actions, Timeline timeline, Effects effects) {
        Slice slice = new Slice(timeline, effects);
        return slice.keep(actions.stream().map(slice::touch).toList());
    }

    private List<Action> keep(List<Touch> touches) {
        List<Action> kept = new ArrayList<>();
        Set<Object> needed = new HashSet<>();
        Set<Long> listedByCTest = new HashSet<>();
        boolean callsCTest = false;
        for (int index = touches.size() - 1; index >= 0; index--) {
            Touch touch = touches.get(index);
            boolean isListed = callsCTest
                    && touch.action() instanceof Action.Test test
                    && test.test().standing() != TestRecord.Standing.REMOVED
                    && listedByCTest.add(test.test().declared());
            if (isListed
                    || isEssential(touch.action())
                    || touch.changes().stream().map(this::root).anyMatch(needed::contains)) {
                kept.add(touch.action());
                touch.reads().stream().map(this::root).forEach(needed::add);
                if (touch.action() instanceof Action.Test test) {
                    test.commands()
                            .ifPresent(commands -> needed.add(commands.spec().moment()));
                } else if (effects.wordsReachedBy(touch.action()).contains("ctest_do")) {
                    callsCTest = true;
                    listedByCTest.clear();
                }
            }
        }
        Collections.reverse(kept);
        return kept;
    }

    private boolean isEssential(Action action) {
        if (action instanceof Action.Test test) {
            // Nothing tells which later code reads the files or settings that an earlier run left.
            return test.isReported()
                    || (!timeline.cellAt(test.test().declared()).isSuperseded && effects.changesTheWorld(test));
        } else if (action.ending() == Ending.CUT_SHORT) {
            return false;
        } else if (action instanceof Action.Plain plain && !plain.variable().isEmpty()) {
            boolean isLast = plain.equals(declarations.get(Symbols.variable(plain.variable())));
            return isLast || (!timeline.cellAt(action.moment()).isSuperseded && !effects.isSelfContained(plain));
        }
        return !timeline.cellAt(action.moment()).isSuperseded;
    }

    private Touch touch(Action action) {
        Set<Object> reads = new HashSet<>();
        Set<Object> changes = new HashSet<>(Set.of(action.moment()));
        List<Object> objects = new ArrayList<>();
        Set<String> writes = effects.writesOf(action);
        for (Fact.Defined reached : effects.reach(action)) {
            Action.Plain declaration = declarations.get(reached.id());
            if (declaration != null && timeline.is(Part.Kind.VARIABLE, reached)) {
                reads.add(declaration.moment());
                if (!mutations.holdsImmutable(declaration)) {
                    objects.add(declaration.moment());
                }
                if (writes.contains(reached.id())) {
                    changes.add(declaration.moment());
                }
            } else if (effects.hasState(reached)) {
                reads.add(reached.identity());
                objects.add(reached.identity());
            }
        }
        if (action instanceof Action.Plain plain && !plain.variable().isEmpty()) {
            declarations.put(Symbols.variable(plain.variable()), plain);
            if (!mutations.holdsImmutable(plain)) {
                objects.add(plain.moment());
            }
        }
        if (!mutations.onlyReads(action)) {
            changes.addAll(objects);
        }
        for (Object state : objects) {
            if (!root(state).equals(root(objects.get(0)))) {
                merged.put(root(state), root(objects.get(0)));
            }
        }
        return new Touch(action, reads, changes);
    }

    private Object root(Object state) {
        Object root = state;
        for (Object above = merged.get(root); above != null; above = merged.get(root)) {
            root = above;
        }
        return root;
    }
}
