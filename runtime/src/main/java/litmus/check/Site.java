package litmus.check;

import litmus.result.Operand;

/** Where a subexpression stands in its check's source, packed into a constant so that noting it allocates nothing. */
public final class Site {
    /** The left side of the check's comparison. */
    public static final int LEFT = 1;

    public static final int RIGHT = 2;
    /** A literal: it takes part in the comparison, and showing its value would only repeat it. */
    public static final int LITERAL = 4;

    /** The stream on which {@code allMatch}, {@code anyMatch} or {@code noneMatch} is about to be called. */
    public static final int MATCHED_STREAM = 8;

    private static final int BITS = 16;

    private Site() {}

    /** Offsets are at most {@code Values.LIMIT}, where the source is cut. */
    public static long of(int start, int end, int anchor, int flags) {
        return ((long) flags << (3 * BITS)) | ((long) anchor << (2 * BITS)) | ((long) end << BITS) | start;
    }

    static boolean has(long site, int flag) {
        return (part(site, 3) & flag) != 0;
    }

    static long without(long site, int flag) {
        return site & ~of(0, 0, 0, flag);
    }

    static Operand operand(long site, String source, String value) {
        return new Operand(source.substring(part(site, 0), part(site, 1)), part(site, 2), value);
    }

    private static int part(long site, int index) {
        return (int) (site >>> (index * BITS)) & 0xffff;
    }
}
