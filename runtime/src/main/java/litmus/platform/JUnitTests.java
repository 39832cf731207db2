package litmus.platform;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import litmus.internal.run.CoverageProbes;
import litmus.internal.run.LaunchHits;
import litmus.internal.run.Misuse;
import litmus.internal.run.RunningTests;
import litmus.internal.run.TestRun;
import litmus.platform.Launch.Outcome;
import litmus.result.Status;

/**
 * Runs a JUnit method, and makes its outcome that of the running test. Each method is launched on its own, unless its
 * class has class-level set-up such as {@code @BeforeAll}. Then the first test launches the whole class, and the others
 * claim their outcomes.
 */
public final class JUnitTests {
    private static final String CLASS_LIFECYCLE_ANNOTATIONS =
            "(Before|After)(All|Class)|Test(Instance|MethodOrder|ClassOrder)|FixMethodOrder|ExtendWith|RunWith";

    private static final Map<Class<?>, WholeClass> wholeClasses = new ConcurrentHashMap<>();

    /** The last launch of a class that runs as a whole. */
    private static final class WholeClass {
        /** The outcomes that no test has taken yet. */
        final Map<String, List<Outcome>> unclaimed = new HashMap<>();

        LaunchHits hits = new LaunchHits();
    }

    private JUnitTests() {}

    /** Drops the unclaimed outcomes of earlier runs, as the code may have changed since. */
    public static void newRound() {
        wholeClasses.clear();
    }

    /**
     * Runs one method.
     *
     * @param path the method's name, after those of any nested classes, as in {@code WhenEmpty.pops}
     */
    public static void run(Class<?> type, String path) {
        adopt(
                path,
                hasClassLifecycle(type, new HashSet<>())
                        ? takeFromWholeClass(type, path, path::equals)
                        : LaunchLoader.launchFor(type).runOnly(type, path));
    }

    /** Also runs, as sections, each test of the class that is not among {@code others}. */
    public static void runWithUnlisted(Class<?> type, String path, String... others) {
        Predicate<String> chosen = Predicate.not(Set.of(others)::contains);
        adopt(
                path,
                hasClassLifecycle(type, new HashSet<>())
                        ? takeFromWholeClass(type, path, chosen)
                        : LaunchLoader.launchFor(type).run(type, chosen));
    }

    /** Runs all the tests of a class, as sections. */
    public static void runAll(Class<?> type) {
        Map<String, List<Outcome>> outcomes =
                new LinkedHashMap<>(LaunchLoader.launchFor(type).run(type, each -> true));
        outcomes.putIfAbsent("", List.of());
        adopt("", outcomes);
    }

    /** The paths of a class's tests, each followed by a line end. */
    public static String discover(Class<?> type) {
        return find(type, "").stream().map(found -> found.path() + "\n").collect(joining());
    }

    /** As {@link Launch#discover}. */
    public static List<Launch.Found> find(Class<?> type, String tagExpression) {
        return LaunchLoader.launchFor(type).discover(type, tagExpression);
    }

    /** As {@link Launch#runForBuild}.  */
    public static Map<String, List<Outcome>> runForBuild(Class<?> type, Set<String> paths, Consumer<String> onMove) {
        return LaunchLoader.launchFor(type).runForBuild(type, paths, onMove);
    }

    /** Makes these outcomes those of the running test. Any that are not of its own path become its sections. */
    public static void adopt(String path, Map<String, List<Outcome>> outcomes) {
        TestRun run = RunningTests.require("A JUnit test");
        if (!outcomes.containsKey(path) && !outcomes.containsKey("")) {
            throw new Misuse("JUnit did not run " + path + ". A test method is not private or static and returns"
                    + " nothing, and an inner class needs @Nested.");
        }
        List<Outcome> all = new ArrayList<>();
        outcomes.forEach((each, ofMethod) -> {
            for (Outcome outcome : ofMethod) {
                Stream<String> unlisted = each.equals(path) || each.isEmpty() ? Stream.empty() : Stream.of(each);
                run.adopt(
                        outcome.result(),
                        Stream.concat(unlisted, outcome.names().stream()).toList());
                all.add(outcome);
            }
        });
        if (all.isEmpty()) {
            run.skip("it made no tests");
        } else if (all.stream().allMatch(outcome -> outcome.result().status() == Status.SKIPPED)) {
            run.skip(all.get(0).result().reason());
        }
    }

    private static Map<String, List<Outcome>> takeFromWholeClass(Class<?> type, String path, Predicate<String> chosen) {
        WholeClass whole = wholeClasses.computeIfAbsent(type, key -> new WholeClass());
        Map<String, List<Outcome>> taken = new LinkedHashMap<>();
        synchronized (whole) {
            if (!whole.unclaimed.containsKey(path)) {
                whole.unclaimed.clear();
                whole.hits = new LaunchHits();
                whole.unclaimed.putAll(LaunchLoader.launchFor(type).runWhole(type, whole.hits::moveTo));
                whole.hits.moveTo("");
            }
            whole.unclaimed.keySet().stream()
                    .filter(chosen.or(String::isEmpty))
                    .sorted()
                    .toList()
                    .forEach(each -> taken.put(each, whole.unclaimed.remove(each)));
            whole.hits.of(chosen).forEach(CoverageProbes::add);
        }
        return taken;
    }

    private static boolean hasClassLifecycle(Class<?> type, Set<Class<?>> visited) {
        if (type.getClassLoader() == null || !visited.add(type)) {
            return false;
        }
        boolean sharesFields = Arrays.stream(type.getDeclaredFields())
                .anyMatch(field -> Modifier.isStatic(field.getModifiers()) && field.getAnnotations().length > 0);
        return sharesFields
                || Stream.<AnnotatedElement>concat(Stream.of(type), Arrays.stream(type.getDeclaredMethods()))
                        .flatMap(element -> Arrays.stream(element.getAnnotations()))
                        .anyMatch(mark -> mark.annotationType().getSimpleName().matches(CLASS_LIFECYCLE_ANNOTATIONS))
                || Stream.<Class<?>[]>of(type.getInterfaces(), type.getDeclaredClasses())
                        .flatMap(Arrays::stream)
                        .anyMatch(related -> hasClassLifecycle(related, visited))
                || (type.getSuperclass() != null && hasClassLifecycle(type.getSuperclass(), visited));
    }
}
