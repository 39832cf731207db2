package litmus.internal.export.program;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import litmus.internal.compile.StateUse.Trait;
import litmus.internal.export.history.NotebookHistory;
import litmus.internal.export.history.Version;
import litmus.internal.journal.Action;
import litmus.internal.journal.Effects;
import litmus.internal.journal.JournalEntry;
import litmus.internal.result.FailureKind;
import litmus.internal.source.Part;
import litmus.internal.source.TestBlock;

/** Finds the notebook's JUnit classes that Surefire can run by themselves. The test class launches the others in their turn. */
final class StandaloneJUnitClasses {
    /** JUnit alone has no test for a check to report to, misses what fails in another thread, and may wait for input. */
    private static final Set<Trait> NEED_LITMUS = Set.of(Trait.USES_CHECKS, Trait.USES_THREADS, Trait.READS_KEYBOARD);

    private final NotebookHistory history;
    private final FieldInitializers fields;
    private final Set<String> names = new HashSet<>();

    StandaloneJUnitClasses(NotebookHistory history, FieldInitializers fields) {
        this.history = history;
        this.fields = fields;
        Map<String, Boolean> standsAlone = new HashMap<>();
        for (Action action : history.actions()) {
            classOf(action)
                    .ifPresent(name -> standsAlone.merge(name, standsAlone((Action.Test) action), Boolean::logicalAnd));
        }
        // Surefire gives each class a JVM of its own, in any order, so none may rest on a file or a setting.
        if (!standsAlone.isEmpty() && history.actions().stream().noneMatch(history.effects()::reachesOutside)) {
            standsAlone.keySet().stream().filter(standsAlone::get).forEach(names::add);
        }
    }

    Set<String> names() {
        return names;
    }

    boolean runsByItself(Action action) {
        return classOf(action).filter(names::contains).isPresent();
    }

    private boolean standsAlone(Action.Test run) {
        boolean isTopLevel = run.test().block().flatMap(TestBlock::junitClass).equals(classOf(run));
        boolean hasOptions = !run.test().hooks().isEmpty()
                || run.test().info().tags().names().stream()
                        .anyMatch(tag -> tag.startsWith("!") || tag.equals(".") || tag.equals(Program.HIDDEN));
        // Surefire by itself would wait for ever.
        boolean timesOut =
                run.test().result().filter(FailureKind.TIMEOUT::occursIn).isPresent();
        return run.isReported()
                && !timesOut
                && isTopLevel
                && !hasOptions
                && Collections.disjoint(
                        NEED_LITMUS, history.effects().usage(run).state().traits())
                && history.effects().reach(run).stream().allMatch(reached -> neverChanges(reached, run.moment()));
    }

    /** Static state would show the order of the methods, which for JUnit is not that of the text. */
    private boolean neverChanges(JournalEntry.Defined reached, long moment) {
        Version version = history.versions()
                .bind(Set.of(reached.id()), moment)
                .values()
                .iterator()
                .next();
        return version.isFinal
                && (version.kind != Part.Kind.VARIABLE || fields.isConstant(version))
                && !Effects.hasStaticState(reached);
    }

    /** The top-level class that holds it, if it is a JUnit test. */
    private static Optional<String> classOf(Action action) {
        return action instanceof Action.Test test
                ? test.test()
                        .block()
                        .filter(block -> block.form() == TestBlock.Form.JUNIT)
                        .map(block -> block.part().name())
                : Optional.empty();
    }
}
