package litmus.internal.html;

import java.util.ArrayDeque;
import java.util.Deque;
import litmus.internal.report.Visible;

/** Builds HTML in which text stays text. Tags and styles are the program's own, and are not escaped. */
public final class Html {
    private final StringBuilder html = new StringBuilder();
    private final Deque<String> open = new ArrayDeque<>();

    /** For an element's text or a quoted attribute's value. */
    public static String escape(String text) {
        return Visible.markup(text);
    }

    /** Starts an element. The tag may carry attributes, as in {@code td colspan="2"}, and the style may be empty. */
    public Html open(String tag, String style) {
        html.append('<').append(tag).append(style.isEmpty() ? ">" : " style=\"" + style + "\">");
        open.push(tag.contains(" ") ? tag.substring(0, tag.indexOf(' ')) : tag);
        return this;
    }

    public Html close() {
        html.append("</").append(open.pop()).append('>');
        return this;
    }

    /** The user's text, with control characters made visible and line breaks kept. */
    public Html text(String text) {
        return raw(escape(String.join("\n", Visible.lines(text))));
    }

    public Html element(String tag, String style, String text) {
        return open(tag, style).text(text).close();
    }

    /** Markup that is known to be safe. */
    public Html raw(String markup) {
        html.append(markup);
        return this;
    }

    /** Closes whatever is still open, and gives the whole. */
    public String finish() {
        while (!open.isEmpty()) {
            close();
        }
        return html.toString();
    }
}
