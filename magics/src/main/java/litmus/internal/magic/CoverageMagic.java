package litmus.internal.magic;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import litmus.internal.coverage.CoverageData;
import litmus.internal.coverage.CoverageSession;
import litmus.internal.html.CoverageHtml;
import litmus.internal.reporter.CoverageText;
import litmus.internal.result.CoverageReport;
import litmus.internal.session.Magic;
import litmus.internal.session.MagicCall;
import litmus.internal.session.MagicContext;
import litmus.session.Event;

/** {@code %coverage}: which lines and branches the tests run. */
final class CoverageMagic implements Magic {
    private static final int MAX_LISTED_LINES = 600;
    private static final int MAX_NOTES = 10;

    @Override
    public List<String> names() {
        return List.of("%coverage");
    }

    @Override
    public String help() {
        return """
                Shows which lines and branches the tests run, and which tests reach each line.

                %coverage
                %coverage isLeap Stack.pop

                A name is that of a method, a class, a package or a file. JupyterLab then marks the lines in the cells too,
                until %coverage --off.""";
    }

    @Override
    public Effect effect() {
        return Effect.NONE;
    }

    @Override
    public void run(MagicCall call, MagicContext context) throws InterruptedException {
        CoverageSession session = CoverageSession.of(context.session());
        List<String> names = call.words();
        if (names.equals(List.of("--off"))) {
            session.stop();
        } else if (names.stream().anyMatch(name -> name.startsWith("-"))) {
            throw call.failure("%coverage takes names, as in %coverage isLeap, or --off by itself.");
        } else if (session.isAvailable()) {
            CoverageData data = session.measure();
            for (String name : names) {
                if (!data.has(name)) {
                    throw call.failure("No code that coverage counts is named " + name
                            + ". It counts the methods and classes of plain cells, and a project's main sources.");
                }
            }
            context.show(
                    new Event.Display("coverage-" + Long.toHexString(System.nanoTime()), bundleOf(data, names), false));
        }
    }

    private static Map<String, String> bundleOf(CoverageData data, List<String> names) {
        CoverageReport figures = data.report(names, false);
        boolean showsCode = figures.sources().size() == 1
                || figures.sources().stream()
                                .mapToInt(source -> source.lines().size())
                                .sum()
                        <= MAX_LISTED_LINES;
        List<String> notes =
                new ArrayList<>(figures.notes().stream().limit(MAX_NOTES).toList());
        if (figures.notes().size() > MAX_NOTES) {
            notes.add((figures.notes().size() - MAX_NOTES) + " more are not counted.");
        }
        if (!showsCode) {
            notes.add("To see code, name a class or a method after %coverage.");
        }
        CoverageReport report = new CoverageReport((showsCode ? data.report(names, true) : figures).sources(), notes);
        return Map.of(
                "text/plain",
                showsCode ? CoverageText.listing(report) : CoverageText.summary(report),
                "text/html",
                CoverageHtml.of(report, showsCode));
    }
}
