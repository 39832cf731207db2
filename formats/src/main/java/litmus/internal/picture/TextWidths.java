package litmus.internal.picture;

import litmus.internal.heap.HeapSnapshot.Content;
import litmus.internal.report.Visible;

/** How wide a text is in the pictures' monospaced font, with some room at both ends. */
final class TextWidths {
    static final int FONT_SIZE = 12;
    static final int SMALL_FONT_SIZE = 10;
    static final int PADDING = 5;

    /** Of the font's size. Menlo and DejaVu Sans Mono have this, and other such fonts are no wider. */
    private static final double ADVANCE = 0.603;
    /** From here on, most characters are East Asian or emoji, which come from a wider font. */
    private static final int FIRST_WIDE = 0x2300;

    private TextWidths() {}

    static int of(String text) {
        return Rect.roundUp(columns(text) * FONT_SIZE * ADVANCE + 2 * PADDING);
    }

    static int ofSmall(String text) {
        return Rect.roundUp(columns(text) * SMALL_FONT_SIZE * ADVANCE + PADDING);
    }

    /** A reference takes the room of the null that it may replace. */
    static int of(Content content) {
        return of(content.isReference() ? "null" : content.text());
    }

    private static int columns(String text) {
        return Visible.line(text)
                .codePoints()
                .map(point -> point >= FIRST_WIDE ? 2 : 1)
                .sum();
    }
}
