package litmus.internal.remote;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import litmus.result.TestInfo;
import litmus.result.TestResult;

/**
 * Keeps each test's identity across the wire, since two tests may be equal in name, tags and place. The client and the
 * server each have an instance. The server numbers the tests from 0 as it first sends them, and the client records the
 * same numbers.
 */
final class TestNumbers {
    private final List<TestInfo> tests = new ArrayList<>();
    private final IdentityHashMap<TestInfo, Integer> numbers = new IdentityHashMap<>();
    private final Map<Integer, TestResult> lastResults = new HashMap<>();

    record NumberedTest(int number, TestInfo test) {}

    /** The result is left out if it was sent before, as grading asks for all results after every test. */
    record NumberedResult(NumberedTest test, Optional<TestResult> result) {}

    /** Gives -1 for a test that has not crossed the wire. */
    int numberOf(TestInfo test) {
        return numbers.getOrDefault(test, -1);
    }

    TestInfo testWith(int number) {
        return tests.get(number);
    }

    NumberedTest encode(TestInfo test) {
        if (!numbers.containsKey(test)) {
            add(test);
        }
        return new NumberedTest(numberOf(test), test);
    }

    /** Gives the same object each time for one number. */
    TestInfo decode(NumberedTest sent) {
        if (sent.number() == tests.size()) {
            add(sent.test());
        }
        return testWith(sent.number());
    }

    List<NumberedResult> encodeResults(List<TestResult> results, boolean areAll) {
        List<NumberedResult> encoded = new ArrayList<>();
        Map<Integer, TestResult> now = new HashMap<>();
        for (TestResult result : results) {
            NumberedTest test = encode(result.test());
            boolean isKnown = result.equals(lastResults.get(test.number()));
            encoded.add(new NumberedResult(test, isKnown ? Optional.empty() : Optional.of(result)));
            now.put(test.number(), result);
        }
        remember(now, areAll);
        return encoded;
    }

    List<TestResult> decodeResults(List<NumberedResult> sent, boolean areAll) {
        List<TestResult> results = new ArrayList<>();
        Map<Integer, TestResult> now = new HashMap<>();
        for (NumberedResult each : sent) {
            int number = each.test().number();
            TestInfo test = decode(each.test());
            TestResult result = each.result()
                    .or(() -> Optional.ofNullable(lastResults.get(number)))
                    .orElseThrow()
                    .withTest(test);
            results.add(result);
            now.put(number, result);
        }
        remember(now, areAll);
        return List.copyOf(results);
    }

    /** A list of all the session's results also shows which earlier ones can be forgotten. */
    private void remember(Map<Integer, TestResult> results, boolean areAll) {
        if (areAll) {
            lastResults.clear();
        }
        lastResults.putAll(results);
    }

    private void add(TestInfo test) {
        numbers.put(test, tests.size());
        tests.add(test);
    }
}
