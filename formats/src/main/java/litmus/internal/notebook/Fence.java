package litmus.internal.notebook;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A Markdown fence that is a cell or its output, or an HTML comment that hides a cell.
 *
 * @param opening the line of its opening marks, from 0
 * @param closing the line of its closing marks, from 0
 * @param optionLines how many lines of MyST options stand between the opening and the body
 * @param body with LF line ends, and without the indentation of a list or quote around it
 */
record Fence(FenceInfo info, int opening, int closing, int optionLines, String body) {
    private static final Pattern MARKS = Pattern.compile("`{3,}|~{3,}|<!--");

    /** The opening line of a {@code tspec}, {@code bash} or {@code compile-only} fence counts as the line of its magic. */
    private boolean impliesMagic() {
        return info.isShell() || info.isCompileOnly() || (info.isTspec() && !hasMagic(body));
    }

    private static boolean hasMagic(String source) {
        return source.regionMatches(true, 0, "%%tspec", 0, "%%tspec".length());
    }

    int firstLine() {
        return opening + optionLines + (impliesMagic() ? 1 : 2);
    }

    ObjectNode toCell() {
        String source = impliesMagic() ? info.magicLine() + "\n" + body : body;
        return info.toCell(source.endsWith("\n") ? source.substring(0, source.length() - 1) : source);
    }

    /**
     * This fence's text with its body replaced by {@code source}, in which every line has an end. {@code lines} are the file's, with their line ends.
     */
    String textWith(String source, List<String> lines) {
        String first = lines.get(opening);
        String last = lines.get(closing);
        String lineEnd = first.endsWith("\r\n") ? "\r\n" : first.substring(first.length() - 1);
        MatchResult marks = MARKS.matcher(first).results().findFirst().orElseThrow();
        String indent = first.substring(0, marks.start()).replaceAll("[^>\\t]", " ");
        List<String> inside = new ArrayList<>(source.lines().toList());
        if (impliesMagic() && (hasMagic(source) || source.startsWith(NotebookCell.COMPILE_ONLY))) {
            String magic = inside.remove(0);
            for (String flag : List.of(" --record", " --fix")) {
                first = magic.contains(flag) ? first : first.replace(flag, "");
            }
        }
        String longer = marks.group();
        StringBuilder text = new StringBuilder(String.join("", lines.subList(opening + 1, opening + 1 + optionLines)));
        for (String line : inside) {
            while (!longer.startsWith("<") && line.stripLeading().startsWith(longer)) {
                longer += longer.charAt(0);
            }
            text.append(line.isEmpty() ? indent.stripTrailing() : indent + line).append(lineEnd);
        }
        return longer.equals(marks.group())
                ? first + text + last
                : MARKS.matcher(first).replaceFirst(longer)
                        + text
                        + MARKS.matcher(last).replaceFirst(longer);
    }
}
