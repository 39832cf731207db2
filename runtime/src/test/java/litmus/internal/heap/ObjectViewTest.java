package litmus.internal.heap;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Point;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.AbstractList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Scanner;
import java.util.Set;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.WeakHashMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@SuppressWarnings({
    "IdentityHashMapUsage",
    "IdentityHashMapBoxing",
    "UnnecessaryStringBuilder",
    "JdkObsolete",
    "serial",
    "UnusedVariable",
    "DoubleBraceInitialization"
})
class ObjectViewTest {
    private static final List<Integer> NUMBERS = List.of(3, 1, 2);
    private static final Map<Integer, Integer> SQUARES = Map.of(1, 1, 2, 4, 3, 9);

    /** How often the user's code has run. */
    private final AtomicInteger calls = new AtomicInteger();

    static class Node {
        final int value;

        @Nullable
        Node next;

        Node(int value, @Nullable Node next) {
            this.value = value;
            this.next = next;
        }
    }

    record Pair(Object left, Object right) {}

    private static String text(@Nullable Object value) {
        return ObjectView.of(value).text();
    }

    static Stream<Object> collections() {
        Stack<Integer> stack = new Stack<>();
        stack.addAll(NUMBERS);
        ArrayBlockingQueue<Integer> ring = new ArrayBlockingQueue<>(3, false, NUMBERS);
        ring.add(ring.remove());
        Properties properties = new Properties();
        SQUARES.forEach(properties::put);
        return Stream.of(
                NUMBERS,
                NUMBERS.subList(1, 3),
                Set.of(1),
                Set.copyOf(NUMBERS),
                SQUARES,
                SQUARES.keySet(),
                SQUARES.values(),
                Arrays.asList(1, null),
                new ArrayList<>(NUMBERS),
                new ArrayList<>(NUMBERS).subList(0, 2),
                new LinkedList<>(NUMBERS),
                new LinkedList<>(NUMBERS).subList(0, 2),
                new ArrayDeque<>(NUMBERS),
                new PriorityQueue<>(NUMBERS),
                stack,
                new HashSet<>(NUMBERS),
                new LinkedHashSet<>(NUMBERS),
                new TreeSet<>(NUMBERS),
                new TreeSet<>(NUMBERS).descendingSet(),
                new TreeSet<>(NUMBERS).headSet(3),
                new HashMap<>(SQUARES),
                new HashMap<>(SQUARES).keySet(),
                new LinkedHashMap<>(SQUARES).values(),
                new TreeMap<>(SQUARES),
                new TreeMap<>(SQUARES).tailMap(2),
                new TreeMap<>(SQUARES).keySet(),
                new Hashtable<>(SQUARES),
                properties,
                new IdentityHashMap<>(SQUARES),
                new WeakHashMap<>(SQUARES),
                EnumSet.allOf(DayOfWeek.class),
                new EnumMap<>(Map.of(DayOfWeek.MONDAY, 1)),
                Collections.emptyList(),
                Collections.singletonMap(1, 2),
                Collections.nCopies(3, 7),
                Collections.unmodifiableList(new Vector<>(NUMBERS)),
                Collections.synchronizedMap(new TreeMap<>(SQUARES)),
                Collections.asLifoQueue(new ArrayDeque<>(NUMBERS)),
                new ConcurrentHashMap<>(SQUARES),
                new ConcurrentHashMap<>(SQUARES).keySet(),
                new ConcurrentSkipListMap<>(SQUARES),
                new ConcurrentSkipListSet<>(NUMBERS),
                new CopyOnWriteArrayList<>(NUMBERS),
                new ConcurrentLinkedQueue<>(NUMBERS),
                ring,
                new LinkedBlockingQueue<>(NUMBERS),
                new LinkedBlockingDeque<>(NUMBERS),
                new PriorityBlockingQueue<>(NUMBERS));
    }

    @ParameterizedTest
    @MethodSource("collections")
    void aCollectionReadsAsTheJdkWritesIt(Object collection) {
        assertThat(text(collection)).isEqualTo(collection.toString());
        // Now its views have been made and cached.
        assertThat(text(collection)).isEqualTo(collection.toString());
    }

    @Test
    void valuesReadAsAStudentThinksOfThem() {
        int captured = calls.get();
        Node ring = new Node(1, null);
        ring.next = ring;
        Object[] holdsItself = {null};
        holdsItself[0] = holdsItself;

        assertThat(Stream.of(
                                "a\"\n",
                                'c',
                                1.5,
                                DayOfWeek.MONDAY,
                                new BigDecimal("1.50"),
                                LocalDate.of(2020, 1, 2),
                                new StringBuilder("ab"),
                                new int[][] {{1, 2}, {3}},
                                ring,
                                new Node(1, new Node(2, null)),
                                new Pair(new Pair(1, 2), "x"),
                                holdsItself,
                                Optional.of(1),
                                Map.entry("k", 2),
                                new Point(1, 2),
                                new IllegalStateException("no"),
                                (IntSupplier) () -> captured,
                                new Scanner(""),
                                new Object(),
                                BigInteger.ONE.shiftLeft(5_000_000))
                        .map(ObjectViewTest::text))
                .containsExactly(
                        "\"a\\\"\\n\"",
                        "'c'",
                        "1.5",
                        "MONDAY",
                        "1.50",
                        "2020-01-02",
                        "\"ab\"",
                        "[[1, 2], [3]]",
                        "Node{value=1, next=Node{…}}",
                        "Node{value=1, next=Node{…}}",
                        "Pair[left=Pair[left=1, right=2], right=\"x\"]",
                        "[[…]]",
                        "Optional{value=1}",
                        "Entry{key=\"k\", value=2}",
                        "Point{x=1, y=2}",
                        "IllegalStateException{message=\"no\"}",
                        "lambda{captured 1=0}",
                        "Scanner",
                        "Object{}",
                        "(a number of 5000001 bits)");
    }

