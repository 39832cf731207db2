package litmus.internal.tspec.match;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import litmus.internal.tspec.syntax.Bytes;
import org.junit.jupiter.api.Test;

class ByteSearchTest {
    private final Random random = new Random(20_260_101);

    @Test
    void itFindsWhatContainsFindsHoweverTheReadsDivideTheOutput() {
        for (int i = 0; i < 3_000; i++) {
            String output = letters(random.nextInt(12));
            String wanted = letters(random.nextInt(5));
            ByteSearch search = new ByteSearch(new Bytes(wanted));
            for (int at = 0, length; at < output.length(); at += length) {
                length = 1 + random.nextInt(output.length() - at);
                search.accept(new Bytes(output.substring(at)).array(), length);
            }
            assertThat(search.found()).as("%s in %s", wanted, output).isEqualTo(output.contains(wanted));
        }
    }

    private String letters(int length) {
        return random.ints(length, 0, 4)
                .mapToObj(index -> "aab\n".substring(index, index + 1))
                .collect(joining());
    }
}
