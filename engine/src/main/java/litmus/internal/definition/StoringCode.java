package litmus.internal.definition;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import litmus.internal.compile.StateUse.Trait;
import litmus.internal.compile.Symbols;
import litmus.internal.compile.Usage;
import litmus.internal.source.Part;

/**
 * The code that may put a lambda or an object into the variables or static fields of some judged definitions, although those
 * never call it. {@code CHECK_CODE} compiles it with them, and the trees tell what it really stores.
 */
record StoringCode(List<LiveDefinition> definitions, List<PlainStatement> statements) {
    private static final Pattern HOLDS_NO_CODE =
            Pattern.compile("(boolean|byte|short|char|int|long|float|double|(java\\.lang\\.)?String)(\\[])*");

    /** A lambda, a method reference, a subtype or an anonymous class. */
    private static final Pattern CALLED_BY_ANOTHER_NAME =
            Pattern.compile("->|::|\\b(extends|implements)\\b|\\bnew\\b[^;{]*+\\{");

    static StoringCode of(Set<String> judged, DependencyGraph graph) {
        Collection<LiveDefinition> all = graph.registry.all();
        Set<String> state = idsOf(all, each -> judged.contains(each.id) && holdsState(each));
        if (state.isEmpty()) {
            return new StoringCode(List.of(), List.of());
        }
        Map<String, Set<String>> users = new HashMap<>();
        all.forEach(each -> each.allUses().forEach(used -> usersOf(used, users).add(each.id)));
        Set<String> broken = withUsers(
                idsOf(all, each -> !Symbols.isVariable(each.id) && !(each.lacks.isEmpty() && each.error.isEmpty())),
                users);

        List<PlainStatement> statements = graph.statements();
        Set<String> makers = idsOf(all, StoringCode::makesCode);
        for (PlainStatement statement : statements) {
            Set<String> written = statement.usage().state().writes();
            statement.usage().uses().forEach(used -> usersOf(used, users).addAll(written));
            makers.addAll(makesCode(statement.usage(), statement.words()) ? written : Set.of());
        }
        Set<String> reachState = withUsers(state, users);
        Set<String> reachCode = withUsers(makers, users);
        return new StoringCode(
                all.stream()
                        .filter(each -> reachState.contains(each.id) && reachCode.contains(each.id))
                        .filter(each -> !judged.contains(each.id) && !broken.contains(each.id))
                        .toList(),
                statements.stream()
                        .filter(each -> usesAny(each, reachState) && !usesAny(each, broken))
                        .filter(each -> makesCode(each.usage(), each.words()) || usesAny(each, reachCode))
                        .toList());
    }

    /** Equal as long as this code is the same. */
    List<Object> version() {
        return List.of(
                definitions.stream().map(each -> each.id + each.version()).toList(),
                statements.stream().map(PlainStatement::passage).toList());
    }

    private static boolean holdsState(LiveDefinition declared) {
        return declared.kind() == Part.Kind.VARIABLE
                ? !HOLDS_NO_CODE.matcher(declared.typeName()).matches()
                : declared.usage().state().has(Trait.STATIC_STATE);
    }

    private static boolean makesCode(LiveDefinition declared) {
        return declared.kind() == Part.Kind.TYPE
                ? CALLED_BY_ANOTHER_NAME.matcher(declared.part.text()).find()
                : makesCode(declared.usage().plus(declared.initializer), declared.part.words());
    }

    private static boolean makesCode(Usage usage, Set<String> words) {
        return usage.state().has(Trait.STORES_CODE) || (!usage.state().assigns().isEmpty() && words.contains("new"));
    }

    private static boolean usesAny(PlainStatement statement, Set<String> ids) {
        return !Collections.disjoint(ids, statement.usage().uses());
    }

    private static Set<String> idsOf(Collection<LiveDefinition> all, Predicate<LiveDefinition> wanted) {
        return all.stream().filter(wanted).map(each -> each.id).collect(Collectors.toCollection(HashSet::new));
    }

    private static Set<String> usersOf(String id, Map<String, Set<String>> users) {
        return users.computeIfAbsent(id, key -> new HashSet<>());
    }

    private static Set<String> withUsers(Set<String> ids, Map<String, Set<String>> users) {
        Set<String> found = new HashSet<>(ids);
        for (Deque<String> waiting = new ArrayDeque<>(ids); !waiting.isEmpty(); ) {
            usersOf(waiting.pop(), users).stream().filter(found::add).forEach(waiting::add);
        }
        return found;
    }
}
