package litmus.internal.export.input;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import litmus.internal.file.Folders;
import litmus.internal.session.Cell;
import litmus.result.Location;

/** The files beside a notebook that its strings or commands name, as they were when this was made. */
public final class DataFiles {
    public static final long MAX_BYTES = 100L << 20;

    private static final Pattern STRING = Pattern.compile("\"([^\"\\n]{1,300})\"|'([^'\\n]{2,300})'");
    private static final Pattern WORD = Pattern.compile("[^\\s\"'`<>|;&()=$]{1,300}");
    private static final Pattern COMMANDS = Pattern.compile("(?im)^\\s*%%(tspec|bash|sh)\\b");
    private static final Pattern WRITTEN =
            Pattern.compile("(?im)^\\s*%%writefile\\s+[\"']?([^-\\n][^\\n]*?)[\"']?\\s*$");
    private static final Set<String> NEVER = Set.of(".git", ".side_effects", ".ipynb_checkpoints");

    private final Path folder;
    private final Map<String, ProjectFile> files = new TreeMap<>();
    private final Set<Path> visited = new HashSet<>();
    private final Map<String, Location> problems = new LinkedHashMap<>();
    private final Map<String, Location> outside = new LinkedHashMap<>();
    private final Set<String> names = new TreeSet<>();
    private final Set<Path> written = new TreeSet<>();
    private long size;

    /** @param included more files and folders to take, from within {@code folder} */
    public DataFiles(Path folder, List<Cell> cells, List<Path> included) throws IOException {
        this.folder = folder.toAbsolutePath().normalize();
        for (Cell cell : cells) {
            Matcher written = WRITTEN.matcher(cell.text());
            if (written.find()) {
                visited.add(resolve(written.group(1)));
                this.written.add(resolve(written.group(1)));
            } else {
                scan(cell);
            }
        }
        for (Path path : included) {
            if (path.toAbsolutePath().normalize().startsWith(this.folder)) {
                take(path.toAbsolutePath().normalize(), Location.UNKNOWN);
            }
        }
    }

    /** By their paths from the notebook's folder. */
    public Map<String, ProjectFile> files() {
        return files;
    }

    /** The strings that name a file or a folder. */
    public Set<String> names() {
        return names;
    }

    /** With those that {@code %%writefile} has written in the folder, as they are now. */
    public Map<String, ProjectFile> withWrittenFiles() throws IOException {
        Map<String, ProjectFile> all = new TreeMap<>(files);
        for (Path file : written) {
            if (file.startsWith(folder) && Files.isRegularFile(file)) {
                all.put(nameOf(file), ProjectFile.of(Files.readAllBytes(file)));
            }
        }
        return all;
    }

    /** Refuses what cannot be carried. Files in the folder {@code reachable} need not be. */
    public void report(ExportNotes notes, Path reachable) {
        problems.forEach((problem, place) -> notes.refuse(place, problem));
        outside.forEach((text, place) -> {
            if (!resolve(text).startsWith(reachable)) {
                notes.refuse(
                        place,
                        text + " is outside the notebook's folder, so the project cannot carry it. Move it inside.");
            }
        });
    }

    public void report(ExportNotes notes) {
        report(notes, folder);
    }

    private void scan(Cell cell) throws IOException {
        boolean isCommands = COMMANDS.matcher(cell.text()).find();
        List<String> lines = cell.text().lines().toList();
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index).strip();
            boolean isShell = line.startsWith("!") || line.startsWith("%system");
            if (line.startsWith("//") || (line.startsWith("%") && !isShell && !line.matches("(?i)%%?time.*"))) {
                continue;
            }
            Location place = cell.start().plusLines(index);
            for (Matcher string = STRING.matcher(line); string.find(); ) {
                consider(string.group(string.group(1) == null ? 2 : 1), place);
            }
            for (Matcher word = WORD.matcher(line.replaceFirst("^!", "")); (isCommands || isShell) && word.find(); ) {
                consider(word.group(), place);
            }
        }
    }

    private void consider(String text, Location place) throws IOException {
        if (text.matches("[./\\\\\\s]*") || new File(text).isAbsolute()) {
            return;
        }
        Path path = resolve(text);
        if (!(Files.exists(path) || written.contains(path)) || folder.startsWith(path)) {
            return;
        }
        names.add(text);
        if (path.startsWith(folder)) {
            take(path, place);
        } else {
            outside.putIfAbsent(text, place);
        }
    }

    private Path resolve(String text) {
        try {
            return folder.resolve(text).normalize();
        } catch (InvalidPathException noPath) {
            return folder;
        }
    }

    private void take(Path path, Location place) throws IOException {
        String name = nameOf(path);
        if (size > MAX_BYTES
                || !visited.add(path)
                || List.of(name.split("/")).stream().anyMatch(NEVER::contains)) {
            return;
        }
        if (Files.isRegularFile(path)) {
            size += Files.size(path);
            if (size > MAX_BYTES) {
                problems.put(
                        "with " + name
                                + ", the files that the notebook names come to over 100 MB, which is too much to carry.",
                        place);
            } else {
                files.put(name, new ProjectFile(Files.readAllBytes(path), Files.isExecutable(path)));
            }
        } else if (Files.isDirectory(path) && !Files.exists(path.resolve(ProjectFile.MANIFEST))) {
            for (Path child : Folders.children(path)) {
                // A link to a folder is followed only where the notebook names it, as it may lead in a circle.
                if (!Files.isDirectory(child) || Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
                    take(child, place);
                }
            }
        }
    }

    private String nameOf(Path path) {
        return folder.relativize(path).toString().replace(File.separatorChar, '/');
    }
}
