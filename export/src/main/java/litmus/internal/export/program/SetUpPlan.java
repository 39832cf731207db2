package litmus.internal.export.program;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.sun.source.tree.VariableTree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import litmus.internal.compile.Symbols;
import litmus.internal.export.history.NotebookHistory;
import litmus.internal.export.history.SharedState;
import litmus.internal.export.history.Version;
import litmus.internal.export.text.Declarator;
import litmus.internal.journal.Action;
import litmus.internal.journal.JournalEntry;
import litmus.internal.journal.Timeline;
import litmus.internal.source.Part;
import litmus.internal.source.SyntaxTree;
import litmus.internal.source.TestBlock;

/**
 * Says how plain JUnit tests come by the state that they found in the notebook. Where it can be, each test builds its own,
 * so that they run alone and in any order. Where one may see what another left, they share it and keep their order.
 */
final class SetUpPlan {
    final FieldInitializers fields;
    final SourceSetChooser sourceSets;

    private final NotebookHistory history;
    private final SharedState state;
    private final Set<String> changing = new HashSet<>();
    /** The variables that keep one value, which rests on nothing that changes. */
    private final Set<String> constants = new HashSet<>();

    private final Map<String, Integer> declarations = new HashMap<>();
    private final List<SetUpGroup> groups = new ArrayList<>();
    private final IdentityHashMap<Action, SetUpGroup> groupOf = new IdentityHashMap<>();
    private final Set<Action> leading = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Action> locals = Collections.newSetFromMap(new IdentityHashMap<>());
    /** The variables that classes, or the main sources, need. */
    private final Set<String> statics = new HashSet<>();

    /** @param leaves how many JUnit tests a test becomes */
    SetUpPlan(
            NotebookHistory history,
            SharedState state,
            CodeStyle style,
            ToIntFunction<Action.Test> leaves,
            Function<FieldInitializers, SourceSetChooser> chooser) {
        this.history = history;
        this.state = state;
        for (Action action : history.actions()) {
            changing.addAll(neverRan(action) ? Set.of() : state.changedBy(action));
            initializer(action).ifPresent(plain -> declarations.merge(plain.variableId(), 1, Integer::sum));
        }
        Predicate<Action.Plain> fitsItsField = plain -> isDeclaredOnce(plain)
                && plain.ending() == Action.Ending.WELL
                && history.variableOf(plain).isFinal
                && style.mayInitialize().test(plain.location());
        group(fitsItsField);
        for (SetUpGroup group : groups) {
            group.actions.stream()
                    .takeWhile(
                            action -> initializer(action).filter(fitsItsField).isPresent())
                    .forEach(leading::add);
        }
        Set<String> usedByDefinitions = new HashSet<>();
        history.versions()
                .finals()
                .values()
                .forEach(version -> version.definitions.forEach(defined -> usedByDefinitions.addAll(defined.uses())));
        fields = new FieldInitializers(
                history,
                style,
                (plain, isTimeless) -> isDeclaredOnce(plain)
                        ? leading.contains(plain)
                        : isTimeless && usedByDefinitions.contains(plain.variableId()));
        sourceSets = chooser.apply(fields);
        for (Version version : history.versions().finals().values()) {
            if (version.kind == Part.Kind.TYPE || !sourceSets.placeOf(version).isTest()) {
                variablesReachedBy(version).forEach(statics::add);
            }
        }
        groups.forEach(group -> settle(group, leaves));
        groups.stream()
                .filter(group -> !group.runsOnce)
                .forEach(group -> group.actions.stream()
                        .filter(action -> initializer(action)
                                .filter(plain ->
                                        !usedByDefinitions.contains(plain.variableId()) && canBeLocal(plain, group))
                                .isPresent())
                        .forEach(locals::add));
        joinGroupsThatShareAField(leaves);
    }

    /** Those that have a test. */
    List<SetUpGroup> groups() {
        return groups.stream().filter(group -> !group.tests().isEmpty()).toList();
    }

    SetUpGroup groupOf(Action action) {
        return requireNonNull(groupOf.get(action));
    }

    /** Whether the variable that it declares is a local one of each test that needs it. */
    boolean isLocal(Action action) {
        return locals.contains(action);
    }

