package litmus.internal.process;

import java.math.BigDecimal;
import java.time.Duration;

/** When a command's time is up. A limit of zero means never. */
public record Deadline(Duration limit, long startNanos) {
    public static final Deadline NEVER = after(Duration.ZERO);

    public static Deadline after(Duration limit) {
        return new Deadline(limit, System.nanoTime());
    }

    /** A limit as messages give it, such as {@code 0.5 s}. */
    public static String inSeconds(Duration limit) {
        return BigDecimal.valueOf(limit.toMillis(), 3).stripTrailingZeros().toPlainString() + " s";
    }

    public boolean hasPassed() {
        return !limit.isZero() && limit.compareTo(Duration.ofNanos(System.nanoTime() - startNanos)) < 0;
    }
}
