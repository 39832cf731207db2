package litmus.internal.build;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Gives each method of a project the number by which a worker reports that it ran. A method keeps its number. */
public final class MethodNumbers {
    private final Map<String, Integer> numbers = new HashMap<>();
    private final List<String> methods = new ArrayList<>();

    MethodNumbers() {}

    /** The number of a method such as {@code a/B.size()I}. */
    public int of(String method) {
        return numbers.computeIfAbsent(method, key -> {
            methods.add(key);
            return methods.size() - 1;
        });
    }

    /** Every number so far. */
    public BitSet all() {
        BitSet all = new BitSet();
        all.set(0, methods.size());
        return all;
    }

    /** The files that hold these methods. */
    public Set<String> filesOf(BitSet chosen, ProjectGraph graph) {
        return chosen.stream()
                .boxed()
                .flatMap(number -> graph.idOf(classOf(methods.get(number))).stream())
                .collect(Collectors.toSet());
    }

    static String classOf(String method) {
        return method.substring(0, method.indexOf('.'));
    }
}
