package litmus.match;

import static litmus.match.Matchers.contains;
import static litmus.match.Matchers.unorderedEquals;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MatchersTest {
    @Test
    void twoMapsMustHaveTheSameValuesToo() {
        assertThat(unorderedEquals(Map.of("a", 2)).match(Map.of("a", 1))).isFalse();
        assertThat(unorderedEquals(Map.of("a", 1L)).match(Map.of("a", 1))).isTrue();
        assertThat(unorderedEquals(List.of("a")).match(Map.of("a", 1))).isTrue();
    }

    @Test
    void rowsAreComparedByContent() {
        assertThat(unorderedEquals(new int[][] {{2}, {1}}).match(new int[][] {{1}, {2}}))
                .isTrue();
        assertThat(unorderedEquals(new int[][] {{2}, {1}}).match(new int[][] {{1}, {1}}))
                .isFalse();
    }

    @Test
    void noTextContainsNull() {
        assertThat(contains(null).match("null pointer")).isFalse();
    }
}
