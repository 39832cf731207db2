package litmus.internal.html;

import java.util.List;
import java.util.function.Predicate;
import litmus.internal.mutant.Mutant;
import litmus.internal.mutant.MutantResult;
import litmus.internal.mutant.MutationReport;
import litmus.internal.mutant.MutationReport.MutatedText;
import litmus.internal.mutant.MutationScore;
import litmus.internal.mutation.ChangedLines;
import litmus.internal.mutation.MutationText;

/** A mutation report as HTML: the score, and then each survivor as a change to its line. */
public final class MutationHtml {
    private MutationHtml() {}

    /** For a cell's output. */
    public static String of(MutationReport report) {
        Html html = Styles.frame("mutants");
        write(html, report, MutationText.MAX_SHOWN);
        return html.finish();
    }

    /** A page with every mutant. */
    public static String page(MutationReport report) {
        Html html = Styles.frame("mutants").element("h1", "", "Mutants");
        write(html, report, Integer.MAX_VALUE);
        writeFolded(html, report, "Uncovered mutants", status -> status == MutantResult.Status.UNCOVERED);
        writeFolded(html, report, "Mutants that were caught", MutantResult.Status::isCaught);
        return HtmlPage.of("Mutants", "", html.finish());
    }

    private static void write(Html html, MutationReport report, int maxShown) {
        MutationScore score = report.score();
        html.element("div", "font-weight:700", MutationText.headline(score));
        if (score.total() > 0) {
            double total = score.total();
            Bar.draw(
                    html,
                    new Bar.BarSegment(Styles.GREEN, score.caught() / total),
                    new Bar.BarSegment(Styles.RED, score.survived() / total),
                    new Bar.BarSegment(Styles.AMBER, score.uncovered() / total));
        }
        writeMutants(html, report, status -> status == MutantResult.Status.SURVIVED, maxShown);
        if (score.survived() > maxShown) {
            html.element("div", "margin-top:0.6em", MutationText.more(score.survived() - maxShown));
        }
        boolean isWhole = maxShown == Integer.MAX_VALUE;
        writeList(html, "No test runs these lines", MutationText.gaps(report), isWhole);
        writeList(html, MutationText.UNDECIDED, MutationText.undecided(report), isWhole);
        writeList(html, "These tests were left out", MutationText.leftOut(report), isWhole);
        writeList(html, "These changes were not tried", report.remarks(), isWhole);
    }

    private static void writeFolded(
            Html html, MutationReport report, String heading, Predicate<MutantResult.Status> isShown) {
        if (report.results().stream().map(MutantResult::status).anyMatch(isShown)) {
            html.open("details", "margin-top:0.8em").element("summary", Styles.FOLD + ";font-weight:700", heading);
            writeMutants(html, report, isShown, Integer.MAX_VALUE);
            html.close();
        }
    }

    private static void writeMutants(
            Html html, MutationReport report, Predicate<MutantResult.Status> isShown, int limit) {
        int shown = 0;
        for (MutatedText text : report.texts()) {
            for (MutantResult result : text.results()) {
                if (isShown.test(result.status()) && shown++ < limit) {
                    writeMutant(html, result, ChangedLines.of(result.mutant(), text.text()));
                }
            }
        }
    }

    private static void writeMutant(Html html, MutantResult result, ChangedLines lines) {
        Mutant mutant = result.mutant();
        boolean isCaught = result.status().isCaught();
        String colour =
                isCaught ? Styles.GREEN : result.status() == MutantResult.Status.SURVIVED ? Styles.RED : Styles.AMBER;
        html.open("div", "margin:0.7em 0;padding-left:0.7em;border-left:3px solid " + colour);
        html.open("div", "").element("b", "", result.status().word() + ": ");
        writeSentence(html, MutationText.change(mutant));
        html.element(
                        "span",
                        Styles.FAINT + ";margin-left:0.7em",
                        MutationText.place(mutant.location()) + ", in " + mutant.owner())
                .close();
        html.open("div", Styles.BLOCK + ";" + Styles.WRAPPED);
        writeLine(html, "− ", lines, lines.original(), Styles.RED_TINT);
        writeLine(html, "+ ", lines, lines.replacement(), Styles.GREEN_TINT);
        html.close().open("div", "");
        if (isCaught) {
            html.text("Caught by \"" + result.killedBy() + "\". " + result.reason());
        } else {
            writeSentence(html, MutationText.advice(result));
        }
        html.close().close();
    }

    private static void writeLine(Html html, String sign, ChangedLines lines, String code, String tint) {
        html.open("div", tint + ";padding-left:2ch;text-indent:-2ch")
                .text(sign + lines.before())
                .element("b", tint + ";border-radius:3px", code)
                .text(lines.after())
                .close();
    }

    /** What stands between backticks is code. */
    private static void writeSentence(Html html, String sentence) {
        String[] parts = sentence.split("`", -1);
        for (int at = 0; at < parts.length; at++) {
            if (at % 2 == 0) {
                html.text(parts[at]);
            } else {
                html.element("span", Styles.CODE + ";" + Styles.GREY_TINT + ";padding:0 0.2em", parts[at]);
            }
        }
    }

    private static void writeList(Html html, String heading, List<?> items, boolean isWhole) {
        if (!items.isEmpty()) {
            html.element("div", "margin-top:0.7em;font-weight:700", heading);
            (isWhole ? items : MutationText.shortened(items))
                    .forEach(item -> html.element("div", "padding-left:1em", String.valueOf(item)));
        }
    }
}
