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
import litmus.internal.code.ProjectChecks;
import litmus.internal.ctest.CTestRegistry;
import litmus.internal.report.PlainTable;
import litmus.internal.run.CheckingCode;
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
    /**
     * The system property that names a marker file, which holds "red" while any test's last verdict is red, and is
     * otherwise empty.
     */
    public static final String RED_MARK_PROPERTY = "litmus.redMark";

    private static final Duration TIMEOUT = Duration.ofSeconds(60);
    private static final int FAILED = 1;
    private static final int MISUSED = 2;
    private static final int ALL_SKIPPED = 77;

    private static final List<LibraryTest> declared = new ArrayList<>();
    private static final Map<LibraryTest, Status> lastStatuses = new ConcurrentHashMap<>();
    private static volatile boolean inSession;
    private static volatile boolean hasRun;

    /** A test, with what it was compiled against if jshell declared it. */
    private record LibraryTest(TestInfo info, TestBody body, Optional<JShellCode> code) {}

    private LibraryTests() {}

    /**
     * Makes declaring or running tests here an error. A session would not know of them, and would stay green when they
     * fail.
     */
    public static void refuseForSession() {
        inSession = true;
    }

    /** {@code usersCode} is the lambda that the user wrote, which {@code body} calls. */
    public static void declare(String name, String tags, Object usersCode, TestBody body) {
        requireOutsideSessionAndTest("TEST_CASE(\"name\") { … }");
        Location location = Traces.caller();
        Optional<JShellCode> code = JShellCode.of(usersCode.getClass());
        LibraryTest test = new LibraryTest(new TestInfo(name, Tags.parse(tags), location), body, code);
        synchronized (declared) {
            if (declared.isEmpty()) {
                CTestRegistry.setRunner(LibraryTests::runForCTest);
                if (code.isEmpty()) {
                    Runtime.getRuntime().addShutdownHook(new Thread(LibraryTests::warnIfNeverRun));
                }
            }
            if (code.isPresent()) {
                declared.removeIf(old -> old.info().name().equals(name)
                        && !old.code().map(code.get()::isFromSameEntry).orElse(false));
            }
            declared.add(test);
        }
        if (code.isPresent() && !test.info().tags().hidden()) {
            runAndPrint(List.of(test));
        }
    }

    /** Returns an exit status. */
    public static int run(List<String> filters) {
        requireOutsideSessionAndTest("%tests");
        hasRun = true;
        List<LibraryTest> chosen;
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
        List<LibraryTest> chosen = select(regex.isEmpty() ? level : level.regex(regex));
        return dryRun
                ? chosen.stream()
                        .map(test -> CTest.of(test.info(), CTestState.PENDING))
                        .toList()
                : runAndPrint(chosen).stream()
                        .map(result -> CTest.of(result.test(), CTestState.of(result.status())))
                        .toList();
    }

    private static List<LibraryTest> select(Selection selection) {
        synchronized (declared) {
            return declared.stream().filter(test -> selection.test(test.info())).toList();
        }
    }

    private static List<TestResult> runAndPrint(List<LibraryTest> chosen) {
        hasRun = true;
        List<AmendableResult> verdicts = new ArrayList<>();
        boolean interrupted = false;
        for (LibraryTest test : chosen) {
            AmendableResult verdict = new AmendableResult(test);
            Optional<String> outdated = test.code().flatMap(JShellCode::whyOutdated);
            if (interrupted || outdated.isPresent()) {
                verdict.set(TestResult.notRun(test.info(), Status.STALE, outdated.orElse("interrupted before it ran")));
            } else {
                TestResult result = new TestRunner(test.info(), verdict::addLate).run(test.body(), TIMEOUT);
                interrupted = result.status() == Status.STALE;
                verdict.set(result);
            }
            verdicts.add(verdict);
        }
        UnjoinedThreads threads = new UnjoinedThreads(List::of);
        try {
            if (!chosen.isEmpty() && threads.areAnyBusy()) {
                // Nothing tells which test gave a shared pool its task.
                threads.await(codeOf(chosen), TIMEOUT).forEach(verdicts.get(verdicts.size() - 1)::addLate);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        List<TestResult> results = verdicts.stream()
                .map(AmendableResult::report)
                .map(result -> result.status() == Status.PASSED && threads.leftDaemonOf(result.test())
                        ? result.withVerdict(
                                Status.PASSED, "a daemon thread that it started is still at work, and may yet fail")
                        : result)
                .toList();
        print(results);
        for (int at = 0; at < chosen.size(); at++) {
            lastStatuses.put(chosen.get(at), results.get(at).status());
        }
        writeRedMark();
        return results;
    }

    /** Empty unless the source files of all these tests are at hand. */
    private static Optional<CheckingCode> codeOf(List<LibraryTest> tests) {
        return ModuleLayer.boot()
                .findModule("jdk.compiler")
                .flatMap(javac -> ProjectChecks.find())
                .filter(code -> tests.stream()
                        .allMatch(test ->
                                code.sources().contains(test.info().location().sourceName())))
                .map(code -> new CheckingCode(
                        code.sources(),
                        code.lines(),
                        tests.stream()
                                .map(LibraryTest::info)
                                .filter(test ->
                                        code.lines().stream().anyMatch(lines -> lines.containsLine(test.location())))
                                .map(TestInfo::name)
                                .toList(),
                        code.usesTimer()));
    }

    /**
     * Tells the launcher through a file whether any test is red. jshell runs snippets in another JVM, so they cannot
     * set its exit status.
     */
    private static void writeRedMark() {
        String file = System.getProperty(RED_MARK_PROPERTY);
        if (file != null) {
            synchronized (declared) {
                lastStatuses.keySet().retainAll(declared);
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

    private static void requireOutsideSessionAndTest(String formInSession) {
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
    private static final class AmendableResult {
        private final List<Failure> late = new ArrayList<>();
        private final LibraryTest test;
        private TestResult result;
        private boolean reported;

        AmendableResult(LibraryTest test) {
            this.test = test;
            result = TestResult.notRun(test.info(), Status.STALE, "");
        }

        synchronized void set(TestResult ended) {
            result = ended;
        }

        synchronized void addLate(Failure failure) {
            late.add(failure);
            if (reported) {
                print(List.of(report()));
                lastStatuses.put(test, result.status());
                writeRedMark();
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
