package litmus.internal.process;

/** Text for a POSIX shell. */
public final class ShellWords {
    private ShellWords() {}

    /** One word that the shell takes exactly as it is. */
    public static String quote(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }
}
