package litmus.internal.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PathPatternsTest {
    @Test
    void starsStayWithinANameUnlessDoubled() {
        assertThat(new PathPatterns(List.of("**/*Test.class", "a?.txt", "data/"), List.of("**/*$*")).matcher())
                .accepts("ATest.class", "p/q/ATest.class", "ab.txt", "data/x/y")
                .rejects("p/A$BTest.class", "p/ab.txt", "ATestXclass", "database");
    }

    @Test
    void mavenMayGiveARegularExpression() {
        assertThat(new PathPatterns(List.of("%regex[.*(Cat|Dog)Spec]", "**/*IT.class"), List.of()).matcher())
                .accepts("p/CatSpec.class", "AIT.class")
                .rejects("p/CowSpec.class");
    }
}
