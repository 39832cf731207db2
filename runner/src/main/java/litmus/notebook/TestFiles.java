package litmus.notebook;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Which files of a folder a search for tests takes. */
public final class TestFiles {
    private static final Pattern DECLARATION = Pattern.compile(
            "(?m)^[ \\t]*%%(?i:test|tspec)\\b"
                    + "|\\b((TEMPLATE_(LIST_)?)?TEST_CASE(_METHOD)?|SCENARIO(_METHOD)?|EXO_TEST(_DISABLED)?|CTEST_TEST_IS)\\s*\\(");
    private static final Pattern TSPEC_FENCE = Pattern.compile("(?i)(```|~~~)[ \\t{.]*tspec");
    private static final Pattern COMMENT_OR_LITERAL = Pattern.compile(
            "//.*|/\\*(?s:.*?)\\*/|\"\"\"(?s:.*?)\"\"\"|\"(?:\\\\.|[^\"\\\\\\n]++)*+\"|'(?:\\\\.|[^'\\\\\\n])'");

    private TestFiles() {}

    public static boolean isTspec(Path file) {
        return Format.extension(file).equals("tspec");
    }

    /** Whether the file is code or tests, which nothing should overwrite. */
    public static boolean mayHoldTests(Path file) {
        return isTspec(file)
                || Format.of(file)
                        .filter(format -> format != Format.MARKDOWN || isSuite(file))
                        .isPresent();
    }

    /**
     * True for Java notebooks, {@code .tspec} files, and {@code .md} and {@code .jsh} files that declare a test. Also
     * true for a damaged file that may be one of those, so that it is reported and not passed over.
     */
    public static boolean isSuite(Path file) {
        Format format = Format.of(file).orElse(Format.JAVA);
        if (format == Format.JAVA) {
            return isTspec(file);
        }
        try {
            if (format != Format.JUPYTER && !mentionsTests(file)) {
                return false;
            }
            Notebook notebook = Notebook.readInAnyLanguage(file);
            boolean isJavaNotebook =
                    format == Format.JUPYTER && notebook.language().isPresent();
            return notebook.isJava()
                    && (isJavaNotebook || notebook.cells().stream().anyMatch(TestFiles::declaresTest));
        } catch (UnreadableFile damaged) {
            return true;
        }
    }

    /** Looks at the bytes, so that a README in another encoding is passed over, and tests in one are not. */
    private static boolean mentionsTests(Path file) throws UnreadableFile {
        String bytes = new String(TextFile.bytes(file), StandardCharsets.ISO_8859_1).replace("\0", "");
        return bytes.contains("%%t")
                || bytes.contains("%%T")
                || DECLARATION.matcher(bytes).find()
                || TSPEC_FENCE.matcher(bytes).find();
    }

    private static boolean declaresTest(NotebookCell cell) {
        return cell.isCode()
                && DECLARATION
                        .matcher(COMMENT_OR_LITERAL.matcher(cell.source()).replaceAll(" "))
                        .find();
    }
}
