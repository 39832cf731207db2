package litmus.internal.export.history;

import com.sun.source.tree.MethodTree;
import com.sun.source.tree.VariableTree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import litmus.internal.compile.Mutability;
import litmus.internal.compile.Symbols;
import litmus.internal.export.input.ExportNotes;
import litmus.internal.export.text.NamespacedName;
import litmus.internal.journal.Action;
import litmus.internal.journal.Effects;
import litmus.internal.journal.JournalEntry;
import litmus.internal.journal.Timeline;
import litmus.internal.source.Part;
import litmus.internal.source.Part.Kind;
import litmus.internal.source.SyntaxTree;
import litmus.internal.source.Tokens;

/**
 * Tells the versions of the notebook's definitions apart. Two definitions are one version if their <em>keys</em> are equal:
 *
 * <ul>
 *   <li>A class is the same while the session keeps its instances.
 *   <li>A variable is the same while it keeps its type.
 *   <li>A method is the same while it, and all that it calls, keep their text.
 * </ul>
 *
 * <p>A class whose instances nothing keeps can be copied unnoticed. It gets a new version when a method that it calls does.
 */
public final class Versions {
    private final Timeline timeline;
    private final Map<NamespacedName, Version> finals = new LinkedHashMap<>();
    private final Map<Object, Version> byKey = new HashMap<>();
    private final Map<Object, Long> lastUses = new HashMap<>();
    private final Map<Part, String> methodTexts = new HashMap<>();
    private final Map<Part, Integer> arities = new HashMap<>();
    private final Map<String, Object> finalKeys = new HashMap<>();

    /** The identities of the classes that may call methods, and of which no instance outlives the action that made it. */
    private final Set<Object> copyable = new HashSet<>();

    Versions(Timeline timeline, List<Action> actions, ExportNotes notes) {
        this.timeline = timeline;
        Effects effects = new Effects(timeline);
        findCopyable(effects, actions);
        for (Action action : actions) {
            effects.reach(action).stream()
                    .filter(reached -> timeline.is(Kind.TYPE, reached))
                    .forEach(type -> lastUses.put(key(type, action.moment()), action.moment()));
        }
        findFinals(notes);
    }

    private void findCopyable(Effects effects, List<Action> actions) {
        Set<Object> kept = new HashSet<>();
        for (Action action : actions) {
            List<JournalEntry.Defined> reached = new ArrayList<>(effects.reach(action));
            if (action instanceof Action.Plain plain && plain.isInitializer()) {
                reached.addAll(timeline.reach(Set.of(plain.variableId()), action.moment()));
            }
            List<JournalEntry.Defined> types = reached.stream()
                    .filter(each -> timeline.is(Kind.TYPE, each))
                    .toList();
            List<Object> identities =
                    types.stream().map(type -> identity(type, action.moment())).toList();
            // A sealed class would not permit a copy of its subclass.
            if (reached.stream().anyMatch(Versions::mayKeepObjects)
                    || effects.reachesOutside(action)
                    || types.stream()
                            .anyMatch(type -> timeline.part(type).words().contains("sealed"))) {
                kept.addAll(identities);
            } else if (types.stream()
                    .anyMatch(type -> !methodsCalledBy(type, action.moment()).isEmpty())) {
                copyable.addAll(identities);
            }
        }
        copyable.removeAll(kept);
    }

    /** Whether it is a variable or a class in which an object of the notebook's own classes could be kept. */
    private static boolean mayKeepObjects(JournalEntry.Defined defined) {
        return Symbols.isVariable(defined.id())
                ? defined.mutability() != Mutability.JDK_VALUE
                : Effects.hasStaticState(defined);
    }

