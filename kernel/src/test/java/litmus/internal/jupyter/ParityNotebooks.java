package litmus.internal.jupyter;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import litmus.internal.cli.Litmus;
import litmus.internal.notebook.Format;
import litmus.internal.notebook.Ipynb;
import litmus.internal.notebook.Notebook;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.notebook.TestFiles;

/** Lays out what {@link ParityIT} runs: each lesson, and the awkward cases of src/test/parity, in red. */
final class ParityNotebooks {
    private static final String RED = "red ";

    /** None is a Java identifier. */
    private static final Map<String, String> AWKWARD_NAMES = Map.of(
            "forms.md",
            "class",
            "junit.md",
            "2024",
            "redefinitions.md",
            "01 - l'été (again)",
            "state.md",
            "state",
            "statements.md",
            "变量");

    /** Breaks the code under test, where the other changes break tests. */
    private static final Map<String, String> BUGS = Map.of(
            "year % 400 == 0", "year % 400 == 1",
            "return n + n;", "return n + n + 1;",
            "names.add(\"Grace\");", "names.add(\"Grace\".substring(9));");

    private ParityNotebooks() {}

    /** Returns the notebooks' paths from {@code folder}, all as {@code .ipynb} files, which Jupyter needs. */
    static List<String> copyTo(Path folder) throws IOException {
        List<String> names = new ArrayList<>();
        for (Path root :
                List.of(Litmus.PROJECT.resolve("notebooks"), Litmus.PROJECT.resolve("kernel/src/test/parity"))) {
            try (Stream<Path> files = Files.walk(root)) {
                for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                    String path = root.relativize(file).toString();
                    if (!path.matches("(.*/)?\\..*")) {
                        Files.createDirectories(folder.resolve(path).getParent());
                        copy(file, folder.resolve(path))
                                .forEach(copy ->
                                        names.add(folder.relativize(copy).toString()));
                    }
                }
            }
        }
        return names;
    }

    private static List<Path> copy(Path file, Path target) throws IOException {
        if (Format.of(file).isEmpty() || !TestFiles.containsTests(file)) {
            Files.copy(file, target);
            return List.of();
        }
        Notebook notebook = Notebook.read(file);
        String own = file.getFileName().toString();
        String name = AWKWARD_NAMES.getOrDefault(own, own.replaceFirst("\\.\\w+$", "")) + ".ipynb";
        if (!System.getProperty("sun.jnu.encoding").equals("UTF-8")) {
            name = name.replaceAll("\\P{ASCII}", "+");
        }
        ObjectNode green = notebook.toJson();
        Ipynb.complete(green);
        if (AWKWARD_NAMES.containsKey(own)) {
            return List.of(Files.writeString(target.resolveSibling(name), Ipynb.print(red(notebook, green))));
        }
        // The red copy has green tests too, so the lesson itself is here only for others to load.
        Files.writeString(target.resolveSibling(name), Ipynb.print(green));
        return List.of(Files.writeString(target.resolveSibling(RED + name), Ipynb.print(red(notebook, green))));
    }

    /** Turns round the first check of every other cell that has one, and gives the last spec a wrong command. */
    private static ObjectNode red(Notebook notebook, ObjectNode green) {
        ObjectNode red = green.deepCopy();
        int checks = 0;
        JsonNode lastSpec = null;
        for (NotebookCell cell :
                notebook.cells().stream().filter(NotebookCell::runs).toList()) {
            String source = cell.source();
            for (Map.Entry<String, String> bug : BUGS.entrySet()) {
                source = source.replace(bug.getKey(), bug.getValue());
            }
            if (source.contains("CHECK(") && checks++ % 2 == 0) {
                source = source.replaceFirst("\\bCHECK\\(", "CHECK_FALSE(");
            }
            ObjectNode json = ((ObjectNode) red.path("cells").path(cell.index())).put("source", source);
            lastSpec = source.startsWith("%%tspec") ? json : lastSpec;
        }
        if (lastSpec instanceof ObjectNode spec) {
            spec.put("source", spec.path("source").asText().replaceFirst("\n", "\n:test it goes wrong\n\\$ exit 3\n"));
        }
        return red;
    }
}
