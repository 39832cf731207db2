package litmus.internal.command;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import litmus.internal.notebook.Format;
import litmus.internal.notebook.TestFiles;
import litmus.internal.notebook.UnreadableFile;
import litmus.internal.select.Selection;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which files run. */
final class FileOptions {
    @Option(names = "--exclude", paramLabel = "GLOB", description = "Leave these files and folders out.")
    private List<String> excludes = new ArrayList<>();

    @Option(names = "--shard", paramLabel = "I/N", description = "Run share I, from 1, of N shares of the files.")
    private @Nullable String shard;

    @Option(
            names = "--rerun-failed",
            paramLabel = "REPORT.json",
            description = "Run only what failed in this json report.")
    private @Nullable Path report;

    @Option(names = "--allow-empty", description = "Exit with 0 when there are no tests.")
    private boolean allowEmpty;

    /**
     * The files to run, each with its tests.
     *
     * @param filesWithoutTests the files that the search left out because they have Java but no tests
     * @param mayBeEmpty whether a run of no tests is a success
     */
    record Choice(Map<Path, Selection> files, boolean mayBeEmpty, List<Path> filesWithoutTests) {}

    Choice choose(List<Path> paths, Selection selection) throws UnreadableFile {
        Shard share = shard == null ? new Shard(1, 1) : Shard.parse(shard);
        Optional<EarlierFailures> earlier =
                report == null ? Optional.empty() : Optional.of(new EarlierFailures(report));
        List<Path> roots =
                paths.isEmpty() && earlier.isPresent() ? earlier.get().files() : orCurrentFolder(paths);
        List<Path> filesWithoutTests = new ArrayList<>();
        Predicate<Path> containsTests = file -> {
            TestFiles.FileContent content = TestFiles.contentOf(file);
            if (content == TestFiles.FileContent.JAVA_ONLY) {
                filesWithoutTests.add(file);
            }
            return content == TestFiles.FileContent.TESTS;
        };
        List<Path> found = FileSearch.find(roots, excludes, containsTests).stream()
                .filter(file ->
                        earlier.isEmpty() || !earlier.get().namesIn(file).isEmpty())
                .toList();
        Map<Path, Selection> files = new LinkedHashMap<>();
        share.of(found)
                .forEach(file -> files.put(
                        file,
                        earlier.map(failed -> failed.narrow(selection, file)).orElse(selection)));
        boolean nothingFailed = earlier.isPresent() && earlier.get().files().isEmpty();
        filesWithoutTests.removeAll(new HashSet<>(found));
        return new Choice(
                files, allowEmpty || nothingFailed || (share.count() > 1 && !found.isEmpty()), filesWithoutTests);
    }

    /** The files whose change can change a result: the tests, and the code beside them or on the class path. */
    List<Path> watched(List<Path> paths, List<Path> classPath) throws UnreadableFile {
        Set<String> code = Set.of("jsh", "java", "jar", "class");
        List<Path> around = new ArrayList<>(classPath);
        for (Path path : orCurrentFolder(paths)) {
            around.add(Files.isDirectory(path) ? path : Objects.requireNonNullElse(path.getParent(), Path.of("")));
        }
        around.removeIf(Files::notExists);
        List<Path> watched =
                new ArrayList<>(FileSearch.find(around, excludes, file -> code.contains(Format.extension(file))));
        List<Path> present =
                orCurrentFolder(paths).stream().filter(Files::exists).toList();
        watched.addAll(FileSearch.find(
                present,
                excludes,
                file -> TestFiles.isTspec(file) || Format.of(file).isPresent()));
        return watched;
    }

    private static List<Path> orCurrentFolder(List<Path> paths) {
        return paths.isEmpty() ? List.of(Path.of("")) : paths;
    }
}
