package litmus.internal.assist;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class JavadocTest {
    @Test
    void javadocLosesItsMarkupAndKeepsItsCode() {
        assertThat(
                        Javadoc.toText(
                                " A {@code List<T>} &amp; {@link Map#get(Object) a <b>lookup</b>}.\n <p>More.\n @return {@link #size}"))
                .isEqualTo("A List<T> & a lookup.\n\nMore.\nReturns: size");
    }
}