    @Test
    void labelsGiveTypeAndSize() {
        assertThat(Stream.of(new int[2][3], NUMBERS, new HashMap<>(SQUARES), new Node(1, null), 7)
                        .map(value -> ObjectView.of(value).label()))
                .containsExactly("int[2][]", "List (3)", "HashMap (3)", "Node", "7");
    }

    @Test
    void largeValuesAreCutAndPaged() {
        assertThat(ObjectView.of(new int[1_000_000]).text(12)).isEqualTo("[0, 0, 0, 0, …]");
        assertThat(ObjectView.of("x".repeat(1_000_000)).text(10)).isEqualTo("\"xxxxxxx…\"");
        assertThat(ObjectView.of(new LinkedList<>(NUMBERS)).elements(1, 100))
                .containsExactly(new Child("1", 1), new Child("2", 2));
        assertThat(ObjectView.of(Map.of("a", 1)).elements(0, 1)).containsExactly(new Child("\"a\"", "a", 1));
    }

    @Test
    void aFieldThatASubclassHidesIsToldApart() {
        class Shadow extends Node {
            @SuppressWarnings("HidingField")
            final int value = 2;

            Shadow() {
                super(1, null);
            }
        }

        assertThat(text(new Shadow())).isEqualTo("Shadow{Node.value=1, next=null, value=2}");
    }

    class Spy implements Comparable<Spy> {
        @Override
        public int compareTo(Spy other) {
            return calls.incrementAndGet() * 0;
        }

        @Override
        public boolean equals(Object other) {
            return calls.incrementAndGet() < 0;
        }

        @Override
        public int hashCode() {
            return calls.incrementAndGet();
        }

        @Override
        public String toString() {
            return "spy " + calls.incrementAndGet();
        }
    }

    class OwnList extends AbstractList<Integer> {
        @Override
        public Integer get(int index) {
            return calls.incrementAndGet();
        }

        @Override
        public int size() {
            return Integer.signum(calls.incrementAndGet());
        }
    }

    class Recent extends LinkedList<Integer> {
        final int limit = 5;

        @Override
        public ListIterator<Integer> listIterator(int index) {
            calls.incrementAndGet();
            return super.listIterator(index);
        }

        @Override
        public int size() {
            calls.incrementAndGet();
            return super.size();
        }
    }

    @Test
    void noneOfTheUsersCodeRuns() {
        Recent recent = new Recent();
        recent.add(4);
        Map<Integer, Integer> sorted = new TreeMap<>(SQUARES) {
            @Override
            public int size() {
                calls.incrementAndGet();
                return super.size();
            }
        };
        TreeSet<Integer> compared = new TreeSet<>(Comparator.comparing(number -> number + 0 * calls.incrementAndGet()));
        compared.addAll(NUMBERS);
        List<Object> values = List.of(
                Collections.unmodifiableList(recent),
                sorted,
                new HashSet<>(List.of(new Spy())),
                new TreeMap<>(Map.of(new Spy(), 1)),
                Collections.synchronizedList(new OwnList()),
                new OwnList().subList(0, 1),
                sorted.values(),
                compared,
                compared.headSet(3),
                new TreeMap<>(Map.of(new Spy(), 1)).tailMap(new Spy()));
        calls.set(0);

        assertThat(values.stream().map(ObjectViewTest::text))
                .containsExactly(
                        "[4]",
                        "{1=1, 2=4, 3=9}",
                        "[Spy{}]",
                        "{Spy{}=1}",
                        "List{view of=OwnList{}}",
                        "List{view of=OwnList{}}",
                        "Collection{view of={1=1, 2=4, 3=9}}",
                        "[1, 2, 3]",
                        "TreeSet",
                        "Map");
        assertThat(ObjectView.of(recent).fields()).containsExactly(new Child("limit", 5));
        new HeapRecorder().snapshot(List.of(new HeapRecorder.Scope(0, "", Map.of("values", values))));
        assertThat(calls).hasValue(0);
    }

    @Test
    void aMapInOrderOfAccessKeepsItsOrder() {
        Map<String, Integer> map = new LinkedHashMap<>(4, 1, true);
        map.put("b", 1);
        map.put("a", 2);

        assertThat(text(map)).isEqualTo("{\"b\"=1, \"a\"=2}");
        assertThat(map.keySet()).containsExactly("b", "a");
    }

    @Test
    void aLockedCollectionIsReadWithoutWaiting() throws Exception {
        Collection<Integer> vector = new Vector<>(NUMBERS);
        synchronized (vector) {
            assertThat(CompletableFuture.supplyAsync(() -> text(vector)).get(1, TimeUnit.MINUTES))
                    .isEqualTo("[3, 1, 2]");
        }
    }

    @Test
    void aLockedStringBufferIsReadWithoutWaiting() throws Exception {
        StringBuffer buffer = new StringBuffer("5 €");
        synchronized (buffer) {
            assertThat(CompletableFuture.supplyAsync(() -> text(buffer)).get(20, TimeUnit.SECONDS))
                    .isEqualTo("\"5 €\"");
        }
    }
}
