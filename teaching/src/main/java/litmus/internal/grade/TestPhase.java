package litmus.internal.grade;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import litmus.internal.result.FailureKind;
import litmus.internal.sandbox.Sandbox;
import litmus.internal.sandbox.SandboxOutcome;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.CellError;

/**
 * Runs the master's tests in one session, after the student's code. The methods that run tests return false if the
 * session has become unusable.
 */
final class TestPhase {
    private final Sandbox sandbox;
    private final StepFailures stepFailures;
    private final CountedVerdicts outcomes;
    private final Map<Integer, TestKey> keys = new HashMap<>();
    private final Map<TestKey, Integer> repeats = new HashMap<>();
    private boolean sawHidden;

    TestPhase(Sandbox sandbox, StepFailures stepFailures, CountedVerdicts outcomes) {
        this.sandbox = sandbox;
        this.stepFailures = stepFailures;
        this.outcomes = outcomes;
    }

    /** Evaluates each step. If it declares a wanted test that has no outcome yet, its tests run together. */
    boolean run(List<GradingStep> steps, Set<String> studentsNames, Predicate<TestKey> wanted)
            throws Sandbox.Lost, IOException {
        sawHidden = sandbox.hasHiddenData();
        sandbox.beginTests();
        List<Set<Integer>> groups = new ArrayList<>();
        UnfinishedSetUp unfinished = new UnfinishedSetUp(steps, studentsNames);
        Predicate<Integer> isDue = number -> wanted.test(key(number)) && !outcomes.has(key(number));
        for (List<GradingStep> batch : batches(steps)) {
            int first = groups.size();
            for (GradingStep step : batch) {
                Optional<Set<Integer>> declared = declare(step, unfinished);
                if (declared.isEmpty()) {
                    return false;
                }
                groups.add(declared.get());
            }
            List<Set<Integer>> due = groups.subList(first, groups.size()).stream()
                    .filter(group -> group.stream().anyMatch(isDue))
                    .toList();
            if (due.size() > 1
                    && !compileTogether(due.stream().flatMap(Set::stream).collect(toSet()))) {
                return false;
            }
            for (Set<Integer> group : due) {
                if (!test(group, key -> !outcomes.has(key))) {
                    return false;
                }
            }
        }
        // A test may be declared above a helper that it needs, so run those that were waiting again.
        for (Set<Integer> group : groups) {
            if (!test(group, outcomes::waits)) {
                return false;
            }
        }
        return true;
    }

    /** Neighbours that only declare tests are compiled together, unless only one of them is hidden. Each still runs by itself. */
    private static List<List<GradingStep>> batches(List<GradingStep> steps) {
        List<List<GradingStep>> batches = new ArrayList<>();
        GradingStep lastOfTests = null;
        for (GradingStep step : steps) {
            boolean isOnlyTests = Parts.isOnlyTests(step.cell());
            if (!isOnlyTests || lastOfTests == null || lastOfTests.isHidden() != step.isHidden()) {
                batches.add(new ArrayList<>());
            }
            batches.get(batches.size() - 1).add(step);
            lastOfTests = isOnlyTests ? step : null;
        }
        return batches;
    }

    /** Evaluates a step, and notes the verdicts that follow from that alone. Empty if it made the session unusable. */
    private Optional<Set<Integer>> declare(GradingStep step, UnfinishedSetUp unfinished) throws IOException {
        sawHidden |= step.isHidden();
        Optional<Map<Integer, TestInfo>> declared = stepFailures.evaluate(sandbox, step);
        if (declared.isEmpty()) {
            return Optional.empty();
        }
        declared.get().forEach((number, test) -> keys.put(number, keyOf(step, test)));
        List<TestKey> own = declared.get().keySet().stream().map(this::key).toList();
        for (TestKey key : own) {
            unfinished.resultOf(step, key.test()).ifPresent(result -> outcomes.note(key, result, sawHidden));
        }
        Optional<TestKey> closing =
                own.stream().filter(key -> ScoredCell.isClosingTest(key.test())).findFirst();
        for (CellError error : stepFailures.errorsOf(List.of(step))) {
            // The error of a graded cell is its own verdict, and says nothing of the variables that it names.
            if (closing.isEmpty()) {
                unfinished.note(step, error);
            } else if (!outcomes.has(closing.get())) {
                outcomes.note(closing.get(), ScoredCell.failedWith(closing.get().test(), error), sawHidden);
            }
        }
        return Optional.of(declared.get().keySet());
    }

    /** If that ends the session, the next one takes these tests one at a time, so that only the guilty one is red. */
    private boolean compileTogether(Set<Integer> numbers) throws IOException {
        try {
            if (numbers.stream().map(this::key).noneMatch(outcomes::isSuspect)) {
                sandbox.compile(numbers);
            }
            return true;
        } catch (Sandbox.Lost lost) {
            numbers.forEach(number -> outcomes.suspect(key(number)));
            return false;
        }
    }

    private TestKey keyOf(GradingStep step, TestInfo test) {
        int repeat = repeats.merge(new TestKey(step.origin(), test, 0), 1, Integer::sum) - 1;
        return new TestKey(step.origin(), test, repeat);
    }

    private TestKey key(int number) {
        return requireNonNull(keys.get(number));
    }

    private boolean test(Set<Integer> group, Predicate<TestKey> isDue) throws IOException {
        List<Integer> due =
                group.stream().filter(number -> isDue.test(key(number))).toList();
        if (!sandbox.hasData() && due.stream().map(this::key).noneMatch(outcomes::isSuspect)) {
            return due.isEmpty() || testTogether(due);
        }
        for (int number : due) {
            if (!testTogether(List.of(number))) {
                return false;
            }
        }
        return true;
    }

    private boolean testTogether(List<Integer> numbers) throws IOException {
        Map<Integer, TestInfo> tests = new TreeMap<>();
        numbers.forEach(number -> tests.put(number, key(number).test()));
        Map<Integer, TestResult> results = new TreeMap<>();
        boolean isUsable = false;
        try {
            SandboxOutcome answer = sandbox.run(tests);
            results.putAll(answer.results());
            isUsable = !answer.isUnusable();
        } catch (Sandbox.Lost lost) {
            String why = String.valueOf(lost.getMessage());
            tests.forEach((number, test) -> results.put(
                    number, TestResult.error(test, List.of(FailureKind.CRASH.failure(why, test.location())))));
        }
        // A file that the student's code loads may declare and run tests of its own.
        results.keySet().retainAll(keys.keySet());
        boolean isCauseUnknown = !isUsable && numbers.size() > 1;
        results.forEach((number, result) -> {
            if (isCauseUnknown && tests.containsKey(number) && result.status() != Status.PASSED) {
                outcomes.suspect(key(number));
            } else {
                outcomes.note(key(number), result, sawHidden);
            }
        });
        return isUsable;
    }
}
