package litmus.internal.diff;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import litmus.result.DiffLine;
import litmus.result.DiffLine.Kind;

/** A difference short enough to read: the changed lines, with a little context. */
public final class LineDiff {
    private static final int CONTEXT = 2;
    private static final int SHOWN_PER_SIDE = 20;
    private static final int SHOWN_LINES = 80;
    /** Myers' algorithm is quadratic in the worst case, so it sees only this many lines after the common start. */
    private static final int COMPARED_LINES = 1_000;

    private final List<DiffLine> lines = new ArrayList<>();

    private LineDiff() {}

    /**
     * A class of the diff library, so that a launcher can put that library on a class path. In a build tree it is a
     * separate jar.
     */
    public static Class<?> libraryClass() {
        return DiffUtils.class;
    }

    /** Empty if the two are equal. */
    public static List<DiffLine> between(List<String> expected, List<String> actual) {
        return between(expected, actual, String::equals);
    }

    /** As {@link #between(List, List)}, where {@code matches} takes an expected line and then an actual one. */
    public static List<DiffLine> between(
            List<String> expected, List<String> actual, BiPredicate<String, String> matches) {
        int common = 0;
        while (common < Math.min(expected.size(), actual.size())
                && matches.test(expected.get(common), actual.get(common))) {
            common++;
        }
        if (common == expected.size() && common == actual.size()) {
            return List.of();
        }
        List<String> left = expected.subList(common, Math.min(expected.size(), common + COMPARED_LINES));
        List<String> right = actual.subList(common, Math.min(actual.size(), common + COMPARED_LINES));
        boolean cut = common + COMPARED_LINES < Math.max(expected.size(), actual.size());
        LineDiff diff = new LineDiff();
        int next = 0;
        for (AbstractDelta<String> delta : DiffUtils.diff(left, right, matches).getDeltas()) {
            if (diff.lines.size() > SHOWN_LINES) {
                cut = true;
                break;
            }
            int start = common + delta.getTarget().getPosition();
            diff.addSame(actual.subList(next, start), diff.lines.isEmpty() ? 0 : CONTEXT, CONTEXT);
            diff.addChanged(Kind.EXPECTED, delta.getSource().getLines());
            diff.addChanged(Kind.ACTUAL, delta.getTarget().getLines());
            next = start + delta.getTarget().size();
        }
        if (cut) {
            diff.lines.add(new DiffLine(Kind.GAP, "the rest is left out"));
        } else {
            diff.addSame(actual.subList(next, actual.size()), CONTEXT, 0);
        }
        return diff.lines;
    }

    /** How many items must be added, removed or changed to make one list of the other. */
    public static int distance(List<String> first, List<String> second) {
        return DiffUtils.diff(first, second).getDeltas().stream()
                .mapToInt(delta ->
                        Math.max(delta.getSource().size(), delta.getTarget().size()))
                .sum();
    }

    private void addSame(List<String> same, int head, int tail) {
        if (same.size() <= head + tail + 1) {
            add(Kind.SAME, same);
            return;
        }
        add(Kind.SAME, same.subList(0, head));
        lines.add(new DiffLine(Kind.GAP, (same.size() - head - tail) + " the same"));
        add(Kind.SAME, same.subList(same.size() - tail, same.size()));
    }

    private void addChanged(Kind kind, List<String> changed) {
        add(kind, changed.subList(0, Math.min(changed.size(), SHOWN_PER_SIDE)));
        if (changed.size() > SHOWN_PER_SIDE) {
            lines.add(new DiffLine(Kind.GAP, (changed.size() - SHOWN_PER_SIDE) + " more"));
        }
    }

    private void add(Kind kind, List<String> texts) {
        texts.forEach(text -> lines.add(new DiffLine(kind, text)));
    }
}
