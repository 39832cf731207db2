package litmus.internal.display;

import java.awt.image.RenderedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Iterator;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Encodes images. No other class refers to AWT, so it loads only when an image is shown. */
final class Images {
    private Images() {}

    static String describe(Object value) {
        RenderedImage image = (RenderedImage) value;
        return "image, " + image.getWidth() + " x " + image.getHeight();
    }

    static byte[] encode(Object value, String mimeType) throws IOException {
        RenderedImage image = (RenderedImage) value;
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
}
