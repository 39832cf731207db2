package litmus.match;

import static litmus.internal.value.Values.show;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import litmus.internal.value.Values;
import org.jspecify.annotations.Nullable;

/** The built-in matchers. None but {@link #isAnyOf} matches {@code null}. */
public final class Matchers {
    private Matchers() {}

    public static ValueMatcher<CharSequence> containsSubstring(String part) {
        return described(text -> text.toString().contains(part), "contains", "does not contain", () -> show(part));
    }

    public static ValueMatcher<CharSequence> startsWith(String prefix) {
        return described(
                text -> text.toString().startsWith(prefix), "starts with", "does not start with", () -> show(prefix));
    }

    public static ValueMatcher<CharSequence> endsWith(String suffix) {
        return described(
                text -> text.toString().endsWith(suffix), "ends with", "does not end with", () -> show(suffix));
    }

    /** The whole text must match. */
    public static ValueMatcher<CharSequence> matches(String regex) {
        Pattern pattern = Pattern.compile(regex);
        return described(text -> pattern.matcher(text).matches(), "matches", "does not match", () -> show(regex));
    }

    public static ValueMatcher<Throwable> withMessageContaining(String part) {
        return described(
                thrown -> thrown.getMessage() != null && thrown.getMessage().contains(part),
                "has a message containing",
                "has no message containing",
                () -> show(part));
    }

    public static ValueMatcher<Object> isAnyOf(@Nullable Object... choices) {
        return new Described<>(
                value -> Arrays.stream(choices).anyMatch(choice -> same(value, choice)),
                "is one of",
                "is not one of",
                () -> show(choices));
    }

    public static ValueMatcher<Number> withinAbs(double target, double margin) {
        return described(
                value -> isWithin(value.doubleValue(), target, margin),
                "is within",
                "is not within",
                () -> margin + " of " + target);
    }

    /** The margin is {@code fraction} of the larger of the two magnitudes. */
    public static ValueMatcher<Number> withinRel(double target, double fraction) {
        return described(
                value -> isWithin(
                        value.doubleValue(),
                        target,
                        fraction * Math.max(Math.abs(value.doubleValue()), Math.abs(target))),
                "is within",
                "is not within",
                () -> "a fraction " + fraction + " of " + target);
    }

    /** An element of a collection or array, a key of a map, or a part of a text. */
    public static ValueMatcher<Object> contains(@Nullable Object wanted) {
        return described(
                value -> value instanceof CharSequence text
                        ? wanted != null && text.toString().contains(wanted.toString())
                        : elements(value).stream().anyMatch(element -> same(element, wanted)),
                "contains",
                "does not contain",
                () -> show(wanted));
    }

    /** Of a collection, array, map or text. */
    public static ValueMatcher<Object> hasSize(int size) {
        return described(
                value -> (value instanceof CharSequence text
                                ? text.length()
                                : elements(value).size())
                        == size,
                "has size",
                "does not have size",
                () -> String.valueOf(size));
    }

    /** The same elements, each as often, as this collection or array; or the same entries as this map. */
    public static ValueMatcher<Object> unorderedEquals(Object expected) {
        return described(
                value -> haveSameElements(value, expected),
                "has the same elements as",
                "does not have the same elements as",
                () -> show(expected));
    }

    /** A rule for {@code CHECK_CODE}: the code, or a method that it calls, calls itself, directly or through others. */
    public static ValueMatcher<JudgedCode> isRecursive() {
        return CodeRules.recursive();
    }

    /** A rule for {@code CHECK_CODE}: no {@code for}, {@code while} or {@code do}. */
    public static ValueMatcher<JudgedCode> hasNoLoops() {
        return not(CodeRules.loop());
    }

    /** A rule for {@code CHECK_CODE}: the code names each of these classes, methods or fields. * is any text. */
    public static ValueMatcher<JudgedCode> uses(String... names) {
        return CodeRules.useOfEach(names);
    }

    /** A rule for {@code CHECK_CODE}: the code names none of these classes, methods or fields. * is any text. */
    public static ValueMatcher<JudgedCode> doesNotUse(String... names) {
        return not(CodeRules.useOfAny(names));
    }

