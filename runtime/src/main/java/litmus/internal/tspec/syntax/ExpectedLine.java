package litmus.internal.tspec.syntax;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import litmus.internal.process.Deadline;
import org.jspecify.annotations.Nullable;

/** One line below a shorthand command. */
public final class ExpectedLine {
    private static final String ELLIPSIS = "...";
    public static final String NO_EOL = " (no-eol)";
    private static final String REGEX = " (re)";
    private static final String GLOB = " (glob)";
    private static final String ESCAPED = " (esc)";
    /** Starts that would be read as something else, by the parser or by Markdown. */
    private static final Pattern RESERVED = Pattern.compile("\\.\\.\\.$|\\s*(```|~~~)");

    private final Bytes written;
    private final boolean endsLine;
    private final byte[] literal;
    private final @Nullable Pattern pattern;

    /** @throws IllegalArgumentException with a message for the user, if its pattern or escapes are malformed */
    ExpectedLine(Bytes written) {
        this.written = written;
        this.endsLine = !written.octets().endsWith(NO_EOL);
        Bytes line = endsLine ? written : without(NO_EOL, written);
        if (line.octets().endsWith(REGEX)) {
            pattern = regex(without(REGEX, line).text());
        } else if (line.octets().endsWith(GLOB)) {
            pattern = glob(without(GLOB, line).text());
        } else {
            pattern = null;
        }
        literal = (line.octets().endsWith(ESCAPED) ? unescape(without(ESCAPED, line)) : line).array();
    }

    /** The line that expects exactly this line of output, which comes with its newline if it has one. */
    public static ExpectedLine recording(Bytes output) {
        Bytes line = output.withoutNewline();
        String text = line.octets();
        boolean reserved =
                Transcript.endsOutput(text + " ") || RESERVED.matcher(text).lookingAt();
        if (reserved) {
            String rest = Escapes.escape(line.slice(1, line.length()));
            text = Bytes.utf8(Escapes.hex((byte) text.charAt(0)) + rest + ESCAPED)
                    .octets();
        } else if (isMarked(text) || text.endsWith(" ") || !Escapes.isPlain(line)) {
            text = Bytes.utf8(Escapes.escapeLine(line) + ESCAPED).octets();
        }
        return new ExpectedLine(new Bytes(output.endsLine() ? text : text + NO_EOL));
    }

    public Bytes written() {
        return written;
    }

    /**
     * An equivalent of this line with its leading {@code >} escaped. Directly below a command, a plain {@code >} would
     * continue the command.
     */
    public Bytes withPromptEscaped() {
        String end = endsLine ? "" : NO_EOL;
        if (pattern == null) {
            String rest = Escapes.escapeLine(Bytes.of(literal).slice(1, literal.length));
            return Bytes.utf8(Escapes.hex((byte) '>') + rest + ESCAPED + end);
        }
        return new Bytes("\\" + written.octets());
    }

    public boolean isEllipsis() {
        return written.octets().equals(ELLIPSIS);
    }

    public boolean isPattern() {
        return pattern != null;
    }

    /** The line as a diff shows it, so that different lines never look the same. */
    public String shown(boolean escape) {
        if (pattern != null || isEllipsis()) {
            return written.text();
        }
        Bytes line = Bytes.of(literal);
        String text = escape ? Escapes.escapeLine(line) : line.text();
        return text + (isMarked(text) ? ESCAPED : "") + (endsLine ? "" : NO_EOL);
    }

    private static boolean isMarked(String line) {
        return line.endsWith(NO_EOL) || line.endsWith(REGEX) || line.endsWith(GLOB) || line.endsWith(ESCAPED);
    }

    /** The length of the only line that can match, without its newline, or -1 for a pattern. */
    public int length() {
        return pattern == null ? literal.length : -1;
    }

    /** Tests a line of output, given without its newline. */
    public boolean matches(byte[] line, int length, boolean hasNewline, Deadline deadline) {
        if (hasNewline != endsLine) {
            return false;
        }
        if (pattern == null) {
            return Arrays.equals(literal, 0, literal.length, line, 0, length);
        }
        String text = new String(line, 0, length, StandardCharsets.UTF_8);
        try {
            return pattern.matcher(new InterruptibleText(text, deadline)).matches();
        } catch (StackOverflowError e) {
            throw new InterruptibleText.MatchAbandoned(
                    "it repeats a group too often for a line of " + Bytes.inWords(length));
        }
    }

    private static Bytes without(String suffix, Bytes line) {
        return line.slice(0, line.length() - suffix.length());
    }

    private static Bytes unescape(Bytes line) {
        return Escapes.unescape(line)
                .orElseThrow(() -> new IllegalArgumentException(
                        "in an (esc) line, a backslash starts \\\\, \\t, \\r or two hex digits, as in \\x1b"));
    }

    private static Pattern regex(String text) {
        try {
            return Pattern.compile(text, Pattern.DOTALL | Pattern.UNIX_LINES);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException("malformed regular expression: " + e.getDescription(), e);
        }
    }

    /**
     * Translates a glob. The text between two stars keeps its first match, so that many stars cannot cause slow
     * backtracking.
     */
    private static Pattern glob(String text) {
        List<StringBuilder> runs = new ArrayList<>(List.of(new StringBuilder()));
        int[] characters = text.codePoints().toArray();
        for (int at = 0; at < characters.length; at++) {
            int c = characters[at];
            StringBuilder run = runs.get(runs.size() - 1);
            if (c == '*') {
                runs.add(new StringBuilder());
            } else if (c == '?') {
                run.append('.');
            } else {
                boolean escapes = c == '\\' && at + 1 < characters.length && "*?\\>".indexOf(characters[at + 1]) >= 0;
                run.append("\\x{")
                        .append(Integer.toHexString(escapes ? characters[++at] : c))
                        .append('}');
            }
        }
        StringBuilder regex = new StringBuilder(runs.get(0));
        for (int i = 1; i < runs.size(); i++) {
            regex.append(i < runs.size() - 1 ? "(?>.*?" + runs.get(i) + ")" : ".*" + runs.get(i));
        }
        return regex(regex.toString());
    }
}
