package litmus.internal.mutant;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.List;

/** How many mutants have each verdict. The undecided are no part of the total. */
public record MutationScore(int killed, int timedOut, int survived, int uncovered, int undecided) {
    public static MutationScore of(List<MutantResult> results) {
        List<MutantResult.Status> statuses =
                results.stream().map(MutantResult::status).toList();
        return new MutationScore(
                Collections.frequency(statuses, MutantResult.Status.KILLED),
                Collections.frequency(statuses, MutantResult.Status.TIMEOUT),
                Collections.frequency(statuses, MutantResult.Status.SURVIVED),
                Collections.frequency(statuses, MutantResult.Status.UNCOVERED),
                Collections.frequency(statuses, MutantResult.Status.UNDECIDED));
    }

    public int caught() {
        return killed + timedOut;
    }

    public int total() {
        return caught() + survived + uncovered;
    }

    /** The share that is caught, rounded down to a tenth so that only a full score reads as 100. */
    public String percent() {
        return total() == 0
                ? "100%"
                : BigDecimal.valueOf(100L * caught())
                                .divide(BigDecimal.valueOf(total()), 1, RoundingMode.DOWN)
                                .stripTrailingZeros()
                                .toPlainString()
                        + "%";
    }
}
