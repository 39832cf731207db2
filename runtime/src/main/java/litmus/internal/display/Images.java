package litmus.internal.display;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.awt.image.RenderedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Iterator;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Encodes images. Only it and {@link ComponentImage} refer to AWT, so that loads only when an image is shown. */
final class Images {
    private static final int LONGEST_SIDE = 4_000;
    private static final int CHART_WIDTH = 680;
    private static final int CHART_HEIGHT = 420;

    private Images() {}

    static String describe(Object value) {
        RenderedImage image = (RenderedImage) value;
        return "image, " + image.getWidth() + " x " + image.getHeight();
    }

    static byte[] encode(Object value, String mimeType) throws IOException {
        RenderedImage image = value instanceof RenderedImage ready ? ready : draw(value);
        for (Iterator<ImageWriter> writers = ImageIO.getImageWritersByMIMEType(mimeType); writers.hasNext(); ) {
            ImageWriter writer = writers.next();
            try {
                if (writer.getOriginatingProvider().canEncodeImage(image)) {
                    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                    try (ImageOutputStream stream = new MemoryCacheImageOutputStream(bytes)) {
                        writer.setOutput(stream);
                        writer.write(image);
                    }
                    return bytes.toByteArray();
                }
            } finally {
                writer.dispose();
            }
        }
        throw new IllegalArgumentException("This image cannot be written as " + mimeType + "; try image/png");
    }

    /** What does not fit is cut off. */
    static BufferedImage blank(int width, int height) {
        return new BufferedImage(
                Math.max(1, Math.min(width, LONGEST_SIDE)),
                Math.max(1, Math.min(height, LONGEST_SIDE)),
                BufferedImage.TYPE_INT_RGB);
    }

    private static BufferedImage draw(Object value) {
        try {
            if (TypeNames.isA(value, MimeEncoder.XCHART)) {
                Class<?> type = value.getClass();
                int width = (int) type.getMethod("getWidth").invoke(value);
                int height = (int) type.getMethod("getHeight").invoke(value);
                Method paint = type.getMethod("paint", Graphics2D.class, int.class, int.class);
                return chart(width, height, graphics -> paint.invoke(value, graphics, width, height));
            } else if (TypeNames.isA(value, MimeEncoder.JFREECHART)) {
                Method draw = value.getClass().getMethod("draw", Graphics2D.class, Rectangle2D.class);
                return chart(
                        CHART_WIDTH,
                        CHART_HEIGHT,
                        graphics -> draw.invoke(value, graphics, new Rectangle(CHART_WIDTH, CHART_HEIGHT)));
            }
            return ComponentImage.of(value);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException fault ? fault : new IllegalStateException(e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("this version of the library is not known", e);
        }
    }

    private interface Painter {
        void paint(Graphics2D graphics) throws ReflectiveOperationException;
    }

    private static BufferedImage chart(int width, int height, Painter painter) throws ReflectiveOperationException {
        BufferedImage image = blank(width, height);
        Graphics2D graphics = image.createGraphics();
        try {
            graphics.setBackground(Color.WHITE);
            graphics.clearRect(0, 0, width, height);
            painter.paint(graphics);
            return image;
        } finally {
            graphics.dispose();
        }
    }
}
