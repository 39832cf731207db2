package litmus.internal.suite;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import litmus.internal.compile.Symbols;
import litmus.internal.compile.Usage;
import litmus.internal.run.TestsOwnCells;
import litmus.internal.source.Problem;
import litmus.internal.source.TestBlock;
import litmus.internal.worker.Request;
import org.jspecify.annotations.Nullable;

/** A test's or a hook's body, and what became of it when it was last compiled. */
final class TestCode {
    final TestBlock block;
    final Set<String> words;

    Request.@Nullable EntryPoint entry;
    TestsOwnCells ownCells = TestsOwnCells.ANY;
    Usage usage = Usage.NONE;
    List<Problem> problems = List.of();
    Map<Integer, String> compileVerdicts = Map.of();
    /** The classes that hold those of its variables which have another type today. */
    Map<String, String> holders = Map.of();
    /** The worker that holds its class, or -1 if it must be compiled. */
    int generation = -1;
    /** Grows whenever compiling it again gives it another meaning. */
    int meaning;

    TestCode(TestBlock block) {
        this.block = block;
        this.words = block.words();
    }

    void compiled(
            Request.@Nullable EntryPoint newEntry,
            Usage newUsage,
            List<Problem> newProblems,
            Map<Integer, String> verdicts,
            int worker) {
        if (!usage.bindsLike(newUsage) || !problems.equals(newProblems) || !compileVerdicts.equals(verdicts)) {
            meaning++;
        }
        entry = newEntry;
        usage = newUsage;
        problems = newProblems;
        compileVerdicts = verdicts;
        generation = worker;
    }

    void useHolders(Map<String, String> newHolders) {
        generation = holders.equals(newHolders) ? generation : -1;
        holders = newHolders;
    }

    /** The names among these that it mentions or uses. */
    Set<String> among(Set<String> names) {
        Set<String> found = new HashSet<>();
        Stream.concat(words.stream(), usage.uses().stream().map(Symbols::nameOf))
                .filter(names::contains)
                .forEach(found::add);
        return found;
    }
}
