package litmus.internal.notebook;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A file of cells, as it was when it was read. */
public sealed interface Notebook permits JupyterNotebook, MarkdownNotebook, PercentScript, SingleCellScript {
    /** What {@code %load} tries after a name, in this order. */
    List<String> LOADED_EXTENSIONS = List.of("", ".java", ".jsh", ".jshell", ".ipynb", ".md");

    /** Reads a Java notebook in the format that the file's extension names. */
    static Notebook read(Path file) throws UnreadableFile {
        Notebook notebook = readInAnyLanguage(file);
        if (!notebook.isJava()) {
            throw new UnreadableFile(
                    file,
                    "this is a " + notebook.language().orElseThrow()
                            + " notebook, and Litmus runs Java. If its cells are Java, open it in Jupyter and choose the kernel Java (Litmus).");
        }
        return notebook;
    }

    static Notebook readInAnyLanguage(Path file) throws UnreadableFile {
        Format format = Format.of(file)
                .orElseThrow(() -> new UnreadableFile(
                        file,
                        Files.exists(file)
                                ? "not a notebook. Its name must end in .ipynb, .md, .jsh or .java."
                                : "no such file or folder."));
        return format.parse(file, TextFile.read(file));
    }

    Path file();

    List<NotebookCell> cells();

    /** The language that the file's metadata names. */
    Optional<String> language();

    /** A new tree in nbformat 4, which for an {@code .ipynb} file holds every field of it. */
    ObjectNode toJson();

    /** The file's text with some code cells' sources replaced, by {@link NotebookCell#index}, and all else kept. */
    String textWith(Map<Integer, String> sources);

    /** As {@link #textWith(Map)}, with new texts for some outputs too. */
    default String textWith(Map<Integer, String> sources, Map<OutputFence, String> newOutputs) {
        return textWith(sources);
    }

    /** The fence that says what a cell prints. Only Markdown has them, and only for a cell that runs. */
    default Optional<OutputFence> outputOf(NotebookCell cell) {
        return Optional.empty();
    }

    /** A file that names no language is taken as Java. */
    default boolean isJava() {
        return language().orElse("java").equalsIgnoreCase("java");
    }

    default Path folder() {
        return Objects.requireNonNull(file().toAbsolutePath().getParent());
    }
}
