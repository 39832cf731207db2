package litmus.internal.session;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import litmus.internal.project.ProjectModel;
import litmus.session.CellError;

/** A session whose project is followed from outside, as {@code litmus test --watch} does. Call these between cells. */
public interface FollowingSession {
    static FollowingSession of(Session session) {
        return ((Owner) session).project();
    }

    /** A session that has this side. */
    interface Owner {
        FollowingSession project();
    }

    /** Empty if no project is open. */
    Optional<ProjectModel> model();

    /** The sources, resources and build files as they were last seen. Empty if no project is open. */
    Set<Path> followedFiles();

    /** Has another thread call {@code onSave} whenever one of them has changed. */
    void watch(Runnable onSave) throws IOException;

    /** Runs the tests that saved files affect. False if that cannot tell all that a fresh run of the cells would. */
    boolean followSaves();

    /** The errors of the files that do not compile. */
    Optional<CellError> error();
}
