package litmus.internal.export.history;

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
import litmus.internal.compile.Symbols;
import litmus.internal.export.subject.ExportNotes;
import litmus.internal.journal.JournalEntry;
import litmus.internal.source.Part;
import litmus.internal.source.Part.Kind;
import litmus.internal.source.Token;
import litmus.internal.source.Tokens;

/**
 * Tells the versions of the notebook's definitions apart. A class is the same while the session keeps its instances, a
 * variable while it keeps its type, and a method while it and all that it calls keep their text. A class whose instances
 * nothing keeps goes by what it calls too, as nothing can tell one copy of it from another.
 */
public final class Versions {
    private final Timeline timeline;
    private final Map<NamespacedName, Version> finals = new LinkedHashMap<>();
    private final Map<Object, Version> byKey = new HashMap<>();
    private final Map<Object, Long> lastUses = new HashMap<>();
    private final Map<JournalEntry.Defined, Object> methodTexts = new HashMap<>();
    private final Map<String, Object> finalKeys = new HashMap<>();

    /** The identities of the classes that may call methods, and of which no instance outlives the action that made it. */
    private final Set<Object> copyable = new HashSet<>();

    Versions(Timeline timeline, Effects effects, List<Action> actions, ExportNotes remarks) {
        this.timeline = timeline;
        findCopyable(effects, actions);
        for (Action action : actions) {
            effects.reach(action).stream()
                    .filter(reached -> timeline.is(Kind.TYPE, reached))
                    .forEach(type -> lastUses.put(key(type, action.moment()), action.moment()));
        }
        findFinals(remarks);
    }

    private void findCopyable(Effects effects, List<Action> actions) {
        Set<Object> kept = new HashSet<>();
        for (Action action : actions) {
            List<JournalEntry.Defined> reached = new ArrayList<>(effects.reach(action));
            if (action instanceof Action.Plain plain && !plain.variable().isEmpty()) {
                reached.addAll(timeline.reach(Set.of(Symbols.variable(plain.variable())), action.moment()));
            }
            List<JournalEntry.Defined> types = reached.stream()
                    .filter(each -> timeline.is(Kind.TYPE, each))
                    .toList();
            List<Object> identities =
                    types.stream().map(type -> identity(type, action.moment())).toList();
            // A sealed class would not permit a copy of its subclass.
            if (reached.stream().anyMatch(effects.mutations()::mayKeepObjects)
                    || effects.changesTheWorld(action)
                    || effects.wordsReachedBy(action).contains("sealed")) {
                kept.addAll(identities);
            } else if (types.stream()
                    .anyMatch(type -> !methodsCalledBy(type, action.moment()).isEmpty())) {
                copyable.addAll(identities);
            }
        }
        copyable.removeAll(kept);
    }

    private void findFinals(ExportNotes remarks) {
        long end = timeline.end();
        Map<NamespacedName, List<JournalEntry.Defined>> sound = new LinkedHashMap<>();
        List<JournalEntry.Defined> all = new ArrayList<>(timeline.allAt(end));
        all.sort(Comparator.comparingLong(timeline::declared));
        boolean anyTrouble = all.stream().anyMatch(defined -> !defined.trouble().isEmpty());
        for (JournalEntry.Defined defined : all) {
            Optional<String> trouble = anyTrouble ? trouble(defined, end) : Optional.empty();
            trouble.ifPresentOrElse(
                    why -> remarks.note(timeline.part(defined).location(), defined.id() + " is left out, as " + why),
                    () -> sound.computeIfAbsent(slot(defined), slot -> new ArrayList<>())
                            .add(defined));
        }
        sound.forEach((slot, definitions) -> {
            Version version = new Version(slot.kind(), definitions, end, true);
            finals.put(slot, version);
            if (slot.kind() != Kind.METHOD) {
                byKey.put(key(version.first(), end), version);
            }
        });
    }

    private Optional<String> trouble(JournalEntry.Defined defined, long moment) {
        return timeline.reach(Set.of(defined.id()), moment).stream()
                .filter(reached -> !reached.trouble().isEmpty())
                .findFirst()
                .map(broken -> (broken.equals(defined) ? "" : "it uses " + broken.id() + ", and ")
                        + (broken.trouble().startsWith("it ") ? "" : "it no longer compiles: ")
                        + broken.trouble());
    }

