package litmus.check;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.BaseStream;
import java.util.stream.IntStream;
import litmus.internal.value.Values;
import litmus.result.Operand;
import org.jspecify.annotations.Nullable;

/** Keeps the values of a check's subexpressions, unboxed. Each {@code note} returns its first argument. */
public abstract class Recorder {
    /** Of a longer row of values, as from a chain of calls, only the first and the last few are shown. */
    private static final int FIRST_SHOWN = 6;

    private static final int LAST_SHOWN = 18;
    private static final int LONGEST_IN_A_CROWD = 200;
    private static final Pattern NOTED_NULL =
            Pattern.compile("the return value of \"litmus\\.check\\.\\w+\\.note\\(Object, long\\)\"");

    private long[] sites = new long[8];
    private long[] bits = new long[8];
    /** A value, or the {@link Primitive} that says how to read the bits. */
    private @Nullable Object[] objects = new Object[8];

    private int size;

    private final List<StreamMatch> matches = new ArrayList<>(0);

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

    /** Each {@code watch} takes the predicate of a stream's {@code method}, and gives one that answers the same. */
    public final <T> @Nullable Predicate<T> watch(@Nullable Predicate<T> predicate, String method, long site) {
        return predicate == null ? null : newMatch(method, site).watch(predicate);
    }

    public final @Nullable IntPredicate watch(@Nullable IntPredicate predicate, String method, long site) {
        return predicate == null ? null : newMatch(method, site).watch(predicate);
    }

    public final @Nullable LongPredicate watch(@Nullable LongPredicate predicate, String method, long site) {
        return predicate == null ? null : newMatch(method, site).watch(predicate);
    }

    public final @Nullable DoublePredicate watch(@Nullable DoublePredicate predicate, String method, long site) {
        return predicate == null ? null : newMatch(method, site).watch(predicate);
    }

    /** What decided each match of a stream, a line each. After an exception, one that has no such element may not have ended. */
    final String describeMatches(String source, boolean hasThrown) {
        return matches.stream()
                .filter(match -> !hasThrown || match.isDecided())
                .map(match -> "\n" + match.describe(source, matches.size() == 1))
                .collect(joining());
    }

    private StreamMatch newMatch(String method, long site) {
        // Without its stream, the order of the elements is not known.
        boolean isParallel = true;
        for (int index = size - 1; index >= 0; index--) {
            if (Site.has(sites[index], Site.MATCHED_STREAM)) {
                sites[index] = Site.without(sites[index], Site.MATCHED_STREAM);
                isParallel = objects[index] instanceof BaseStream<?, ?> stream && stream.isParallel();
                break;
            }
        }
        StreamMatch match = new StreamMatch(site, method, isParallel);
        matches.add(match);
        return match;
    }

    final List<Operand> operands(String source) {
        int[] noted = IntStream.range(0, size)
                .filter(index -> !Site.has(sites[index], Site.LITERAL))
                .toArray();
        boolean isCrowd = noted.length > FIRST_SHOWN + LAST_SHOWN + 1;
        List<Operand> operands = new ArrayList<>();
        int skipped = 0;
        for (int at = 0; at < noted.length; at++) {
            long site = sites[noted[at]];
            boolean isBrief = isCrowd && !Site.has(site, Site.LEFT | Site.RIGHT);
            if (isBrief && at >= FIRST_SHOWN && at < noted.length - LAST_SHOWN) {
                skipped++;
                continue;
            }
            if (skipped > 0) {
                operands.add(new Operand("…", -1, skipped + " more"));
                skipped = 0;
            }
            Operand operand = Site.operand(site, source, Values.show(value(noted[at])));
            operands.add(new Operand(
                    isCrowd ? shortened(operand.source()) : operand.source(),
                    operand.anchor(),
                    isBrief ? shortened(operand.value()) : operand.value()));
        }
        return operands;
    }

    /** The JVM blames a null on the call that noted it. This puts the operand in its place. */
    final String withNullOperandNamed(String message, String source) {
        return IntStream.range(0, size)
                .filter(index -> objects[index] == null)
                .mapToObj(index -> Site.operand(sites[index], source, "").source())
                .filter(operand -> !operand.isEmpty())
                .reduce((earlier, later) ->
                        isDereferenced(earlier, source) && !isDereferenced(later, source) ? earlier : later)
                .map(operand -> NOTED_NULL
                        .matcher(message)
                        .replaceFirst(Matcher.quoteReplacement('"' + shortened(operand) + '"')))
                .orElse(message);
    }

    private static boolean isDereferenced(String operand, String source) {
        return source.contains(operand + ".") || source.contains(operand + "[");
    }

    /** The end of a chain is what tells it from the one before. */
    private static String shortened(String text) {
        int count = text.codePointCount(0, text.length());
        return count <= LONGEST_IN_A_CROWD
                ? text
                : text.substring(0, text.offsetByCodePoints(0, LONGEST_IN_A_CROWD / 4)) + " … "
                        + text.substring(text.offsetByCodePoints(text.length(), -LONGEST_IN_A_CROWD / 4));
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
        matches.clear();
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
