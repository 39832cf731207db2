package litmus.internal.assist;

import static org.assertj.core.api.Assertions.assertThat;

import litmus.internal.language.Construct;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TestLanguageTest {
    @ParameterizedTest
    @EnumSource(value = Construct.class, mode = EnumSource.Mode.EXCLUDE, names = "EXO_RESULT")
    void everyConstructIsExplained(Construct construct) {
        assertThat(TestLanguage.explain(construct.name())).get().asString().contains(construct.name() + "(");
    }
}
