package litmus.internal.timing;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Words the times of the rounds. */
final class TimingText {
    private static final List<String> UNITS = List.of("ns", "µs", "ms", "s");
    /** The loop and the consuming of a result take about half of this. */
    private static final double TOO_SHORT_NANOS = 2;

    private TimingText() {}

    static String of(List<Double> nanosPerRun, long runs) {
        double median = median(nanosPerRun);
        if (nanosPerRun.size() == 1) {
            return time(median, 3) + " per run\nFrom 1 round of " + count(runs, "run") + ".";
        }
        double spread =
                median(nanosPerRun.stream().map(time -> Math.abs(time - median)).toList());
        double fastest = Collections.min(nanosPerRun);
        double slowest = Collections.max(nanosPerRun);
        String text = String.format(
                Locale.ROOT,
                "%s ± %s per run\nThe median of %s of %s, which ranged from %s to %s per run.",
                time(median, 3),
                time(spread, 2),
                count(nanosPerRun.size(), "round"),
                count(runs, "run"),
                time(fastest, 3),
                time(slowest, 3));
        if (median < TOO_SHORT_NANOS) {
            return text
                    + "\nThat is about what the timing itself costs. If the code has only constants, the compiler has worked it out already: put them in variables.";
        } else if (spread > median / 5) {
            return text
                    + "\nThe rounds differ widely. The machine may be busy, or the code may be changing the data that it works on.";
        }
        return text;
    }

    private static double median(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    private static String time(double nanos, int digits) {
        BigDecimal amount = BigDecimal.valueOf(nanos).round(new MathContext(digits));
        int unit = 0;
        for (; unit < UNITS.size() - 1 && amount.doubleValue() >= 1000; unit++) {
            amount = amount.movePointLeft(3);
        }
        return amount.stripTrailingZeros().toPlainString() + " " + UNITS.get(unit);
    }

    private static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }
}
