package litmus.export.program;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import litmus.export.story.Action;
import litmus.export.story.Story;
import litmus.export.story.Timeline;
import litmus.export.story.Version;
import litmus.export.text.Declarator;
import litmus.journal.Fact;
import litmus.source.Part;

/** Decides which variables keep their initializers in their declarations, where the moment of running makes no odds. */
final class Fields {
    private final Story story;
    private final Map<Version, List<Action.Plain>> initializers = new HashMap<>();
    private final Map<Version, Action.Plain> inline = new HashMap<>();
    private final Set<String> written = new HashSet<>();

    Fields(Story story, Style style) {
        this.story = story;
        Timeline timeline = story.timeline();
        timeline.allAt(timeline.end()).forEach(defined -> written.addAll(defined.writes()));
        List<Action.Plain> all = new ArrayList<>();
        for (Action action : story.actions()) {
            written.addAll(story.effects().writesOf(action));
            if (action instanceof Action.Plain plain && !plain.variable().isEmpty()) {
                all.add(plain);
                initializers
                        .computeIfAbsent(story.variableOf(plain), key -> new ArrayList<>())
                        .add(plain);
            }
        }
        for (Action.Plain initializer : all) {
            Version variable = story.variableOf(initializer);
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
        Version variable = story.variableOf(initializer);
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
                && story.effects().mutations().holdsImmutable(last(variable).orElseThrow());
    }

    private boolean canStandInItsField(Action.Plain initializer) {
        if (!story.effects().isTimeless(initializer)) {
            return false;
        }
        long moment = initializer.moment();
        List<Fact.Defined> reached = story.effects().reach(initializer);
        Set<String> ids = new HashSet<>();
        reached.forEach(each -> ids.add(each.id()));
        boolean usesOnlyTheJdk = Stream.concat(
                        Stream.of(initializer.part()), reached.stream().map(story.timeline()::part))
                .allMatch(part -> usesOnlyTheJdk(part, moment));
        String text = initializer.part().text();
        return usesOnlyTheJdk
                && story.libraries()
                        .usedBy(text, moment)
                        .equals(story.libraries().usedBy(text, story.timeline().end()))
                && story.versions().bind(ids, moment).values().stream()
                        .allMatch(used -> used.isFinal && (used.kind != Part.Kind.VARIABLE || isConstant(used)));
    }

    private boolean usesOnlyTheJdk(Part part, long moment) {
        return Stream.of("com", "org", "io", "net").noneMatch(part.words()::contains)
                && story.libraries().usedBy(part.text(), moment).values().stream()
                        .flatMap(name -> name.texts().stream())
                        .allMatch(text -> text.matches("(static )?java\\..*"));
    }
}
