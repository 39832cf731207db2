package litmus.result;

import java.util.Objects;
import litmus.internal.result.MovedClasses;

/**
 * A line of the user's text.
 *
 * @param file the file's name, or empty for a cell of the session
 * @param cell the cell's number from 1, or 0 outside a cell
 * @param line counted from 1, or 0 when unknown
 */
public record Location(String file, int cell, int line) {
    public static final Location UNKNOWN = new Location("", 0, 0);

    private static final String CELL = "cell ";

    public static Location inCell(int cell, int line) {
        return new Location("", cell, line);
    }

    public static Location inFile(String file, int line) {
        return new Location(file, 0, line);
    }

    /** The place that a stack frame stands for; the inverse of {@link #sourceName}. */
    public static Location of(StackTraceElement frame) {
        String source =
                MovedClasses.sourceOf(frame.getClassName(), Objects.requireNonNullElse(frame.getFileName(), ""));
        if (source.startsWith("$JShell$")) {
            // The JDK's jshell counts the lines of its own wrapper.
            return inFile("jshell", 0);
        }
        int line = Math.max(frame.getLineNumber(), 0);
        return source.matches(CELL + "\\d{1,9}")
                ? inCell(Integer.parseInt(source.substring(CELL.length())), line)
                : inFile(source, line);
    }

    /** The file name that class files compiled from this place carry. */
    public String sourceName() {
        return file.isEmpty() ? CELL + cell : file;
    }

    public Location plusLines(int lines) {
        return new Location(file, cell, line + lines);
    }

    /** Leaves out the cell or file where {@code context} has already named it. */
    public String relativeTo(Location context) {
        return line > 0 && sourceName().equals(context.sourceName()) ? "line " + line : toString();
    }

    @Override
    public String toString() {
        if (equals(UNKNOWN)) {
            return "an unknown place";
        }
        return line == 0 ? sourceName() : sourceName() + ", line " + line;
    }
}
