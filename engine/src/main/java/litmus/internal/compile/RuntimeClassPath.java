package litmus.internal.compile;

import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import litmus.internal.diff.LineDiff;
import litmus.internal.worker.Worker;

/** What of Litmus the user's code is compiled against, and runs beside. */
public final class RuntimeClassPath {
    /** The runtime's jar, and in a build tree also the library that the jar would hold. */
    public static final List<Path> ENTRIES = Stream.of(Worker.class, LineDiff.libraryClass())
            .map(RuntimeClassPath::codeLocation)
            .distinct()
            .toList();

    private RuntimeClassPath() {}

    private static Path codeLocation(Class<?> type) {
        try {
            return Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
