package litmus.internal.repl;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import litmus.internal.journal.JournalCell;
import litmus.internal.source.PackageLines;
import litmus.internal.source.Part;
import org.jspecify.annotations.Nullable;

/** The cells of a saved file. Neighbouring pieces of text that were typed in one entry share a cell. */
final class CellList {
    private final List<Piece> pieces = new ArrayList<>();

    /** @param fails whether it ended in an exception, which its cell must allow */
    record FileCell(String text, boolean fails) {}

    /** @param entry null for a piece that nobody typed */
    private record Piece(String text, @Nullable JournalCell entry, boolean fails) {
        boolean isCellMagic() {
            return text.startsWith("%%");
        }
    }

    /** With the semicolon that the prompt lets the user leave out. */
    static String textOf(Part part) {
        String text = part.text();
        boolean isBlock =
                text.endsWith("}") && part.kind() != Part.Kind.VARIABLE && part.kind() != Part.Kind.EXPRESSION;
        return isBlock || text.endsWith(";") ? text : text + ";";
    }

    void add(String text, @Nullable JournalCell entry) {
        add(text, entry, false);
    }

    void add(String text, @Nullable JournalCell entry, boolean fails) {
        pieces.add(new Piece(text, entry, fails));
    }

    void addFirst(String text) {
        pieces.add(0, new Piece(text, null, false));
    }

    /** Removes the last piece that has this text. */
    void remove(String text) {
        pieces.remove(pieces.stream().map(Piece::text).toList().lastIndexOf(text));
    }

    /** Whether its Java is in more than one package. */
    boolean mixesPackages() {
        return pieces.stream()
                        .filter(piece ->
                                piece.entry != null && (piece.isCellMagic() || !piece.text.matches("(?s)[%/!]\\w.*")))
                        .map(piece -> Objects.requireNonNull(piece.entry).packageName())
                        .distinct()
                        .count()
                > 1;
    }

    List<FileCell> cells() {
        List<FileCell> cells = new ArrayList<>();
        Piece previous = null;
        String packageName = "";
        for (Piece piece : pieces) {
            // A definition may have moved past a %package, and stays in the package that it was typed in.
            if (piece.entry != null && !piece.entry.packageName().equals(packageName)) {
                packageName = piece.entry.packageName();
                cells.add(new FileCell(PackageLines.lineFor(packageName), false));
            }
            boolean joins = previous != null
                    && piece.entry != null
                    && piece.entry.equals(previous.entry)
                    && !piece.isCellMagic()
                    && !previous.isCellMagic()
                    && !piece.fails
                    && !previous.fails;
            cells.add(new FileCell(
                    joins ? cells.remove(cells.size() - 1).text + "\n" + piece.text : piece.text, piece.fails));
            previous = piece;
        }
        return cells;
    }
}
