package litmus.internal.code;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import litmus.result.Location;

/**
 * The source files of the project whose tests are running outside a session. The system properties {@code litmus.mainSources}
 * and {@code litmus.sources} name the roots of its main and its test sources. A file that {@code java} runs from source is a
 * project of its own.
 */
final class ProjectSources {
    private ProjectSources() {}

    /** Work on the parsed files. The task may go on to attribute them. */
    interface Reader<T> {
        T read(JavacTask task, List<CompilationUnitTree> units) throws IOException;
    }

    /** Empty if there are no files. */
    static <T> Optional<T> parse(JavaCompiler javac, Reader<T> reader) {
        try (StandardJavaFileManager manager = javac.getStandardFileManager(null, null, UTF_8)) {
            List<Path> sources = files();
            if (sources.isEmpty()) {
                return Optional.empty();
            }
            JavacTask task = (JavacTask) javac.getTask(
                    Writer.nullWriter(),
                    manager,
                    problem -> {},
                    List.of("-proc:none", "-classpath", System.getProperty("java.class.path")),
                    null,
                    manager.getJavaFileObjectsFromPaths(sources));
            List<CompilationUnitTree> units = new ArrayList<>();
            task.parse().forEach(units::add);
            return Optional.of(reader.read(task, units));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Location locate(CompilationUnitTree unit, int offset) {
        String file = new File(unit.getSourceFile().getName()).getName();
        return Location.inFile(file, (int) unit.getLineMap().getLineNumber(offset));
    }

    private static List<Path> files() throws IOException {
        String launched = System.getProperty("jdk.launcher.sourcefile");
        if (launched != null) {
            return List.of(Path.of(launched));
        }
        List<Path> found = new ArrayList<>();
        for (String root : List.of(
                System.getProperty("litmus.mainSources", "src/main/java"),
                System.getProperty("litmus.sources", "src/test/java"))) {
            // Maven's test runner sets basedir, and may run the tests in another folder.
            Path folder = Path.of(System.getProperty("basedir", "")).resolve(root);
            if (Files.isDirectory(folder)) {
                try (Stream<Path> all = Files.walk(folder)) {
                    all.filter(file -> file.toString().endsWith(".java") && !file.endsWith("module-info.java"))
                            .sorted()
                            .forEach(found::add);
                }
            }
        }
        return found;
    }
}
