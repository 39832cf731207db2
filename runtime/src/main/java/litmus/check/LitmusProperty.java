package litmus.check;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import litmus.internal.property.Choices;
import litmus.internal.property.FullType;
import litmus.internal.property.PropertySearch;
import litmus.internal.property.TypedValues;
import litmus.internal.run.RunningTests;
import litmus.property.Gen;
import litmus.run.TestBody;
import org.jspecify.annotations.Nullable;

/**
 * A property while it runs. The plugin turns {@code if (FOR_ALL()) { int n = DRAW(); body }} into
 *
 * <pre>{@code
 * LitmusProperty property = LitmusProperty.open();
 * try {
 *     while (property.next()) {
 *         try { int n = property.parameter("n", LitmusProperty.type(int.class)); body }
 *         catch (Throwable thrown) { if (property.threw(thrown)) throw thrown; }
 *     }
 * } finally { property.close(); }
 * }</pre>
 */
public final class LitmusProperty {
    private static final ThreadLocal<@Nullable LitmusProperty> RUNNING = new ThreadLocal<>();

    private final PropertySearch search = new PropertySearch(RunningTests.require("FOR_ALL"));
    private final TypedValues values = new TypedValues();

    private LitmusProperty() {}

    public static LitmusProperty open() {
        LitmusProperty property = new LitmusProperty();
        RUNNING.set(property);
        return property;
    }

    /** Describes a type for {@link #parameter}. The arguments are such descriptions too. */
    public static Object type(Class<?> raw, Object... arguments) {
        return FullType.of(raw, Arrays.copyOf(arguments, arguments.length, FullType[].class));
    }

    public static Object arrayOf(Object elementType) {
        return ((FullType) elementType).array();
    }

    /** What a generator draws is part of its value, and is not shown by itself. */
    public static <T extends @Nullable Object> T draw(String label, Gen<T> generator) {
        Choices choices = Choices.current("DRAW");
        T value = choices.draw(generator);
        if (!choices.isInGenerator()) {
            requireNonNull(RUNNING.get()).search.capture(label, value);
        }
        return value;
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public <T> T parameter(String name, Object type) {
        Object value = values.draw(Choices.current("FOR_ALL"), (FullType) type);
        search.capture(name, value);
        return (T) value;
    }

    public boolean next() {
        return search.next();
    }

    /** Whether it must be thrown on. */
    public boolean threw(Throwable thrown) {
        return search.threw(thrown);
    }

    public void close() {
        RUNNING.remove();
        search.close();
    }

    /** The lambda form. */
    public void run(TestBody body) {
        try {
            while (next()) {
                try {
                    body.run();
                } catch (Throwable thrown) {
                    if (threw(thrown)) {
                        throw LitmusProbe.<RuntimeException>unchecked(thrown);
                    }
                }
            }
        } finally {
            close();
        }
    }
}
