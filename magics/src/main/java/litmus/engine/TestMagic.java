package litmus.engine;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import litmus.result.Tags;
import litmus.result.TestInfo;
import litmus.session.CellFailure;
import litmus.session.MagicCall;
import litmus.source.Part;
import litmus.source.Problem;
import litmus.source.Source;
import litmus.source.SourceFault;
import litmus.source.Splitter;
import litmus.source.TestBlock;

/** {@code %%test}: a cell of tests, or the body of one. */
final class TestMagic implements EngineMagic {
    private static final Pattern HEADER = Pattern.compile("(?:\"((?:[^\"\\\\]|\\\\.)*+)\")?\\s*(\\[.*|)");
    private static final Pattern POINTS = Pattern.compile("^--points(\\s+|$)|\\s+--points$");

    @Override
    public List<String> names() {
        return List.of("%%test");
    }

    @Override
    public String help() {
        return """
                Declares and runs the tests in the cell. With a name, the whole cell is one test.

                %%test "leap years" [calendar]
                CHECK(isLeap(2024));

                Tags go to every test of the cell. With --points the cell's value is the points earned.""";
    }

    @Override
    public boolean declaresTests() {
        return true;
    }

    @Override
    public void run(MagicCall call, CellRun cell) {
        cell.markAsTestCell();
        Matcher points = POINTS.matcher(call.arguments());
        if (points.find()) {
            cell.reportPoints();
        }
        Matcher header = HEADER.matcher(points.replaceAll(""));
        if (!header.matches()) {
            throw call.failure(
                    "%%test takes a name in quotes and tags in brackets, as in %%test \"leap years\" [calendar]");
        }
        Tags tags;
        try {
            tags = Tags.parse(header.group(2));
        } catch (IllegalArgumentException e) {
            throw call.failure(String.valueOf(e.getMessage()));
        }
        Source body = new Source(call.body(), call.location().plusLines(1));
        if (header.group(1) == null) {
            cell.evaluate(body, tags, true);
        } else {
            declareOne(
                    new TestInfo(header.group(1).replaceAll("\\\\([\"\\\\])", "$1"), tags, call.location()),
                    body,
                    cell);
        }
    }

    private static void declareOne(TestInfo info, Source body, CellRun cell) {
        try {
            Part part = Splitter.body(body)
                    .orElseThrow(() -> CellFailure.usage(
                            "This test is empty. Put its checks on the lines below.", info.location()));
            cell.workspace().suite().add(TestBlock.of(TestBlock.Form.CASE, info, part, part.tokens()), cell.group());
        } catch (SourceFault fault) {
            throw cell.unreadable(Problem.failure(List.of(fault.in(body))), List.of(info));
        }
    }
}
