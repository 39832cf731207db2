package litmus.internal.repair;

import litmus.internal.source.Source;

/**
 * A stretch of a cell that can be replaced without touching the rest. The numbers are offsets in the cell's text.
 *
 * @param name what it declares, or empty; for {@link Kind#SIGN}, the sign that is missing
 * @param owner the keyword and name of the type that it is in, as in {@code class Node}; empty at the top level
 * @param body where its body or its initial value starts, or {@code end} if it has none
 */
record Member(Kind kind, String name, String owner, boolean isStatic, int start, int body, int end) {
    enum Kind {
        /** It spans its members, which follow it in a list. */
        TYPE,
        METHOD,
        CONSTRUCTOR,
        INITIALIZER,
        /** A student's own test. */
        TEST,
        /** A field, or a variable, import or statement of the cell, or what is none of the others. */
        OTHER,
        /** A type's brace or an enum's semicolon that is missing, or a brace without a partner. */
        SIGN
    }

    boolean isTopLevel() {
        return owner.isEmpty();
    }

    boolean contains(int offset) {
        return start <= offset && offset < end;
    }

    String text(Source source) {
        return source.text().substring(start, end);
    }

    String header(Source source) {
        return source.text().substring(start, body);
    }
}
