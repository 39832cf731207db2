package litmus.internal.export.program;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import litmus.internal.export.history.Action;
import litmus.internal.export.history.NotebookHistory;
import litmus.internal.export.history.Timeline;
import litmus.internal.export.history.Version;
import litmus.internal.export.text.Declarator;
import litmus.internal.journal.JournalEntry;
import litmus.internal.source.Part;

/** Decides which variables keep their initializers in their declarations, where the moment of running makes no odds. */
final class FieldInitializers {
    private final NotebookHistory history;
    private final Map<Version, List<Action.Plain>> initializers = new HashMap<>();
    private final Map<Version, Action.Plain> inline = new HashMap<>();
    private final Set<String> written = new HashSet<>();

    FieldInitializers(NotebookHistory history, Style style) {
        this.history = history;
        Timeline timeline = history.timeline();
        timeline.allAt(timeline.end()).forEach(defined -> written.addAll(defined.writes()));
        List<Action.Plain> all = new ArrayList<>();
        for (Action action : history.actions()) {
            written.addAll(history.effects().writesOf(action));
            if (action instanceof Action.Plain plain && !plain.variable().isEmpty()) {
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
                    && canStandInItsField(initializer)) {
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
        return isNeverSetAgain(variable)
                && history.effects().mutations().holdsImmutable(last(variable).orElseThrow());
    }

    private boolean canStandInItsField(Action.Plain initializer) {
        if (!history.effects().isTimeless(initializer)) {
            return false;
        }
        long moment = initializer.moment();
        List<JournalEntry.Defined> reached = history.effects().reach(initializer);
        Set<String> ids = new HashSet<>();
        reached.forEach(each -> ids.add(each.id()));
        boolean usesOnlyTheJdk = Stream.concat(
                        Stream.of(initializer.part()), reached.stream().map(history.timeline()::part))
                .allMatch(part -> usesOnlyTheJdk(part, moment));
        String text = initializer.part().text();
        return usesOnlyTheJdk
                && history.libraries()
                        .usedBy(text, moment)
                        .equals(history.libraries()
                                .usedBy(text, history.timeline().end()))
                && history.versions().bind(ids, moment).values().stream()
                        .allMatch(used -> used.isFinal && (used.kind != Part.Kind.VARIABLE || isConstant(used)));
    }

    private boolean usesOnlyTheJdk(Part part, long moment) {
        return Stream.of("com", "org", "io", "net").noneMatch(part.words()::contains)
                && history.libraries().usedBy(part.text(), moment).values().stream()
                        .flatMap(name -> name.texts().stream())
                        .allMatch(text -> text.matches("(static )?java\\..*"));
    }
}
