package litmus.internal.tspec.match;

import java.time.Duration;
import java.util.stream.Collectors;
import litmus.internal.process.Deadline;
import litmus.internal.tspec.syntax.Bytes;
import litmus.internal.tspec.syntax.ExpectedLine;
import litmus.internal.tspec.syntax.InterruptibleText;
import litmus.internal.tspec.syntax.Transcript;

/** Holds what Java code printed to lines in the shorthand's form. Line ends do not count, nor whether the last is there. */
public final class PrintedText {
    private static final Duration PATTERN_TIME = Duration.ofSeconds(10);

    private PrintedText() {}

    /**
     * The expected text itself if it matches, and otherwise what {@code --record} makes of it.
     *
     * @param expected lines that each end in a newline
     * @throws IllegalArgumentException with a message for the user, if a pattern is of no use
     */
    public static String revise(String expected, String printed) {
        Transcript transcript = Transcript.ofLines(Bytes.utf8(expected));
        String text = printed.replace("\r\n", "\n");
        boolean lacksEnd = !text.isEmpty() && !text.endsWith("\n") && !expected.endsWith(ExpectedLine.NO_EOL + "\n");
        Bytes output = Bytes.utf8(lacksEnd ? text + "\n" : text);
        try {
            TranscriptMatcher matcher = new TranscriptMatcher(transcript, Deadline.after(PATTERN_TIME));
            matcher.accept(output.array(), output.length());
            return matcher.finish()
                    ? expected
                    : TranscriptReviser.of(transcript.lines(), output, Deadline.after(PATTERN_TIME)).stream()
                            .map(line -> line.written().text() + "\n")
                            .collect(Collectors.joining());
        } catch (InterruptibleText.MatchAbandoned abandoned) {
            throw new IllegalArgumentException("a pattern was given up, as " + abandoned.getMessage(), abandoned);
        }
    }
}
