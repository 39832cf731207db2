package litmus.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.Status;
import litmus.result.Tags;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import org.junit.jupiter.api.Test;

class WireTest {
    private static final TestResult RESULT = TestResult.error(
            new TestInfo("naïve 🙂", Tags.parse("[a][!points=2]"), Location.inCell(3, 4)),
            List.of(Failure.of("CHECK", "got 1 != 2", Location.inFile("a.md", 7))));
    private static final AtomicBoolean INITIALIZED = new AtomicBoolean();

    private interface Writing {
        void to(DataOutputStream out) throws IOException;
    }

    static final class NotARecord {
        static {
            INITIALIZED.set(true);
        }
    }

    record Broken() {
        static {
            Integer.parseInt("no number");
        }
    }

    private static byte[] bytes(Writing writing) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        writing.to(new DataOutputStream(bytes));
        return bytes.toByteArray();
    }

    private static byte[] encode(Object value) throws IOException {
        return bytes(out -> Wire.write(out, value));
    }

    private static Object decode(byte[] bytes) throws IOException {
        return Wire.read(new DataInputStream(new ByteArrayInputStream(bytes)));
    }

    /** The start of a record or an enum constant, and then any values. */
    private static byte[] named(char kind, String type, Object... values) throws IOException {
        return bytes(out -> {
            out.write(kind);
            out.writeUTF(type);
            for (Object value : values) {
                Wire.write(out, value);
            }
        });
    }

    private static byte[] counted(char kind, int count) throws IOException {
        return bytes(out -> {
            out.write(kind);
            out.writeInt(count);
        });
    }

    @Test
    void everyKindOfValueComesBackEqual() throws IOException {
        List<Object> values = List.of(
                "",
                "x".repeat(70_000),
                true,
                false,
                Integer.MIN_VALUE,
                7L,
                Double.NaN,
                List.of(),
                Optional.empty(),
                Optional.of(List.of(1)),
                Map.of("key", Map.of(1, 2.5)),
                Status.WAITING,
                RESULT);

        assertThat(decode(encode(values))).isEqualTo(values);
        assertThat((byte[]) decode(encode(new byte[] {0, -1}))).containsExactly(0, -1);
    }

    @Test
    void aMapKeepsItsOrder() throws IOException {
        Map<String, Integer> map = new LinkedHashMap<>();
        List.of("z", "a", "m").forEach(key -> map.put(key, map.size()));

        assertThat(decode(encode(map))).hasToString("{z=0, a=1, m=2}");
    }

    @Test
    void aMessageCutAnywhereMeansThatTheOtherSideHasGone() throws IOException {
        byte[] whole = encode(RESULT);
        for (int length = 0; length < whole.length; length++) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertThatThrownBy(() -> decode(cut)).as("%d bytes", length).isInstanceOf(EOFException.class);
        }
    }

    @Test
    void aChangedByteThrowsNothingButIOException() throws IOException {
        byte[] whole = encode(List.of(RESULT, Map.of("key", Optional.of(1))));
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < 3000; round++) {
            byte[] damaged = whole.clone();
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
            try {
                decode(damaged);
            } catch (IOException expected) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(1500);
    }

    @Test
    void aClaimedLengthReservesNoMemory() {
        for (char kind : "SBLM".toCharArray()) {
            assertThatThrownBy(() -> decode(counted(kind, Integer.MAX_VALUE))).isInstanceOf(EOFException.class);
        }
        assertThatIOException().isThrownBy(() -> decode(counted('S', -1))).withMessage("A damaged message");
    }

    @Test
    void endlessNestingIsADamagedMessage() throws IOException {
        byte[] level = counted('L', 1);
        byte[] nested = bytes(out -> {
            for (int depth = 0; depth < 1_000_000; depth++) {
                out.write(level);
            }
        });

        assertThatIOException().isThrownBy(() -> decode(nested)).withMessage("A damaged message");
    }

    @Test
    void onlyLitmusOwnTypesAreBuilt() {
        assertThatIOException()
                .isThrownBy(() -> decode(named('R', "java.io.File", "name")))
                .withMessage("Not a message: java.io.File");
        assertThatIOException()
                .isThrownBy(() -> decode(encode(Thread.State.NEW)))
                .withMessage("Not a message: java.lang.Thread$State");
    }

    @Test
    void aClassThatIsNoRecordOrEnumIsRefusedBeforeItsCodeRuns() {
        String name = NotARecord.class.getName();

        assertThatIOException().isThrownBy(() -> decode(named('R', name)));
        assertThatIOException()
                .isThrownBy(() -> decode(bytes(out -> {
                    out.write(named('E', name));
                    out.writeUTF("ANY");
                })));
        assertThat(INITIALIZED).isFalse();
    }

    @Test
    void aRecordThatCannotBeBuiltIsADamagedMessage() throws IOException {
        for (byte[] message : List.of(
                named('R', "litmus.Missing"),
                named('R', Broken.class.getName()),
                named('R', Location.class.getName(), 1, "wrong", "types"))) {
            assertThatIOException().isThrownBy(() -> decode(message)).withMessage("A damaged message");
        }
    }

    @Test
    void anUnknownKindIsNamed() {
        assertThatIOException().isThrownBy(() -> decode(new byte[] {'?'})).withMessage("Unknown kind of value: 63");
    }
}
