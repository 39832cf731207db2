package litmus.internal.heap;

/** How a value is shown. */
public enum ObjectKind {
    NULL,
    /** It cannot change, and is written where it is held: a number, a string, an enum constant, a date. */
    VALUE,
    /** It can change, and its whole state is a text, as with a {@code StringBuilder}. */
    TEXT,
    ARRAY,
    /** Any collection but a set. */
    LIST,
    SET,
    MAP,
    RECORD,
    OBJECT,
    /** Its insides are the JDK's or Litmus's own business, as with a {@code Scanner}. */
    OPAQUE;

    public boolean hasElements() {
        return this == ARRAY || this == LIST || this == SET || this == MAP;
    }
}
