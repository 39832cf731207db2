package litmus.internal.magic;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import litmus.internal.tspec.Recording;
import litmus.internal.tspec.Spec;
import litmus.internal.tspec.SpecException;
import litmus.result.Location;

/**
 * The text of a {@code %%tspec} cell.
 *
 * @param lead the blank lines and comments above the magic
 * @param flags the rest of the magic's line
 */
public record TspecCell(String lead, String flags, String body) {
    public static final String KEEP = "--keep";
    public static final String RECORD = "--record";
    static final String FIX = "--fix";
    public static final String STILL_RECORDS = "This cell says --record, and a recording is never a pass."
            + " Record it in Jupyter or with \"litmus tspec --record FILE\", which drops the flag.";

    private static final Pattern START =
            Pattern.compile("((?:\\s|//[^\n]*+)*+)%%(?i:tspec)((?:[ \t][^\n]*+)?)(?:\n|\\z)");

    /** Splits a cell's text, or returns empty if it is not a {@code %%tspec} cell. */
    public static Optional<TspecCell> of(String text) {
        String lines = text.replace("\r\n", "\n");
        Matcher start = START.matcher(lines);
        return start.lookingAt()
                ? Optional.of(new TspecCell(start.group(1), start.group(2), lines.substring(start.end())))
                : Optional.empty();
    }

    public boolean has(String flag) {
        return words().contains(flag);
    }

    /** What is wrong with the flags, if anything is. */
    public Optional<String> misuse() {
        return words().stream()
                .filter(word -> !List.of(KEEP, RECORD, FIX).contains(word))
                .findFirst()
                .map(word -> "%%tspec does not take " + word + ". Its flags are --keep, --record and --fix, and its"
                        + " commands go on the lines below.");
    }

    /** Parses the body. {@code start} is the location of the cell's first line. */
    public Spec parse(Location start) throws SpecException {
        return Spec.parse(
                body, start.plusLines((int) lead.chars().filter(c -> c == '\n').count() + 1));
    }

    public TspecCell fixed() {
        return new TspecCell(lead, without(FIX), Spec.fixCounts(body));
    }

    public TspecCell recorded(Recording recording) {
        String source = new String(recording.source(), UTF_8);
        return new TspecCell(
                lead, without(RECORD), body.endsWith("\n") ? source : source.substring(0, source.length() - 1));
    }

    public String text() {
        return lead + "%%tspec" + flags + "\n" + body;
    }

    private List<String> words() {
        return flags.isBlank() ? List.of() : List.of(flags.strip().split("\\s+"));
    }

    private String without(String flag) {
        return flags.replaceAll("\\s+" + flag + "(?!\\S)", "");
    }
}
