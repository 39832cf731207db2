package litmus.internal.projecttest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import litmus.internal.file.Folders;
import litmus.internal.file.TemporaryPath;
import litmus.internal.project.ProjectModel;
import litmus.internal.worker.Request;

/**
 * A working folder that looks like the project's after a build. Some tests read {@code target/test-classes/data.txt}, which
 * in the project itself is missing or out of date. All else in it is a link to the project's own files.
 */
final class LinkedWorkingFolder implements AutoCloseable {
    private static final Pattern OUTPUT_PATH = Pattern.compile("target/|test-classes|build/(classes|resources)");
    private static final List<String> OF_TESTS =
            List.of("target/test-classes", "build/classes/java/test", "build/resources/test");
    private static final List<String> OF_MAIN =
            List.of("target/classes", "build/classes/java/main", "build/resources/main");

    private final ProjectModel model;
    private final TemporaryPath scratch = TemporaryPath.folder();
    /** Deep enough for {@code ../../other} to lead somewhere. */
    private final Path top;

    private final Path folder;

    LinkedWorkingFolder(ProjectModel model) throws IOException {
        this.model = model;
        Path project = model.directory();
        this.top = project.resolve("../..").normalize();
        this.folder = Files.createDirectories(scratch.path().resolve(top.relativize(project)));
    }

    /** Whether a class names the build's output. Windows lets few users make links, so there the answer is no. */
    static boolean isNeededBy(Request.SetProject classes) {
        return File.separatorChar == '/'
                && classes.classes().values().stream()
                        .anyMatch(type -> OUTPUT_PATH
                                .matcher(new String(type.bytes(), ISO_8859_1))
                                .find());
    }

    Path path() {
        return folder;
    }

    /** Takes the folders of classes in the order of a class path, and links what is new. */
    void follow(List<String> classFolders) throws IOException {
        int ofTests = classFolders.size() - model.sourceSets().size();
        link(OF_TESTS, classFolders.get(ofTests));
        link(OF_MAIN, classFolders.get(Math.min(ofTests + 1, classFolders.size() - 1)));
        for (Path real = model.directory(); real != null && real.startsWith(top); real = real.getParent()) {
            for (Path entry : Files.isReadable(real) ? Folders.children(real) : List.<Path>of()) {
                Path link = scratch.path().resolve(top.relativize(entry));
                if (!Files.exists(link, LinkOption.NOFOLLOW_LINKS)) {
                    Files.createSymbolicLink(link, entry);
                }
            }
        }
    }

    @Override
    public void close() {
        scratch.close();
    }

    private void link(List<String> places, String classes) throws IOException {
        for (String place : places) {
            Path link = folder.resolve(place);
            Files.createDirectories(link.resolveSibling(""));
            Folders.delete(link);
            Files.createSymbolicLink(link, Path.of(classes));
        }
    }
}