    /** A rule for {@code CHECK_CODE}: each field of the class is private, or else static and final. */
    public static ValueMatcher<JudgedCode> hasOnlyPrivateFields() {
        return not(CodeRules.openField());
    }

    public static <T> ValueMatcher<T> not(ValueMatcher<T> matcher) {
        return new ValueMatcher<>() {
            @Override
            public boolean match(T value) {
                return !matcher.match(value);
            }

            @Override
            public String describe(T value, boolean matched) {
                return matcher.describe(value, !matched);
            }
        };
    }

    public static <T> ValueMatcher<T> and(ValueMatcher<? super T> first, ValueMatcher<? super T> second) {
        return new Combined<>(first, second, false);
    }

    public static <T> ValueMatcher<T> or(ValueMatcher<? super T> first, ValueMatcher<? super T> second) {
        return new Combined<>(first, second, true);
    }

    private static boolean isWithin(double value, double target, double margin) {
        return value == target || (Double.isFinite(value - target) && Math.abs(value - target) <= margin);
    }

    /** Boxing must not make {@code 1L} differ from {@code 1}. */
    private static boolean same(@Nullable Object a, @Nullable Object b) {
        return Objects.deepEquals(widened(a), widened(b));
    }

    private static @Nullable Object widened(@Nullable Object value) {
        boolean narrow = value instanceof Integer || value instanceof Short || value instanceof Byte;
        return narrow && value instanceof Number number ? (Object) number.longValue() : value;
    }

    private static List<@Nullable Object> elements(Object value) {
        return Values.elements(value instanceof Map<?, ?> map ? map.keySet() : value)
                .orElseThrow(() -> new IllegalArgumentException(show(value) + " is not a collection, array or map"));
    }

    /** Of two maps the entries count. Beside a collection, a map stands for its keys. */
    private static boolean haveSameElements(Object value, Object expected) {
        return (value instanceof Map<?, ?> map && expected instanceof Map<?, ?> other)
                ? counts(entries(map)).equals(counts(entries(other)))
                : counts(elements(value)).equals(counts(elements(expected)));
    }

    private static List<?> entries(Map<?, ?> map) {
        return map.entrySet().stream()
                .map(entry -> new @Nullable Object[] {widened(entry.getKey()), widened(entry.getValue())})
                .toList();
    }

    private static Map<Element, Integer> counts(List<?> elements) {
        Map<Element, Integer> counts = new HashMap<>();
        elements.forEach(element -> counts.merge(new Element(element), 1, Integer::sum));
        return counts;
    }

    /** A key that is equal to another where their values are the {@link #same}. */
    private record Element(@Nullable Object value) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Element element && same(value, element.value);
        }

        @Override
        public int hashCode() {
            return Arrays.deepHashCode(new @Nullable Object[] {widened(value)});
        }
    }

    private static <T> ValueMatcher<T> described(Predicate<T> test, String yes, String no, Supplier<String> wanted) {
        return new Described<>(value -> value != null && test.test(value), yes, no, wanted);
    }

    private record Described<T>(Predicate<T> test, String yes, String no, Supplier<String> wanted)
            implements ValueMatcher<T> {
        @Override
        public boolean match(T value) {
            return test.test(value);
        }

        @Override
        public String describe(T value, boolean matched) {
            return show(value) + " " + (matched ? yes : no) + " " + wanted.get();
        }
    }

    /** Asks the second matcher only if the first did not give the {@code decisive} answer. */
    private static final class Combined<T> implements ValueMatcher<T> {
        private final ValueMatcher<? super T> first;
        private final ValueMatcher<? super T> second;
        private final boolean decisive;
        private boolean firstDecided;

        Combined(ValueMatcher<? super T> first, ValueMatcher<? super T> second, boolean decisive) {
            this.first = first;
            this.second = second;
            this.decisive = decisive;
        }

        @Override
        public boolean match(T value) {
            boolean decided = first.match(value) == decisive;
            firstDecided = decided;
            return decided ? decisive : second.match(value);
        }

        @Override
        public String describe(T value, boolean matched) {
            if (matched == decisive) {
                return firstDecided ? first.describe(value, matched) : second.describe(value, matched);
            }
            return first.describe(value, matched) + ", and " + second.describe(value, matched);
        }
    }
}
