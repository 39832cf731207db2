package litmus.internal.property;

import static litmus.Litmus.ASSUME;
import static litmus.Litmus.CHECK;
import static litmus.Litmus.FOR_ALL;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import litmus.check.LitmusProperty;
import litmus.internal.run.TestRunner;
import litmus.property.Gen;
import litmus.result.Location;
import litmus.result.Tags;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** False properties whose smallest case is known. Those up to the heap are the problems of jlink/shrinking-challenge. */
class ShrinkingTest {
    private static final int SEEDS = Integer.getInteger("seeds", 20);

    record Problem<T>(String name, Gen<T> values, Predicate<T> holds, Set<String> smallest) {
        @Override
        public String toString() {
            return name;
        }
    }

    sealed interface Term {}

    record Sum(Term left, Term right) implements Term {}

    record Quotient(Term left, Term right) implements Term {}

    record Constant(int value) implements Term {}

    record Heap(int top, Optional<Heap> left, Optional<Heap> right) {
        @Override
        public String toString() {
            return "(" + top + " " + left.map(Heap::toString).orElse("-") + " "
                    + right.map(Heap::toString).orElse("-") + ")";
        }
    }

    static Stream<Problem<?>> problems() {
        Gen<List<Integer>> lists = Gen.lists(Gen.ints());
        Gen<List<Integer>> pairs = Gen.lists(Gen.ints(1, Integer.MAX_VALUE), 2, 2);
        return Stream.of(
                problem("reverse", lists, list -> list.equals(reversed(list)), "[0, 1]"),
                problem("distinct", lists, list -> new HashSet<>(list).size() < 3, "[0, 1, -1]"),
                problem(
                        "large union",
                        Gen.lists(lists),
                        all -> all.stream().flatMap(List::stream).distinct().count() < 5,
                        "[[0, 1, -1, 2, -2]]"),
                problem(
                        "nested lists",
                        Gen.lists(lists),
                        all -> all.stream().mapToInt(List::size).sum() <= 10,
                        "[[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]"),
                problem(
                        "length first",
                        Gen.ints(1, 100).flatMap(size -> Gen.lists(Gen.ints(0, 1000), size, size)),
                        list -> Collections.max(list) < 900,
                        "[900]"),
                problem("no difference", pairs, two -> two.get(0) < 10 || gap(two) != 0, "[10, 10]"),
                problem("small difference", pairs, two -> two.get(0) < 10 || gap(two) < 1 || gap(two) > 4, "[10, 6]"),
                problem("difference of one", pairs, two -> two.get(0) < 10 || gap(two) != 1, "[10, 9]"),
                problem(
                        "deletion",
                        Gen.lists(Gen.ints(), 1, 99)
                                .flatMap(list -> Gen.ints(0, list.size() - 1).map(at -> List.of(list, list.get(at)))),
                        both -> Collections.frequency((List<?>) both.get(0), both.get(1)) < 2,
                        "[[0, 0], 0]"),
                problem("coupling", Gen.lists(Gen.ints(0, 10)), ShrinkingTest::hasNoCouple, "[1, 0]"),
                problem(
                        "five bounds",
                        Gen.lists(Gen.lists(Gen.of(short.class)).filter(list -> sum(list) < 256), 5, 5),
                        five -> sum(five.stream().flatMap(List::stream).toList()) < 5 * 256,
                        "[[], [], [], [-1], [-32768]]"),
                problem(
                        "calculator",
                        Gen.of(Term.class).filter(term -> !dividesByLiteralZero(term)),
                        term -> valueOf(term).isPresent(),
                        "Quotient[left=Constant[value=0], right=Sum[left=Constant[value=0], right=Constant[value=0]]]"),
                problem(
                        "heap",
                        heaps(0, 5),
                        heap -> isSorted(wronglySorted(heap)),
                        "Optional[(0 - (0 (0 - -) (1 - -)))]"),
                problem("odd", Gen.longs(), n -> n % 2 == 0 || n > -1000, "-1001"),
                problem("threshold", Gen.doubles(), x -> !(x > 100.5), "101.0"),
                problem("in a range", Gen.doubles(0, 1), x -> x == 0 || x > 0.5, "0.1"),
                problem("capitals", Gen.strings(), text -> text.chars().noneMatch(Character::isUpperCase), "A"),
                problem(
                        "equal texts",
                        Gen.lists(Gen.strings(3, 9), 2, 2),
                        two -> !two.get(0).equals(two.get(1)),
                        "[aaa, aaa]"));
    }

