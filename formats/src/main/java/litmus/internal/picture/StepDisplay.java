package litmus.internal.picture;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import litmus.display.DisplayData;
import litmus.internal.heap.HeapSnapshot;
import litmus.internal.heap.HeapSnapshot.Frame;
import litmus.internal.heap.HeapStep;
import litmus.internal.html.Html;
import litmus.internal.html.Styles;
import litmus.internal.report.Visible;
import litmus.result.Location;

/** What {@code %%trace --draw} shows: a fold for each step. The JupyterLab extension makes a slider of them, by their classes. */
public final class StepDisplay {
    /** The pictures of one run take about this many characters at most, so that a notebook stays quick to save. */
    static final int MOST_CHARACTERS = 1_000_000;
    /** Fewer characters than any name and value take, by which steps are left out before they are laid out. */
    private static final int LEAST_PER_SLOT = 100;

    private static final int STEPS_IN_A_GROUP = 20;
    private static final int LONGEST_PRINTED = 400;

    private final List<HeapStep> steps;
    private final List<String> pictures;
    private final StepListing listing;
    private final String ending;

    private StepDisplay(List<HeapStep> all, boolean wasCut, Function<Location, Optional<String>> sourceText) {
        pictures = picturesOf(all.stream().map(HeapStep::heap).toList());
        steps = all.subList(0, pictures.size());
        listing = new StepListing(steps, sourceText);
        String firstOnly = "Only the first " + steps.size() + " steps are drawn";
        ending = steps.size() < all.size()
                ? firstOnly + ", as their pictures take 1 MB. The code ran on."
                : wasCut ? firstOnly + ". The code ran on." : steps.isEmpty() ? "No line of yours ran." : "";
    }

    /**
     * The display, by MIME type.
     *
     * @param wasCut whether the code ran on after the last of the steps
     * @param sourceText gives the whole text of the cell or file that a place is in
     */
    public static Map<String, String> of(
            List<HeapStep> steps, boolean wasCut, Function<Location, Optional<String>> sourceText) {
        StepDisplay display = new StepDisplay(steps, wasCut, sourceText);
        Map<String, String> data = new LinkedHashMap<>();
        data.put(DisplayData.PLAIN, display.text());
        if (!steps.isEmpty()) {
            data.put("text/html", display.html());
        }
        return data;
    }

    /** Of as many of the first steps as there is room for. */
    private static List<String> picturesOf(List<HeapSnapshot> heaps) {
        int count = 0;
        for (long least = 0; count < heaps.size() && least < MOST_CHARACTERS; count++) {
            HeapSnapshot heap = heaps.get(count);
            least += LEAST_PER_SLOT
                    * heap.objects().stream()
                            .mapToLong(box ->
                                    1 + box.fields().size() + box.elements().size())
                            .sum();
        }
        List<Scene> scenes = Scene.of(heaps.subList(0, count), true);
        // With the same top, left and width, a box is at the same point of the page in each, even if they are scaled.
        Rect all = scenes.stream().map(Scene::bounds).reduce(new Rect(0, 0, 0, 0), Rect::union);
        Rect reserved = new Rect(all.x(), all.y(), all.width(), 0);
        List<String> pictures = new ArrayList<>();
        int size = 0;
        for (int index = 0; index < scenes.size() && size < MOST_CHARACTERS; index++) {
            Scene scene = scenes.get(index);
            Optional<Scene> before = index == 0 ? Optional.empty() : Optional.of(scenes.get(index - 1));
            pictures.add(HeapPicture.html(
                    SvgWriter.draw(scene, before, reserved, ""), String.join("\n", HeapText.lines(scene.heap()))));
            size += pictures.get(index).length();
        }
        return pictures;
    }

