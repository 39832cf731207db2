package litmus.internal.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Optional;
import litmus.internal.session.Cell;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.Test;

class SandboxTest {
    @Test
    void aResultKeepsItsTestsNumberWhenAnotherTestGetsNone() throws Exception {
        try (Sandbox sandbox = Sandbox.open(
                new SandboxSettings(
                        Optional.empty(),
                        SessionOptions.builder().build(),
                        GradingData.NONE,
                        64,
                        StudentRights.NONE,
                        new WarmCompilers()),
                false)) {
            Map<Integer, TestInfo> tests = sandbox.evaluate(Cell.of(
                            "TEST_CASE(\"gone\") {} TEST_CASE(\"twin\") {} TEST_CASE(\"twin\") { FAIL(\"no\"); }", 1))
                    .declared();
            sandbox.evaluate(Cell.of("%drop gone", 2));

            Map<Integer, TestResult> results = sandbox.run(tests).results();

            assertThat(tests).containsOnlyKeys(0, 1, 2);
            assertThat(results).containsOnlyKeys(1, 2);
            assertThat(results.values()).extracting(TestResult::status).containsExactly(Status.PASSED, Status.FAILED);
        }
    }
}