    private void findFinals(ExportNotes notes) {
        long end = timeline.end();
        Map<NamespacedName, List<JournalEntry.Defined>> usable = new LinkedHashMap<>();
        List<JournalEntry.Defined> all = new ArrayList<>(timeline.allAt(end));
        all.sort(Comparator.comparingLong(timeline::declared));
        boolean anyProblem = all.stream().anyMatch(defined -> !defined.problem().isEmpty());
        for (JournalEntry.Defined defined : all) {
            Optional<String> problem = anyProblem ? problem(defined, end) : Optional.empty();
            problem.ifPresentOrElse(
                    why -> notes.note(timeline.part(defined).location(), defined.id() + " is left out, as " + why),
                    () -> usable.computeIfAbsent(nameOf(defined), name -> new ArrayList<>())
                            .add(defined));
        }
        usable.forEach((name, definitions) -> {
            Version version = new Version(name.kind(), definitions, end, true);
            finals.put(name, version);
            if (name.kind() != Kind.METHOD) {
                byKey.put(key(version.first(), end), version);
            }
        });
    }

    private Optional<String> problem(JournalEntry.Defined defined, long moment) {
        return timeline.reach(Set.of(defined.id()), moment).stream()
                .filter(reached -> !reached.problem().isEmpty())
                .findFirst()
                .map(broken -> (broken.equals(defined) ? "" : "it uses " + broken.id() + ", and ")
                        + (broken.problem().startsWith("it ") ? "" : "it no longer compiles: ")
                        + broken.problem());
    }

    /** What each name means at the end of the notebook, in the order of the declarations. */
    public Map<NamespacedName, Version> finals() {
        return finals;
    }

    /**
     * What the names behind these ids meant at a moment. Where that is a method that has changed since, the names that
     * it uses are among them, as it must be copied to where it is called.
     */
    public Map<NamespacedName, Version> bind(Set<String> ids, long moment) {
        Map<NamespacedName, Version> bound = new LinkedHashMap<>();
        bind(ids, moment, bound);
        return bound;
    }

    private void bind(Set<String> ids, long moment, Map<NamespacedName, Version> bound) {
        for (JournalEntry.Defined used : timeline.reach(ids, moment, defined -> false)) {
            NamespacedName name = nameOf(used);
            Version known = bound.get(name);
            if (name.kind() != Kind.METHOD) {
                bound.put(name, of(used, moment));
            } else if (isAsAtTheEnd(used, moment)) {
                bound.putIfAbsent(name, finals.get(name));
            } else if (known == null || known.isFinal) {
                Version old = oldMethods(used, moment);
                bound.put(name, old);
                old.definitions.forEach(method -> bind(method.uses(), moment, bound));
            }
        }
    }

    /** The version of a class or a variable. */
    Version of(JournalEntry.Defined defined, long moment) {
        Object key = key(defined, moment);
        return byKey.computeIfAbsent(key, unused -> {
            long codeMoment = lastUses.getOrDefault(key, moment);
            return new Version(
                    nameOf(defined).kind(),
                    List.of(timeline.at(defined.id(), codeMoment).orElse(defined)),
                    codeMoment,
                    false);
        });
    }

    /** The name of a method that the class called at this moment, if the exported class calls another version of it. */
    Optional<String> replacedMethodCalledBy(JournalEntry.Defined type, long moment) {
        long codeMoment = of(type, moment).codeMoment;
        return methodsCalledBy(type, moment).stream()
                .filter(method -> !timeline.at(method.id(), codeMoment)
                        .map(later -> key(later, codeMoment))
                        .equals(Optional.of(key(method, moment))))
                .map(method -> Symbols.nameOf(method.id()))
                .findFirst();
    }

    private List<JournalEntry.Defined> methodsCalledBy(JournalEntry.Defined type, long moment) {
        return timeline.reach(type.uses(), moment, defined -> false).stream()
                .filter(used -> timeline.is(Kind.METHOD, used))
                .toList();
    }

