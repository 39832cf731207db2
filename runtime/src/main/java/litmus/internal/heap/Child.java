package litmus.internal.heap;

import org.jspecify.annotations.Nullable;

/**
 * A field, an element or an entry. The record's own {@code equals} and {@code toString} would run the user's.
 *
 * @param name the field's name, the element's index, or the text of the entry's key
 * @param key null except in an entry
 */
public record Child(
        String name, @Nullable Object key, @Nullable Object value) {
    Child(String name, @Nullable Object value) {
        this(name, null, value);
    }
}
