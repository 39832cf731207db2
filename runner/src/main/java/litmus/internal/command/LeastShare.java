package litmus.internal.command;

import java.math.BigDecimal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The value of an option such as {@code --min-coverage}. */
record LeastShare(String option, BigDecimal percent) {
    private static final BigDecimal ALL = BigDecimal.valueOf(100);

    /** Empty if the option was not given. */
    static Optional<LeastShare> of(String option, @Nullable String value) {
        return Optional.ofNullable(value).map(text -> {
            if (!text.matches("(100(\\.0+)?|\\d{1,2}(\\.\\d+)?)%?")) {
                throw new IllegalArgumentException(option + " needs a number from 0 to 100, as in " + option + " 80.");
            }
            return new LeastShare(option, new BigDecimal(text.replace("%", "")));
        });
    }

    /** Nothing out of nothing counts as none, so that a run which measured nothing does not pass. */
    boolean isMissedBy(int part, int whole) {
        return whole == 0
                ? percent.signum() > 0
                : percent.multiply(BigDecimal.valueOf(whole)).compareTo(ALL.multiply(BigDecimal.valueOf(part))) > 0;
    }

    /** Takes a clause on what was found. */
    String complaint(String found) {
        return found + ", and " + option + " asks for " + percent.toPlainString() + "%.";
    }
}