    /** In the order of their declarations. */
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
            NamespacedName slot = slot(used);
            Version known = bound.get(slot);
            if (slot.kind() != Kind.METHOD) {
                bound.put(slot, of(used, moment));
            } else if (isAsAtTheEnd(used, moment)) {
                bound.putIfAbsent(slot, finals.get(slot));
            } else if (known == null || known.isFinal) {
                Version old = oldMethods(used, moment);
                bound.put(slot, old);
                old.definitions.forEach(method -> bind(method.uses(), moment, bound));
            }
        }
    }

    /** Of a class or a variable. */
    Version of(JournalEntry.Defined defined, long moment) {
        Object key = key(defined, moment);
        return byKey.computeIfAbsent(key, unused -> {
            long view = lastUses.getOrDefault(key, moment);
            return new Version(
                    slot(defined).kind(),
                    List.of(timeline.at(defined.id(), view).orElse(defined)),
                    view,
                    false);
        });
    }

    /** A method that a class calls, and that at this moment was not what it is in the class's one exported form. */
    Optional<String> changedUnder(JournalEntry.Defined type, long moment) {
        long view = of(type, moment).view;
        return methodsCalledBy(type, moment).stream()
                .filter(method -> !timeline.at(method.id(), view)
                        .map(later -> key(later, view))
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
        Optional<JournalEntry.Defined> last = Optional.ofNullable(finals.get(slot(method))).stream()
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
                .filter(each -> each.equals(used) || trouble(each, moment).isEmpty())
                .toList();
        Object key = overloads.stream().map(each -> key(each, moment)).toList();
        return byKey.computeIfAbsent(key, unused -> new Version(Kind.METHOD, overloads, moment, false));
    }

    private Object key(JournalEntry.Defined defined, long moment) {
        if (timeline.is(Kind.TYPE, defined)) {
            Object identity = identity(defined, moment);
            return copyable.contains(identity) ? List.of(identity, definitionsUnder(defined, moment)) : identity;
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
    private Set<Object> definitionsUnder(JournalEntry.Defined type, long moment) {
        return timeline.reach(type.uses(), moment).stream()
                .map(each -> timeline.is(Kind.METHOD, each)
                        ? text(each, moment)
                        : timeline.is(Kind.TYPE, each) ? identity(each, moment) : List.of(each.id(), each.type()))
                .collect(Collectors.toSet());
    }

    /** With what else decides its meaning: its imports, and the overloads that a call of it could be taken for. */
    private Object text(JournalEntry.Defined method, long moment) {
        Part part = timeline.part(method);
        Set<String> rivals = overloads(method, moment).stream()
                .filter(other -> arity(other) == arity(method) || arity(other) < 0 || arity(method) < 0)
                .map(JournalEntry.Defined::id)
                .collect(Collectors.toSet());
        Set<String> words = part.words();
        List<String> imports = timeline.importsAt(moment).stream()
                .filter(text -> words.contains(text.substring(text.lastIndexOf('.') + 1)))
                .toList();
        return List.of(methodTexts.computeIfAbsent(method, key -> Tokens.text(part.tokens())), rivals, imports);
    }

    private List<JournalEntry.Defined> overloads(JournalEntry.Defined method, long moment) {
        return timeline.named(Symbols.nameOf(method.id()), moment).stream()
                .filter(each -> timeline.is(Kind.METHOD, each))
                .toList();
    }

    /** Negative for one that takes any number. */
    private int arity(JournalEntry.Defined method) {
        Part part = timeline.part(method);
        List<Token> parameters =
                Tokens.inside(part.tokens(), part.tokens().indexOf(part.names().get(0)) + 1);
        return Tokens.text(parameters).contains("...")
                ? -1
                : Tokens.arguments(parameters).size();
    }

    private NamespacedName slot(JournalEntry.Defined defined) {
        return new NamespacedName(timeline.part(defined).kind(), Symbols.nameOf(defined.id()));
    }
}
