package litmus.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.Cell;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.Test;

class BoxTest {
    @Test
    void aResultKeepsItsTestsNumberWhenAnotherTestGetsNone() throws Exception {
        try (Box box =
                Box.open(new Setup(Optional.empty(), SessionOptions.builder().build(), new TreeMap<>(), 64))) {
            Map<Integer, TestInfo> tests = box.evaluate(Cell.of(
                            "TEST_CASE(\"gone\") {} TEST_CASE(\"twin\") {} TEST_CASE(\"twin\") { FAIL(\"no\"); }", 1))
                    .declared();
            box.evaluate(Cell.of("%drop gone", 2));

            Map<Integer, TestResult> results = box.run(tests).results();

            assertThat(tests).containsOnlyKeys(0, 1, 2);
            assertThat(results).containsOnlyKeys(1, 2);
            assertThat(results.values()).extracting(TestResult::status).containsExactly(Status.PASSED, Status.FAILED);
        }
    }
}
