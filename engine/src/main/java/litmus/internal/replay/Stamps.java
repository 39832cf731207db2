package litmus.internal.replay;

import java.util.SplittableRandom;

/** Hashes of 64 bits. Two states with the same stamp were built by the same steps, with the same code. */
final class Stamps {
    private Stamps() {}

    /** FNV-1a. With {@code String.hashCode}, an edit from "Aa" to "BB" would go unnoticed. */
    static long of(String text) {
        long hash = 0xcbf29ce484222325L;
        for (int at = 0; at < text.length(); at++) {
            hash = (hash ^ text.charAt(at)) * 0x100000001b3L;
        }
        return hash;
    }

    /** The results are well spread, so their sum stands for a set of pairs. */
    static long of(long first, long second) {
        return new SplittableRandom(new SplittableRandom(first).nextLong() + second).nextLong();
    }
}
