package litmus.internal.source;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import litmus.internal.language.Construct;
import litmus.result.Location;
import litmus.result.Tags;
import litmus.result.TestInfo;
import org.jspecify.annotations.Nullable;

/** Finds the tests in a text whose brackets or quotes do not match, so that each can still have a row. */
public final class DamagedTests {
    private static final String STRING = "\"((?:[^\"\\\\\\n]|\\\\.)*+)";
    private static final Pattern START = Pattern.compile("//[^\\n]*+|\\b(?:(" + Construct.pattern(Construct.Kind.CASE)
            + "|EXO_TEST|CTEST_TEST_NAME)\\s*+\\(\\s*+(?:[\\w.<>]++\\s*+,\\s*+(?=\"))?"
            + "(?:" + STRING + "(?:\"\\s*+,\\s*+\"(\\[[^\"\\n]*+)\")?|([\\w$]++))?)"
            + "|@\\w*Test\\b[^;{}]{0,200}?\\bvoid\\s++([\\w$]++)");

    private DamagedTests() {}

    public static List<TestInfo> in(Source source, Tags cellTags) {
        List<TestInfo> tests = new ArrayList<>();
        for (Matcher found = START.matcher(source.text()); found.find(); ) {
            if (!found.group().startsWith("//")) {
                Location place = source.locate(found.start());
                String name = Stream.of(found.group(2), found.group(4), found.group(5))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .map(text -> text.replaceAll("\\\\([\"\\\\])", "$1"))
                        .orElse(found.group(1) + " at line " + place.line());
                tests.add(new TestInfo(
                        Optional.ofNullable(found.group(1))
                                        .flatMap(Construct::named)
                                        .map(Construct::prefix)
                                        .orElse("")
                                + name,
                        cellTags.plus(tagsIn(found.group(3))),
                        place));
            }
        }
        return tests;
    }

    private static Tags tagsIn(@Nullable String text) {
        try {
            return Tags.parse(requireNonNullElse(text, ""));
        } catch (IllegalArgumentException damagedToo) {
            return Tags.NONE;
        }
    }
}
