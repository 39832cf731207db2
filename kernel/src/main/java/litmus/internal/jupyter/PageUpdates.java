package litmus.internal.jupyter;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import litmus.internal.bundle.DisplayBundles;
import litmus.internal.html.HtmlTable;
import litmus.internal.result.CoveredLine;
import litmus.internal.session.Doubt;
import litmus.internal.session.Page;
import litmus.result.Summary;

/** Words a {@link Page} for the extension, and leaves out the cells that it already has. */
final class PageUpdates {
    private static final int NAMED_TESTS = 10;

    private final Map<String, Page.CellView> sent = new HashMap<>();

    /** Has this cell sent whole the next time. */
    void forget(String cellId) {
        sent.remove(cellId);
    }

    /** {@code version} is that of the document which the page is about. */
    Map<String, Object> to(Page page, int version) {
        List<String> gone = sent.keySet().stream()
                .filter(id -> !page.cells().containsKey(id))
                .toList();
        gone.forEach(sent::remove);
        Map<String, Object> changed = new HashMap<>();
        page.cells().forEach((id, view) -> {
            Optional<Page.CellView> before = Optional.ofNullable(sent.put(id, view));
            if (!before.equals(Optional.of(view))) {
                changed.put(id, cell(view, before.flatMap(Page.CellView::table).map(Page.TableView::content)));
            }
        });
        return Map.of("version", version, "cells", changed, "gone", gone, "count", count(page));
    }

    private static Map<String, Object> cell(Page.CellView view, Optional<Page.TableContent> painted) {
        Map<String, Object> cell = new HashMap<>(Map.of(
                "number",
                view.number(),
                "marks",
                view.marks().stream()
                        .map(mark -> Map.of("line", mark.line(), "passed", mark.passed(), "isOld", mark.isOld()))
                        .toList()));
        if (!view.coverage().isEmpty()) {
            cell.put(
                    "coverage",
                    view.coverage().stream().map(PageUpdates::coverageMark).toList());
        }
        view.table().ifPresent(table -> {
            cell.put("table", Map.of("rows", rowStates(table), "note", note(table)));
            Page.TableContent content = table.content();
            if (!painted.equals(Optional.of(content))) {
                cell.put(
                        "outputs",
                        Stream.concat(
                                        content.headings().stream(),
                                        Stream.of(DisplayBundles.table(
                                                content.cell(), content.rows(), content.isUpdated())))
                                .toList());
            }
        });
        return cell;
    }

    private static Map<String, Object> coverageMark(Page.CoverageMark mark) {
        CoveredLine line = mark.line();
        String text = line.state() == CoveredLine.State.MISSED
                ? "No test runs this line"
                : "Run by " + (line.tests().isEmpty() ? "tests that ran side by side" : line.testNames(NAMED_TESTS))
                        + (line.remark().isEmpty() ? "" : "; " + line.remark());
        return Map.of(
                "line",
                line.number(),
                "state",
                line.state().name().toLowerCase(Locale.ROOT),
                "sign",
                line.state().mark(),
                "text",
                text,
                "isOld",
                mark.isOld());
    }

    /** For each row that is in doubt, by its place in the table. */
    private static Map<String, Object> rowStates(Page.TableView table) {
        Map<String, Object> states = new HashMap<>();
        List<Integer> order = table.doubts().isEmpty()
                ? List.of()
                : HtmlTable.shownOrder(table.content().rows());
        for (int place = 0; place < order.size(); place++) {
            Doubt doubt = table.doubts().get(order.get(place));
            if (doubt != null) {
                states.put(
                        Integer.toString(place),
                        Map.of("state", doubt.isAhead() ? "ahead" : "old", "reason", doubt.reason()));
            }
        }
        return states;
    }

    private static String note(Page.TableView table) {
        Collection<Doubt> doubts = new TreeMap<>(table.doubts()).values();
        long old = doubts.stream().filter(doubt -> !doubt.isAhead()).count();
        String lead =
                old == table.content().rows().size() ? "Old: " : old == 1 ? "1 row is old: " : old + " rows are old: ";
        Optional<String> first = doubts.stream()
                .min(Comparator.comparing(Doubt::isAhead))
                .map(doubt -> doubt.isAhead()
                        ? "This may change: further down, " + doubt.reason() + "."
                        : lead + doubt.reason() + ".");
        return Stream.concat(first.stream(), Stream.of(table.remark()).filter(remark -> !remark.isEmpty()))
                .collect(joining(" "));
    }

    private static Map<String, String> count(Page page) {
        Summary current = page.current();
        String text =
                current.total() + page.old() == 0 ? "" : current + (page.old() > 0 ? ", " + page.old() + " stale" : "");
        return Map.of("text", text, "state", current.failed() > 0 ? "failed" : page.old() > 0 ? "old" : "passed");
    }
}
