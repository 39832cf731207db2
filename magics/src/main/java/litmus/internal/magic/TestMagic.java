package litmus.internal.magic;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import litmus.internal.session.Magic;
import litmus.internal.session.MagicCall;
import litmus.internal.session.MagicContext;
import litmus.result.Location;
import litmus.result.Tags;
import litmus.result.TestInfo;

/** {@code %%test}: a cell of tests, or the body of one. */
final class TestMagic implements Magic {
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
    public Effect effect() {
        return Effect.JAVA;
    }

    @Override
    public void run(MagicCall call, MagicContext context) {
        Matcher points = POINTS.matcher(call.arguments());
        context.control().markAsTestCell(points.find());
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
        Location start = call.location().plusLines(1);
        if (header.group(1) == null) {
            context.control().evaluateTests(call.body(), start, tags);
        } else {
            String name = header.group(1).replaceAll("\\\\([\"\\\\])", "$1");
            context.control().declareTest(new TestInfo(name, tags, call.location()), call.body(), start);
        }
    }
}