    /** False for a test, and for what a field's declaration does. */
    boolean isStep(Action action) {
        return !(action instanceof Action.Test)
                && initializer(action)
                        .filter(plain -> !isLocal(plain) && fields.needsNoStep(plain))
                        .isEmpty();
    }

    /** Empty for a variable that needs no field. */
    Optional<MemberPlace> placeOf(Version version) {
        MemberPlace place = sourceSets.placeOf(version);
        boolean isVariable = version.kind == Part.Kind.VARIABLE;
        if (isVariable && !needsField(version)) {
            return Optional.empty();
        } else if (!place.isTest()) {
            // A class joins the project's API only if the user says so.
            boolean staysInPackage = version.kind == Part.Kind.TYPE
                    && !history.timeline().part(version.first()).hasOutsideBrackets("public");
            return Optional.of(staysInPackage ? new MemberPlace(false, "") : place);
        }
        String id = version.first().id();
        boolean isPrivate = sourceSets.usersOf(version).stream().noneMatch(user -> user.kind == Part.Kind.TYPE);
        boolean isStatic = variablesReachedBy(version).noneMatch(this::isOfEachTest);
        // As a constant, a string would be folded, which changes what == says of it.
        boolean isFinal = isVariable
                && fields.inlineInitializer(version).filter(this::hasValue).isPresent()
                && fields.isDeclaredOnce(version)
                && !isAssigned(id)
                && !version.first().type().equals("String")
                && !history.timeline().part(version.first()).hasOutsideBrackets("volatile");
        return Optional.of(new MemberPlace(
                true, (isPrivate ? "private " : "") + (isStatic ? "static " : "") + (isFinal ? "final " : "")));
    }

    private boolean needsField(Version variable) {
        String id = variable.first().id();
        Part part = history.timeline().part(variable.first());
        boolean isMeantToStay = !sourceSets.placeOf(variable).isTest()
                && (part.hasOutsideBrackets("public") || part.hasOutsideBrackets("final"));
        return isMeantToStay
                || sourceSets.usersOf(variable).stream()
                        .anyMatch(user -> user.kind != Part.Kind.VARIABLE || needsField(user))
                || groups().stream().anyMatch(group -> usesField(group, id));
    }

    private boolean usesField(SetUpGroup group, String id) {
        return group.neededActions().stream()
                        .anyMatch(action -> state.touchedBy(action).contains(id))
                && !localsOf(group).contains(id);
    }

    /** The ids of its variables that are local. */
    Set<String> localsOf(SetUpGroup group) {
        return group.actions.stream()
                .filter(this::isLocal)
                .map(action -> ((Action.Plain) action).variableId())
                .collect(toSet());
    }

    private boolean isOfEachTest(String id) {
        return !constants.contains(id)
                && !statics.contains(id)
                && groups.stream().noneMatch(group -> group.runsOnce && group.state.contains(id));
    }

    private void group(Predicate<Action.Plain> fitsItsField) {
        // A variable leads to the group of its latest declaration.
        Map<String, SetUpGroup> byState = new HashMap<>();
        for (Action action : history.actions()) {
            Set<String> touched = state.touchedBy(action);
            touched.removeIf(
                    name -> constants.contains(name) || !(Symbols.isVariable(name) || changing.contains(name)));
            Optional<Action.Plain> declaration = initializer(action);
            if (declaration.isPresent()) {
                String id = declaration.get().variableId();
                boolean standsAlone = fitsItsField.test(declaration.get()) && touched.equals(Set.of(id));
                if (standsAlone) {
                    leading.add(action);
                }
                if (standsAlone && !changing.contains(id)) {
                    constants.add(id);
                    touched.clear();
                } else if (history.effects().reach(action).stream()
                        .noneMatch(used -> used.id().equals(id))) {
                    byState.remove(id);
                }
            }
            SetUpGroup group = new SetUpGroup();
            group.actions.add(action);
            group.state.addAll(touched);
            groups.add(group);
            groupOf.put(action, group);
            for (SetUpGroup earlier : touched.stream()
                    .map(byState::get)
                    .filter(Objects::nonNull)
                    .distinct()
                    .toList()) {
                join(earlier, group);
                byState.replaceAll((name, known) -> known.equals(earlier) ? group : known);
            }
            touched.forEach(name -> byState.put(name, group));
        }
    }

