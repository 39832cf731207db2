package litmus.internal.build;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** The pieces of state in the JDK and in libraries that a project's methods use, by the numbers of those methods. */
final class OutsideState {
    /** By a part of the JDK, or by the name of a library whose settings they are. */
    private final Map<Object, Piece> settings = new HashMap<>();
    /** Any call of a library that may keep something counts as changing that. */
    private final BitSet libraryUsers = new BitSet();

    /** Every method that changes it is among its users. */
    record Piece(BitSet users, BitSet changers) {}

    /** {@code librariesKeepState} is asked only if that matters. */
    OutsideState(ProjectGraph graph, MethodNumbers numbers, BooleanSupplier librariesKeepState) {
        Set<String> own = graph.classes.keySet();
        for (ClassFacts type : graph.classes()) {
            List<Integer> all = type.methods.keySet().stream()
                    .map(key -> numbers.of(type.name + "." + key))
                    .toList();
            // A library that runs a class, as an extension of JUnit does, needs no call in it.
            if (Stream.concat(type.annotations.stream(), type.supertypes.stream())
                    .anyMatch(name -> !own.contains(name) && OutsideCalls.mayLeadToState(name))) {
                all.forEach(libraryUsers::set);
            }
            // A static initializer runs for whichever method is called first.
            type.outsideCalls()
                    .forEach((key, calls) -> add(
                            calls, key.startsWith("<clinit>") ? all : List.of(numbers.of(type.name + "." + key)), own));
        }
        if (!libraryUsers.isEmpty() && !librariesKeepState.getAsBoolean()) {
            libraryUsers.clear();
        }
    }

    /** Those that some method changes. */
    List<Piece> pieces() {
        List<Piece> pieces = new ArrayList<>(settings.values());
        pieces.add(new Piece(libraryUsers, libraryUsers));
        pieces.removeIf(piece -> piece.changers().isEmpty());
        return pieces;
    }

    /** Whether these methods may have changed something that outlasts the loader of the project's classes. */
    boolean outlastsLoader(BitSet executed) {
        return settings.values().stream().anyMatch(piece -> piece.changers().intersects(executed));
    }

    private void add(OutsideCalls calls, List<Integer> methods, Set<String> own) {
        if (calls.usesLibraryState(own)) {
            methods.forEach(libraryUsers::set);
        }
        Stream.concat(calls.reads.stream(), listedLibraries(calls.classes, own))
                .forEach(key -> methods.forEach(settingsOf(key).users()::set));
        Stream.concat(calls.changes.stream(), listedLibraries(calls.configured, own))
                .forEach(key -> methods.forEach(settingsOf(key).changers()::set));
    }

    private Piece settingsOf(Object key) {
        return settings.computeIfAbsent(key, unused -> new Piece(new BitSet(), new BitSet()));
    }

    /** Those that keep only caches and settings, each by the start of its classes' names, such as {@code org/assertj}. */
    private static Stream<String> listedLibraries(Set<String> classes, Set<String> own) {
        return classes.stream()
                .filter(name -> !own.contains(name) && !OutsideCalls.mayLeadToState(name))
                .map(name -> name.substring(0, Math.max(name.indexOf('/'), name.indexOf('/', name.indexOf('/') + 1))));
    }
}
