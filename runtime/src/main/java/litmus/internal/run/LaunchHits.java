package litmus.internal.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The coverage of one launch of JUnit, by the path of each test. What runs outside any, such as {@code @BeforeAll}, is every test's. */
public final class LaunchHits {
    private final List<Map.Entry<String, ProbeHits>> hits = new ArrayList<>();
    private String running = "";

    /** Takes the path of a test that starts, or an empty one when a test or the launch ends. */
    public synchronized void moveTo(String path) {
        CoverageProbes.take().ifPresent(passed -> hits.add(Map.entry(running, passed)));
        running = path;
    }

    /** The hits of the chosen tests. Those of a class's initializer are included, whichever test ran it. */
    public synchronized List<ProbeHits> of(Predicate<String> isChosen) {
        return hits.stream()
                .map(each -> each.getKey().isEmpty() || isChosen.test(each.getKey())
                        ? each.getValue()
                        : new ProbeHits(Map.of(), each.getValue().byInitializer(), false))
                .filter(passed ->
                        !passed.own().isEmpty() || !passed.byInitializer().isEmpty())
                .toList();
    }
}
