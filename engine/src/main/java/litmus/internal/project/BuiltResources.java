package litmus.internal.project;

import java.io.File;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Sorts a source set's resources into those that the build merely copies, which are read from the project as they
 * change, and those that it filters or generates, which stay as the build tool wrote them.
 */
record BuiltResources(BuildFacts set, ProjectCopy copy, BuildInputs inputs) {
    /** Both tools leave these out unasked. */
    private static final List<String> EDITORS_FILES =
            List.of("**/*~", "**/#*#", "**/.#*", "**/.DS_Store", "**/.git/", "**/.svn/", "**/.ipynb_checkpoints/");

    private static final int LARGEST_TEXT = 1 << 20;

    List<ResourceFolder> folders() throws IOException {
        List<Path> built = set.paths("builtResources");
        List<ResourceFolder> folders = new ArrayList<>();
        Set<Path> plainCopies = new HashSet<>();
        for (BuildFacts declared : set.parts("resources")) {
            Path folder = copy.originalOf(declared.paths("path").get(0));
            List<String> excludes = new ArrayList<>(declared.list("excludes"));
            excludes.addAll(EDITORS_FILES);
            PathPatterns patterns = new PathPatterns(declared.list("includes"), excludes);
            if (copy.isOutput(folder)) {
                continue;
            }
            if (declared.is("isFiltered")) {
                Predicate<String> chosen = patterns.matcher();
                inputs.add(folder, file -> chosen.test(relative(folder, file)), each -> true);
                continue;
            }
            String target = declared.text("target");
            Path output = built.get(0).resolve(target).normalize();
            if (!output.startsWith(built.get(0))) {
                continue;
            }
            for (Path file : filesIn(output)) {
                String name = relative(output, file);
                Path source = folder.resolve(name);
                if (Files.isRegularFile(source) && patterns.matcher().test(name)) {
                    if (Files.mismatch(source, file) < 0) {
                        plainCopies.add(file);
                    } else {
                        // A plugin has changed it, or another folder has a file of this name.
                        excludes.add(name);
                        inputs.add(source);
                    }
                }
            }
            folders.add(new ResourceFolder(folder, patterns, relative(built.get(0), output)));
        }
        if (!set.is("isCompiled")) {
            for (Path file : plainCopies) {
                Files.delete(file);
            }
        }
        for (Path folder : built) {
            List<Path> files = filesIn(folder);
            for (Path file : files) {
                restorePaths(file);
            }
            if (!files.isEmpty()) {
                PathPatterns resources =
                        set.is("isCompiled") ? new PathPatterns(List.of(), List.of("**/*.class")) : PathPatterns.ALL;
                folders.add(new ResourceFolder(folder, resources, ""));
            }
        }
        return folders;
    }

    /** A filter that puts in the module's folder has put in the copy's. */
    private void restorePaths(Path file) throws IOException {
        if (copy.holds(file) && Files.size(file) <= LARGEST_TEXT) {
            try {
                String text = Files.readString(file);
                if (!copy.withOriginalPaths(text).equals(text)) {
                    Files.writeString(file, copy.withOriginalPaths(text));
                }
            } catch (CharacterCodingException notText) {
                // Then no filter wrote it.
            }
        }
    }

    static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> paths = Files.isDirectory(folder) ? Files.walk(folder) : Stream.empty()) {
            return paths.filter(Files::isRegularFile).toList();
        }
    }

    private static String relative(Path folder, Path file) {
        return folder.relativize(file).toString().replace(File.separatorChar, '/');
    }
}
