package litmus.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The lessons and the manual's examples are tests too. */
class NotebooksIT {
    @ParameterizedTest
    @ValueSource(strings = {"notebooks", "docs"})
    void everyTestPasses(String folder) {
        Litmus.Result result = Litmus.in(Litmus.PROJECT).run("test", "--jobs", "2", folder);
        assertThat(result.status()).as(result.out() + result.err()).isZero();
    }
}
