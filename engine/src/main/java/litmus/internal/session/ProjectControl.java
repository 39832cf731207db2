package litmus.internal.session;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import litmus.internal.project.ProjectModel;
import litmus.session.CellError;

/** What a magic can do with source files that Litmus compiles, and follows as they are saved. */
public interface ProjectControl {
    /** The folder of the project that is open. */
    Optional<Path> directory();

    /**
     * Opens a project, or the open one again, and shows a line about it.
     *
     * @param reader is asked again whenever a build file changes
     */
    void open(ProjectModel model, Supplier<ProjectModel> reader) throws IOException;

    /**
     * Declares the open project's own tests as the running cell's, and runs them.
     *
     * @param fetch gives the jars of these Maven coordinates
     */
    void declareTests(Function<List<String>, List<Path>> fetch);

    /** Whether a file is one of the open project's own. */
    boolean holds(Path file);

    /**
     * Compiles single files, and follows them from now on. It throws {@link CellFailure} if one has an error.
     *
     * @param files by their paths from the top of a source tree
     */
    void load(Map<String, Path> files) throws IOException;

    /** The errors of the files that do not compile. */
    Optional<CellError> error();
}
