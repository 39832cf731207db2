package litmus.internal.journal;

import static java.util.stream.Collectors.toSet;

import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import litmus.internal.compile.StateUse;
import litmus.internal.compile.StateUse.Trait;
import litmus.internal.compile.Usage;

/** What an action may do, by the {@link Usage} of its own text and of the definitions that it reaches. */
public record Effects(Timeline timeline) {
    private static final Set<Trait> OUTSIDE = EnumSet.of(
            Trait.READS_FILES,
            Trait.WRITES_FILES,
            Trait.CHANGES_SETTINGS,
            Trait.REDIRECTS_STREAMS,
            Trait.REGISTERS_GLOBALLY,
            Trait.CALLS_OUTSIDE,
            Trait.UNGUARDED_EFFECTS,
            Trait.FINDS_CLASSES);

    /** Any trait but these means that it matters when code runs, and whether it does. */
    private static final Set<Trait> TIMELESS = EnumSet.of(
            Trait.STORES_CODE,
            Trait.CHANGES_WHEN_READ,
            Trait.COMPUTED_CONSTANT,
            Trait.ASSERTS,
            Trait.USES_LOCALE,
            Trait.DESCRIBES_OBJECTS);

    /** With these, code leaves nothing behind but its output. */
    private static final Set<Trait> PASSING =
            EnumSet.of(Trait.USES_STREAMS, Trait.DISPLAYS, Trait.VARIES_BY_RUN, Trait.NAMES_CLASSES, Trait.USES_CHECKS);

    /** The definitions that its own text uses, and all that those lead to. */
    public List<JournalEntry.Defined> reach(Action action) {
        return timeline.reach(action.uses(), action.moment());
    }

    /** The definitions that a lambda or an object which it makes may use later. */
    List<JournalEntry.Defined> reachOfStoredCode(Action action) {
        if (action.usage().state().has(Trait.STORES_CODE)) {
            return reach(action);
        }
        Set<String> uses = reach(action).stream()
                .filter(defined -> defined.usage().state().has(Trait.STORES_CODE))
                .flatMap(defined -> defined.uses().stream())
                .collect(toSet());
        return timeline.reach(uses, action.moment());
    }

    /** That of its own text, together with that of all that it reaches. */
    public Usage usage(Action action) {
        return reach(action).stream().map(JournalEntry.Defined::usage).reduce(action.usage(), Usage::plus);
    }

    /** Whether it has a static field that can change, or one whose value depends on when it is first used. */
    public static boolean hasStaticState(JournalEntry.Defined defined) {
        StateUse state = defined.usage().state();
        return state.has(Trait.STATIC_STATE)
                || (state.has(Trait.COMPUTED_CONSTANT)
                        && (!TIMELESS.containsAll(state.traits())
                                || !Set.of(defined.id()).containsAll(defined.uses())));
    }

    /** Whether it may use files, programs or the network, or change the JVM's settings. Any magic may. */
    public boolean reachesOutside(Action action) {
        return action instanceof Action.Magic
                || !Collections.disjoint(OUTSIDE, usage(action).state().traits());
    }

    /** Whether it would give the same at any other time, given the same variables and locale. Code that uses a library may not. */
    public boolean isTimeless(Action.Plain code) {
        return code.ending() == Action.Ending.WELL && hasOnly(code, TIMELESS::contains);
    }

    /** Whether it only computes a value: it is timeless, and changes no variable and no object that one holds. */
    public boolean isPure(Action.Plain code) {
        return isTimeless(code) && usage(code).state().writes().isEmpty();
    }

    /** Whether it can have had no other effect than to print, and to change variables and their objects. */
    boolean onlyPrintsOrChangesVariables(Action.Plain code) {
        return hasOnly(code, trait -> TIMELESS.contains(trait) || PASSING.contains(trait));
    }

    /** False also if it uses a library or static state, of which no trait tells. */
    private boolean hasOnly(Action.Plain code, Predicate<Trait> isAllowed) {
        Usage usage = usage(code);
        return usage.libraries().isEmpty()
                && usage.state().traits().stream().allMatch(isAllowed)
                && reach(code).stream().noneMatch(Effects::hasStaticState);
    }

    /** Whether code that did not run to its end may have changed a variable, an object, a file or a setting on the way. */
    public boolean mayLeaveChanges(Action.Plain code) {
        Usage usage = usage(code);
        return !usage.state().writes().isEmpty()
                || !usage.libraries().isEmpty()
                || usage.state().traits().stream()
                        .anyMatch(trait -> OUTSIDE.contains(trait) && trait != Trait.READS_FILES)
                || reach(code).stream().anyMatch(Effects::hasStaticState);
    }

    /** Whether it is timeless, and uses none of the notebook's definitions. */
    boolean isSelfContained(Action.Plain code) {
        return isTimeless(code) && code.uses().isEmpty();
    }
}
