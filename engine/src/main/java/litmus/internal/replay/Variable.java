package litmus.internal.replay;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Stream;
import litmus.internal.compile.JvmState;

/** A variable. Declarations of one name and type share a field, and so count as the same one. */
record Variable(String name, String type) {
    /** Stands for the system properties, the default locale and the default time zone. */
    static final Variable SETTINGS = new Variable("the JVM's settings", "");

    private static final Map<JvmState, Variable> OF_JVM = new EnumMap<>(JvmState.class);

    static {
        for (JvmState state : JvmState.values()) {
            OF_JVM.put(state, new Variable("the JVM's " + state, ""));
        }
    }

    /** The variable that stands for this state. */
    static Variable of(JvmState state) {
        return requireNonNull(OF_JVM.get(state));
    }

    /** Those that no cell declares, as they are there from the start of the JVM. */
    static Stream<Variable> builtIn() {
        return Stream.concat(Stream.of(SETTINGS), OF_JVM.values().stream());
    }

    boolean isBuiltIn() {
        return name.startsWith("the JVM's ");
    }

    /** Whether only another JVM can give a fresh copy its own. */
    boolean needsOwnJvm() {
        return isBuiltIn() && !equals(SETTINGS);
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
