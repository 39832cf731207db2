package litmus.internal.replay;

import java.nio.file.Path;
import litmus.internal.compile.JvmState;

/** A variable. Declarations of one name and type share a field, and so count as the same one. */
record Variable(String name, String type) {
    /** Stands for the system properties, the default locale and the default time zone. */
    static final Variable SETTINGS = new Variable("the JVM's settings", "");

    /** Stands for the last two alone, so that code which only formats a number does not rest on every property. */
    static final Variable LOCALE = new Variable("the JVM's locale", "");

    private static final String OF_JDK = "the JVM's own ";
    private static final String OF_JAR = "the JVM's copy of ";

    /** The variable that stands for this state. */
    static Variable of(JvmState state) {
        return new Variable(OF_JDK + state, "");
    }

    /** The variable that stands for the settings of a jar. */
    static Variable of(Path jar) {
        return new Variable(OF_JAR + jar, "");
    }

    /** Whether it is there from the start of the JVM, with no cell to declare it. */
    boolean isBuiltIn() {
        return name.startsWith("the JVM's ");
    }

    /** Whether only another JVM can give a fresh copy its own. */
    boolean needsOwnJvm() {
        return name.startsWith(OF_JDK);
    }

    boolean isOfJar() {
        return name.startsWith(OF_JAR);
    }

    // Written out, as every launch would spend milliseconds on setting up a record's own.
    @Override
    public boolean equals(Object other) {
        return other instanceof Variable that && name.equals(that.name) && type.equals(that.type);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }
}
