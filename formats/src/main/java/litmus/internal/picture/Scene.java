package litmus.internal.picture;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import litmus.internal.heap.HeapSnapshot;

/** One snapshot with everything in its place. */
record Scene(HeapSnapshot heap, List<Figure> figures, List<Arrow> arrows) {
    /** With the innermost frame of each marked as running, if they are the steps of a run. */
    static List<Scene> of(List<HeapSnapshot> snapshots, boolean areSteps) {
        HeapLayout layout = new HeapLayout(snapshots);
        ArrowRouter router = new ArrowRouter();
        List<Scene> scenes = new ArrayList<>();
        for (HeapSnapshot heap : snapshots) {
            List<Figure> figures = layout.figures(heap, areSteps);
            scenes.add(new Scene(heap, figures, router.route(figures)));
        }
        return scenes;
    }

    Rect bounds() {
        return Stream.concat(
                        figures.stream().map(Figure::bounds),
                        arrows.stream()
                                .flatMap(arrow -> arrow.points().stream())
                                .map(point -> new Rect(point.x(), point.y(), 0, 0)))
                .reduce(new Rect(0, 0, 0, 0), Rect::union);
    }
}
