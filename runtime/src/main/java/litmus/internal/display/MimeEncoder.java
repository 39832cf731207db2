package litmus.internal.display;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.Set;
import litmus.display.DisplayData;
import litmus.internal.heap.HeapAccess;
import litmus.internal.value.Names;
import org.jspecify.annotations.Nullable;

/** Turns a value into the text that stands for it under one MIME type. */
final class MimeEncoder {
    static final String XCHART = "org.knowm.xchart.internal.chartpart.Chart";
    static final String JFREECHART = "org.jfree.chart.JFreeChart";

    private MimeEncoder() {}

    static String encode(@Nullable Object value, String mimeType) {
        if (mimeType.equals(DisplayData.PLAIN)) {
            return isImage(value) ? Images.describe(requireNonNull(value)) : plain(value);
        }
        try {
            boolean isPicture = isImage(value) || (isBinary(mimeType) && isDrawable(value) && !HeapAccess.isClosed());
            byte[] bytes = isPicture ? Images.encode(requireNonNull(value), mimeType) : bytes(value);
            if (!isBinary(mimeType)) {
                return bytes == null ? text(value) : new String(bytes, UTF_8);
            }
            if (bytes != null) {
                return Base64.getEncoder().encodeToString(bytes);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (value instanceof CharSequence base64 && base64.toString().matches("[A-Za-z0-9+/=\\s]+")) {
            return base64.toString();
        }
        throw new IllegalArgumentException(
                "To show " + mimeType + ", give an image, a byte[], a Path, a File, an InputStream or Base64 text");
    }

    /** Whether the value is raw bytes or Base64 text, whose plain-text form would be long and useless. */
    static boolean isRaw(@Nullable Object value, Set<String> mimeTypes) {
        return value instanceof byte[]
                || value instanceof InputStream
                || (value instanceof CharSequence && mimeTypes.stream().anyMatch(MimeEncoder::isBinary));
    }

    static boolean isImage(@Nullable Object value) {
        return TypeNames.isA(value, "java.awt.image.RenderedImage");
    }

    /** Whether it is a Swing component or window, or a chart. */
    static boolean isDrawable(@Nullable Object value) {
        return TypeNames.isA(value, "javax.swing.JComponent")
                || TypeNames.isA(value, "javax.swing.RootPaneContainer")
                || TypeNames.isA(value, XCHART)
                || TypeNames.isA(value, JFREECHART);
    }

    private static boolean isBinary(String mimeType) {
        return mimeType.equals("application/pdf") || (mimeType.startsWith("image/") && !mimeType.endsWith("+xml"));
    }

    private static byte @Nullable [] bytes(@Nullable Object value) throws IOException {
        if (value instanceof byte[] bytes) {
            return bytes;
        } else if (value instanceof Path path) {
            return Files.readAllBytes(path);
        } else if (value instanceof File file) {
            return Files.readAllBytes(file.toPath());
        } else if (value instanceof InputStream stream) {
            return stream.readAllBytes();
        }
        return null;
    }

    /** The value as text, without the name of the session's wrapper class that a default {@code toString} includes. */
    private static String plain(@Nullable Object value) {
        return value instanceof CharSequence ? value.toString() : Names.clean(text(value));
    }

    private static String text(@Nullable Object value) {
        if (value == null || !value.getClass().isArray()) {
            return String.valueOf(value);
        }
        // The wrapping lets one call serve every kind of array.
        String wrapped = Arrays.deepToString(new Object[] {value});
        return wrapped.substring(1, wrapped.length() - 1);
    }
}
