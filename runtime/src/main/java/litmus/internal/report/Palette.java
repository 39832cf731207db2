package litmus.internal.report;

import litmus.result.DiffLine;
import litmus.result.Status;

/** Terminal colours, or none. Only the basic ANSI ones, which every theme keeps readable. */
public enum Palette {
    PLAIN,
    ANSI;

    /** ANSI for a terminal, unless the environment turns colour off; otherwise plain. */
    public static Palette forOutput(boolean isTerminal) {
        boolean isRefused =
                !System.getenv().getOrDefault("NO_COLOR", "").isEmpty() || "dumb".equals(System.getenv("TERM"));
        return isTerminal && !isRefused ? ANSI : PLAIN;
    }

    public String status(Status status, String text) {
        return switch (status) {
            case PASSED -> paint("1;32", text);
            case FAILED, ERROR -> paint("1;31", text);
            case SKIPPED, WAITING, STALE -> paint("1;33", text);
        };
    }

    public String strong(String text) {
        return paint("1", text);
    }

    public String faint(String text) {
        return paint("2", text);
    }

    String value(String text) {
        return paint("36", text);
    }

    String diff(DiffLine.Kind kind, String text) {
        return switch (kind) {
            case SAME -> text;
            case EXPECTED -> paint("32", text);
            case ACTUAL -> paint("31", text);
            case GAP -> faint(text);
        };
    }

    private String paint(String code, String text) {
        return this == PLAIN || text.isEmpty() ? text : "\033[" + code + "m" + text + "\033[0m";
    }
}
