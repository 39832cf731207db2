package litmus.internal.export.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Replacements in a text, by offsets. One that starts inside an earlier one is left out. */
public final class TextEdits {
    private final List<Replacement> replacements = new ArrayList<>();

    private record Replacement(int start, int end, String text) {}

    public void insert(int offset, String text) {
        replace(offset, offset, text);
    }

    public void replace(int start, int end, String text) {
        replacements.add(new Replacement(start, end, text));
    }

    public String applyTo(String text) {
        return applyTo(text, 0, text.length());
    }

    /** What becomes of a stretch of the text. */
    public String applyTo(String text, int start, int end) {
        replacements.sort(Comparator.comparingInt(Replacement::start));
        StringBuilder result = new StringBuilder();
        int copied = start;
        for (Replacement each : replacements) {
            if (each.start() >= copied && each.end() <= end) {
                result.append(text, copied, each.start()).append(each.text());
                copied = each.end();
            }
        }
        return result.append(text, copied, end).toString();
    }
}
