package litmus.internal.export.program;

import java.util.function.Predicate;
import litmus.result.Location;

/**
 * How tidy the Java may be. A session lets any code throw anything, so the tidiest form may not compile.
 *
 * @param mayInitialize which variables may keep their initializers, by their places
 */
record Style(String throwsClause, Predicate<Location> mayInitialize) {
    static final Style TIDY = new Style(" throws Exception", place -> true);
    static final Style PLAIN = new Style(" throws Throwable", place -> false);

    Style withoutInitializersAt(Predicate<Location> places) {
        return new Style(throwsClause, mayInitialize.and(places.negate()));
    }

    Style throwingAnything() {
        return new Style(PLAIN.throwsClause, mayInitialize);
    }
}
