package litmus.internal.source;

import java.util.ArrayList;
import java.util.List;

/**
 * The comment by which a handout's cell names its graded tests, such as {@code // Graded: "clamp", "swap"}. Unlike a tag,
 * it does not pass to a test that a student makes by copying one.
 */
public final class GradedList {
    private static final String START = "// Graded: ";
    private static final int WIDTH = 100;

    private GradedList() {}

    /** One line or several. */
    public static String of(List<String> names) {
        List<String> lines =
                new ArrayList<>(List.of(START + (names.isEmpty() ? "no test of this cell" : quoted(names.get(0)))));
        for (String name : names.stream().skip(1).toList()) {
            String longer = lines.get(lines.size() - 1) + ", " + quoted(name);
            if (longer.length() <= WIDTH) {
                lines.set(lines.size() - 1, longer);
            } else {
                lines.add(START + quoted(name));
            }
        }
        return String.join("\n", lines);
    }

    public static boolean isLine(String line) {
        return line.startsWith(START + '"') || line.equals(of(List.of()));
    }

    public static boolean isIn(String cell) {
        return cell.contains(START) && cell.lines().anyMatch(GradedList::isLine);
    }

    /** Whether the cell's comment names this test. */
    public static boolean names(String cell, String test) {
        String entry = " " + quoted(test);
        return cell.contains(entry) && cell.lines().anyMatch(line -> isLine(line) && line.contains(entry));
    }

    /** Java would read a backslash as the start of a Unicode escape, even in a comment. */
    private static String quoted(String name) {
        return '"' + name.replaceAll("[\\\\\\p{Cntrl}]", " ").replace('"', '\'') + '"';
    }
}
