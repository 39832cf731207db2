package litmus.internal.build;

import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tells which of a project's own tests a change may affect. For the body of a method, those are the tests that ran it.
 * For anything else, they are all that can reach the file.
 */
public final class AffectedTests {

    private final BitSet methods = new BitSet();
    private final ReachedFiles reshaped;
    private final ReachedFiles edited;
    private final boolean affectsAll;

    /** What is known of a test. */
    public interface Subject {
        /** The binary name of its class. */
        String className();

        /** The numbers of the methods that it ran. */
        BitSet executed();

        /** The files and settings that it used. */
        List<String> used();

        /** Those that it left changed. */
        List<String> left();

        boolean isRed();
    }

    /** {@code inInitializers} has the methods that have run for static initializers, and so for whichever test came first */
    public AffectedTests(ProjectChange change, MethodNumbers numbers, BitSet inInitializers) {
        Set<String> ids = change.ids();
        Set<String> whole = new HashSet<>(change.idsWithOtherErrors());
        ids.stream().filter(id -> !id.startsWith("file ")).forEach(whole::add);
        Stream<String> classes = change.reshapedClasses().stream().map(type -> type.name);
        for (String method : change.methods()) {
            methods.set(numbers.of(method));
            if (inInitializers.get(numbers.of(method))) {
                change.after().idOf(MethodNumbers.classOf(method)).ifPresent(whole::add);
            }
        }
        classes.forEach(name -> Stream.of(change.before(), change.after())
                .forEach(graph -> graph.idOf(name).ifPresent(whole::add)));
        this.affectsAll =
                ids.contains(ProjectGraph.RESOURCES) || !change.before().fault.equals(change.after().fault);
        this.reshaped = new ReachedFiles(whole, List.of(change.before(), change.after()), numbers);
        this.edited = new ReachedFiles(ids, List.of(change.before()), numbers);
    }

    public <T extends Subject> Set<T> among(Collection<T> tests) {
        Set<T> affected = new HashSet<>();
        for (T test : tests) {
            // A failure names lines, which any edit may have moved.
            if (affectsAll
                    || test.executed().intersects(methods)
                    || reshaped.firstReachedBy(test).isPresent()
                    || (test.isRed() && edited.wasAnyRunBy(test))) {
                affected.add(test);
            }
        }
        return affected;
    }
}
