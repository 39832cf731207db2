package litmus.internal.assignment;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.notebook.UnreadableFile;

/** A cell of a master, with its regions. Lines are counted from 0. */
public final class MarkedCell {
    private final Path file;
    private final NotebookCell cell;
    private final List<String> lines;
    private final List<Region> regions;

    MarkedCell(Path file, NotebookCell cell) throws UnreadableFile {
        this.file = file;
        this.cell = cell;
        lines = List.of(cell.source().split("\n", -1));
        regions = new ArrayList<>(Markers.read(file, cell, lines));
        if (cell.json().at("/metadata/nbgrader/solution").asBoolean() && !has(Region.Kind.SOLUTION)) {
            int magic = cell.isCode() ? CellCode.magicLine(lines) : -1;
            regions.add(new Region(Region.Kind.SOLUTION, magic, lines.size(), false));
        }
        if (role() == NbgraderRole.TESTS && NbgraderRole.pointsOf(cell).isEmpty()) {
            throw errorAt(0, "nbgrader grades this cell, but its metadata gives no number of points, 0 or more.");
        }
        regions.sort(Comparator.comparingInt(Region::begin));
    }

    public NotebookCell cell() {
        return cell;
    }

    public NbgraderRole role() {
        return NbgraderRole.of(cell);
    }

    public boolean has(Region.Kind kind) {
        return regions.stream().anyMatch(region -> region.kind() == kind);
    }

    /** Whether any line from {@code first} to {@code last} is in such a region. */
    public boolean touches(Region.Kind kind, int first, int last) {
        return regions.stream()
                .anyMatch(region -> region.kind() == kind
                        && (region.contains(first)
                                || region.contains(last)
                                || (first < region.begin() && region.end() < last)));
    }

    /** The source with empty lines in place of these regions, so that all else keeps its line. */
    public String without(Region.Kind... kinds) {
        List<String> kept = new ArrayList<>(lines);
        for (Region region : regions) {
            if (List.of(kinds).contains(region.kind())) {
                IntStream.range(0, lines.size()).filter(region::contains).forEach(line -> kept.set(line, ""));
            }
        }
        return String.join("\n", kept);
    }

    List<String> lines() {
        return lines;
    }

    /** In the order in which they begin. */
    List<Region> regions() {
        return regions;
    }

    /** An error at one of its lines. */
    public UnreadableFile errorAt(int line, String cause) {
        return errorAt(file, cell, line, cause);
    }

    static UnreadableFile errorAt(Path file, NotebookCell cell, int line, String cause) {
        if (!cell.start().file().isEmpty()) {
            return new UnreadableFile(file, (long) cell.start().line() + line, cause);
        }
        String which = cell.number() > 0 ? "cell " + cell.number() : "the text cell at position " + (cell.index() + 1);
        return new UnreadableFile(file, which + ", line " + (line + 1) + ": " + cause);
    }
}
