package litmus.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class Utf8DecoderTest {
    @Test
    void aCharacterMayBeSplitAnywhere() {
        String text = "aé€🙂z";
        byte[] bytes = text.getBytes(UTF_8);
        for (int cut = 0; cut <= bytes.length; cut++) {
            Utf8Decoder decoder = new Utf8Decoder();
            assertThat(decoder.decode(bytes, 0, cut) + decoder.decode(bytes, cut, bytes.length - cut))
                    .isEqualTo(text);
        }
    }

    @Test
    void aMalformedByteCostsOnlyItself() {
        assertThat(new Utf8Decoder().decode(new byte[] {'a', (byte) 0xff, 'b'}, 0, 3))
                .isEqualTo("a\uFFFDb");
    }
}
