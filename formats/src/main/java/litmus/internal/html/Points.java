package litmus.internal.html;

import java.math.BigDecimal;
import java.util.List;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;

/** The weights of the passed tests, out of the weights of all. Decimal, so that 0.1 and 0.2 make 0.3. */
public record Points(BigDecimal earned, BigDecimal possible) {
    private static final int BAR_WIDTH = 20;

    public static Points of(List<TestResult> results) {
        BigDecimal earned = BigDecimal.ZERO;
        BigDecimal possible = BigDecimal.ZERO;
        for (TestResult result : results) {
            BigDecimal weight = BigDecimal.valueOf(result.test().tags().points());
            possible = possible.add(weight);
            earned = result.status() == Status.PASSED ? earned.add(weight) : earned;
        }
        return new Points(earned, possible);
    }

    /** Whether any test states its weight. */
    public static boolean areGiven(List<TestInfo> tests) {
        return tests.stream().flatMap(test -> test.tags().names().stream()).anyMatch(tag -> tag.startsWith("!points="));
    }

    double share() {
        return possible.signum() == 0 ? 0 : earned.doubleValue() / possible.doubleValue();
    }

    public String bar() {
        int filled = (int) (share() * BAR_WIDTH);
        return "[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "]";
    }

    @Override
    public String toString() {
        return plain(earned) + " of " + plain(possible)
                + (possible.compareTo(BigDecimal.ONE) == 0 ? " point" : " points");
    }

    /** Without trailing zeros or an exponent. */
    public static String plain(BigDecimal number) {
        return number.stripTrailingZeros().toPlainString();
    }
}
