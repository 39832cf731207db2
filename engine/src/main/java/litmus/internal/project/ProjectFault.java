package litmus.internal.project;

import java.nio.file.Path;
import java.util.List;

/** Why a project cannot be read, in words for the user. */
public final class ProjectFault extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient List<Path> buildFiles;

    ProjectFault(String message, List<Path> buildFiles) {
        super(message, null, false, false);
        this.buildFiles = buildFiles;
    }

    /** The files whose change may mend it. */
    public List<Path> buildFiles() {
        return buildFiles;
    }
}
