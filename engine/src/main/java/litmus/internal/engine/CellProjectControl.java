package litmus.internal.engine;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import litmus.internal.build.ProjectBuild;
import litmus.internal.project.ProjectModel;
import litmus.internal.replay.NotebookState;
import litmus.internal.session.CellFailure;
import litmus.internal.session.ProjectControl;
import litmus.session.CellError;

/** The {@link ProjectControl} of a running cell. Whatever compiles is shielded from the interrupt that a magic can get. */
record CellProjectControl(CellRun cell, ProjectFollower follower) implements ProjectControl {
    @Override
    public Optional<Path> directory() {
        return follower.ifOpen().flatMap(open -> open.build().model()).map(ProjectModel::directory);
    }

    @Override
    public void open(ProjectModel model, Supplier<ProjectModel> reader) throws IOException {
        follower.open().build().open(model, reader);
        build();
        noteSupplied(model.libraries());
        follower.report().showOpened(follower.open().build(), cell.cell());
    }

    @Override
    public void declareTests(Function<List<String>, List<Path>> fetch) {
        UnaryOperator<List<Path>> withLauncher = jars -> {
            List<String> missing = JUnitLauncher.missingFrom(jars);
            return missing.isEmpty()
                    ? jars
                    : Stream.concat(jars.stream(), fetch.apply(missing).stream())
                            .distinct()
                            .toList();
        };
        OpenProject project = follower.ifOpen().orElseThrow();
        if (!JUnitLauncher.hasPlatform(project.build().model().orElseThrow().libraries())) {
            throw CellFailure.usage(
                    "The project has no JUnit among its libraries, so it has no tests that --tests could run.",
                    cell.cell().start());
        }
        cell.cancellation().withTimeoutPaused(() -> {
            project.declareTests(cell.group(), withLauncher);
            return project;
        });
        cell.cancellation().withoutInterrupts(() -> cell.workspace().suite().runNew(cell.group()));
    }

    @Override
    public boolean holds(Path file) {
        return follower.ifOpen().filter(open -> open.build().isInProject(file)).isPresent();
    }

    @Override
    public void load(Map<String, Path> files) throws IOException {
        ProjectBuild build = follower.open().build();
        build.load(files, cell.engine().libraries().entries(), cell.options().compilerOptions());
        build();
        noteSupplied(List.of());
        build.graph().errorIn(files::containsValue).ifPresent(error -> {
            throw new CellFailure(error);
        });
    }

    @Override
    public Optional<CellError> error() {
        return follower.error();
    }

    /** Code above this magic could not have used its classes in a fresh run. */
    private void noteSupplied(List<Path> libraries) throws IOException {
        NotebookState state = cell.workspace().state();
        state.classPath()
                .suppliedBy(
                        state.outline().position(),
                        Stream.concat(follower.open().build().folders().stream(), libraries.stream())
                                .toList());
    }

    private void build() {
        cell.cancellation().withoutInterrupts(() -> {
            try {
                follower.buildAndWatch();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }
}
