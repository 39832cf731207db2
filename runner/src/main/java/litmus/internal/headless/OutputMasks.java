package litmus.internal.headless;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import litmus.internal.notebook.TextFile;
import litmus.internal.notebook.UnreadableFile;

/** Replaces text that varies from run to run, in a saved output and a fresh one alike. */
public final class OutputMasks {
    private record Mask(Pattern pattern, String replacement) {}

    /** What Java's default {@code toString} makes up, as in {@code Dog@1b6d3586}, and the figures of {@code %timeit}. */
    public static final OutputMasks DEFAULT = new OutputMasks(List.of(
            new Mask(Pattern.compile("(?<=\\$\\$Lambda)[$\\d]*/0x\\p{XDigit}+"), ""),
            new Mask(Pattern.compile("(?<![\\w$])([$A-Z][\\w$]*+;?)@[0-9a-f]{5,8}(?!\\w|\\.\\w)"), "$1@…"),
            new Mask(Pattern.compile("(?s)\\A[\\d.]+ \\S?s( ± [\\d.]+ \\S?s)? per run\\n.*"), "… per run")));

    private final List<Mask> masks;

    private OutputMasks(List<Mask> masks) {
        this.masks = masks;
    }

    /** Adds a mask. A malformed pattern is an {@link IllegalArgumentException} with a message for the user. */
    public OutputMasks plus(String regex, String replacement) {
        try {
            Mask mask = new Mask(Pattern.compile(regex, Pattern.MULTILINE), Matcher.quoteReplacement(replacement));
            return new OutputMasks(
                    Stream.concat(masks.stream(), Stream.of(mask)).toList());
        } catch (PatternSyntaxException malformed) {
            throw new IllegalArgumentException(
                    "Malformed mask \"" + regex + "\": " + malformed.getDescription() + ". Write it as in \"\\d+ ms\".",
                    malformed);
        }
    }

    /** Adds the pairs of {@code regex:} and {@code replace:} lines in a file of nbval's form. */
    public OutputMasks plusFile(Path file) throws UnreadableFile {
        String text = TextFile.read(file);
        List<MatchResult> pairs = Pattern.compile("(?m)^\\uFEFF?regex: (.*)\\R+replace: ?(.*)")
                .matcher(text)
                .results()
                .toList();
        if (pairs.isEmpty()) {
            throw new UnreadableFile(
                    file, "it holds no mask. Each is a line \"regex: PATTERN\" and a line \"replace: TEXT\".");
        }
        OutputMasks all = this;
        for (MatchResult pair : pairs) {
            all = all.plus(pair.group(1), pair.group(2));
        }
        return all;
    }

    String apply(String text) {
        String masked = text;
        for (Mask mask : masks) {
            masked = mask.pattern().matcher(masked).replaceAll(mask.replacement());
        }
        return masked;
    }
}
