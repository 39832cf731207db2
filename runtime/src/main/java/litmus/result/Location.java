package litmus.result;

import litmus.internal.result.SourceMap;

/**
 * A line of the user's text.
 *
 * @param file the file's name, or empty for a cell of the session
 * @param cell the cell's number from 1, or 0 outside a cell
 * @param line counted from 1, or 0 when unknown
 */
public record Location(String file, int cell, int line) {
    public static final Location UNKNOWN = new Location("", 0, 0);

    public static Location inCell(int cell, int line) {
        return new Location("", cell, line);
    }

    public static Location inFile(String file, int line) {
        return new Location(file, 0, line);
    }

    /** The place that a stack frame stands for. */
    public static Location of(StackTraceElement frame) {
        return SourceMap.locate(frame);
    }

    /** Such as {@code cell 3}, or the name of the file. */
    public String sourceName() {
        return file.isEmpty() ? "cell " + cell : file;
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
