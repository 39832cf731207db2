package litmus.internal.jupyter;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import org.apache.commons.codec.digest.MurmurHash2;

/** Jupyter's debugger knows a cell by a path with the hash of its text, which both sides work out. No such file is written. */
final class CellPaths {
    private static final int SEED = 1;
    /** Only for a path with {@code ipykernel_} in it does JupyterLab show the cell's number, and not the path. */
    private static final String PREFIX = "ipykernel_litmus/cell-";

    private static final String SUFFIX = ".java";

    /** The fields of {@code debugInfo} that tell the front end how. */
    static final Map<String, ?> RULE =
            Map.of("hashMethod", "Murmur2", "hashSeed", SEED, "tmpFilePrefix", PREFIX, "tmpFileSuffix", SUFFIX);

    private CellPaths() {}

    static String of(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return PREFIX + Integer.toUnsignedString(MurmurHash2.hash32(bytes, bytes.length, SEED)) + SUFFIX;
    }
}
