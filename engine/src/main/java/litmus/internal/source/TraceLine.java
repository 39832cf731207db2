package litmus.internal.source;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import litmus.internal.session.MagicCall;

/**
 * The line {@code %%trace} at the top of a cell. {@link Lexer} passes over it as over a comment, so that replay, export and
 * grading take the cell for an ordinary one.
 */
public final class TraceLine {

    private static final String NAME = "%%trace";
    private static final Pattern AT_TOP =
            Pattern.compile("(?s)(?:\\s++|//[^\\n]*+|/\\*.*?\\*/)*+((?i:%%trace)(?![\\w-])[^\\n]*+)");

    private TraceLine() {}

    public static Optional<MagicCall> in(Source source) {
        Matcher line = AT_TOP.matcher(source.text());
        return line.lookingAt()
                ? Optional.of(new MagicCall(
                        NAME, line.group(1).substring(NAME.length()).strip(), "", source.locate(line.start(1))))
                : Optional.empty();
    }

    /** The offset at which that line ends, or 0 if there is none. */
    static int endIn(String text) {
        Matcher line = AT_TOP.matcher(text);
        return line.lookingAt() ? line.end() : 0;
    }
}
