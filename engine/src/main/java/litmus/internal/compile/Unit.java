package litmus.internal.compile;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import javax.tools.Diagnostic;
import litmus.internal.source.JavaText;
import litmus.internal.source.Problem;
import litmus.internal.source.SourceSpan;
import litmus.internal.value.Names;
import litmus.result.Location;

/** One wrapper class to compile, put together from pieces of the user's text. */
public final class Unit {
    private final String className;
    private final List<JavaText> pieces = new ArrayList<>();
    private final Set<String> imports = new LinkedHashSet<>();
    private final NavigableMap<Integer, JavaText> starts = new TreeMap<>();

    /** A problem, and the piece that it is in. */
    public record PieceProblem(JavaText piece, Problem problem) {}

    /** {@code className} has no package. */
    public Unit(String className) {
        this.className = className;
    }

    /** Adds members of the class. */
    public Unit add(JavaText members) {
        pieces.add(members);
        return this;
    }

    /** Adds imports, each given as the text between {@code import} and the semicolon. */
    public Unit addImports(Collection<String> names) {
        imports.addAll(names);
        return this;
    }

    public boolean holds(JavaText piece) {
        return pieces.contains(piece);
    }

    public String binaryName() {
        return Names.SESSION_PACKAGE + "." + className;
    }

    /** The package that its pieces were written in. */
    public String packageName() {
        return pieces.get(0).source().packageName();
    }

    /** The cell or file that its first piece is from. */
    public Location start() {
        return pieces.get(0).source().locate(0);
    }

    /** Maps a line of the unit to the line of the user's text. */
    public IntUnaryOperator userLines() {
        int[] lines = pieces.stream()
                .flatMapToInt(piece -> Arrays.stream(piece.userLines()))
                .toArray();
        return line -> lines[Math.max(0, Math.min(line - 2, lines.length - 1))];
    }

    /** The first line holds all that comes before the pieces, and each piece starts a line. */
    String text() {
        StringBuilder text = new StringBuilder("package " + Names.SESSION_PACKAGE + "; ");
        imports.forEach(name -> text.append("import ").append(name).append("; "));
        text.append("public class ").append(className).append(" {");
        for (JavaText piece : pieces) {
            starts.put(text.append('\n').length(), piece);
            text.append(piece);
        }
        return text.append("\n}").toString();
    }

    PieceProblem place(Diagnostic<?> diagnostic) {
        int position = (int) diagnostic.getPosition();
        Map.Entry<Integer, JavaText> piece = pieceAt(position);
        Problem problem = Diagnostics.problem(
                piece.getValue(), position - piece.getKey(), diagnostic.getCode(), diagnostic.getMessage(Locale.ROOT));
        return new PieceProblem(piece.getValue(), problem);
    }

    /** The place in the user's text of an offset in {@link #text}. */
    public SourceSpan spanAt(int position) {
        Map.Entry<Integer, JavaText> piece = pieceAt(position);
        return piece.getValue().spanAt(position - piece.getKey());
    }

    private Map.Entry<Integer, JavaText> pieceAt(int position) {
        return Objects.requireNonNullElse(starts.floorEntry(position), starts.firstEntry());
    }
}
