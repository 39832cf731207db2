package litmus.internal.sandbox;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;

/**
 * A seccomp program that keeps a sandbox from making links. A student could otherwise make their output file a link to
 * the hidden file that it is compared with.
 */
final class LinkFilter {
    /**
     * A processor, as Linux's headers number it.
     *
     * @param refusedCalls those that make a link, and {@code io_uring_setup}, which offers the same
     */
    private record Processor(int auditCode, List<Integer> refusedCalls) {}

    private static final Map<String, Processor> PROCESSORS = Map.of(
            "amd64", new Processor(0xc000003e, List.of(86, 88, 265, 266, 425)),
            "aarch64", new Processor(0xc00000b7, List.of(36, 37, 425)));

    /** On x86-64, the same calls have a second set of numbers from here on. */
    private static final int FIRST_X32_CALL = 0x40000000;

    private static final int LOAD_WORD = 0x20;
    private static final int JUMP_IF_EQUAL = 0x15;
    private static final int JUMP_IF_AT_LEAST = 0x35;
    private static final int RETURN = 0x06;
    private static final int OFFSET_OF_CALL = 0;
    private static final int OFFSET_OF_PROCESSOR = 4;
    private static final int ALLOW = 0x7fff0000;
    private static final int NOT_PERMITTED = 0x00050001;
    private static final int INSTRUCTION_BYTES = 8;

    private final ByteBuffer code;

    private LinkFilter(int instructions) {
        code = ByteBuffer.allocate(instructions * INSTRUCTION_BYTES).order(ByteOrder.nativeOrder());
    }

    static byte[] program() throws IOException {
        Processor processor = PROCESSORS.get(System.getProperty("os.arch"));
        if (processor == null) {
            throw new IOException("the sandbox can guard --hidden-data only on an x86-64 or ARM64 processor.");
        }
        LinkFilter filter = new LinkFilter(processor.refusedCalls().size() + 6);
        filter.add(LOAD_WORD, 0, 0, OFFSET_OF_PROCESSOR);
        filter.add(JUMP_IF_EQUAL, 0, filter.distanceToRefusal(), processor.auditCode());
        filter.add(LOAD_WORD, 0, 0, OFFSET_OF_CALL);
        filter.add(JUMP_IF_AT_LEAST, filter.distanceToRefusal(), 0, FIRST_X32_CALL);
        processor.refusedCalls().forEach(call -> filter.add(JUMP_IF_EQUAL, filter.distanceToRefusal(), 0, call));
        filter.add(RETURN, 0, 0, ALLOW);
        filter.add(RETURN, 0, 0, NOT_PERMITTED);
        return filter.code.array();
    }

    /** How many instructions lie between the next one and the last. */
    private int distanceToRefusal() {
        return code.remaining() / INSTRUCTION_BYTES - 2;
    }

    private void add(int operation, int skipIfTrue, int skipIfFalse, int operand) {
        code.putShort((short) operation)
                .put((byte) skipIfTrue)
                .put((byte) skipIfFalse)
                .putInt(operand);
    }
}
