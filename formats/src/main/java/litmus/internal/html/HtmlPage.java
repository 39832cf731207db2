package litmus.internal.html;

import litmus.internal.report.Visible;

/** A whole page that needs no other file, follows the reader's light or dark theme, and can run no script. */
public final class HtmlPage {
    /** A second line of defence: whatever gets into the page, the browser neither runs nor fetches it. */
    private static final String POLICY =
            "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

    private static final String STYLE = """
            :root { color-scheme: light dark; }
            body { max-width: 58rem; margin: 2rem auto; padding: 0 1rem; font: 16px/1.6 system-ui, sans-serif; }
            h1, h2, h3 { line-height: 1.25; }
            img { max-width: 100%; }
            pre, code { font-family: Menlo, Consolas, "DejaVu Sans Mono", monospace; font-size: 14px; }
            pre { overflow: auto; line-height: 1.4; }
            """;

    private HtmlPage() {}

    /** The style rules and the body are taken as they are. */
    public static String of(String title, String style, String body) {
        return "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n"
                + "<meta http-equiv=\"Content-Security-Policy\" content=\"" + POLICY
                + (style.contains("@font-face") ? "; font-src data:" : "") + "\">\n"
                + "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                + "<title>" + Html.escape(Visible.line(title)) + "</title>\n"
                + "<style>\n" + STYLE + style + "</style>\n</head>\n<body>\n" + body + "\n</body>\n</html>\n";
    }
}
