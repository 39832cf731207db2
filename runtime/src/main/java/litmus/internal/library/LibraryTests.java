package litmus.internal.library;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import litmus.ctest.CTest;
import litmus.ctest.CTestState;
import litmus.internal.ctest.CTestRegistry;
import litmus.internal.report.PlainTable;
import litmus.internal.run.Misuse;
import litmus.internal.run.RunningTests;
import litmus.internal.run.TestRunner;
import litmus.internal.run.UnjoinedThreads;
import litmus.internal.select.Selection;
import litmus.internal.value.Traces;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.Row;
import litmus.result.Status;
import litmus.result.Summary;
import litmus.result.Tags;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.run.TestBody;

/** The tests that this JVM has declared through the library. */
public final class LibraryTests {
    /** Names a file that is kept empty while no test's last verdict is red. */
    public static final String RED_MARK_PROPERTY = "litmus.redMark";

    private static final Duration TIMEOUT = Duration.ofSeconds(60);
    private static final int FAILED = 1;
    private static final int MISUSED = 2;
    private static final int ALL_SKIPPED = 77;

    private static final List<Entry> entries = new ArrayList<>();
    private static final Map<Entry, Status> lastStatuses = new ConcurrentHashMap<>();
    private static volatile boolean inSession;
    private static volatile boolean hasRun;

    /** A test, with what it was compiled against if jshell declared it. */
    private record Entry(TestInfo info, TestBody body, Optional<JShellCode> code) {}

    private LibraryTests() {}

    /** A session would not know of tests declared here, and would stay green when they fail. */
    public static void refuseForSession() {
        inSession = true;
    }

    /** {@code usersCode} is the lambda that the user wrote, which {@code body} calls. */
    public static void declare(String name, String tags, Object usersCode, TestBody body) {
        requirePlainUse("TEST_CASE(\"name\") { … }");
        Location location = Traces.caller();
        Optional<JShellCode> code = JShellCode.of(usersCode.getClass());
        Entry entry = new Entry(new TestInfo(name, Tags.parse(tags), location), body, code);
        synchronized (entries) {
            if (entries.isEmpty()) {
                CTestRegistry.ownedBy(LibraryTests::runForCTest);
                if (code.isEmpty()) {
                    Runtime.getRuntime().addShutdownHook(new Thread(LibraryTests::warnIfNeverRun));
                }
            }
            if (code.isPresent()) {
                entries.removeIf(old -> old.info().name().equals(name)
                        && !old.code().map(code.get()::isFromSameEntry).orElse(false));
            }
            entries.add(entry);
        }
        if (code.isPresent() && !entry.info().tags().hidden()) {
            runAndPrint(List.of(entry));
        }
    }

    /** Returns an exit status. */
    public static int run(List<String> filters) {
        requirePlainUse("%tests");
        hasRun = true;
        List<Entry> chosen;
        try {
            chosen = select(Selection.DEFAULT.filters(filters));
        } catch (IllegalArgumentException malformed) {
            System.out.println(malformed.getMessage());
            return MISUSED;
        }
        if (chosen.isEmpty()) {
            System.out.println(
                    filters.isEmpty() ? "There are no tests." : "No test matches " + String.join(" ", filters));
            return MISUSED;
        }
        Summary summary = Summary.of(runAndPrint(chosen));
        return summary.failed() > 0 ? FAILED : summary.passed() == 0 ? ALL_SKIPPED : 0;
    }

    private static List<CTest> runForCTest(boolean dryRun, int minLevel, String regex) {
        Selection level = Selection.DEFAULT.minLevel(minLevel);
        List<Entry> chosen = select(regex.isEmpty() ? level : level.regex(regex));
        return dryRun
                ? chosen.stream()
                        .map(entry -> CTest.of(entry.info(), CTestState.PENDING))
                        .toList()
                : runAndPrint(chosen).stream()
                        .map(result -> CTest.of(result.test(), CTestState.of(result.status())))
                        .toList();
    }

    private static List<Entry> select(Selection selection) {
        synchronized (entries) {
            return entries.stream()
                    .filter(entry -> selection.test(entry.info()))
                    .toList();
        }
    }

    private static List<TestResult> runAndPrint(List<Entry> chosen) {
        hasRun = true;
        List<Verdict> verdicts = new ArrayList<>();
        boolean interrupted = false;
        for (Entry entry : chosen) {
            Verdict verdict = new Verdict(entry.info());
            Optional<String> outdated = entry.code().flatMap(JShellCode::whyOutdated);
            if (interrupted || outdated.isPresent()) {
                verdict.set(
                        TestResult.notRun(entry.info(), Status.STALE, outdated.orElse("interrupted before it ran")));
            } else {
                TestResult result = new TestRunner(entry.info(), verdict::addLate).run(entry.body(), TIMEOUT);
                interrupted = result.status() == Status.STALE;
                verdict.set(result);
            }
            verdicts.add(verdict);
        }
        try {
            UnjoinedThreads.awaitAll();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        List<TestResult> results = verdicts.stream().map(Verdict::report).toList();
        print(results);
        for (int at = 0; at < chosen.size(); at++) {
            lastStatuses.put(chosen.get(at), results.get(at).status());
        }
        tellLauncher();
        return results;
    }

    /** jshell runs its snippets in another JVM, and has no way for them to set its exit status. */
    private static void tellLauncher() {
        String file = System.getProperty(RED_MARK_PROPERTY);
        if (file != null) {
            synchronized (entries) {
                lastStatuses.keySet().retainAll(entries);
            }
            try {
                Files.writeString(Path.of(file), lastStatuses.values().stream().anyMatch(Status::isRed) ? "red" : "");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private static void print(List<TestResult> results) {
        System.out.println(PlainTable.of(Row.unmarked(results)));
    }

    private static void requirePlainUse(String formInSession) {
        if (inSession) {
            throw new Misuse(
                    "That form is for plain Java. In a notebook or at the Litmus prompt, write " + formInSession);
        } else if (RunningTests.current() != null) {
            throw new Misuse("A test cannot declare or run tests. For a part of a test, use SECTION.");
        }
    }

    private static void warnIfNeverRun() {
        if (!hasRun) {
            System.err.println("Litmus: tests were declared and never run. End main with System.exit(runTests(args)).");
        }
    }

    /** A test's result, which a thread that the test left behind may still turn red. */
    private static final class Verdict {
        private final List<Failure> late = new ArrayList<>();
        private TestResult result;
        private boolean reported;

        Verdict(TestInfo test) {
            result = TestResult.notRun(test, Status.STALE, "");
        }

        synchronized void set(TestResult ended) {
            result = ended;
        }

        synchronized void addLate(Failure failure) {
            late.add(failure);
            if (reported) {
                print(List.of(report()));
            }
        }

        synchronized TestResult report() {
            reported = true;
            late.forEach(failure -> result = result.plus(failure));
            late.clear();
            return result;
        }
    }
}
