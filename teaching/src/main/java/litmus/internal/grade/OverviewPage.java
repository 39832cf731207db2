package litmus.internal.grade;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import litmus.internal.html.Html;
import litmus.internal.html.HtmlPage;
import litmus.internal.html.Points;
import litmus.internal.intake.Submission;
import litmus.internal.intake.Uploader;
import litmus.result.Status;

/** The teacher's {@code index.html}. It quotes hidden tests, so it is not for students. */
final class OverviewPage {
    static final String TITLE = "Grades for ";

    private static final int MAX_BINS = 20;
    private static final int SHOWN_FAILURES = 10;
    private static final int LONGEST_OPEN_NOTES = 600;
    private static final String STYLE = """
            table { width: 100%; border-collapse: collapse; }
            th, td { padding: 0.3rem 0.6rem; text-align: left; vertical-align: top; overflow-wrap: anywhere;
              border-bottom: 1px solid rgba(128, 128, 128, 0.3); }
            th, .number { white-space: nowrap; }
            .number { text-align: right; font-variant-numeric: tabular-nums; width: 1%; }
            .faint { opacity: 0.75; }
            .track { height: 10px; margin-top: 0.5rem; min-width: 12rem; border-radius: 5px; background: rgba(128, 128, 128, 0.25); }
            .fill { height: 100%; border-radius: 5px; background: #2da44e; }
            .histogram { display: flex; align-items: flex-end; gap: 4px; text-align: center; font-size: 14px; }
            .histogram > div { flex: 1; min-width: 0; }
            .column { border-radius: 4px 4px 0 0; background: #2f81f7; }
            .label { border-top: 1px solid rgba(128, 128, 128, 0.6); opacity: 0.75; }
            h1, li { overflow-wrap: anywhere; }
            .test { min-width: 14rem; }
            @media (max-width: 40rem) {
              tr { display: flex; flex-wrap: wrap; gap: 0 1rem; padding: 0.4rem 0; border-bottom: 1px solid rgba(128, 128, 128, 0.3); }
              tr.headings, td:empty { display: none; }
              td { flex: 1 0 100%; min-width: 0; padding: 0; border: 0; }
              td.number { flex: none; width: auto; }
              td.number::before { content: attr(data-label) ": "; opacity: 0.75; }
              .test { min-width: 0; font-weight: 600; }
              .histogram { gap: 2px; font-size: 10px; }
            }
            """;

    private final Html html = new Html();
    private final Gradebook book;
    private final Rubric rubric;
    private final List<Marks> graded;

    private OverviewPage(Gradebook book, List<Marks> graded) {
        this.book = book;
        rubric = book.rubric();
        this.graded = graded;
    }

    static String of(Gradebook book, Map<Submission, Optional<Marks>> all) {
        String title = book.title();
        OverviewPage page = new OverviewPage(
                book, all.values().stream().flatMap(Optional::stream).toList());
        page.html.element("h1", "", TITLE + title);
        Optional<Scores> scores = page.graded.isEmpty() ? Optional.empty() : Optional.of(book.scores(all));
        scores.ifPresent(found ->
                page.html.element("p", "", found + " This page quotes hidden tests, so keep it from students."));
        page.writeNotes();
        if (scores.isPresent()) {
            page.writeHistogram(scores.get().bins(MAX_BINS));
            page.writePassRates();
            page.writeFailures();
        }
        page.writeSubmissions(all);
        page.writeLeftOut(book.leftOut());
        return HtmlPage.of(TITLE + title, STYLE, page.html.finish());
    }

    private void writeNotes() {
        List<String> notes = book.notes();
        if (!notes.isEmpty()) {
            // On a phone, a long list would push all else off the screen.
            boolean isShort = String.join("", notes).length() <= LONGEST_OPEN_NOTES;
            html.open(isShort ? "details open" : "details", "")
                    .element("summary", "", "Things to look at: " + notes.size())
                    .open("ul", "");
            notes.forEach(note -> html.element("li", "", note).raw("\n"));
            html.close().close();
        }
        if (!book.questions().isEmpty()) {
            html.open("p", "")
                    .element("a href=\"" + GradebookFiles.ANSWERS + "\"", "", "Written answers")
                    .close();
        }
    }

