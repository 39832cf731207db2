package litmus.internal.grade;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import litmus.internal.file.Folders;
import litmus.internal.notebook.Format;
import litmus.internal.notebook.Notebook;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.notebook.UnreadableFile;

/**
 * One student's notebook.
 *
 * @param isLink whether it is a symbolic link found in a folder, which could lead to the master or a neighbour's work
 */
public record Submission(Path file, boolean isLink) {
    private static final int LONGEST_STEM = 50;

    /** The notebooks that are named, and those under named folders, in sorted order. A search passes over the master. */
    public static List<Submission> find(List<Path> paths, Path master) throws IOException {
        Map<Path, Submission> found = new LinkedHashMap<>();
        for (Path path : paths) {
            if (!Files.exists(path)) {
                throw new UnreadableFile(path, "no such file or folder.");
            }
            // Dropping "x/.." would lead elsewhere where x is a link.
            Path tidy = path.toString().contains("..") ? path : path.normalize();
            if (Files.isDirectory(path)) {
                search(tidy, master, found);
            } else {
                found.putIfAbsent(path.toRealPath(), new Submission(tidy, false));
            }
        }
        return List.copyOf(found.values());
    }

    private static void search(Path folder, Path master, Map<Path, Submission> found) throws IOException {
        for (Path child : Folders.children(folder).stream().sorted().toList()) {
            String name = String.valueOf(child.getFileName());
            if (name.startsWith(".")) {
                continue;
            }
            if (Files.isSymbolicLink(child)) {
                if (Files.isDirectory(child) || Format.of(child).isPresent()) {
                    found.putIfAbsent(folder.toRealPath().resolve(name), new Submission(child, true));
                }
            } else if (Files.isDirectory(child) && Files.isReadable(child)) {
                search(child, master, found);
            } else if (Files.isDirectory(child) || (isNotebook(child, master) && !Files.isSameFile(child, master))) {
                found.putIfAbsent(child.toRealPath(), new Submission(child, false));
            }
        }
    }

    /** A README, or a source file that a notebook loads, is not a submission. */
    private static boolean isNotebook(Path file, Path master) {
        Optional<Format> format = Format.of(file).filter(any -> Files.isRegularFile(file));
        if (format.isEmpty() || format.get() == Format.JUPYTER) {
            return format.isPresent();
        }
        boolean isLikeMaster = format.equals(Format.of(master));
        if (format.get() != Format.MARKDOWN) {
            return isLikeMaster;
        }
        try {
            return Notebook.readInAnyLanguage(file).cells().stream().anyMatch(NotebookCell::runs);
        } catch (UnreadableFile damaged) {
            return isLikeMaster;
        }
    }

    /** Its path, as the sheet shows it. */
    public String name() {
        return file.toString().replace(File.separatorChar, '/');
    }

    /** The name of its files among the results: readable, safe in a link, and no other submission's. */
    String fileStem() {
        String words = Normalizer.normalize(name().replaceFirst("\\.\\w+$", ""), Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "")
                .replaceAll("[^A-Za-z0-9]+", "-");
        String tail = words.substring(Math.max(0, words.length() - LONGEST_STEM));
        return (tail + "-" + new Fingerprint().add(name()).toString().substring(0, 10)).replaceAll("^-+|(?<=-)-", "");
    }

    /** A student may have saved it with any kernel. */
    Notebook read() throws UnreadableFile {
        if (isLink) {
            throw new UnreadableFile(
                    file, "this is a symbolic link, which is not followed. To grade it, name it on the command line.");
        }
        if (Files.isDirectory(file)) {
            throw new UnreadableFile(file, "this folder cannot be read: permission denied.");
        }
        return Notebook.readInAnyLanguage(file);
    }
}
