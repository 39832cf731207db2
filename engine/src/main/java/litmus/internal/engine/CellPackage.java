package litmus.internal.engine;

import java.util.List;
import java.util.Optional;
import litmus.internal.replay.Outline;
import litmus.internal.source.PackageLines;
import litmus.internal.source.Part;
import litmus.internal.source.Source;
import litmus.result.Location;

/** The package of a running cell: the one that it names, or else that of the nearest {@code %package} above it. */
final class CellPackage {
    private final CellRun run;
    private Optional<String> named = Optional.empty();

    CellPackage(CellRun run) {
        this.run = run;
    }

    String name() {
        return outline().packages().at(outline().position());
    }

    /** A text of the cell's. */
    Source sourceOf(String text, Location start) {
        return new Source(text, start, name());
    }

    /** Acts on a {@code %package} among the parts of one of the cell's texts, and returns the package of that text. */
    String read(List<Part> parts) {
        // Grading tells a student's classes from a library's by their loader, which a package could change.
        if (run.workspace().workerClient().isolation().isEmpty()) {
            named = PackageLines.namedIn(parts).or(() -> named);
        }
        enter();
        if (parts.stream().anyMatch(part -> part.kind() != Part.Kind.MAGIC)) {
            outline().packages().compiles(outline().position(), run.cell());
        }
        return name();
    }

    /** Also for after a reset, which the cell's own {@code %package} outlasts. */
    void enter() {
        named.ifPresent(name -> outline().packages().name(outline().position(), name));
        run.workspace().compiler().packages().setCurrent(name());
    }

    private Outline outline() {
        return run.workspace().state().outline();
    }
}
