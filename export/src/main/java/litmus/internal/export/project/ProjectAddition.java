package litmus.internal.export.project;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import litmus.internal.export.input.ExportRefusal;
import litmus.internal.export.input.ProjectFile;
import litmus.internal.export.input.TargetProject;
import litmus.internal.export.plain.PlainNotebook;
import litmus.internal.export.program.SourceFile;

/**
 * Adds the files of notebooks to an existing project. A list in the project says which notebook wrote each, and with what
 * checksum, so that only a file which an export wrote and nobody has changed is ever replaced or removed.
 */
public final class ProjectAddition {
    private static final String LIST = ".litmus/exported.txt";
    private static final Pattern ENTRY = Pattern.compile("(\\p{XDigit}{64})\\t([^\\t]+)\\t([^\\t]+)");

    private final TargetProject project;
    private final String licence;
    private final Map<String, ProjectFile> files = new TreeMap<>();
    private final Set<ListedFile> written = new LinkedHashSet<>();
    private final Set<ListedFile> earlier = new LinkedHashSet<>();
    /** The earlier files of classes that now go to the other source set. */
    private final Set<String> moved = new TreeSet<>();

    private final Set<String> notebooks = new HashSet<>();
    private final List<String> refusals = new ArrayList<>();

    private record ListedFile(String checksum, String path, String notebook) {}

    public ProjectAddition(TargetProject project, List<PlainNotebook> notebooks) throws IOException {
        this.project = project;
        licence = project.licence();
        for (String line : Files.isRegularFile(resolve(LIST)) ? Files.readAllLines(resolve(LIST)) : List.<String>of()) {
            Matcher entry = ENTRY.matcher(line);
            if (entry.matches() && isAmongTheSources(resolve(entry.group(2)))) {
                earlier.add(new ListedFile(entry.group(1), entry.group(2), entry.group(3)));
            }
        }
        for (PlainNotebook notebook : notebooks) {
            this.notebooks.add(keyOf(notebook));
            for (SourceFile file : notebook.files()) {
                addSource(file, notebook);
            }
            for (Map.Entry<String, ProjectFile> resource : notebook.resources().entrySet()) {
                add(project.testResources().resolve(resource.getKey()), resource.getValue(), notebook);
            }
        }
        if (!refusals.isEmpty()) {
            refusals.add("Nothing was exported.");
            throw new ExportRefusal(refusals);
        }
    }

    /** What {@link #write} will do, a line for each file. */
    public List<String> changes() throws IOException {
        List<String> lines = new ArrayList<>();
        for (Map.Entry<String, ProjectFile> file : files.entrySet()) {
            String verb = !Files.exists(resolve(file.getKey()))
                    ? "add      "
                    : isAsItWillBe(file.getKey()) ? "keep     " : "replace  ";
            lines.add("  " + verb + file.getKey());
        }
        moved.forEach(path -> lines.add("  remove   " + path));
        earlier.stream()
                .filter(entry -> notebooks.contains(entry.notebook()) && isLeft(entry))
                .map(ListedFile::path)
                .distinct()
                .forEach(path -> lines.add("  leave    " + path + ", which the notebook no longer has"));
        lines.add(
                (Files.exists(resolve(LIST)) ? "  update   " : "  add      ") + LIST + ", the list of exported files");
        return lines;
    }

    public void write() throws IOException {
        // Listing old and new first lets an export that is cut off be made again.
        writeList(Stream.concat(earlier.stream(), written.stream()));
        for (String path : moved) {
            Files.delete(resolve(path));
        }
        for (Map.Entry<String, ProjectFile> file : files.entrySet()) {
            if (!isAsItWillBe(file.getKey())) {
                file.getValue().writeTo(resolve(file.getKey()));
            }
        }
        writeList(Stream.concat(
                earlier.stream().filter(entry -> !notebooks.contains(entry.notebook()) || isLeft(entry)),
                written.stream()));
    }

