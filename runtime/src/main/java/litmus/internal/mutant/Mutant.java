package litmus.internal.mutant;

import java.util.Locale;
import litmus.result.Location;

/**
 * A small fault: one stretch of a cell or file, and the text that takes its place.
 *
 * @param id the same in every session for the same declaration, wherever that stands
 * @param owner what holds it, as in {@code isLeap} or {@code shop.Cart.total}
 * @param offset of the original's first {@code char} in the text of its cell or file, from 0
 * @param missingTest a sentence on the test that would notice it
 */
public record Mutant(
        String id,
        String owner,
        Operator operator,
        Location location,
        int offset,
        String original,
        String replacement,
        String missingTest) {

    /** The kinds of fault. */
    public enum Operator {
        BOUNDARY,
        NEGATED_CONDITION,
        FIXED_CONDITION,
        ARITHMETIC,
        INCREMENT,
        REMOVED_MINUS,
        REMOVED_CALL,
        RETURN_VALUE;

        /** As in "removed call". */
        public String words() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    /** The offset just after the original. */
    public int end() {
        return offset + original.length();
    }

    public Mutant at(Location place) {
        return new Mutant(id, owner, operator, place, offset, original, replacement, missingTest);
    }

    /** Makes the change in the text of its cell or file. */
    public String applyTo(String text) {
        return text.substring(0, offset) + replacement + text.substring(end());
    }
}