    private void writeHistogram(Map<String, Integer> bins) {
        int tallest = Collections.max(bins.values());
        html.element("h2", "", "Scores").open("div class=\"histogram\"", "");
        bins.forEach((label, count) -> html.open("div", "")
                .element("div", "", count == 0 ? "" : count.toString())
                .element("div class=\"column\"", "height:" + (120L * count + tallest - 1) / tallest + "px", "")
                .element("div class=\"label\"", "", label)
                .close());
        html.close();
    }

    private void writePassRates() {
        startTable("Pass rate per test", "Test", "Points", "Passed", "");
        for (int at = 0; at < rubric.items().size(); at++) {
            int item = at;
            long passed = graded.stream()
                    .filter(marks -> marks.verdicts().get(item).status() == Status.PASSED)
                    .count();
            long percent = 100 * passed / graded.size();
            writeTitle(item, "");
            number("Points", Points.plain(rubric.items().get(item).points()));
            number("Passed", passed + " of " + graded.size() + " (" + percent + "%)");
            html.open("td", "")
                    .open("div class=\"track\"", "")
                    .element("div class=\"fill\"", "width:" + percent + "%", "");
            html.close().close().close().raw("\n");
        }
        html.close();
    }

    private void writeFailures() {
        List<CommonFailure> failures = CommonFailure.in(graded);
        if (failures.isEmpty()) {
            return;
        }
        startTable("Commonest failures", "Test", "First failure", "Submissions");
        for (CommonFailure failure : failures.subList(0, Math.min(SHOWN_FAILURES, failures.size()))) {
            int others = failure.items().size() - 1;
            writeTitle(failure.items().first(), others == 0 ? "" : " and " + others + " more");
            html.open("td", "")
                    .element("code", "white-space:pre-wrap", failure.cause())
                    .close();
            number("Submissions", Integer.toString(failure.submissions().size()));
            html.close().raw("\n");
        }
        html.close();
    }

    private void writeSubmissions(Map<Submission, Optional<Marks>> all) {
        startTable("Submissions", "Feedback page", "Score", "Remark");
        all.forEach((submission, marks) -> {
            String link = "a href=\"" + GradebookFiles.feedbackPath(book, submission) + "\"";
            html.open("tr", "")
                    .open("td", "")
                    .element("div", "font-weight:600", book.students(submission))
                    .element(marks.isPresent() ? link : "span", "", submission.name())
                    .close();
            number(
                    "Score",
                    marks.map(found ->
                                    Points.plain(book.points(submission, found).earned()))
                            .orElse(""));
            html.element(
                            "td",
                            "",
                            marks.map(found -> (remark(submission, found) + " "
                                                    + String.join(" ", book.decisions(submission)))
                                            .strip())
                                    .orElse("Not graded yet."))
                    .close()
                    .raw("\n");
        });
        html.close();
    }

    /** What the teacher should look at, or empty. */
    static String remark(Submission submission, Marks marks) {
        boolean isLate = submission.uploader().filter(Uploader::isLate).isPresent();
        return ((isLate ? "Canvas calls it late. " : "") + marks.remark() + " "
                        + String.join(" ", FeedbackPage.leftOut(submission)))
                .strip();
    }

    private void writeLeftOut(List<Submission.LeftOut> files) {
        if (!files.isEmpty()) {
            html.open("details", "")
                    .element("summary", "", "Files that were left out: " + files.size())
                    .open("ul", "");
            files.stream()
                    .sorted(Comparator.comparing(Submission.LeftOut::weight).reversed())
                    .forEach(file -> html.element("li", "", file.toString()).raw("\n"));
            html.close().close();
        }
    }

    private void startTable(String title, String... headings) {
        html.element("h2", "", title).open("table", "").open("tr class=\"headings\"", "");
        Stream.of(headings).forEach(heading -> html.element("th", "", heading));
        html.close().raw("\n");
    }

    /** Starts a row. */
    private void writeTitle(int item, String more) {
        Rubric.Item test = rubric.items().get(item);
        html.open("tr", "").open("td class=\"test\"", "").text(test.title());
        html.element("span class=\"faint\"", "", (test.isHidden() ? " (hidden)" : "") + more)
                .close();
    }

    private void number(String label, String text) {
        html.element("td class=\"number\" data-label=\"" + label + "\"", "", text);
    }
}
