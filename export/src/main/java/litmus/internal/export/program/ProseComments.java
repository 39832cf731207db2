package litmus.internal.export.program;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.session.Cell;
import litmus.internal.setup.SessionCells;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;

/**
 * A notebook's Markdown as Javadoc. What stands above a cell goes to the first thing exported from that cell, or from
 * the next that has any. The beginning and the end go to the package.
 */
final class ProseComments {
    private static final int WIDTH = 110;
    /** As many words as fit, where more than that is left. */
    private static final Pattern LONG_LINE = Pattern.compile("\\G(?=.{" + (WIDTH + 1) + "})(.{1," + WIDTH + "}|\\S+) ");

    private static final Parser PARSER =
            Parser.builder().extensions(List.of(TablesExtension.create())).build();
    private static final HtmlRenderer RENDERER = HtmlRenderer.builder()
            .extensions(List.of(TablesExtension.create()))
            .escapeHtml(true)
            .sanitizeUrls(true)
            .build();

    private final Map<Long, String> byMoment = new HashMap<>();
    private String ofPackage = "";

    /** @param firstMoments for each cell of which something is exported, when the first such thing was declared */
    ProseComments(List<NotebookCell> cells, Map<Cell, Long> firstMoments) {
        Map<String, Long> byText = new HashMap<>();
        firstMoments.forEach((cell, moment) -> byText.merge(cell.text(), moment, Math::min));
        List<String> pending = new ArrayList<>();
        boolean isBeginning = true;
        for (NotebookCell cell : cells) {
            if (cell.isMarkdown()) {
                pending.add(cell.source());
            } else if (cell.number() > 0) {
                String text = String.join("\n\n", pending);
                int split = isBeginning ? endOfIntroduction(text) : 0;
                ofPackage += text.substring(0, split);
                isBeginning = false;
                pending = new ArrayList<>(List.of(text.substring(split)));
                // A live front end names its cells in its own way.
                Long moment = firstMoments.getOrDefault(SessionCells.of(cell), byText.get(cell.source()));
                if (moment != null) {
                    byMoment.merge(moment, pending.remove(0), (earlier, later) -> earlier + "\n\n" + later);
                }
            }
        }
        ofPackage += "\n\n" + String.join("\n\n", pending);
    }

    /** All of it, unless a later heading starts a part about the first cell. */
    private static int endOfIntroduction(String text) {
        int heading = text.lastIndexOf("\n## ");
        boolean isInFence = heading >= 0 && text.substring(0, heading).split("```", -1).length % 2 == 0;
        return heading < 0 || isInFence ? (text.stripLeading().startsWith("# ") ? text.length() : 0) : heading;
    }

    /** A comment with its line end, or empty. */
    String ofPackage() {
        return javadoc(html(ofPackage));
    }

    /**
     * The comments for what was declared at this moment: its prose, once, and then its own. A Javadoc of its own stays
     * the one Javadoc, and gains the prose.
     */
    String before(long moment, String ownComments) {
        String html = html(Optional.ofNullable(byMoment.remove(moment)).orElse(""));
        int own = ownComments.lastIndexOf("/**");
        if (html.isEmpty() || own < 0 || !ownComments.strip().endsWith("*/")) {
            return javadoc(html) + ownComments;
        }
        String rest = ownComments.substring(own + 3).replaceFirst("^\\s*(\\*(?!/) ?)?", "");
        return ownComments.substring(0, own) + "/**\n" + starred(html) + " *\n * "
                + rest.replaceFirst("(?<=\\S) *\\*/\\s*$", "\n */\n");
    }

    /** Plain text as a comment with its line end. */
    static String comment(String text) {
        return javadoc(inert(text.replace("&", "&amp;").replace("<", "&lt;")));
    }

    private static String html(String markdown) {
        return inert(RENDERER.render(PARSER.parse(markdown)))
                .replaceAll("<h\\d>(.*?)</h\\d>", "<p><b>$1</b></p>")
                .replace("</p>\n<p>", "\n\n<p>")
                .replaceAll("(?m)</p>$| class=\"language-[^\"]*\"| rel=\"nofollow\"", "")
                .replace("&quot;", "\"")
                .replace(" />", ">")
                .replaceFirst("^<p>", "")
                .strip();
    }

    /** Nothing in it may end the comment, start a tag, or be read by javac as a Unicode escape. */
    private static String inert(String html) {
        return html.replace("*/", "*&#47;").replace("@", "&#64;").replace("\\u", "&#92;u");
    }

    private static String javadoc(String html) {
        if (html.isEmpty()) {
            return "";
        }
        return html.contains("\n") || html.length() > WIDTH
                ? "/**\n" + starred(html) + " */\n"
                : "/** " + html + " */\n";
    }

    private static String starred(String html) {
        StringBuilder text = new StringBuilder();
        boolean isCode = false;
        for (String line : html.lines().toList()) {
            isCode |= line.contains("<pre>");
            String wrapped = isCode ? line : LONG_LINE.matcher(line).replaceAll("$1\n * ");
            text.append((" * " + wrapped).stripTrailing()).append('\n');
            isCode &= !line.contains("</pre>");
        }
        return text.toString();
    }
}
