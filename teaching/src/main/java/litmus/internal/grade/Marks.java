package litmus.internal.grade;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import litmus.internal.notebook.Json;
import litmus.internal.report.FailureText;
import litmus.internal.report.Visible;
import litmus.result.Status;
import litmus.result.TestResult;

/**
 * One submission's results, as the teacher gets them. It is small, as a whole class's are held at once.
 *
 * @param verdicts one for each item of the rubric
 * @param remark what the teacher should look at, or empty
 */
record Marks(List<Verdict> verdicts, String remark) {
    /** The cause of every verdict of a submission that has nothing to run. */
    static final String UNREADABLE = "the file cannot be read";

    private static final int LONGEST_CAUSE = 200;

    /**
     * One test's result.
     *
     * @param cause the first failure's check and message, by which the overview counts equal failures
     * @param share the part of the test's points that is earned
     */
    record Verdict(Status status, String cause, double share) {
        Verdict(Status status, String cause) {
            this(status, cause, status == Status.PASSED ? 1 : 0);
        }

        Verdict withShare(double earned) {
            return new Verdict(status, cause, earned);
        }

        static Verdict of(TestResult result) {
            String cause = result.failures().stream()
                    .findFirst()
                    .map(failure -> cut(FailureText.oneLine(failure.source())) + "\n"
                            + cut(failure.message().lines().findFirst().orElse("")))
                    .orElse(cut(result.reason()))
                    .strip();
            return new Verdict(result.status(), result.status() == Status.PASSED ? "" : cause);
        }

        private static String cut(String text) {
            return Visible.line(text.length() > LONGEST_CAUSE ? text.substring(0, LONGEST_CAUSE) + "…" : text);
        }
    }

    ObjectNode toJson() {
        ObjectNode json = Json.object().put("remark", remark);
        ArrayNode tests = json.putArray("tests");
        verdicts.forEach(verdict -> tests.addObject()
                .put("status", verdict.status().word())
                .put("cause", verdict.cause())
                .put("share", verdict.share()));
        return json;
    }

    /** Throws {@link IllegalArgumentException} if it is damaged. */
    static Marks of(JsonNode json) {
        return new Marks(
                json.path("tests")
                        .valueStream()
                        .map(test -> new Verdict(
                                        Status.valueOf(
                                                test.path("status").asText().toUpperCase(Locale.ROOT)),
                                        test.path("cause").asText())
                                .withShare(test.path("share")
                                        .asDouble(test.path("status").asText().equals(Status.PASSED.word()) ? 1 : 0)))
                        .toList(),
                json.path("remark").asText());
    }
}
