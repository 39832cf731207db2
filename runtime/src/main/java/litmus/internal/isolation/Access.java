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
    /** To do anything with the file that this {@code File} or {@code Path} names. */
    NAME_FILE,
    START_PROGRAM,
    INSPECT_PROGRAM,
    /** To start a program with these arguments, now that its streams are open. They are bytes, with a zero after each. */
    FORK,
    /** To make the member accessible. */
    OPEN_MEMBER,
    /** To get private access to the class through a lookup. */
    OPEN_CLASS,
    /** To change something that the JDK keeps for all code, such as the list of security providers. */
    CHANGE_SETTING,
    /** To change the security provider. */
    CHANGE_PROVIDER,
    /** To give the exception that has ended this thread to its handler. */
    END_THREAD,
    /** To dump the heap, run a diagnostic command or stop a thread. */
    CONTROL_JVM
}
