package litmus.internal.coverage;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import litmus.internal.result.CoverageReport;
import litmus.result.Location;
import litmus.result.TestInfo;

/** Which probes of which methods each test has passed. It needs no session, and those of several can be added up. */
public final class CoverageData {
    private final Map<CountedMethod.Key, MethodHits> methods = new LinkedHashMap<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final Set<TestInfo> unnamed = new HashSet<>();

    /** {@code start} is the first line of the method's definition or file, as the report is to name it. */
    record MethodHits(CountedMethod method, Location start, Map<TestInfo, BitSet> byTest) {}

    /** Counts this code, whether or not a test runs it. */
    void count(CountedCode code) {
        for (CountedMethod method : code.methods) {
            if (method.owner().hasProbesIn(method.member())) {
                methods.putIfAbsent(method.key(), new MethodHits(method, code.start, new LinkedHashMap<>()));
            } else {
                note(method.name() + " is too large to be measured, and is not counted.");
            }
        }
    }

    /** Hits in a method that is not counted are dropped. */
    void add(TestInfo test, Map<CountedMethod.Key, BitSet> hits) {
        hits.forEach((key, bits) -> Optional.ofNullable(methods.get(key)).ifPresent(method -> add(method, test, bits)));
    }

    /** For a test that ran beside others. Its hits count, but any of them may be another's. */
    void leaveUnnamed(TestInfo test) {
        unnamed.add(test);
    }

    public void note(String sentence) {
        notes.add(sentence);
    }

    /** Adds the code of another, and the hits of those of its tests that count. {@code places} says where each code starts. */
    public void addAll(CoverageData other, Predicate<TestInfo> counts, Function<CountedCode, Location> places) {
        Map<CountedCode, Location> starts = new HashMap<>();
        other.methods
                .values()
                .forEach(theirs ->
                        add(theirs, starts.computeIfAbsent(theirs.method().code(), places), counts));
        notes.addAll(other.notes);
        other.unnamed.stream().filter(counts).forEach(unnamed::add);
    }

    public void addAll(CoverageData other) {
        other.methods.values().forEach(theirs -> add(theirs, theirs.start(), test -> true));
        notes.addAll(other.notes);
        unnamed.addAll(other.unnamed);
    }

    /** Whether a package, class, method or file of this name has code that counts. */
    public boolean has(String name) {
        return methods.values().stream().anyMatch(each -> each.method().goesBy(name));
    }

    /**
     * What the hits mean for each line.
     *
     * @param names as for {@link #has}; with none, all the code
     * @param namesTests whether each line is to list its tests, which takes longer
     */
    public CoverageReport report(List<String> names, boolean namesTests) {
        Map<Location, SourceAnalysis> sources =
                new TreeMap<>(Comparator.comparing(Location::file).thenComparing(Location::cell));
        for (MethodHits each : methods.values()) {
            sources.computeIfAbsent(
                            new Location(each.start().file(), each.start().cell(), 0),
                            place -> new SourceAnalysis(place, test -> namesTests && !unnamed.contains(test)))
                    .add(each, names.isEmpty() || names.stream().anyMatch(each.method()::goesBy));
        }
        List<String> allNotes = new ArrayList<>(notes);
        if (namesTests && !unnamed.isEmpty()) {
            allNotes.add("Tests that ran side by side are counted, but no line names them.");
        }
        return new CoverageReport(
                sources.values().stream()
                        .map(SourceAnalysis::finish)
                        .filter(source -> source.lineCount().total() > 0)
                        .toList(),
                allNotes);
    }

    private void add(MethodHits theirs, Location start, Predicate<TestInfo> counts) {
        CountedMethod method = theirs.method();
        MethodHits ours = methods.computeIfAbsent(
                new CountedMethod.Key(start, method.name(), method.shape()),
                key -> new MethodHits(method, start, new LinkedHashMap<>()));
        theirs.byTest().forEach((test, bits) -> {
            if (counts.test(test)) {
                add(ours, test, bits);
            }
        });
    }

    private static void add(MethodHits method, TestInfo test, BitSet bits) {
        method.byTest().computeIfAbsent(test, key -> new BitSet()).or(bits);
    }
}
