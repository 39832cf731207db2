package litmus.internal.command;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import litmus.internal.file.FileFault;
import litmus.internal.notebook.Format;
import litmus.internal.notebook.UnreadableFile;

/** Finds the files of a run. Folders are searched in sorted order, and a file that is reached twice runs once. */
final class FileSearch {
    private static final Set<String> LEFT_OUT = Set.of("target", "node_modules");

    private final List<PathMatcher> excluded = new ArrayList<>();
    private final Predicate<Path> wanted;
    private final Set<Path> seen = new HashSet<>();
    private final List<Path> found = new ArrayList<>();

    private FileSearch(List<String> excludes, Predicate<Path> wanted) {
        this.wanted = wanted;
        for (String exclude : excludes) {
            // A glob is matched against every suffix of a path, so a leading ./ or **/ is redundant.
            String glob = exclude.replaceAll("^(\\./|\\*\\*/)+|/+$", "");
            try {
                excluded.add(FileSystems.getDefault().getPathMatcher("glob:" + glob));
            } catch (PatternSyntaxException malformed) {
                throw new IllegalArgumentException(
                        "Malformed glob \"" + exclude + "\": " + malformed.getDescription()
                                + ". Write it as in \"drafts/*.ipynb\".",
                        malformed);
            }
        }
    }

    /** Files that are named are taken as they are, and those in folders if they are {@code wanted}. */
    static List<Path> find(List<Path> paths, List<String> excludes, Predicate<Path> wanted) throws UnreadableFile {
        FileSearch search = new FileSearch(excludes, wanted);
        for (Path path : paths) {
            if (!Files.exists(path)) {
                boolean mayBeFilter = Format.extension(path).isEmpty() && path.getNameCount() == 1;
                throw new UnreadableFile(
                        path, "no such file or folder." + (mayBeFilter ? " If it is a filter, put -k before it." : ""));
            }
            // Dropping "x/.." would lead elsewhere where x is a link.
            search.visit(path.toString().contains("..") ? path : path.normalize(), true);
        }
        return search.found;
    }

    private void visit(Path path, boolean isNamed) throws UnreadableFile {
        if (isExcluded(path)) {
            return;
        }
        try {
            if (Files.isDirectory(path)) {
                if (seen.add(path.toRealPath())) {
                    visitFolder(path);
                }
            } else if ((isNamed || (!isSpecial(path) && wanted.test(path))) && seen.add(identity(path))) {
                found.add(path);
            }
        } catch (UnreadableFile explained) {
            throw explained;
        } catch (IOException fault) {
            throw new UnreadableFile(path, FileFault.explain(fault) + " Leave it out with --exclude.");
        }
    }

    private void visitFolder(Path folder) throws IOException {
        List<Path> children;
        try (Stream<Path> listed = Files.list(folder)) {
            children = listed.sorted().toList();
        }
        for (Path child : children) {
            String name = String.valueOf(child.getFileName());
            if (!name.startsWith(".") && !(LEFT_OUT.contains(name) && Files.isDirectory(child))) {
                visit(child, false);
            }
        }
    }

    /** Whether this is a pipe or a device, which could block a read for ever. */
    private static boolean isSpecial(Path path) {
        return Files.exists(path) && !Files.isRegularFile(path);
    }

    private static Path identity(Path file) throws IOException {
        return Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
    }

    private boolean isExcluded(Path path) {
        int count = path.getNameCount();
        return excluded.stream()
                .anyMatch(glob -> glob.matches(path)
                        || IntStream.range(0, count).anyMatch(from -> glob.matches(path.subpath(from, count))));
    }
}
