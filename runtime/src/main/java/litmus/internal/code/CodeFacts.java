package litmus.internal.code;

import java.util.List;
import java.util.Optional;
import litmus.result.Location;

/**
 * What rules can ask of a method or a class, together with the user's code that it calls. Findings come nearest first.
 *
 * @param location where it is declared
 * @param stub where it reaches code that is not written yet
 * @param openFields those of a class that are neither private nor constants
 * @param knownTypes the simple names of the user's classes and imports
 */
public record CodeFacts(
        String name,
        Location location,
        boolean isClass,
        Optional<Location> stub,
        Optional<Finding> recursion,
        List<Finding> loops,
        List<Use> uses,
        List<Finding> openFields,
        List<String> knownTypes) {

    /** A clause such as {@code sum calls add, which has a for loop}, and the line that it is about. */
    public record Finding(String text, Location location) {}

    /** A class, method or field that the code names, by each full name that it goes by. */
    public record Use(List<String> names, Finding finding) {}
}