    private void addSource(SourceFile file, PlainNotebook notebook) throws IOException {
        Path path = project.sources(file.isTest()).resolve(file.className().replace('.', '/') + ".java");
        Charset encoding = project.encoding(file.isTest());
        String text = (file.origins().isEmpty() ? "" : licence) + file.text();
        CharsetEncoder encoder = encoding.newEncoder();
        String escaped = encoder.canEncode(text)
                ? text
                : text.chars()
                        .mapToObj(
                                c -> encoder.canEncode((char) c) ? Character.toString(c) : String.format("\\u%04x", c))
                        .collect(joining());
        add(path, ProjectFile.of(escaped.getBytes(encoding)), notebook);
        for (Path root : project.sourcePath()) {
            Path twin = root.resolve(project.sources(file.isTest()).relativize(path));
            if (twin.equals(path) || !Files.exists(twin)) {
                continue;
            }
            if (isOwn(nameOf(twin), notebook) && isUntouched(nameOf(twin))) {
                moved.add(nameOf(twin));
            } else {
                refusals.add(notebook.name() + ": the project already has " + file.className() + ", in " + nameOf(twin)
                        + ". Rename one of them.");
            }
        }
    }

    private void add(Path file, ProjectFile content, PlainNotebook notebook) throws IOException {
        String path = nameOf(file);
        ProjectFile rival = files.put(path, content);
        if (rival != null && !Arrays.equals(rival.bytes(), content.bytes())) {
            refusals.add(notebook.name() + ": another of these notebooks gives a different " + path
                    + ". Rename one of them.");
        } else if (Files.exists(file, LinkOption.NOFOLLOW_LINKS) && !(isOwn(path, notebook) && isUntouched(path))) {
            if (!isAsItWillBe(path)) {
                refusals.add(notebook.name() + ": " + path + obstacle(path, notebook));
            }
            // It stays whoever's it was.
            earlier.stream()
                    .filter(entry -> entry.path().equals(path) && isOwn(path, notebook))
                    .forEach(written::add);
            return;
        }
        written.add(new ListedFile(content.checksum(), path, keyOf(notebook)));
    }

    private String obstacle(String path, PlainNotebook notebook) {
        if (isOwn(path, notebook)) {
            return " has been edited since it was exported. Move it away, or rename the notebook.";
        }
        return earlier.stream()
                .filter(entry -> entry.path().equals(path))
                .findFirst()
                .map(entry ->
                        " was exported from " + entry.notebook() + ". Delete it, or rename what this notebook gives.")
                .orElse(" is already there, and no export wrote it. Rename the notebook or its class.");
    }

    /** A class that has left the notebook may live on in the project, which then has the only copy. */
    private boolean isLeft(ListedFile entry) {
        return !files.containsKey(entry.path()) && !moved.contains(entry.path()) && Files.exists(resolve(entry.path()));
    }

    private boolean isOwn(String path, PlainNotebook notebook) {
        return earlier.stream()
                .anyMatch(entry -> entry.path().equals(path) && entry.notebook().equals(keyOf(notebook)));
    }

    private boolean isUntouched(String path) throws IOException {
        String checksum = checksumOf(path);
        return earlier.stream()
                .anyMatch(entry -> entry.path().equals(path) && entry.checksum().equals(checksum));
    }

    private boolean isAsItWillBe(String path) throws IOException {
        return checksumOf(path).equals(requireNonNull(files.get(path)).checksum());
    }

    private String checksumOf(String path) throws IOException {
        return Files.isRegularFile(resolve(path), LinkOption.NOFOLLOW_LINKS)
                ? ProjectFile.of(Files.readAllBytes(resolve(path))).checksum()
                : "";
    }

    private void writeList(Stream<ListedFile> entries) throws IOException {
        String lines = entries.distinct()
                .map(entry -> entry.checksum() + "\t" + entry.path() + "\t" + entry.notebook() + "\n")
                .sorted(Comparator.comparing(line -> line.substring(line.indexOf('\t'))))
                .collect(joining());
        ProjectFile.of(licence.lines()
                                .map(line -> line.replaceFirst("^\\s*(/\\*+|\\*/|\\*|//)?", "#") + "\n")
                                .collect(joining())
                        + "# What litmus export --into wrote. It replaces only these files, and only while they have these checksums.\n"
                        + lines)
                .writeTo(resolve(LIST));
    }

    /** The file's own name, so that it is the same from any folder and from a session; and its package. */
    private static String keyOf(PlainNotebook notebook) {
        return notebook.name().replaceFirst("^.*/", "").replaceAll("\\p{Cntrl}", " ") + " in " + notebook.packageName();
    }

    private boolean isAmongTheSources(Path file) {
        return Stream.of(project.sources(false), project.sources(true), project.testResources())
                .anyMatch(file::startsWith);
    }

    private Path resolve(String path) {
        return project.directory().resolve(path).normalize();
    }

    private String nameOf(Path file) {
        return project.directory().relativize(file).toString().replace(File.separatorChar, '/');
    }
}
