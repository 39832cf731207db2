package litmus.internal.assignment;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import litmus.internal.diff.LineDiff;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.notebook.UnreadableFile;

/** Finds a cell's regions. A line that only looks like a marker is an error, as ignoring it would leak a solution. */
final class Markers {
    private static final Pattern EXACT =
            Pattern.compile("(?i)\\P{L}*+(BEGIN|END)\\h++(SOLUTION|HIDDEN\\h++TESTS|MARK\\h++SCHEME)\\b(.*)");
    private static final Pattern IN_CAPITALS = Pattern.compile(
            "\\b(BEGIN|END|START)[^\\p{L}]*+(SOLUTION|HIDDEN|MARK\\P{L}*SCHEME)|(//|/\\*)\\h*SOLUTION\\b");
    private static final Pattern COMMENT = Pattern.compile("\\h*(//|#|<!--).*");
    private static final Pattern IN_CODE =
            Pattern.compile("(?i)(//|/\\*)\\W*(BEGIN|END)\\h+(SOLUTION|HIDDEN\\h+TESTS)\\b");
    private static final List<String> VERBS = List.of("BEGIN", "START", "END");
    private static final List<String> SUBJECTS = List.of("SOLUTION", "HIDDENTESTS", "HIDDEN", "MARKSCHEME");
    private static final int LONGEST_MARKER = 24;

    private final Path file;
    private final NotebookCell cell;
    private final Deque<Region> open = new ArrayDeque<>();
    private final List<Region> regions = new ArrayList<>();

    private Markers(Path file, NotebookCell cell) {
        this.file = file;
        this.cell = cell;
    }

    static List<Region> read(Path file, NotebookCell cell, List<String> lines) throws UnreadableFile {
        Markers markers = new Markers(file, cell);
        for (int line = 0; line < lines.size(); line++) {
            markers.readLine(lines.get(line), line);
        }
        for (Region unclosed : markers.open) {
            String markerText = unclosed.kind().markerText();
            throw markers.errorAt(
                    unclosed.begin(), "BEGIN " + markerText + " has no END " + markerText + " in its cell.");
        }
        return markers.regions;
    }

    private void readLine(String text, int line) throws UnreadableFile {
        Matcher marker = EXACT.matcher(text);
        if (marker.matches() && standsAlone(text, marker)) {
            Region.Kind kind =
                    Region.Kind.valueOf(marker.group(2).toUpperCase(Locale.ROOT).replaceAll("\\h+", "_"));
            if (marker.group(1).equalsIgnoreCase("BEGIN")) {
                begin(kind, line);
            } else {
                end(kind, line);
            }
        } else if (IN_CAPITALS.matcher(text).find() || IN_CODE.matcher(text).find() || isMisspelt(text)) {
            throw errorAt(
                    line,
                    "\"" + text.strip() + "\" is almost a marker. Write // BEGIN SOLUTION, // END SOLUTION,"
                            + " // BEGIN HIDDEN TESTS or // END HIDDEN TESTS, on a line of its own.");
        }
    }

    /** A remark may follow a marker in a line comment. Anywhere else, what follows could be part of the solution. */
    private boolean standsAlone(String text, Matcher marker) {
        String rest = marker.group(3);
        if (text.substring(0, marker.start(1)).matches(".*[\\d;{}].*")) {
            return false;
        }
        return rest.matches("[^\\p{L}\\p{N};{}]*")
                || (cell.isCode()
                        && COMMENT.matcher(text).matches()
                        && !IN_CAPITALS.matcher(rest).find());
    }

    private void begin(Region.Kind kind, int line) throws UnreadableFile {
        if (open.stream().anyMatch(region -> region.kind() == kind)) {
            throw errorAt(
                    line,
                    "BEGIN " + kind.markerText() + " follows another, which has no END " + kind.markerText() + ".");
        }
        open.push(new Region(kind, line, line, true));
    }

    private void end(Region.Kind kind, int line) throws UnreadableFile {
        if (open.isEmpty() || open.getFirst().kind() != kind) {
            String markerText =
                    open.isEmpty() ? kind.markerText() : open.getFirst().kind().markerText();
            throw errorAt(
                    line,
                    open.isEmpty()
                            ? "END " + markerText + " has no BEGIN " + markerText + " in its cell."
                            : "END " + kind.markerText() + " stands where END " + markerText + " should.");
        }
        regions.add(new Region(kind, open.pop().begin(), line, true));
    }

    private boolean isMisspelt(String text) {
        String letters = text.replaceAll("\\P{L}", "").toUpperCase(Locale.ROOT);
        boolean isProse = !cell.isCode() || text.matches("\\h*(//|/\\*|#).*");
        if (!isProse || letters.length() > LONGEST_MARKER) {
            return false;
        }
        for (String verb : VERBS) {
            for (String subject : SUBJECTS) {
                // "The solution" is two typos from "end solution". A misspelt END leaves its BEGIN open anyway.
                int typos = verb.equals("BEGIN") ? 3 : verb.equals("START") ? 1 : 0;
                if (LineDiff.distance(characters(letters), characters(verb + subject)) <= typos
                        || letters.equals(subject + verb)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static List<String> characters(String letters) {
        return List.of(letters.split(""));
    }

    private UnreadableFile errorAt(int line, String cause) {
        return MarkedCell.errorAt(file, cell, line, cause);
    }
}
