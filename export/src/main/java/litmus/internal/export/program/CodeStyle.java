package litmus.internal.export.program;

import java.util.function.Predicate;
import litmus.result.Location;

/**
 * How tidy the Java may be. A session lets any code throw anything, so the tidiest form may not compile.
 *
 * @param mayInitialize which variables may keep their initializers, by their places
 */
record CodeStyle(String throwsClause, Predicate<Location> mayInitialize) {
    static final CodeStyle TIDY = new CodeStyle(" throws Exception", place -> true);
    static final CodeStyle PLAIN = new CodeStyle(" throws Throwable", place -> false);

    CodeStyle withoutInitializersAt(Predicate<Location> places) {
        return new CodeStyle(throwsClause, mayInitialize.and(places.negate()));
    }

    CodeStyle throwingAnything() {
        return new CodeStyle(PLAIN.throwsClause, mayInitialize);
    }
}
