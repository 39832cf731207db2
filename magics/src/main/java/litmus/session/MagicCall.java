package litmus.session;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import litmus.result.Location;

/**
 * One use of a magic.
 *
 * @param name as typed, with its prefix
 * @param arguments the rest of its line, stripped
 * @param body the lines below a cell magic, with LF line ends; empty for a line magic
 * @param location the magic's own line
 */
public record MagicCall(String name, String arguments, String body, Location location) {
    private static final Pattern PIECE = Pattern.compile("\"([^\"]*)\"|'([^']*)'|([^\\s\"']+|[\"'])|(\\s+)");

    /** The arguments, split at white space. Quotes group, and a backslash is an ordinary character. */
    public List<String> words() {
        List<String> words = new ArrayList<>();
        boolean joins = false;
        for (Matcher piece = PIECE.matcher(arguments); piece.find(); ) {
            for (int group = 1; group <= 3; group++) {
                if (piece.group(group) != null) {
                    words.add((joins ? words.remove(words.size() - 1) : "") + piece.group(group));
                }
            }
            joins = piece.group(4) == null;
        }
        return words;
    }

    public CellFailure failure(String message) {
        return CellFailure.usage(message, location);
    }
}