    @ParameterizedTest
    @MethodSource("problems")
    <T> void nineteenSeedsInTwentyGiveTheSmallestCase(Problem<T> problem) {
        Map<String, Long> found = IntStream.range(0, SEEDS)
                .mapToObj(seed -> reported(problem, seed))
                .collect(Collectors.groupingBy(each -> each, Collectors.counting()));
        long smallest = problem.smallest().stream()
                .mapToLong(each -> found.getOrDefault(each, 0L))
                .sum();

        assertThat(smallest).as(found.toString()).isGreaterThanOrEqualTo(SEEDS * 19L / 20);
    }

    /** The last case that ran, which is the one that a red test reports. */
    private static <T> String reported(Problem<T> problem, int seed) {
        String[] last = {""};
        TestResult result = new TestRunner(new TestInfo("seed " + seed, Tags.NONE, Location.UNKNOWN), late -> {})
                .run(
                        () -> FOR_ALL(() -> {
                            T value = LitmusProperty.draw("value", problem.values());
                            last[0] = value.toString();
                            CHECK(problem.holds().test(value));
                        }),
                        Duration.ZERO);
        return result.failures().size() == 1 && result.failures().get(0).type().equals("CHECK")
                ? last[0]
                : "nothing: " + result.status();
    }

    private static <T> Problem<T> problem(String name, Gen<T> values, Predicate<T> holds, String... smallest) {
        return new Problem<>(name, values, holds, Set.of(smallest));
    }

    private static List<Integer> reversed(List<Integer> list) {
        List<Integer> reversed = new ArrayList<>(list);
        Collections.reverse(reversed);
        return reversed;
    }

    private static int gap(List<Integer> two) {
        return Math.abs(two.get(0) - two.get(1));
    }

    private static short sum(List<Short> list) {
        return (short) list.stream().mapToInt(each -> each).sum();
    }

    private static boolean hasNoCouple(List<Integer> places) {
        ASSUME(places.stream().allMatch(place -> place < places.size()));
        return IntStream.range(0, places.size())
                .noneMatch(at -> places.get(at) != at && places.get(places.get(at)) == at);
    }

    private static boolean dividesByLiteralZero(Term term) {
        if (term instanceof Sum sum) {
            return dividesByLiteralZero(sum.left()) || dividesByLiteralZero(sum.right());
        }
        return term instanceof Quotient quotient
                && (quotient.right().equals(new Constant(0))
                        || dividesByLiteralZero(quotient.left())
                        || dividesByLiteralZero(quotient.right()));
    }

    private static Optional<Integer> valueOf(Term term) {
        if (term instanceof Sum sum) {
            return valueOf(sum.left()).flatMap(left -> valueOf(sum.right()).map(right -> left + right));
        } else if (term instanceof Quotient quotient) {
            return valueOf(quotient.left())
                    .flatMap(left -> valueOf(quotient.right())
                            .filter(right -> right != 0)
                            .map(right -> left / right));
        }
        return Optional.of(((Constant) term).value());
    }

    private static Gen<Optional<Heap>> heaps(int least, int levels) {
        Gen<Optional<Heap>> node = Gen.ints(least, Integer.MAX_VALUE).flatMap(top -> {
            Gen<Optional<Heap>> below = heaps(top, levels - 1);
            return below.flatMap(left -> below.map(right -> Optional.of(new Heap(top, left, right))));
        });
        Gen<Optional<Heap>> none = Optional::empty;
        return levels == 0 ? none : Gen.oneOf(none, node);
    }

    /** It merges below the top, as it should, but then only walks the result. */
    private static List<Integer> wronglySorted(Optional<Heap> heap) {
        List<Integer> values = new ArrayList<>();
        heap.ifPresent(whole -> {
            values.add(whole.top());
            walk(merged(whole.left(), whole.right()), values);
        });
        return values;
    }

    private static void walk(Optional<Heap> heap, List<Integer> values) {
        heap.ifPresent(node -> {
            values.add(node.top());
            walk(node.right(), values);
            walk(node.left(), values);
        });
    }

    private static Optional<Heap> merged(Optional<Heap> one, Optional<Heap> other) {
        if (one.isEmpty() || other.isEmpty()) {
            return one.or(() -> other);
        }
        return one.get().top() > other.get().top()
                ? merged(other, one)
                : Optional.of(new Heap(
                        one.get().top(),
                        merged(one.get().right(), other),
                        one.get().left()));
    }

    private static boolean isSorted(List<Integer> values) {
        return values.equals(values.stream().sorted(Comparator.naturalOrder()).toList());
    }
}
