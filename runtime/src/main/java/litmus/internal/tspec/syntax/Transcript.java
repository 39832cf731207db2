package litmus.internal.tspec.syntax;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a shorthand command should print and return.
 *
 * @param blankLines how many follow the last line. People space their commands out, so each may be output or not.
 * @param hasStatusLine whether {@code [N]} is written, in which case no blank line is output
 */
public record Transcript(List<ExpectedLine> lines, int status, boolean hasStatusLine, int blankLines) {
    private static final Pattern STATUS = Pattern.compile("\\[(\\d{1,9})]");
    private static final Pattern EMPTY = Pattern.compile("");
    private static final Pattern SPACES = Pattern.compile("[ \\t]*");
    private static final Pattern ENDS_OUTPUT =
            Pattern.compile("\\$ |:(test|command|blob|file_|int(\\s|return|timeout))");

    static Transcript parse(Directive command, SpecProblems problems) {
        List<Bytes> written = command.payload().lines();
        int lastText = lengthWithout(written, SPACES);
        Matcher status = STATUS.matcher(
                lastText == 0 ? "" : written.get(lastText - 1).withoutNewline().octets());
        boolean hasStatus = status.matches();
        // No output follows a status, so a line of spaces there is only spacing.
        int end = hasStatus ? lastText : lengthWithout(written, EMPTY);
        int blankLines = written.size() - end;
        int firstLine = command.span().line() + command.argument().octets().split("\n", -1).length;
        List<ExpectedLine> lines = new ArrayList<>();
        for (int i = 0; i < (hasStatus ? end - 1 : end); i++) {
            try {
                lines.add(new ExpectedLine(written.get(i).withoutNewline()));
            } catch (IllegalArgumentException e) {
                problems.add(firstLine + i, String.valueOf(e.getMessage()));
            }
        }
        return new Transcript(lines, hasStatus ? Integer.parseInt(status.group(1)) : 0, hasStatus, blankLines);
    }

    /**
     * Lines that are all output, with no status.
     *
     * @throws IllegalArgumentException with a message for the user, if a pattern or an escape is malformed
     */
    public static Transcript ofLines(Bytes text) {
        return new Transcript(
                text.lines().stream()
                        .map(line -> new ExpectedLine(line.withoutNewline()))
                        .toList(),
                0,
                false,
                0);
    }

    private static int lengthWithout(List<Bytes> lines, Pattern trailing) {
        int end = lines.size();
        while (end > 0
                && trailing.matcher(lines.get(end - 1).withoutNewline().octets())
                        .matches()) {
            end--;
        }
        return end;
    }

    /** Whether a line below a shorthand command starts something new, and is not expected output. */
    public static boolean endsOutput(String line) {
        return ENDS_OUTPUT.matcher(line).lookingAt();
    }

    public static boolean continuesCommand(String line) {
        return line.startsWith("> ") || line.equals(">");
    }

    /** Whether a line is still read as output when it is the last, with no status line below. */
    public static boolean canEnd(String line) {
        return !SPACES.matcher(line).matches() && !STATUS.matcher(line).matches();
    }

    /** The lines, and then the blank ones that may be output. */
    public List<ExpectedLine> withOptionalLines() {
        List<ExpectedLine> all = new ArrayList<>(lines);
        all.addAll(Collections.nCopies(hasStatusLine ? 0 : blankLines, new ExpectedLine(Bytes.NONE)));
        return all;
    }
}
