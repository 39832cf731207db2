package litmus.internal.mutant;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import litmus.result.Location;

/**
 * What the tests made of one mutant.
 *
 * @param reachedBy the names of the tests that run its code
 * @param killedBy the name of the test that failed or was stopped; empty if none did, or if the set-up did
 * @param reason how it was noticed, or why it has no verdict; otherwise empty
 */
public record MutantResult(Mutant mutant, Status status, List<String> reachedBy, String killedBy, String reason) {
    /** The verdicts, best first. */
    public enum Status {
        KILLED,
        /** It ran far longer, or took far more memory, than the code does as it is written. */
        TIMEOUT,
        /** No test caught it, but one had to be stopped before its end, as the mutant led it to an effect outside the session. */
        UNDECIDED,
        SURVIVED,
        UNCOVERED;

        public boolean isCaught() {
            return this == KILLED || this == TIMEOUT;
        }

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** What two sets of tests make of the same mutant together. */
    MutantResult plus(MutantResult other) {
        MutantResult better = other.status.compareTo(status) < 0 ? other : this;
        return new MutantResult(
                mutant,
                better.status,
                Stream.concat(reachedBy.stream(), other.reachedBy.stream())
                        .distinct()
                        .toList(),
                better.killedBy,
                better.reason);
    }

    MutantResult at(Location place) {
        return new MutantResult(mutant.at(place), status, reachedBy, killedBy, reason);
    }
}
