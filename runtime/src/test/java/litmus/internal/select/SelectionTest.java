package litmus.internal.select;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import litmus.result.Location;
import litmus.result.Tags;
import litmus.result.TestInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SelectionTest {
    private static final List<TestInfo> TESTS = List.of(
            test("sort 1", "[fast]"),
            test("sort 22", "[!level=5]"),
            test("find?", "[fast][math]"),
            test("net 😀", "[.slow]"));

    private static TestInfo test(String name, String tags) {
        return new TestInfo(name, Tags.parse(tags), Location.UNKNOWN);
    }

    private static List<String> names(Selection selection) {
        return TESTS.stream().filter(selection).map(TestInfo::name).toList();
    }

    @Test
    void anyGlobMayMatch() {
        assertThat(names(Selection.DEFAULT.globs(List.of("sort ?", "net ?")))).containsExactly("sort 1", "net 😀");
    }

    @Test
    void aQuestionMarkIsOrdinaryInAFilter() {
        assertThat(names(Selection.DEFAULT.filters(List.of("sort ?,find?")))).containsExactly("find?");
    }

    @Test
    void aPatternIsFoundAnywhereAndKnowsPosixClasses() {
        assertThat(names(Selection.DEFAULT.regex("t [[:digit:]]{2}"))).containsExactly("sort 22");
    }

    @Test
    void aLevelDoesNotRevealHiddenTests() {
        assertThat(names(Selection.DEFAULT.minLevel(0))).containsExactly("sort 1", "sort 22", "find?");
        assertThat(names(Selection.DEFAULT.minLevel(5))).containsExactly("sort 22");
    }

    @Test
    void tagsAreNegatedOneByOneAndMayBeSpeltAsDeclared() {
        assertThat(names(Selection.DEFAULT.filters(List.of("[fast] ~[math]")))).containsExactly("sort 1");
        assertThat(names(Selection.DEFAULT.filters(List.of("[.slow]")))).containsExactly("net 😀");
    }

    @Test
    void manyStarsDoNotBacktrack() {
        assertThat(Wildcard.stars("*a".repeat(200) + "b").matches("a".repeat(2_000)))
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"[fast", "[]", "[a] first", "[a[b]", "a,", "~", "a\\"})
    void aMalformedFilterIsQuoted(String filter) {
        assertThatThrownBy(() -> Selection.DEFAULT.filters(List.of(filter)))
                .hasMessageStartingWith("Malformed filter \"" + filter + "\": ");
    }

    @Test
    void aMalformedPatternShowsTheRightForm() {
        assertThatThrownBy(() -> Selection.DEFAULT.regex("(a"))
                .hasMessageContainingAll("\"(a\"", "Unclosed group", "as in");
    }

    @Test
    void aRandomOrderReplaysEvenForFewerTests() {
        List<TestInfo> many =
                IntStream.range(0, 30).mapToObj(index -> test("t" + index, "")).toList();
        Order drawn = Order.parse("random");
        List<TestInfo> shuffled = drawn.apply(many);
        assertThat(shuffled).containsExactlyInAnyOrderElementsOf(many);
        assertThat(shuffled).containsSubsequence(Order.parse(drawn.toString()).apply(many.subList(0, 10)));
        assertThat(Order.random(1).apply(many))
                .isNotEqualTo(many)
                .isNotEqualTo(Order.random(2).apply(many));
    }

    @Test
    void everyOrderOfThreeTestsComesUp() {
        List<TestInfo> three = List.of(test("a", ""), test("b", ""), test("c", ""));
        assertThat(IntStream.range(0, 100)
                        .mapToObj(seed -> Order.random(seed).apply(three))
                        .distinct())
                .hasSize(6);
    }

    @Test
    void ordersByNameAndRefusesOthers() {
        assertThat(Order.parse("name").apply(TESTS))
                .extracting(TestInfo::name)
                .containsExactly("find?", "net 😀", "sort 1", "sort 22");
        assertThatThrownBy(() -> Order.parse("random:soon")).hasMessageContaining("random:42");
    }
}
