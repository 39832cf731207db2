package litmus.internal.strum;

/** How much the log shows, from everything to next to nothing. */
public enum Level {
    TRACE,
    DEBUG,
    VERBOSE,
    INFO,
    WARN,
    ERROR,
    FATAL
}
