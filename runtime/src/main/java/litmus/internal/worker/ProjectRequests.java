package litmus.internal.worker;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Serves the requests that concern a project. */
final class ProjectRequests {
    private final Outbox outbox;
    private @Nullable ProjectTestRunner tests;

    ProjectRequests(Outbox outbox) {
        this.outbox = outbox;
    }

    /** Returns the loader of the session from now on. */
    CellLoader serve(Request.ForProject request, CellLoader loader) throws IOException {
        ProjectClassPath project = loader.cells().project();
        if (request instanceof Request.SetProject set) {
            project.set(set);
            if (tests == null) {
                loader.putInForce();
            }
        } else if (request instanceof Request.AskIfSought ask) {
            outbox.postLines(ask.id(), project.wasAnySought(ask.resources()) ? List.of("sought") : List.of());
        } else if (request instanceof Request.RenewClasses change) {
            return renew(change, loader);
        } else if (request instanceof Request.ForProjectTests ofTests) {
            if (tests == null) {
                tests = new ProjectTestRunner(
                        project, loader.substitutes(), loader.libraries().copy(), outbox);
            }
            tests.serve(ofTests);
        }
        return loader;
    }

    private CellLoader renew(Request.RenewClasses change, CellLoader loader) throws IOException {
        if (ClassRenewal.mendInPlace(loader, change)) {
            outbox.postLines(change.id(), List.of());
            return loader;
        }
        CellLoader renewed = loader.successor();
        List<String> lost = ClassRenewal.move(change.variables(), loader, renewed);
        outbox.postLines(
                change.id(), Stream.concat(Stream.of("renewed"), lost.stream()).toList());
        return renewed;
    }
}
