package litmus.tspec;

/** Looks for a run of bytes in a stream, however the reads divide it (Knuth, Morris and Pratt's algorithm). */
final class Search implements Sink {
    private final byte[] wanted;
    /** For each length matched, the length that still matches after a wrong byte. */
    private final int[] fallback;

    private int matched;

    Search(Bytes wanted) {
        this.wanted = wanted.array();
        this.fallback = new int[wanted.length() + 1];
        for (int length = 1; length < wanted.length(); length++) {
            fallback[length + 1] = advance(fallback[length], this.wanted[length]);
        }
    }

    @Override
    public void accept(byte[] buffer, int length) {
        int state = matched;
        for (int at = 0; at < length && state < wanted.length; at++) {
            if (state == 0) {
                byte first = wanted[0];
                while (at < length - 1 && buffer[at] != first) {
                    at++;
                }
            }
            state = advance(state, buffer[at]);
        }
        matched = state;
    }

    boolean found() {
        return matched == wanted.length;
    }

    private int advance(int from, byte next) {
        int state = from;
        while (state > 0 && wanted[state] != next) {
            state = fallback[state];
        }
        return wanted[state] == next ? state + 1 : 0;
    }
}
