package litmus.internal.tspec.match;

import java.util.Arrays;
import litmus.internal.process.ByteSink;
import litmus.internal.tspec.syntax.Bytes;

/**
 * Looks for a run of bytes in a stream, however the reads divide it. This is Knuth, Morris and Pratt's algorithm,
 * which never looks back, with Horspool's skips while nothing is partly matched.
 */
final class ByteSearch implements ByteSink {
    private final byte[] wanted;
    /** For each length matched, the length that still matches after a wrong byte. */
    private final int[] fallback;
    /** For each byte found where a match would end, how much later the next match can start. */
    private final int[] skip = new int[256];

    private int matched;

    ByteSearch(Bytes bytes) {
        wanted = bytes.array();
        fallback = new int[wanted.length + 1];
        for (int length = 1; length < wanted.length; length++) {
            fallback[length + 1] = advance(fallback[length], wanted[length]);
        }
        Arrays.fill(skip, wanted.length);
        for (int at = 0; at < wanted.length; at++) {
            skip[wanted[at] & 0xFF] = wanted.length - 1 - at;
        }
    }

    @Override
    public void accept(byte[] buffer, int length) {
        int at = 0;
        while (!found()) {
            if (matched == 0) {
                at = nextStart(buffer, at, length);
            }
            if (at == length) {
                return;
            }
            matched = advance(matched, buffer[at++]);
        }
    }

    boolean found() {
        return matched == wanted.length;
    }

    private int nextStart(byte[] buffer, int from, int length) {
        int[] skips = skip;
        int end = from + wanted.length - 1;
        while (end < length && skips[buffer[end] & 0xFF] > 0) {
            end += skips[buffer[end] & 0xFF];
        }
        return end - wanted.length + 1;
    }

    private int advance(int from, byte next) {
        int state = from;
        while (state > 0 && wanted[state] != next) {
            state = fallback[state];
        }
        return wanted[state] == next ? state + 1 : 0;
    }
}
