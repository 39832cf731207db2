package litmus.internal.session;

import java.util.List;
import litmus.internal.process.WordSplitter;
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

    /** The arguments, split at white space. Quotes group, and a backslash is an ordinary character. */
    public List<String> words() {
        return WordSplitter.split(arguments);
    }

    /** The arguments as the name of one test or definition, which may be in quotes. */
    public String argumentAsName() {
        List<String> words = words();
        if (words.isEmpty()) {
            throw failure(name + " needs the name of a test or a definition, as in " + name + " isLeap");
        }
        return words.size() == 1 ? words.get(0) : arguments;
    }

    public CellFailure failure(String message) {
        return CellFailure.usage(message, location);
    }
}
