package litmus.internal.grade;

import java.util.List;
import litmus.internal.html.Html;
import litmus.internal.html.HtmlPage;
import litmus.internal.html.HtmlTable;
import litmus.internal.html.Points;
import litmus.result.Row;
import litmus.session.CellError;

/** A student's page: the score, what went wrong in their cells, and the table of tests. */
final class FeedbackPage {
    private static final int SHOWN_ERRORS = 20;
    private static final String STYLE = """
            h1 { margin-bottom: 0; }
            .who { margin-top: 0.2rem; opacity: 0.75; overflow-wrap: anywhere; }
            .note, pre.error { padding: 0.5rem 0.8rem; border-radius: 6px; background: rgba(210, 153, 34, 0.18); }
            pre.error { background: rgba(248, 81, 73, 0.1); white-space: pre-wrap; overflow-wrap: anywhere; }
            """;

    private FeedbackPage() {}

    static String of(String title, String submission, Points points, Feedback feedback) {
        Html html = new Html().element("h1", "", "Feedback on " + title);
        html.element("p class=\"who\"", "", submission).raw(HtmlTable.points(points));
        feedback.remarks().forEach(remark -> html.element("p class=\"note\"", "", remark));
        if (!feedback.errors().isEmpty()) {
            html.element("h2", "", "Errors in your cells");
            shownErrors(feedback)
                    .forEach(error -> html.element("pre class=\"error\"", "", String.join("\n", error.lines())));
        }
        html.element("h2", "", "Tests").raw(HtmlTable.of(Row.unmarked(feedback.results())));
        return HtmlPage.of("Feedback on " + title, STYLE, html.finish());
    }

    static List<CellError> shownErrors(Feedback feedback) {
        return feedback.errors().stream().limit(SHOWN_ERRORS).toList();
    }
}