    /** Each step with the frames and objects that have changed since the one before. */
    private String text() {
        List<String> lines = new ArrayList<>();
        for (int index = 0; index < steps.size(); index++) {
            HeapStep step = steps.get(index);
            if (!step.printed().isEmpty()) {
                Visible.lines(HeapText.cut(step.printed(), LONGEST_PRINTED))
                        .forEach(line -> lines.add("    printed: " + line));
            }
            HeapSnapshot before = index == 0
                    ? new HeapSnapshot(List.of(), List.of(), false)
                    : steps.get(index - 1).heap();
            HeapText.changes(step.heap(), before).forEach(line -> lines.add("    " + line));
            lines.add(Visible.line(heading(index)) + (codeOf(step).isEmpty() ? "" : ": " + codeOf(step)));
        }
        if (!ending.isEmpty()) {
            lines.add(ending);
        }
        return String.join("\n", lines);
    }

    private String heading(int index) {
        HeapStep step = steps.get(index);
        Location before = index == 0 ? Location.UNKNOWN : steps.get(index - 1).where();
        return "Step " + (index + 1)
                + (step.where().line() == 0 ? "" : ", " + step.where().relativeTo(before))
                + (step.note().isEmpty() ? "" : ": " + step.note());
    }

    private String codeOf(HeapStep step) {
        return step.note().isEmpty() ? listing.textAt(step.where()) : "";
    }

    private String html() {
        Html html = new Html().open("div class=\"litmus-steps tex2jax_ignore mathjax_ignore\"", "text-align:left");
        html.open("details", "").element("summary", Styles.FOLD, "The code");
        html.open("div class=\"litmus-code\"", Styles.BLOCK + ";white-space:pre");
        listing.writeTo(html);
        html.close().close();
        boolean isGrouped = steps.size() > 2 * STEPS_IN_A_GROUP;
        for (int first = 0; first < steps.size(); first += STEPS_IN_A_GROUP) {
            int end = Math.min(first + STEPS_IN_A_GROUP, steps.size());
            if (isGrouped) {
                html.open(end == steps.size() ? "details open" : "details", "")
                        .element("summary", Styles.FOLD, "Steps " + (first + 1) + " to " + end);
            }
            html.open("div", isGrouped ? "margin-left:1.2em" : "");
            IntStream.range(first, end).forEach(index -> writeStep(html, index));
            html.close();
            if (isGrouped) {
                html.close();
            }
        }
        return (ending.isEmpty() ? html : html.element("div class=\"litmus-steps-cut\"", Styles.FAINT, ending))
                .finish();
    }

    private void writeStep(Html html, int index) {
        HeapStep step = steps.get(index);
        String classes = "litmus-step litmus-now-" + listing.indexOf(step.where()) + " litmus-before-"
                + listing.indexOf(lineBefore(index));
        html.open("details class=\"" + classes + "\"" + (index == steps.size() - 1 ? " open" : ""), "");
        html.open("summary", Styles.FOLD).text(heading(index));
        if (!codeOf(step).isEmpty()) {
            html.text(": ").element("span", Styles.CODE, codeOf(step));
        }
        html.close();
        if (!step.note().isEmpty()) {
            html.element("div class=\"litmus-step-note\"", "display:none", step.note());
        }
        html.raw(pictures.get(index));
        if (!step.printed().isEmpty()) {
            String printed = HeapText.cut(step.printed(), LONGEST_PRINTED);
            html.open("div class=\"litmus-printed\"", Styles.BLOCK + ";" + Styles.WRAPPED)
                    .text(printed)
                    .raw(printed.endsWith("\n") ? "\n" : "")
                    .close();
        }
        html.close();
    }

    /** The line that led to this step. After a return it is that of the call, which has only now ended. */
    private Location lineBefore(int index) {
        List<Frame> now = steps.get(index).heap().frames();
        for (int earlier = index - 1; earlier >= 0 && !now.isEmpty(); earlier--) {
            List<Frame> then = steps.get(earlier).heap().frames();
            if (then.isEmpty()
                    || now.stream()
                            .anyMatch(frame ->
                                    frame.id() == then.get(then.size() - 1).id())) {
                return steps.get(earlier).where();
            }
        }
        return Location.UNKNOWN;
    }
}
