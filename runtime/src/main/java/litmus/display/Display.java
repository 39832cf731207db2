package litmus.display;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Function;
import litmus.internal.display.Displays;
import litmus.internal.display.Renderers;
import org.jspecify.annotations.Nullable;

/** The methods that every cell has for showing things. */
public final class Display {
    private Display() {}

    /**
     * Shows a value now, as in {@code display("<b>hi</b>", "text/html")}. With no types it takes the forms that are
     * registered for it, or else its own table or picture.
     *
     * @return the id to give to {@link #updateDisplay}
     */
    public static String display(@Nullable Object value, String... mimeTypes) {
        return Displays.publishNew(toShow(value, mimeTypes));
    }

    /** Replaces what {@link #display} showed, wherever in the notebook that is. */
    public static void updateDisplay(String id, @Nullable Object value, String... mimeTypes) {
        Displays.publishUpdate(requireNonNull(id, "id"), toShow(value, mimeTypes));
    }

    /** The value in the given forms, ready to be displayed or to be a cell's result. */
    public static DisplayData render(@Nullable Object value, String... mimeTypes) {
        return Renderers.render(value, List.of(mimeTypes), true);
    }

    /**
     * Gives the values of a type one more form, in results and displays alike. The most specific type wins.
     *
     * @param renderer returns text or, for a binary type, bytes or an image
     */
    public static <T> void registerRenderer(Class<T> type, String mimeType, Function<? super T, ?> renderer) {
        Renderers.register(type, mimeType, renderer);
    }

    /** {@code System.out.printf}, without a result. */
    @SuppressWarnings("AnnotateFormatMethod") // The annotation would put a library on the user's class path.
    public static void printf(String format, @Nullable Object... arguments) {
        System.out.printf(format, arguments);
    }

    private static DisplayData toShow(@Nullable Object value, String... mimeTypes) {
        return Renderers.render(value, List.of(mimeTypes), !Displays.isTextOnly());
    }
}
