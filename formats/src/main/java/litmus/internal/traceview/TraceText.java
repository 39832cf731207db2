package litmus.internal.traceview;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import litmus.internal.report.FailureText;
import litmus.internal.report.Visible;
import litmus.internal.trace.TracedCall;
import litmus.internal.trace.TracedCall.Blame;
import litmus.result.TestResult;

/** A trace as plain text. Nothing can be unfolded there, so the tree comes first, and then as many tables as fit. */
public final class TraceText {
    private static final int WIDEST = 110;
    private static final int MOST_VARIABLES = 8;
    private static final int LINES_OF_TREE = 100;
    private static final int LINES_OF_TABLES = 200;

    private final SourceLines sources;
    private final List<String> text = new ArrayList<>();

    private TraceText(SourceLines sources) {
        this.sources = sources;
    }

    public static String of(List<TracedCall> roots, SourceLines sources) {
        TraceText trace = new TraceText(sources);
        List<CallNode> trees = roots.stream().map(CallNode::of).toList();
        if (trees.size() > 1 || !trees.get(0).children().isEmpty()) {
            trace.writeTree(trees, "", false);
        }
        trace.writeTables(trees);
        return String.join("\n", trace.text);
    }

    /** The verdict of a test that was traced aside, and its first failure. */
    public static String verdict(TestResult result) {
        List<String> lines = new ArrayList<>();
        lines.add(Visible.line(result.status().label() + " " + result.name()
                + (result.reason().isEmpty() ? "" : ": " + result.reason())));
        result.failures().stream()
                .findFirst()
                .ifPresent(failure -> FailureText.of(failure).forEach(line -> lines.add("    " + line)));
        return String.join("\n", lines);
    }

    private void writeTree(List<CallNode> siblings, String indent, boolean isNested) {
        List<CallNode> shown = new ArrayList<>();
        for (CallNode node : siblings) {
            if (text.size() + shown.size() < LINES_OF_TREE || node.blame() != Blame.NONE || shown.isEmpty()) {
                shown.add(node);
            }
        }
        int leftOut = siblings.size() - shown.size();
        for (int at = 0; at < shown.size(); at++) {
            CallNode node = shown.get(at);
            boolean isLast = at == shown.size() - 1 && leftOut == 0;
            text.add(indent
                    + (!isNested ? "" : isLast ? "└ " : "├ ")
                    + headline(node)
                    + (node.blame() == Blame.SUSPECT && isNested ? "  <<" : ""));
            if (node.showsChildren()) {
                writeTree(node.children(), indent + (!isNested ? "" : isLast ? "  " : "│ "), true);
            }
        }
        if (leftOut > 0) {
            text.add(indent + (isNested ? "└ " : "") + "… and " + leftOut + " more");
        }
    }

    /** After a failure, only the calls that bear on it get tables. */
    private void writeTables(List<CallNode> trees) {
        List<CallNode> calls = trees.stream()
                .flatMap(TraceText::inOrder)
                .filter(node -> node.call().isPresent())
                .toList();
        List<CallNode> wanted = calls.stream().anyMatch(node -> node.blame() != Blame.NONE)
                ? calls.stream()
                        .filter(node -> node.showsTable() || trees.contains(node))
                        .toList()
                : calls;
        int end = text.size() + LINES_OF_TABLES;
        int leftOut = 0;
        for (CallNode node : wanted) {
            if (text.size() <= end || node.blame() != Blame.NONE) {
                writeTable(node);
            } else {
                leftOut++;
            }
        }
        if (leftOut > 0) {
            text.addAll(
                    List.of("", "Plain text leaves out the tables of " + CallNode.count(leftOut, "more call") + "."));
        }
    }

    private void writeTable(CallNode node) {
        TracedCall call = node.call().orElseThrow();
        TraceTable table = TraceTable.of(call, sources, MOST_VARIABLES);
        if (table.entries().isEmpty()) {
            return;
        }
        // The last column may run over.
        if (IntStream.of(widthsOf(table))
                        .limit(table.headings().size() - 1)
                        .map(width -> width + 2)
                        .sum()
                > WIDEST) {
            table = TraceTable.of(call, sources, 1);
        }
        if (!text.isEmpty()) {
            text.add("");
        }
        text.add(Visible.line((node.title() + " " + node.outcome()).strip()));
        int[] widths = widthsOf(table);
        writeRow(" ", table.headings(), widths);
        table.entries()
                .forEach(entry ->
                        writeRow(entry.style() == TraceTable.Style.FAILURE ? "!" : " ", entry.cells(), widths));
    }

    private void writeRow(String mark, List<String> cells, int[] widths) {
        List<List<String>> lines = cells.stream().map(Visible::lines).toList();
        for (int line = 0; line < lines.stream().mapToInt(List::size).max().orElse(0); line++) {
            StringBuilder row = new StringBuilder(line == 0 ? mark : " ");
            for (int column = 0; column < cells.size(); column++) {
                String cell =
                        line < lines.get(column).size() ? lines.get(column).get(line) : "";
                String padding = " ".repeat(widths[column] - widthOf(cell));
                row.append(column == 0 ? " " + padding + cell : "  " + cell + padding);
            }
            text.add(row.toString().stripTrailing());
        }
    }

    private static int[] widthsOf(TraceTable table) {
        return IntStream.range(0, table.headings().size())
                .map(column -> Stream.concat(
                                Stream.of(table.headings().get(column)),
                                table.entries().stream()
                                        .map(entry -> entry.cells().get(column)))
                        .flatMap(cell -> Visible.lines(cell).stream())
                        .mapToInt(TraceText::widthOf)
                        .max()
                        .orElse(0))
                .toArray();
    }

    private static int widthOf(String text) {
        return text.codePointCount(0, text.length());
    }

    private static String headline(CallNode node) {
        return Visible.line((node.title() + " " + node.outcome()).strip()
                + (node.aside().isEmpty() ? "" : "  (" + node.aside() + ")"));
    }

    private static Stream<CallNode> inOrder(CallNode node) {
        return Stream.concat(Stream.of(node), node.children().stream().flatMap(TraceText::inOrder));
    }
}
