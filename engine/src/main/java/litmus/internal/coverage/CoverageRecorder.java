package litmus.internal.coverage;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import litmus.internal.build.ProjectBuild;
import litmus.internal.definition.CompiledDefinition;
import litmus.internal.definition.DependencyGraph;
import litmus.internal.run.ProbeHits;
import litmus.internal.source.Source;
import litmus.internal.workerclient.ClassPasses;
import litmus.result.TestInfo;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what each of a session's tests passed in its last run. A test is any object that stands for one, and its hits go when
 * it does. Until {@link #start}, this does nothing.
 */
public final class CoverageRecorder {
    private final DependencyGraph graph;
    private final ClassPasses passes;

    private final Set<Source> testCells = Collections.newSetFromMap(new WeakHashMap<>());
    private final Map<Object, Map<CountedMethod.Key, BitSet>> byTest = new WeakHashMap<>();
    /** The tests whose hits may include those of others that ran at the same time. */
    private final Set<Object> withSharedHits = Collections.newSetFromMap(new WeakHashMap<>());
    /** A side run's hits count only once it is known that the test was not stopped half-way. */
    private final Map<Object, Map<CountedMethod.Key, BitSet>> ofSideRun = new HashMap<>();
    /** Under both the class and the method's key, as either may change while the class stays initialized. */
    private final Map<Object, Initialized> byInitializer = new HashMap<>();

    private Supplier<List<ProjectBuild.MainFile>> projectFiles = List::of;
    private @Nullable CurrentCode code;
    private ClassPasses.@Nullable InForce inSession;
    private boolean isMeasuringAside;
    private int version;

    /** A test, and the ids of the definitions and files that it reaches. */
    public record Counted(Object test, TestInfo info, Set<String> reach) {}

    private record Initialized(Map<Integer, byte[]> byClass, Map<CountedMethod.Key, BitSet> byMethod) {}

    /** A side run. */
    public interface Measurement {
        void run() throws InterruptedException;
    }

    public CoverageRecorder(DependencyGraph graph, ClassPasses passes) {
        this.graph = graph;
        this.passes = passes;
    }

    /** What this text declares is part of the tests. */
    public void noteTestCell(Source source) {
        testCells.add(source);
    }

    /** Whether its definitions are no code under test. */
    public boolean isTestCell(Source source) {
        return testCells.contains(source);
    }

    /** For those of a start-up script. */
    public void leaveOutPresentDefinitions() {
        CompiledDefinition.allIn(graph)
                .forEach(each -> testCells.add(each.part().source()));
    }

    public void follow(Supplier<List<ProjectBuild.MainFile>> filesOfProject) {
        projectFiles = filesOfProject;
    }

    /** Measures every run of a test that gives a verdict from now on. */
    public void start() {
        if (inSession == null) {
            inSession = passes.inSession(code().pass);
        }
    }

    public boolean isOn() {
        return inSession != null;
    }

    /** Takes the probes out, and forgets their hits, which would grow old unseen. */
    public void stop() {
        Optional.ofNullable(inSession).ifPresent(ClassPasses.InForce::close);
        inSession = null;
        byTest.clear();
        byInitializer.clear();
        version++;
    }

    /** Measures the tests of a side run. */
    public void measureAside(Measurement sideRun) throws InterruptedException {
        ClassPasses.InForce inCopies = passes.inCopies(code().pass);
        isMeasuringAside = true;
        try {
            sideRun.run();
        } finally {
            isMeasuringAside = false;
            ofSideRun.clear();
            inCopies.close();
        }
    }

    /** A run of a test starts, whose hits replace those of its last. */
    public void begin(Object test, boolean isAside) {
        if (hears(isAside)) {
            (isAside ? ofSideRun : byTest).put(test, new HashMap<>());
            if (!isAside) {
                withSharedHits.remove(test);
            }
            version++;
        }
    }

    /** With no test, as for one that ran only as set-up, it keeps only what initializers passed. */
    public void add(@Nullable Object test, ProbeHits hits, boolean isAside) {
        if (!hears(isAside)) {
            return;
        }
        followCode();
        CurrentCode now = code();
        hits.byInitializer()
                .forEach((number, passed) -> now.methodsOf(number).stream()
                        .filter(CountedMethod::isInitializer)
                        .forEach(initializer -> {
                            Initialized initialized = new Initialized(passed, now.byMethod(passed));
                            byInitializer.put(initializer.owner(), initialized);
                            byInitializer.put(initializer.key(), initialized);
                        }));
        Map<CountedMethod.Key, BitSet> own =
                test == null ? null : (isAside ? ofSideRun : byTest).computeIfAbsent(test, key -> new HashMap<>());
        if (own != null) {
            now.byMethod(hits.own())
                    .forEach((key, bits) ->
                            own.computeIfAbsent(key, unused -> new BitSet()).or(bits));
            if (hits.isShared()) {
                withSharedHits.add(test);
            }
        }
        version++;
    }

    /** Makes the hits of a test that has just run aside its own. */
    public void keepAside(Object test) {
        byTest.put(test, ofSideRun.getOrDefault(test, new HashMap<>()));
        withSharedHits.remove(test);
        version++;
    }

    /** Takes in the definitions and files as they are now. Call this before asking whether tests lack hits. */
    public void followCode() {
        code().update(
                        CompiledDefinition.allIn(graph).stream()
                                .filter(each -> !testCells.contains(each.part().source()))
                                .toList(),
                        graph.project(),
                        projectFiles);
    }

    /** Whether it has hits in code that has since been declared again, or laid out on other lines. */
    public boolean hasOutdatedHits(Object test) {
        return outdatedHitsOf(test).findAny().isPresent();
    }

    public boolean hasOutdatedHitsInFiles(Object test) {
        return outdatedHitsOf(test)
                .anyMatch(key -> !graph.project().idsNamed(key.start().file()).isEmpty());
    }

    public boolean hasSharedHits(Object test) {
        return withSharedHits.contains(test);
    }

    public boolean knows(Object test) {
        return byTest.containsKey(test);
    }

    public void forget(Object test) {
        byTest.remove(test);
        version++;
    }

    /** Whether it may use a class that was initialized before the probes went in, which only a fresh copy can make up for. */
    public boolean mayLackInitializers(Counted test) {
        return code().initializers.stream()
                .anyMatch(initializer -> test.reach().contains(initializer.code().id)
                        && hitsOf(initializer).isEmpty());
    }

    /** The code that counts now. */
    public List<CountedCode> countedCode() {
        followCode();
        return code().all();
    }

    /** Grows whenever hits change. */
    public int version() {
        return version;
    }

    /** A class's initializer counts for each test that reaches the class, whoever happened to use it first. */
    public CoverageData dataOf(List<Counted> tests, Collection<CountedCode> counted) {
        CoverageData data = new CoverageData();
        counted.forEach(data::count);
        Map<String, List<Map<CountedMethod.Key, BitSet>>> initializedById = new HashMap<>();
        counted.stream()
                .flatMap(each -> each.methods.stream())
                .filter(CountedMethod::isInitializer)
                .forEach(initializer -> initializedById
                        .computeIfAbsent(initializer.code().id, id -> new ArrayList<>())
                        .add(hitsOf(initializer)));
        for (Counted test : tests.stream().filter(each -> knows(each.test())).toList()) {
            data.add(test.info(), byTest.getOrDefault(test.test(), Map.of()));
            if (hasSharedHits(test.test())) {
                data.leaveUnnamed(test.info());
            }
            test.reach()
                    .forEach(id ->
                            initializedById.getOrDefault(id, List.of()).forEach(hits -> data.add(test.info(), hits)));
        }
        return data;
    }

    private Stream<CountedMethod.Key> outdatedHitsOf(Object test) {
        return byTest.getOrDefault(test, Map.of()).keySet().stream().filter(Predicate.not(code().keys::contains));
    }

    private Map<CountedMethod.Key, BitSet> hitsOf(CountedMethod initializer) {
        Initialized found = byInitializer.getOrDefault(initializer.owner(), byInitializer.get(initializer.key()));
        Map<CountedMethod.Key, BitSet> hits = new HashMap<>();
        if (found != null) {
            hits.putAll(code().byMethod(found.byClass()));
            hits.putAll(found.byMethod());
        }
        return hits;
    }

    private boolean hears(boolean isAside) {
        return isAside ? isMeasuringAside : isOn();
    }

    private CurrentCode code() {
        if (code == null) {
            code = new CurrentCode();
        }
        return code;
    }
}
