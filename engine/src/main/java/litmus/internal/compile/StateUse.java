package litmus.internal.compile;

import static java.util.stream.Collectors.toSet;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a piece of code may do to state that outlasts it. Where its tree leaves a doubt, it may.
 *
 * @param assigns the variables that it gives a new value
 * @param exposes the variables, and its own {@linkplain #parameter parameters}, whose objects it may change or keep
 * @param handovers the objects that it only passes on to a top-level method, which decides what becomes of them
 * @param fileNames its string literals that look like {@linkplain #FILE_NAME names of files}
 */
public record StateUse(
        Set<String> assigns,
        Set<String> exposes,
        Set<Handover> handovers,
        Set<Trait> traits,
        Set<String> fileNames,
        JvmUse jvm) {
    public static final StateUse NONE = new StateUse(Set.of(), Set.of(), Set.of(), Set.of(), Set.of(), JvmUse.NONE);
    /** What looks like the name of a file, as {@code data/my marks (2).csv} does. */
    public static final Pattern FILE_NAME = Pattern.compile("[^\\p{Cntrl}<>|\"*?]{1,200}\\.\\p{Alpha}\\p{Alnum}{0,7}");

    /** The object of {@code subject} is given to the parameter of {@code method} that has this index. */
    public record Handover(String subject, String method, int index) {}

    /** What else is known of the code. */
    public enum Trait {
        /** It declares a static field that can change. */
        STATIC_STATE,
        /** It declares a static field that cannot change, but whose value is computed when the class is first used. */
        COMPUTED_CONSTANT,
        /** It makes a lambda or an object of a class of its own, whose code may run later. */
        STORES_CODE,
        /** It makes an object that may change when it is only read. */
        CHANGES_WHEN_READ,
        READS_SETTINGS,
        CHANGES_SETTINGS,
        /** It formats, parses or tells the time by the default locale or time zone. */
        USES_LOCALE,
        CHANGES_LOCALE,
        /** It uses {@code System.out}, {@code err} or {@code in}. */
        USES_STREAMS,
        REDIRECTS_STREAMS,
        /** It hands work to another thread. */
        STARTS_THREADS,
        SLEEPS,
        READS_FILES,
        WRITES_FILES,
        APPENDS_TO_FILES,
        MAKES_TEMPORARY_FILES,
        /** It uses windows, sound, printers, native code or preferences, whose effects the worker cannot hold back. */
        UNGUARDED_EFFECTS,
        /** It adds or removes a log handler or a security provider, which must not be repeated in the session's JVM. */
        EXTENDS_JDK,
        /** It reads the clock, a random generator or something else that differs from run to run. */
        VARIES_BY_RUN,
        READS_KEYBOARD,
        /** It shows something other than through the standard streams, as {@code display} or a logger does. */
        DISPLAYS,
        /** It makes or handles threads, timers, executors or parallel streams, whether or not it starts any. */
        USES_THREADS,
        /** It starts a program, uses the network or a database, or writes through a channel. */
        CALLS_OUTSIDE,
        /** It registers something for the whole JVM, such as a printer for values or a shutdown hook. */
        REGISTERS_GLOBALLY,
        /** It uses Litmus's checks, blocks or matchers. */
        USES_CHECKS,
        /** It calls {@code ctest_do}. */
        RUNS_TESTS,
        /** It has an {@code assert}, or throws an {@code AssertionError}. */
        ASSERTS,
        /** It uses reflection or serialization, and so may see the names of classes. */
        REFLECTS,
        /** It asks for the full name of a class. */
        NAMES_CLASSES,
        /** It makes a text of an object or an exception, which may hold the name of a class. */
        DESCRIBES_OBJECTS,
        /** It reads a resource of the class path. */
        READS_RESOURCES,
        /** It finds classes by name, and so may use any library. */
        FINDS_CLASSES,
        /** It calls a library that {@linkplain LibraryJars may keep something} for later calls. */
        USES_LIBRARY_STATE
    }

    /** How a method's own parameter is named among the subjects. */
    public static String parameter(int index) {
        return "parameter " + index;
    }

    /** Quicker than {@code equals}, which a record takes milliseconds to set up. */
    public boolean isEmpty() {
        return assigns.isEmpty()
                && exposes.isEmpty()
                && handovers.isEmpty()
                && traits.isEmpty()
                && fileNames.isEmpty()
                && jvm.isEmpty();
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /** The variables that it may assign, or whose objects it may change. */
    public Set<String> writes() {
        return Stream.of(assigns.stream(), exposes.stream(), handovers.stream().map(Handover::subject))
                .flatMap(ids -> ids)
                .filter(Symbols::isVariable)
                .collect(toSet());
    }

    StateUse plus(StateUse other) {
        return new StateUse(
                union(assigns, other.assigns),
                union(exposes, other.exposes),
                union(handovers, other.handovers),
                union(traits, other.traits),
                union(fileNames, other.fileNames),
                jvm.plus(other.jvm));
    }

    /** Gives back one of the two where the other adds nothing to it. */
    public static <T> Set<T> union(Set<T> first, Set<T> second) {
        if (first.containsAll(second)) {
            return first;
        } else if (first.isEmpty()) {
            return second;
        }
        Set<T> both = new HashSet<>(first);
        both.addAll(second);
        return both;
    }
}
