package litmus.internal.export.program;

import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import litmus.internal.export.history.Action;
import litmus.internal.export.history.NotebookHistory;
import litmus.internal.export.history.Version;
import litmus.internal.journal.JournalEntry;
import litmus.internal.source.Part;
import litmus.internal.source.TestBlock;

/** Finds the notebook's JUnit classes that Surefire can run by themselves. The test class launches the others in their turn. */
final class OwnJUnitClasses {
    private static final Pattern THREADS_OR_INPUT = Pattern.compile("Thread|Timer|Executor|ForkJoin|System\\.in\\b");

    private final NotebookHistory history;
    private final FieldInitializers fields;
    private final IdentityHashMap<Part, Boolean> needsLitmus = new IdentityHashMap<>();
    private final Set<Long> independent = new HashSet<>();
    private final Set<String> names = new HashSet<>();

    OwnJUnitClasses(NotebookHistory history, FieldInitializers fields) {
        this.history = history;
        this.fields = fields;
        Map<String, List<Action>> byClass = history.actions().stream()
                .filter(action -> classOf(action).isPresent())
                .collect(Collectors.groupingBy(
                        action -> classOf(action).orElseThrow(), LinkedHashMap::new, Collectors.toList()));
        if (byClass.isEmpty()) {
            return;
        }
        boolean isAloneInTheWorld = history.actions().stream().noneMatch(history.effects()::changesTheWorld);
        byClass.forEach((name, runs) -> {
            if (isAloneInTheWorld && runs.stream().allMatch(run -> standsAlone((Action.Test) run))) {
                names.add(name);
                runs.forEach(run -> independent.add(run.moment()));
            }
        });
    }

    Set<String> names() {
        return names;
    }

    boolean runsByItself(Action action) {
        return action instanceof Action.Test && independent.contains(action.moment());
    }

    private boolean standsAlone(Action.Test run) {
        TestBlock block = run.test().block().orElseThrow();
        boolean isTopLevel = block.body().get(6).is("class");
        boolean hasOptions = !run.test().hooks().isEmpty()
                || run.test().info().tags().names().stream()
                        .anyMatch(tag -> tag.startsWith("!") || tag.equals(".") || tag.equals(Program.HIDDEN));
        // Surefire by itself would wait for ever.
        boolean timesOut = run.test().result().stream()
                .flatMap(result -> result.failures().stream())
                .anyMatch(failure -> failure.type().equals("timeout"));
        return run.isReported()
                && !timesOut
                && isTopLevel
                && !hasOptions
                && history.effects().codeReachedBy(run).stream().noneMatch(part -> needsLitmus(part, run.moment()))
                && history.effects().reach(run).stream().allMatch(reached -> isFixed(reached, run.moment()));
    }

    /** JUnit alone has no test for a check to report to, misses what fails in another thread, and may wait for input. */
    private boolean needsLitmus(Part code, long moment) {
        return needsLitmus.computeIfAbsent(
                code,
                part -> THREADS_OR_INPUT.matcher(part.text()).find()
                        || history.libraries().usedBy(part.text(), moment).values().stream()
                                .flatMap(name -> name.texts().stream())
                                .anyMatch(text -> text.matches("(static )?litmus\\.(?!display).*")));
    }

    /** Static state would show the order of the methods, which for JUnit is not that of the text. */
    private boolean isFixed(JournalEntry.Defined reached, long moment) {
        Version version = history.versions()
                .bind(Set.of(reached.id()), moment)
                .values()
                .iterator()
                .next();
        return version.isFinal
                && (version.kind != Part.Kind.VARIABLE || fields.isConstant(version))
                && !history.effects().hasState(reached);
    }

    private static Optional<String> classOf(Action action) {
        return action instanceof Action.Test test
                ? test.test()
                        .block()
                        .filter(block -> block.form() == TestBlock.Form.JUNIT)
                        .map(block -> block.part().name())
                : Optional.empty();
    }
}