    private void join(SetUpGroup from, SetUpGroup into) {
        from.actions.forEach(action -> groupOf.put(action, into));
        into.state.addAll(from.state);
        into.actions.clear();
        history.actions().stream()
                .filter(action -> into.equals(groupOf.get(action)))
                .forEach(into.actions::add);
        groups.remove(from);
    }

    private void settle(SetUpGroup group, ToIntFunction<Action.Test> leaves) {
        List<Action.Test> tests = group.tests();
        group.leaveState.clear();
        for (int index = 0; index < tests.size(); index++) {
            Action.Test test = tests.get(index);
            if (!neverRan(test)
                    && !state.changedBy(test).isEmpty()
                    && (index < tests.size() - 1 || leaves.applyAsInt(test) > 1)) {
                group.leaveState.add(test);
            }
        }
        group.runsOnce |= !group.leaveState.isEmpty()
                || group.state.stream().anyMatch(name -> !Symbols.isVariable(name) || statics.contains(name));
    }

    /** A static field holds one value at a time, so all the declarations of its variable take their turns. */
    private void joinGroupsThatShareAField(ToIntFunction<Action.Test> leaves) {
        Deque<SetUpGroup> open = new ArrayDeque<>(
                groups().stream().filter(group -> group.runsOnce).toList());
        while (!open.isEmpty()) {
            SetUpGroup once = open.pop();
            for (SetUpGroup other : groups.contains(once) ? groups() : List.<SetUpGroup>of()) {
                if (!other.equals(once)
                        && other.state.stream()
                                .anyMatch(id -> once.state.contains(id)
                                        && !localsOf(other).contains(id))) {
                    other.actions.forEach(locals::remove);
                    join(other, once);
                    settle(once, leaves);
                    open.add(once);
                }
            }
        }
    }

    private boolean canBeLocal(Action.Plain plain, SetUpGroup group) {
        boolean suitsAField = isDeclaredOnce(plain)
                && (leading.contains(plain)
                        || (group.tests().size() > 1 && group.leadingSteps().contains(plain)));
        Stream<Part> others =
                group.actions.stream().filter(action -> !action.equals(plain)).flatMap(NotebookHistory::codeOf);
        return !suitsAField
                && plain.ending() == Action.Ending.WELL
                && hasValue(plain)
                && !isAssigned(plain.variableId())
                && !history.variableOf(plain).first().type().contains("<anonymous")
                && others.filter(part -> !part.equals(plain.part()))
                        .flatMap(part -> SyntaxTree.of(part).all(VariableTree.class).stream())
                        .noneMatch(variable -> variable.getName().contentEquals(plain.variable()));
    }

    private boolean hasValue(Action.Plain plain) {
        return !new Declarator(plain.part(), plain.variable()).initializer().isEmpty();
    }

    private boolean isAssigned(String id) {
        Timeline timeline = history.timeline();
        return Stream.concat(
                        history.actions().stream().map(Action::usage),
                        timeline.allAt(timeline.end()).stream().map(JournalEntry.Defined::usage))
                .anyMatch(usage -> usage.state().assigns().contains(id));
    }

    private Stream<String> variablesReachedBy(Version version) {
        Set<String> ids =
                version.definitions.stream().map(JournalEntry.Defined::id).collect(toSet());
        return history.timeline().reach(ids, version.codeMoment).stream()
                .map(JournalEntry.Defined::id)
                .filter(Symbols::isVariable);
    }

    private boolean isDeclaredOnce(Action.Plain plain) {
        return declarations.getOrDefault(plain.variableId(), 0) == 1;
    }

    /** A hidden test that no cell asked for, or a disabled one. */
    static boolean neverRan(Action action) {
        return action instanceof Action.Test test
                && (test.test().result().isEmpty()
                        || test.test()
                                .block()
                                .filter(block -> block.form() == TestBlock.Form.DISABLED)
                                .isPresent());
    }

    private static Optional<Action.Plain> initializer(Action action) {
        return action instanceof Action.Plain plain && plain.isInitializer() ? Optional.of(plain) : Optional.empty();
    }
}
