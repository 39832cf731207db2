package litmus.internal.isolation;

/** What a patched method of the JDK is about to do. Each comes with one argument. */
public enum Access {
    /** To find members of the class. */
    REFLECT,
    /** To define a class in the loader. */
    DEFINE_IN_LOADER,
    /** To define a class through the lookup. */
    DEFINE_BY_LOOKUP,
    /** To load the native library with this path. */
    LOAD_LIBRARY,
    /** To reach native memory or functions for the class. */
    CALL_NATIVE,
    /** To open a file, given by an array of its path and its mode. The guard may change the mode. */
    OPEN_FILE,
    /** To use the file that has just been opened, given by its descriptor or by the descriptor's number. */
    USE_FILE,
    START_PROGRAM,
    /** To dump the heap, run a diagnostic command or stop a thread. */
    CONTROL_JVM
}
