package litmus.internal.link;

import java.util.Map;

/** A rewrite of the user's classes that is in force for a while, such as one that adds probes or makes a fault. */
public interface ClassPass {
    /**
     * The class files that differ, by the names that they have in {@code classes}. Those are javac's, or an earlier pass's, and
     * their line numbers are the user's.
     */
    Map<String, byte[]> rewrite(UserCode code, Map<String, byte[]> classes);

    /** Whether to rewrite this at all. */
    default boolean wants(UserCode code) {
        return true;
    }

    /** Whether it needs the classes just as javac made them. Only one pass can have that. */
    default boolean goesFirst() {
        return false;
    }
}
