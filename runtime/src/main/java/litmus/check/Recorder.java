package litmus.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import litmus.internal.value.Values;
import litmus.result.Operand;
import org.jspecify.annotations.Nullable;

/** Keeps the values of a check's subexpressions, unboxed. Each {@code note} returns its first argument. */
public abstract class Recorder {
    private long[] sites = new long[8];
    private long[] bits = new long[8];
    /** A value, or the {@link Primitive} that says how to read the bits. */
    private @Nullable Object[] objects = new Object[8];

    private int size;

    private enum Primitive {
        BOOLEAN,
        CHAR,
        BYTE,
        SHORT,
        INT,
        LONG,
        FLOAT,
        DOUBLE
    }

    Recorder() {}

    public final boolean note(boolean value, long site) {
        add(site, value ? 1 : 0, Primitive.BOOLEAN);
        return value;
    }

    public final char note(char value, long site) {
        add(site, value, Primitive.CHAR);
        return value;
    }

    public final byte note(byte value, long site) {
        add(site, value, Primitive.BYTE);
        return value;
    }

    public final short note(short value, long site) {
        add(site, value, Primitive.SHORT);
        return value;
    }

    public final int note(int value, long site) {
        add(site, value, Primitive.INT);
        return value;
    }

    public final long note(long value, long site) {
        add(site, value, Primitive.LONG);
        return value;
    }

    public final float note(float value, long site) {
        add(site, Float.floatToRawIntBits(value), Primitive.FLOAT);
        return value;
    }

    public final double note(double value, long site) {
        add(site, Double.doubleToRawLongBits(value), Primitive.DOUBLE);
        return value;
    }

    public final @Nullable Object note(@Nullable Object value, long site) {
        add(site, 0, value);
        return value;
    }

    final List<Operand> operands(String source) {
        List<Operand> operands = new ArrayList<>();
        for (int index = 0; index < size; index++) {
            if (!Site.has(sites[index], Site.LITERAL)) {
                operands.add(Site.operand(sites[index], source, Values.show(value(index))));
            }
        }
        return operands;
    }

    /** The value of the left or right side of the comparison. A side that was not noted is a {@code null} literal. */
    final @Nullable Object side(int flag) {
        for (int index = 0; index < size; index++) {
            if (Site.has(sites[index], flag)) {
                return value(index);
            }
        }
        return null;
    }

    final void forget() {
        Arrays.fill(objects, 0, size, null);
        size = 0;
    }

    private void add(long site, long raw, @Nullable Object object) {
        if (size == sites.length) {
            sites = Arrays.copyOf(sites, 2 * size);
            bits = Arrays.copyOf(bits, 2 * size);
            objects = Arrays.copyOf(objects, 2 * size);
        }
        sites[size] = site;
        bits[size] = raw;
        objects[size++] = object;
    }

    private @Nullable Object value(int index) {
        if (!(objects[index] instanceof Primitive kind)) {
            return objects[index];
        }
        long raw = bits[index];
        return switch (kind) {
            case BOOLEAN -> (Object) (raw != 0);
            case CHAR -> (Object) (char) raw;
            case BYTE -> (Object) (byte) raw;
            case SHORT -> (Object) (short) raw;
            case INT -> (Object) (int) raw;
            case LONG -> (Object) raw;
            case FLOAT -> (Object) Float.intBitsToFloat((int) raw);
            case DOUBLE -> (Object) Double.longBitsToDouble(raw);
        };
    }
}
