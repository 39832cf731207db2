package litmus.internal.run;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The arrays in which classes note the probes that they pass. They last through fresh copies and new versions of a loader. */
public final class CoverageProbes {
    /** What has been passed is gathered in the first of these. The last is the tests'. */
    private static final Deque<Gathered> OPEN = new ArrayDeque<>(List.of(new Gathered(-1)));

    private static final Map<Integer, Map<Integer, byte[]>> BY_INITIALIZER = new HashMap<>();

    /** Read without the lock, so that a method pays one look. */
    private static boolean[][] byClass = new boolean[0][];

    private static int runningTests;

    /** True from when a second test starts until none runs. The probes do not say which thread has passed them. */
    private static boolean isShared;

    private record Gathered(int initializedClass, Map<Integer, BitSet> hits) {
        Gathered(int initializedClass) {
            this(initializedClass, new HashMap<>());
        }

        BitSet of(int classNumber) {
            return hits.computeIfAbsent(classNumber, key -> new BitSet());
        }

        Map<Integer, byte[]> asBytes() {
            Map<Integer, byte[]> bytes = new HashMap<>();
            hits.forEach((number, bits) -> bytes.put(number, bits.toByteArray()));
            return bytes;
        }
    }

    private CoverageProbes() {}

    /** Each method with probes calls this first. */
    public static boolean[] of(int classNumber, int probeCount) {
        boolean[][] all = byClass;
        boolean[] probes = classNumber < all.length ? all[classNumber] : null;
        return probes != null ? probes : create(classNumber, probeCount);
    }

    /** A class is initialized once, for whoever uses it first, so what that runs is also kept apart. */
    public static synchronized void beginInitializer(int classNumber) {
        gather();
        OPEN.push(new Gathered(classNumber));
    }

    /** Also ends the initializers within it that threw. */
    public static synchronized void endInitializer(int classNumber) {
        gather();
        while (OPEN.stream().anyMatch(open -> open.initializedClass() == classNumber)) {
            closeInitializer();
        }
    }

    /** Forgets what plain code has passed. */
    public static synchronized void beginTest() {
        isShared = runningTests++ > 0;
        if (!isShared && byClass.length > 0) {
            takeOwn();
        }
    }

    public static synchronized Optional<ProbeHits> endTest() {
        Optional<ProbeHits> hits = take();
        isShared &= --runningTests > 0;
        return hits;
    }

    /** Gives the running test hits that were taken earlier. */
    public static synchronized void add(ProbeHits hits) {
        hits.own().forEach((number, bytes) -> OPEN.getLast().of(number).or(BitSet.valueOf(bytes)));
        BY_INITIALIZER.putAll(hits.byInitializer());
        isShared |= hits.isShared();
    }

    /** What has been passed since the last call. Empty if no class with probes has ever run. */
    public static synchronized Optional<ProbeHits> take() {
        if (byClass.length == 0) {
            return Optional.empty();
        }
        ProbeHits hits = new ProbeHits(takeOwn(), Map.copyOf(BY_INITIALIZER), isShared);
        BY_INITIALIZER.clear();
        return Optional.of(hits);
    }

    private static Map<Integer, byte[]> takeOwn() {
        gather();
        while (OPEN.size() > 1) {
            closeInitializer();
        }
        Map<Integer, byte[]> own = OPEN.getFirst().asBytes();
        // Any of them may belong to a test that has yet to end.
        if (!isShared) {
            OPEN.getFirst().hits().clear();
        }
        return own;
    }

    private static void closeInitializer() {
        Gathered ended = OPEN.pop();
        if (!isShared) {
            BY_INITIALIZER.put(ended.initializedClass(), ended.asBytes());
        }
        ended.hits().forEach((number, bits) -> OPEN.getFirst().of(number).or(bits));
    }

    private static void gather() {
        for (int number = 0; number < byClass.length; number++) {
            boolean[] probes = byClass[number];
            for (int probe = 0; probes != null && probe < probes.length; probe++) {
                if (probes[probe]) {
                    probes[probe] = false;
                    OPEN.getFirst().of(number).set(probe);
                }
            }
        }
    }

    private static synchronized boolean[] create(int classNumber, int probeCount) {
        if (classNumber >= byClass.length) {
            byClass = Arrays.copyOf(byClass, 2 * classNumber + 1);
        }
        if (byClass[classNumber] == null) {
            byClass[classNumber] = new boolean[probeCount];
        }
        return byClass[classNumber];
    }
}
