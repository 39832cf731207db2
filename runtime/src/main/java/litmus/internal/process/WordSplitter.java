package litmus.internal.process;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a line of arguments. */
public final class WordSplitter {
    private static final Pattern PIECE = Pattern.compile("\"([^\"]*)\"|'([^']*)'|([^\\s\"']+|[\"'])|(\\s+)");

    private WordSplitter() {}

    /** Splits at white space. Quotes group words, and a backslash is an ordinary character. */
    public static List<String> split(String line) {
        List<String> words = new ArrayList<>();
        boolean joins = false;
        for (Matcher piece = PIECE.matcher(line); piece.find(); ) {
            for (int group = 1; group <= 3; group++) {
                if (piece.group(group) != null) {
                    words.add((joins ? words.remove(words.size() - 1) : "") + piece.group(group));
                }
            }
            joins = piece.group(4) == null;
        }
        return words;
    }
}
