package litmus.internal.jupyter;

/** The kernel's own stderr, which Jupyter copies to its log and never to a notebook. */
final class KernelLog {
    private KernelLog() {}

    static void warn(String message) {
        System.err.println("litmus kernel: " + message);
    }

    /** For a fault of Litmus's own, whose trace belongs in a bug report. */
    static void fault(Throwable fault) {
        fault.printStackTrace(System.err);
    }
}
