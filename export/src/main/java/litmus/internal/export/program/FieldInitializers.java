package litmus.internal.export.program;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import litmus.internal.compile.Mutability;
import litmus.internal.compile.StateUse;
import litmus.internal.export.history.ImportFinder;
import litmus.internal.export.history.NotebookHistory;
import litmus.internal.export.history.Version;
import litmus.internal.export.text.Declarator;
import litmus.internal.export.text.SimpleNames;
import litmus.internal.journal.Action;
import litmus.internal.journal.JournalEntry;
import litmus.internal.journal.Timeline;
import litmus.internal.source.Part;

/** Decides which variables keep their initializers in their fields. Where it matters when one runs, a step runs it. */
final class FieldInitializers {
    private final NotebookHistory history;
    private final Map<Version, List<Action.Plain>> initializers = new HashMap<>();
    private final Map<Version, Action.Plain> inline = new HashMap<>();
    private final Set<String> written = new HashSet<>();
    private boolean localeChanges;

    FieldInitializers(NotebookHistory history, CodeStyle style) {
        this(history, style, (initializer, isTimeless) -> isTimeless);
    }

    /** @param standsInField decides for a variable's last initializer, given whether that is the same at any time */
    FieldInitializers(NotebookHistory history, CodeStyle style, BiPredicate<Action.Plain, Boolean> standsInField) {
        this.history = history;
        Timeline timeline = history.timeline();
        timeline.allAt(timeline.end())
                .forEach(defined -> written.addAll(defined.usage().state().writes()));
        List<Action.Plain> all = new ArrayList<>();
        for (Action action : history.actions()) {
            StateUse state = history.effects().usage(action).state();
            written.addAll(state.writes());
            localeChanges |= state.has(StateUse.Trait.CHANGES_LOCALE);
            if (action instanceof Action.Plain plain && plain.isInitializer()) {
                all.add(plain);
                initializers
                        .computeIfAbsent(history.variableOf(plain), key -> new ArrayList<>())
                        .add(plain);
            }
        }
        for (Action.Plain initializer : all) {
            Version variable = history.variableOf(initializer);
            boolean isLast = last(variable).orElseThrow().moment() == initializer.moment();
            if (style.mayInitialize().test(initializer.location())
                    && variable.isFinal
                    && isLast
                    && standsInField.test(initializer, canStandInItsField(initializer))) {
                inline.put(variable, initializer);
            }
        }
    }

    Optional<Action.Plain> inlineInitializer(Version variable) {
        return Optional.ofNullable(inline.get(variable));
    }

    Optional<Action.Plain> last(Version variable) {
        List<Action.Plain> all = initializers.getOrDefault(variable, List.of());
        return all.isEmpty() ? Optional.empty() : Optional.of(all.get(all.size() - 1));
    }

    boolean isDeclaredOnce(Version variable) {
        return initializers.getOrDefault(variable, List.of()).size() == 1;
    }

    /** Whether the field's declaration does all that this initializer did. */
    boolean needsNoStep(Action.Plain initializer) {
        Version variable = history.variableOf(initializer);
        return isDeclaredOnce(variable)
                && (inline.containsKey(variable)
                        || new Declarator(initializer.part(), initializer.variable())
                                .initializer()
                                .isEmpty());
    }

    boolean isNeverSetAgain(Version variable) {
        return inline.containsKey(variable)
                && isDeclaredOnce(variable)
                && !written.contains(variable.first().id());
    }

    /** Whether it has one value that nothing can change, with no step to set it. */
    boolean isConstant(Version variable) {
        return isNeverSetAgain(variable) && last(variable).orElseThrow().mutability() != Mutability.CHANGEABLE;
    }

    private boolean canStandInItsField(Action.Plain initializer) {
        if (!history.effects().isTimeless(initializer)
                || (localeChanges
                        && history.effects().usage(initializer).state().has(StateUse.Trait.USES_LOCALE))) {
            return false;
        }
        long moment = initializer.moment();
        Set<String> ids = history.effects().reach(initializer).stream()
                .map(JournalEntry.Defined::id)
                .collect(toSet());
        SimpleNames names = SimpleNames.of(initializer.part());
        ImportFinder imports = history.imports();
        return imports.neededBy(names, moment)
                        .equals(imports.neededBy(names, history.timeline().end()))
                && history.versions().bind(ids, moment).values().stream()
                        .allMatch(used -> used.isFinal && (used.kind != Part.Kind.VARIABLE || isConstant(used)));
    }
}
