package litmus.internal.repl;

import java.util.Set;

/**
 * A statement, declaration, magic or group of tests from what was typed.
 *
 * @param entry the number of the entry that it belongs to
 * @param follows whether it was typed earlier, and belongs after that entry's own pieces
 * @param names what it declares or drops
 * @param parameters a method's parameter types, which tell a redefinition from an overload; otherwise empty
 * @param words every name that it may refer to
 */
record Piece(
        Role role, int entry, boolean follows, String text, Set<String> names, String parameters, Set<String> words) {
    /** The parameters of a piece that is saved whole, with all that it declares. No redefinition takes its place. */
    static final String WHOLE = "whole";

    /** Why it is saved, or may be left out. */
    enum Role {
        /** Something that ran, and so may have left an effect. */
        ACTION,
        /** A declaration that still stands. */
        LIVE,
        /** A declaration that was replaced or dropped, and matters only to what ran before that. */
        DEAD,
        /** The lines that the entry's code read. */
        INPUT,
        DROP,
        SCOPE,
        TESTS
    }

    static Piece of(Role role, int entry, String text) {
        return new Piece(role, entry, false, text, Set.of(), "", Set.of());
    }

    boolean runsCode() {
        return role == Role.ACTION || role == Role.TESTS;
    }

    Piece after(int laterEntry) {
        return new Piece(role, laterEntry, laterEntry != entry || follows, text, names, parameters, words);
    }
}
