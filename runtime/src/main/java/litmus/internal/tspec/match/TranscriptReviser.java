package litmus.internal.tspec.match;

import java.util.ArrayList;
import java.util.List;
import litmus.internal.process.Deadline;
import litmus.internal.tspec.syntax.Bytes;
import litmus.internal.tspec.syntax.ExpectedLine;

/**
 * Rewrites expected lines to fit the output, keeping those that still match. Both diffs and {@code --record} use the
 * result.
 */
public final class TranscriptReviser {
    /** Finding the most lines to keep is quadratic. Past this many pairs, only a common start and end are kept. */
    private static final long COMPARED_PAIRS = 4_000_000;

    private final List<ExpectedLine> expected;
    private final List<Bytes> output;
    private final List<byte[]> outputText = new ArrayList<>();
    private final Deadline deadline;
    private final List<ExpectedLine> revised = new ArrayList<>();
    private int nextExpected;
    private int nextOutput;

    private TranscriptReviser(List<ExpectedLine> expected, Bytes output, Deadline deadline) {
        this.expected = expected;
        this.output = output.lines();
        this.output.forEach(line -> outputText.add(line.withoutNewline().array()));
        this.deadline = deadline;
    }

    public static List<ExpectedLine> of(List<ExpectedLine> expected, Bytes output, Deadline deadline) {
        return new TranscriptReviser(expected, output, deadline).revise();
    }

    private List<ExpectedLine> revise() {
        int expectedEnd = expected.size();
        int outputEnd = output.size();
        while (nextExpected < expectedEnd && nextOutput < outputEnd && matches(nextExpected, nextOutput)) {
            keep(nextExpected, nextOutput);
        }
        while (nextExpected < expectedEnd && nextOutput < outputEnd && matches(expectedEnd - 1, outputEnd - 1)) {
            expectedEnd--;
            outputEnd--;
        }
        if ((expectedEnd - nextExpected + 1L) * (outputEnd - nextOutput + 1L) <= COMPARED_PAIRS) {
            keepLongestCommon(expectedEnd, outputEnd);
        }
        fillGap(expectedEnd, outputEnd);
        revised.addAll(expected.subList(expectedEnd, expected.size()));
        return revised;
    }

    private void keepLongestCommon(int expectedEnd, int outputEnd) {
        int top = nextExpected;
        int left = nextOutput;
        int rows = expectedEnd - top;
        int columns = outputEnd - left;
        short[][] kept = new short[rows + 1][columns + 1];
        for (int i = rows - 1; i >= 0; i--) {
            for (int j = columns - 1; j >= 0; j--) {
                kept[i][j] = (short)
                        (matches(top + i, left + j)
                                ? kept[i + 1][j + 1] + 1
                                : Math.max(kept[i + 1][j], kept[i][j + 1]));
            }
        }
        int i = 0;
        int j = 0;
        while (i < rows && j < columns) {
            if (matches(top + i, left + j)) {
                keep(top + i++, left + j++);
            } else if (kept[i + 1][j] >= kept[i][j + 1]) {
                i++;
            } else {
                j++;
            }
        }
    }

    private boolean matches(int expectedIndex, int outputIndex) {
        ExpectedLine line = expected.get(expectedIndex);
        byte[] text = outputText.get(outputIndex);
        return !line.isEllipsis()
                && !(line.isPattern() && text.length > TranscriptMatcher.LINE_LIMIT)
                && line.matches(text, text.length, output.get(outputIndex).endsLine(), deadline);
    }

    private void keep(int expectedIndex, int outputIndex) {
        fillGap(expectedIndex, outputIndex);
        revised.add(expected.get(expectedIndex));
        nextExpected++;
        nextOutput++;
    }

    /**
     * Replaces the expected lines that did not match with the output. An ellipsis is kept, with as many new lines on
     * each side as there were old ones. If an unmatched line lies between two ellipses, its counterpart is unknown, so
     * the output is written in full.
     */
    private void fillGap(int expectedEnd, int outputEnd) {
        List<ExpectedLine> stale = expected.subList(nextExpected, expectedEnd);
        int before = 0;
        while (before < stale.size() && !stale.get(before).isEllipsis()) {
            before++;
        }
        int ellipses = (int) stale.stream().filter(ExpectedLine::isEllipsis).count();
        List<ExpectedLine> run = stale.subList(before, before + ellipses);
        if (ellipses > 0 && run.stream().allMatch(ExpectedLine::isEllipsis)) {
            int headEnd = Math.min(outputEnd, nextOutput + before);
            write(nextOutput, headEnd);
            revised.addAll(run);
            write(Math.max(headEnd, outputEnd - (stale.size() - before - ellipses)), outputEnd);
        } else {
            write(nextOutput, outputEnd);
        }
        nextExpected = expectedEnd;
        nextOutput = outputEnd;
    }

    private void write(int from, int to) {
        output.subList(from, to).forEach(line -> revised.add(ExpectedLine.recording(line)));
    }
}