    private boolean isAsAtTheEnd(JournalEntry.Defined method, long moment) {
        Optional<JournalEntry.Defined> last = Optional.ofNullable(finals.get(nameOf(method))).stream()
                .flatMap(version -> version.definitions.stream())
                .filter(each -> each.id().equals(method.id()))
                .findFirst();
        return last.isPresent()
                && (moment == timeline.end()
                        || finalKeys
                                .computeIfAbsent(method.id(), id -> key(last.get(), timeline.end()))
                                .equals(key(method, moment)));
    }

    private Version oldMethods(JournalEntry.Defined used, long moment) {
        List<JournalEntry.Defined> overloads = overloads(used, moment).stream()
                .filter(each -> each.equals(used) || problem(each, moment).isEmpty())
                .toList();
        Object key = overloads.stream().map(each -> key(each, moment)).toList();
        return byKey.computeIfAbsent(key, unused -> new Version(Kind.METHOD, overloads, moment, false));
    }

    private Object key(JournalEntry.Defined defined, long moment) {
        if (timeline.is(Kind.TYPE, defined)) {
            Object identity = identity(defined, moment);
            return copyable.contains(identity) ? List.of(identity, keysReachedBy(defined, moment)) : identity;
        }
        Set<Object> reached = new HashSet<>();
        for (JournalEntry.Defined each :
                timeline.reach(defined.uses(), moment, code -> timeline.is(Kind.METHOD, code))) {
            if (!each.id().equals(defined.id())) {
                reached.add(timeline.is(Kind.METHOD, each) ? text(each, moment) : key(each, moment));
            }
        }
        return List.of(
                defined.id(), timeline.is(Kind.METHOD, defined) ? text(defined, moment) : defined.type(), reached);
    }

    private Object identity(JournalEntry.Defined type, long moment) {
        return List.of(type.id(), type.identity(), timeline.lastReset(moment));
    }

    /** All that a class leads to. It is one flat set, as classes and methods may use each other. */
    private Set<Object> keysReachedBy(JournalEntry.Defined type, long moment) {
        return timeline.reach(type.uses(), moment).stream()
                .map(each -> timeline.is(Kind.METHOD, each)
                        ? text(each, moment)
                        : timeline.is(Kind.TYPE, each) ? identity(each, moment) : List.of(each.id(), each.type()))
                .collect(Collectors.toSet());
    }

    /** A method's text, with what else decides its meaning: its imports, and the overloads that a call of it could be taken for. */
    private Object text(JournalEntry.Defined method, long moment) {
        Part part = timeline.part(method);
        Set<String> rivalOverloads = overloads(method, moment).stream()
                .filter(other -> arity(other) == arity(method) || arity(other) < 0 || arity(method) < 0)
                .map(JournalEntry.Defined::id)
                .collect(Collectors.toSet());
        Set<String> words = part.words();
        List<String> imports = timeline.importsAt(moment).stream()
                .filter(text -> words.contains(text.substring(text.lastIndexOf('.') + 1)))
                .toList();
        return List.of(methodTexts.computeIfAbsent(part, key -> Tokens.text(part.tokens())), rivalOverloads, imports);
    }

    private List<JournalEntry.Defined> overloads(JournalEntry.Defined method, long moment) {
        return timeline.named(Symbols.nameOf(method.id()), moment).stream()
                .filter(each -> timeline.is(Kind.METHOD, each))
                .toList();
    }

    /** The number of its parameters, or -1 if it takes any number. */
    private int arity(JournalEntry.Defined method) {
        return arities.computeIfAbsent(timeline.part(method), part -> {
            SyntaxTree syntax = SyntaxTree.of(part);
            List<? extends VariableTree> parameters =
                    ((MethodTree) syntax.roots().get(0)).getParameters();
            return parameters.stream().anyMatch(each -> syntax.text(each).contains("...")) ? -1 : parameters.size();
        });
    }

    private NamespacedName nameOf(JournalEntry.Defined defined) {
        return new NamespacedName(timeline.part(defined).kind(), Symbols.nameOf(defined.id()));
    }
}
