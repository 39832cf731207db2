package litmus.internal.display;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import litmus.display.DisplayData;
import org.jspecify.annotations.Nullable;

/** The worker's side of rich output. */
public final class Displays {
    private static final int LONGEST_RESULT = 10_000;

    /** Differs for each worker, because a front end may still show displays with the ids of an earlier one. */
    private static final String ID_PREFIX = "display-" + Long.toHexString(System.nanoTime()) + "-";

    private static final AtomicLong count = new AtomicLong();
    private static volatile @Nullable DisplayPublisher publisher;
    private static volatile boolean isTextOnly;

    /** Takes displays to the front end. It is called on the user's threads. */
    @FunctionalInterface
    public interface DisplayPublisher {
        void publish(String id, Map<String, String> data, boolean isUpdate);
    }

    private Displays() {}

    /** Until this is called, a display prints its plain text. */
    public static void publishTo(DisplayPublisher destination) {
        publisher = destination;
    }

    /** Says that nobody will see a table or a picture, so that none is made unasked. */
    public static void showOnlyText() {
        isTextOnly = true;
    }

    public static boolean isTextOnly() {
        return isTextOnly || publisher == null;
    }

    /** The forms of a cell's last value. It runs the user's {@code toString} and renderers, which may throw. */
    public static Map<String, String> renderResult(@Nullable Object value) {
        Map<String, String> data = new LinkedHashMap<>(
                Renderers.render(value, List.of(), !isTextOnly()).data());
        String plain = data.get(DisplayData.PLAIN);
        if (plain != null && plain.length() > LONGEST_RESULT) {
            int end = LONGEST_RESULT - (Character.isLowSurrogate(plain.charAt(LONGEST_RESULT)) ? 1 : 0);
            data.put(DisplayData.PLAIN, plain.substring(0, end) + "… (" + (plain.length() - end) + " more characters)");
        }
        return data;
    }

    public static String publishNew(DisplayData content) {
        String id = ID_PREFIX + count.incrementAndGet();
        publish(id, content, false);
        return id;
    }

    public static void publishUpdate(String id, DisplayData content) {
        publish(id, content, true);
    }

    private static void publish(String id, DisplayData content, boolean isUpdate) {
        DisplayPublisher destination = publisher;
        if (destination == null) {
            System.out.println(content);
        } else {
            destination.publish(id, content.data(), isUpdate);
        }
    }
}
