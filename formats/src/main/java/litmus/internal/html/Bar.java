package litmus.internal.html;

/** A horizontal bar of coloured parts. It only repeats what the words beside it say. */
final class Bar {
    /** A share of the whole, from 0 to 1. */
    record BarSegment(String colour, double share) {}

    private Bar() {}

    static void draw(Html html, BarSegment... parts) {
        html.open(
                "div",
                "display:flex;height:8px;margin:0.3em 0;border-radius:4px;overflow:hidden;"
                        + "background-color:rgba(128,128,128,0.25)");
        for (BarSegment part : parts) {
            if (part.share() > 0) {
                // One failure among thousands must still show.
                double percent = Math.max(1, Math.round(part.share() * 1000) / 10.0);
                html.open("div", "width:" + percent + "%;background-color:" + part.colour())
                        .close();
            }
        }
        html.close();
    }
}
