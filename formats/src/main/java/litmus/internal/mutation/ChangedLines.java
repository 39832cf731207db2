package litmus.internal.mutation;

import java.util.List;
import litmus.internal.mutant.Mutant;

/**
 * The whole lines that a mutant touches, without their common indentation.
 *
 * @param before what stands before the change on its first line
 * @param after what follows it on its last
 */
public record ChangedLines(String before, String original, String replacement, String after) {
    private static final int MAX_CONTEXT = 80;
    private static final int MAX_LINES = 6;

    /** Takes the text of the mutant's cell or file. */
    public static ChangedLines of(Mutant mutant, String text) {
        int start = text.lastIndexOf('\n', mutant.offset() - 1) + 1;
        int end = text.indexOf('\n', mutant.end());
        String indented = text.substring(start, mutant.offset());
        String before = indented.stripLeading();
        String indent = "\n" + indented.substring(0, indented.length() - before.length());
        String after =
                text.substring(mutant.end(), end < 0 ? text.length() : end).stripTrailing();
        return new ChangedLines(
                before.length() > MAX_CONTEXT ? "…" + before.substring(before.length() - MAX_CONTEXT) : before,
                shortened(mutant.original().replace(indent, "\n")),
                shortened(mutant.replacement().replace(indent, "\n")),
                after.length() > MAX_CONTEXT ? after.substring(0, MAX_CONTEXT) + "…" : after);
    }

    public String asWritten() {
        return before + original + after;
    }

    public String asChanged() {
        return before + replacement + after;
    }

    private static String shortened(String code) {
        List<String> lines = code.lines().toList();
        return lines.size() <= MAX_LINES
                ? code
                : String.join("\n", lines.subList(0, MAX_LINES - 2)) + "\n    …\n" + lines.get(lines.size() - 1);
    }
}
