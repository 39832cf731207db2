package litmus.internal.display;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import litmus.display.DisplayData;
import org.jspecify.annotations.Nullable;

/** Chooses the forms of a value: those asked for, or else those registered for its type. */
public final class Renderers {
    private static final List<Renderer<?>> registered = new CopyOnWriteArrayList<>();

    private record Renderer<T>(Class<T> type, String mimeType, Function<? super T, ?> function) {
        String render(Object value) {
            return MimeEncoder.encode(function.apply(type.cast(value)), mimeType);
        }
    }

    private Renderers() {}

    public static <T> void register(Class<T> type, String mimeType, Function<? super T, ?> function) {
        Renderer<T> renderer = new Renderer<>(type, normalize(mimeType), function);
        registered.removeIf(old -> old.type() == type && old.mimeType().equals(renderer.mimeType()));
        registered.add(renderer);
    }

    /** With {@code addsBuiltIn}, a value for which no form is requested or registered also gets its table or picture. */
    public static DisplayData render(@Nullable Object value, List<String> requested, boolean addsBuiltIn) {
        if (value instanceof DisplayData ready) {
            return ready;
        }
        Map<String, Renderer<?>> renderers = renderersFor(value);
        Set<String> types = new LinkedHashSet<>();
        for (String type : requested) {
            types.add(normalize(type));
        }
        if (types.isEmpty()) {
            types.addAll(renderers.keySet());
            if (MimeEncoder.isImage(value)) {
                types.add("image/png");
            }
        }

        Map<String, String> data = new LinkedHashMap<>();
        if (!requested.isEmpty() && !types.contains(DisplayData.PLAIN) && MimeEncoder.isRaw(value, types)) {
            data.put(DisplayData.PLAIN, types.toString());
        } else {
            types.add(DisplayData.PLAIN);
        }
        for (String type : types) {
            Renderer<?> renderer = renderers.get(type);
            data.put(type, renderer == null ? encode(value, type) : renderer.render(requireNonNull(value)));
        }
        if (addsBuiltIn && requested.isEmpty() && renderers.isEmpty() && !MimeEncoder.isImage(value)) {
            data.putAll(BuiltInForms.of(value, false));
        }
        return new DisplayData(data);
    }

    static boolean hasRendererFor(Object value) {
        return !renderersFor(value).isEmpty();
    }

    /** For a part of a table. A renderer that fails there does not fail the cell, which did not ask for it. */
    static Optional<String> usersForm(@Nullable Object value, String mimeType) {
        try {
            return Optional.ofNullable(renderersFor(value).get(mimeType))
                    .map(renderer -> renderer.render(requireNonNull(value)));
        } catch (RuntimeException | StackOverflowError fault) {
            return Optional.empty();
        }
    }

    private static String encode(@Nullable Object value, String mimeType) {
        boolean mayBeTable = mimeType.equals(BuiltInForms.HTML) && !MimeEncoder.isDrawable(value);
        String table = mayBeTable ? BuiltInForms.of(value, true).get(mimeType) : null;
        return table != null ? table : MimeEncoder.encode(value, mimeType);
    }

    private static Map<String, Renderer<?>> renderersFor(@Nullable Object value) {
        Map<String, Renderer<?>> best = new LinkedHashMap<>();
        for (Renderer<?> renderer : registered) {
            Renderer<?> bestSoFar = best.get(renderer.mimeType());
            if (renderer.type().isInstance(value)
                    && (bestSoFar == null || !renderer.type().isAssignableFrom(bestSoFar.type()))) {
                best.put(renderer.mimeType(), renderer);
            }
        }
        return best;
    }

    private static String normalize(String mimeType) {
        String type = mimeType.strip().toLowerCase(Locale.ROOT);
        if (!type.matches("[\\w.+-]+/[\\w.+-]+")) {
            throw new IllegalArgumentException("\"" + mimeType
                    + "\" is not a MIME type; try text/html, text/markdown, image/svg+xml or image/png");
        }
        return type;
    }
}
