package litmus.internal.project;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What differs between Maven and Gradle, for the module in one folder. */
interface BuildTool {
    /** As in messages. */
    String name();

    /** Its program on {@code PATH}. The project's wrapper has a {@code w} after that name. */
    String program();

    /** The folder in which the whole build starts. */
    Path root();

    /** The files and folders that define the build, as far as is known without running it. They need not exist. */
    List<Path> buildFiles();

    /** Whether the tool writes this folder. */
    boolean isOutput(Path folder);

    /** Changes whenever the code that Litmus runs inside the tool does. */
    String probeVersion() throws IOException;

    /** Readies a run in the copy that writes {@code answer}, and returns the arguments for it. */
    List<String> prepare(ProjectCopy copy, Path answer, Map<String, String> environment) throws IOException;

    /** The lines of a failed run's output that say why it failed. */
    List<String> reasonsIn(List<String> output);
}
