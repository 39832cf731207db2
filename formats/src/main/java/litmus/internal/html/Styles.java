package litmus.internal.html;

import litmus.result.Status;

/** The look of the table. It spells out what a front end's own rules for tables and code would otherwise change. */
public final class Styles {
    static final String GREEN = "#1a7f37";
    static final String RED = "#cf222e";
    static final String AMBER = "#9a6700";
    static final String GREY = "#656d76";
    static final String BLUE = "#0969da";

    static final String GREEN_TINT = "background-color:rgba(46,160,67,0.18)";
    static final String RED_TINT = "background-color:rgba(248,81,73,0.18)";
    static final String AMBER_TINT = "background-color:rgba(210,153,34,0.18)";
    static final String BLUE_TINT = "background-color:rgba(56,139,253,0.2)";
    static final String GREY_TINT = "background-color:rgba(128,128,128,0.1)";
    static final String RULE = "1px solid rgba(128,128,128,0.3)";

    public static final String FAINT = "opacity:0.75;font-size:0.9em";
    public static final String CODE = "font-family:Menlo,Consolas,'DejaVu Sans Mono',monospace;font-size:0.95em";
    public static final String BLOCK = CODE + ";" + GREY_TINT
            + ";margin:0.3em 0;padding:0.5em 0.8em;border-radius:6px;line-height:1.3;overflow:auto";
    public static final String WRAPPED = "white-space:pre-wrap;overflow-wrap:break-word";
    static final String CHIP = "background-color:rgba(56,139,253,0.28);border-radius:3px";
    public static final String FOLD = "cursor:pointer";

    private Styles() {}

    /**
     * The outermost element. Its classes tell the JupyterLab extension what kind of output it is, and keep MathJax 2
     * and 3 away from {@code $}. Its size is relative, so that it grows in a front end's presentation mode.
     */
    static Html frame(String kind) {
        return new Html()
                .open(
                        "div class=\"litmus litmus-" + kind + " tex2jax_ignore mathjax_ignore\"",
                        "max-width:62em;margin:0.3em 0;font-size:1.1em;line-height:1.5;text-align:left");
    }

    /** The status's colour, dark enough for white text on it. */
    static String solid(Status status) {
        return switch (status) {
            case PASSED -> GREEN;
            case FAILED, ERROR -> RED;
            case WAITING, STALE -> AMBER;
            case SKIPPED -> GREY;
        };
    }

    static String row(Status status) {
        return switch (status) {
            case PASSED, SKIPPED -> "background:transparent";
            case FAILED, ERROR -> "background:rgba(248,81,73,0.08)";
            case WAITING, STALE -> "background:rgba(210,153,34,0.1)";
        };
    }

    static String badge(Status status) {
        return "display:block;border-radius:4px;text-align:center;font-size:0.8em;line-height:1.9;font-weight:700;"
                + "color:#fff;background-color:" + solid(status);
    }
}
