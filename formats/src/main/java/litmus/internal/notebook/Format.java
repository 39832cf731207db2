package litmus.internal.notebook;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** The kinds of notebook file. */
public enum Format {
    JUPYTER,
    MARKDOWN,
    JSHELL,
    JAVA;

    /** By the extension, in any letter case. */
    public static Optional<Format> of(Path file) {
        return switch (extension(file)) {
            case "ipynb" -> Optional.of(JUPYTER);
            case "md", "markdown" -> Optional.of(MARKDOWN);
            case "jsh", "jshell" -> Optional.of(JSHELL);
            case "java" -> Optional.of(JAVA);
            default -> Optional.empty();
        };
    }

    /** In lower case and without the dot, or empty. */
    public static String extension(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.contains(".") ? name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT) : "";
    }

    /** Reads {@code text} as if {@code file} held it. */
    public Notebook parse(Path file, String text) throws UnreadableFile {
        return switch (this) {
            case JUPYTER -> new JupyterNotebook(file, text);
            case MARKDOWN -> new MarkdownNotebook(file, text);
            case JSHELL, JAVA ->
                PercentScript.isPercentScript(text) ? new PercentScript(file, text) : new SingleCellScript(file, text);
        };
    }
}
