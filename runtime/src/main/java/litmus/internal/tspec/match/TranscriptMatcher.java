package litmus.internal.tspec.match;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import litmus.internal.process.ByteSink;
import litmus.internal.process.Deadline;
import litmus.internal.tspec.syntax.ExpectedLine;
import litmus.internal.tspec.syntax.Transcript;

/**
 * Matches output against a transcript, one line at a time. Because of ellipses, it tracks the set of positions in the
 * transcript that the output may have reached.
 */
public final class TranscriptMatcher implements ByteSink {
    /** The longest line, in bytes, that is tried against a pattern. */
    public static final int LINE_LIMIT = 4 << 20;

    private final List<ExpectedLine> expected;
    private final int required;
    private final BitSet ellipses = new BitSet();
    private final int lineLimit;
    private final Deadline deadline;

    private BitSet positions = new BitSet();
    private BitSet nextPositions = new BitSet();
    private byte[] line = new byte[256];
    private int length;
    private boolean overlong;
    private boolean skippedPattern;

    public TranscriptMatcher(Transcript transcript, Deadline deadline) {
        this.expected = transcript.withOptionalLines();
        this.required = transcript.lines().size();
        this.deadline = deadline;
        int longest = LINE_LIMIT;
        for (int i = 0; i < expected.size(); i++) {
            ellipses.set(i, expected.get(i).isEllipsis());
            longest = Math.max(longest, expected.get(i).written().length());
        }
        this.lineLimit = longest;
        reach(0, positions);
    }

    @Override
    public void accept(byte[] buffer, int count) {
        int start = 0;
        while (start < count && !isSettled()) {
            if (length == 0 && !overlong) {
                start = skipLines(buffer, start, count);
            }
            int end = start;
            while (end < count && buffer[end] != '\n') {
                end++;
            }
            append(buffer, start, end - start);
            if (end < count) {
                step(true);
            }
            start = end + 1;
        }
    }

    /** Call once, at the end of the output. */
    public boolean finish() {
        if (length > 0 || overlong) {
            step(false);
        }
        return positions.length() > required;
    }

    /** Whether a line was too long to try a pattern on. */
    public boolean skippedPattern() {
        return skippedPattern;
    }

    /** Whether no more output can change the verdict: nothing matches any longer, or a last ellipsis takes all. */
    private boolean isSettled() {
        return positions.isEmpty() || (required > 0 && ellipses.get(required - 1) && positions.get(required - 1));
    }

    /** A shortcut for long output: while an ellipsis waits for one exact line, skips all lines of another length. */
    private int skipLines(byte[] buffer, int from, int count) {
        int first = positions.nextSetBit(0);
        boolean waits = ellipses.get(first) && positions.length() == first + 2 && first + 1 < expected.size();
        int wanted = waits ? expected.get(first + 1).length() : -1;
        int start = from;
        for (int at = from; wanted >= 0 && at < count; at++) {
            if (buffer[at] == '\n') {
                if (at - start == wanted) {
                    break;
                }
                start = at + 1;
            }
        }
        return start;
    }

    private void append(byte[] buffer, int start, int count) {
        overlong |= length + count > lineLimit;
        if (overlong) {
            return;
        }
        if (length + count > line.length) {
            line = Arrays.copyOf(line, Math.min(lineLimit, 2 * (length + count)));
        }
        System.arraycopy(buffer, start, line, length, count);
        length += count;
    }

    private void step(boolean hasNewline) {
        nextPositions.clear();
        for (int at = positions.nextSetBit(0); at >= 0 && at < expected.size(); at = positions.nextSetBit(at + 1)) {
            if (ellipses.get(at)) {
                reach(at, nextPositions);
            } else if (overlong) {
                skippedPattern |= expected.get(at).isPattern();
            } else if (expected.get(at).matches(line, length, hasNewline, deadline)) {
                reach(at + 1, nextPositions);
            }
        }
        BitSet spare = positions;
        positions = nextPositions;
        nextPositions = spare;
        length = 0;
        overlong = false;
    }

    /**
     * Adds a position and, since an ellipsis may match no line, those after any ellipses there. Positions before an
     * ellipsis are dropped, because it matches whatever they could.
     */
    private void reach(int position, BitSet into) {
        int at = position;
        if (ellipses.get(at)) {
            into.clear(0, at);
        }
        into.set(at);
        while (ellipses.get(at)) {
            into.set(++at);
        }
    }
}
