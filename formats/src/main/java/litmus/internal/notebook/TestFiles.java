package litmus.internal.notebook;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import litmus.internal.language.Construct;
import litmus.internal.language.Construct.Kind;
import litmus.internal.process.WordSplitter;

/** Decides which files hold tests, when a folder is searched. */
public final class TestFiles {
    /** Matches tests, and also misspelt ones such as {@code TESTCASE("a")}, so that their errors are shown. */
    private static final Pattern SIGN_OF_A_TEST =
            Pattern.compile("(?m)^[ \\t]*%%?(?i:test|tspec|compile-only|project\\b.*--tests)"
                    + "|\\b" + Construct.pattern(Kind.CASE, Kind.EXO_TEST, Kind.CTEST) + "\\s*\\("
                    + "|\\b(?i:TEST_?CASE|EXO_?TEST)\\w*\\s*\\("
                    + "|\\b((CHECK|REQUIRE|FAIL)(_[A-Z_]+)?|SECTION|ctest_assert\\w*)\\s*\\("
                    + "|^[ \\t]*(?!switch|synchronized)\\w+\\s*\\(\\s*\"\"[\\s,\"]*\\)\\s*\\{");

    private static final Pattern ASSERT = Pattern.compile("(?m)(^|[;{])\\s*assert\\b");
    private static final Pattern LOAD = Pattern.compile("(?im)^[ \\t]*(?:%load|/open)[ \\t]+(.+)");
    private static final Pattern JAVA_FENCE = Pattern.compile("(?i)(```|~~~|<!--)[  \\t{.]*(java|tspec|code-cell)");
    private static final Pattern OUTPUT_FENCE = Pattern.compile("(?i)(```|~~~)[ \\t]*output");
    private static final Pattern COMMENT_OR_LITERAL = Pattern.compile(
            "(//.*|/\\*(?s:.*?)\\*/)|\"\"\"(?s:.*?)\"\"\"|\"(?:\\\\.|[^\"\\\\\\n]++)*+\"|'(?:\\\\.|[^'\\\\\\n])'");

    /** What a file holds, as far as a search for tests can tell. */
    public enum FileContent {
        /** It has tests, or is damaged and may have, so that it is reported and not passed over. */
        TESTS,
        JAVA_ONLY,
        OTHER
    }

    private TestFiles() {}

    public static boolean isTspec(Path file) {
        return Format.extension(file).equals("tspec");
    }

    /** Whether the file is code or tests, which nothing should overwrite. */
    public static boolean mayHoldTests(Path file) {
        return isTspec(file)
                || Format.of(file)
                        .filter(format -> format != Format.MARKDOWN || containsTests(file))
                        .isPresent();
    }

    public static boolean containsTests(Path file) {
        return contentOf(file) == FileContent.TESTS;
    }

    public static FileContent contentOf(Path file) {
        return contentOf(file, new HashSet<>());
    }

    private static FileContent contentOf(Path file, Set<Path> loading) {
        Optional<Format> known = Format.of(file);
        if (known.isEmpty()) {
            return isTspec(file) ? FileContent.TESTS : FileContent.OTHER;
        }
        Format format = known.get();
        if (!loading.add(file.toAbsolutePath().normalize())) {
            return FileContent.JAVA_ONLY;
        }
        // Read as bytes, so that a file that is not UTF-8 is reported only if it seems to hold tests.
        String text = "";
        try {
            text = format == Format.JUPYTER
                    ? ""
                    : new String(TextFile.bytes(file), StandardCharsets.ISO_8859_1).replace("\0", "");
            if (format == Format.MARKDOWN && !JAVA_FENCE.matcher(text).find()) {
                return FileContent.OTHER;
            }
            Notebook notebook = Notebook.readInAnyLanguage(file);
            List<NotebookCell> code =
                    notebook.cells().stream().filter(NotebookCell::isCode).toList();
            if (!notebook.isJava() || (code.isEmpty() && format != Format.JUPYTER)) {
                return FileContent.OTHER;
            }
            // A source file of a project may use the library's checks inside its classes, and is no script.
            boolean isSourceFile = format == Format.JAVA && notebook instanceof SingleCellScript;
            boolean hasTests = notebook.language().isPresent()
                    || code.stream()
                            .anyMatch(cell -> hasSignOfATest(cell.source(), format, isSourceFile)
                                    || notebook.outputOf(cell).isPresent()
                                    || loadsTests(cell.source(), file, loading));
            return hasTests ? FileContent.TESTS : format == Format.JUPYTER ? FileContent.OTHER : FileContent.JAVA_ONLY;
        } catch (UnreadableFile damaged) {
            boolean mayHaveTests = text.isEmpty()
                    || text.contains("tspec")
                    || text.contains("compile-only")
                    || OUTPUT_FENCE.matcher(text).find()
                    || text.contains("jupytext")
                    || hasSignOfATest(text, format, format == Format.JAVA);
            return mayHaveTests ? FileContent.TESTS : FileContent.JAVA_ONLY;
        }
    }

    private static boolean hasSignOfATest(String source, Format format, boolean onlyAtTopLevel) {
        String code = COMMENT_OR_LITERAL.matcher(source).replaceAll(found -> found.group(1) == null ? "\"\"" : " ");
        String searched = onlyAtTopLevel ? topLevelOf(code) : code;
        return SIGN_OF_A_TEST.matcher(searched).find()
                || (format != Format.MARKDOWN && ASSERT.matcher(searched).find());
    }

    /** The code without anything between braces. */
    private static String topLevelOf(String code) {
        StringBuilder kept = new StringBuilder();
        int depth = 0;
        for (int at = 0; at < code.length(); at++) {
            char c = code.charAt(at);
            if (depth == 0) {
                kept.append(c);
            }
            depth = Math.max(0, depth + (c == '{' ? 1 : c == '}' ? -1 : 0));
        }
        return kept.toString();
    }

    /** Whether the source loads a file with tests. A name that is not a single file, such as a glob, is assumed to. */
    private static boolean loadsTests(String source, Path file, Set<Path> loading) {
        return LOAD.matcher(source)
                .results()
                .flatMap(load -> WordSplitter.split(load.group(1).strip()).stream())
                .anyMatch(name -> Notebook.LOADED_EXTENSIONS.stream()
                        .map(extension ->
                                new File(file.toAbsolutePath().toFile().getParentFile(), name + extension))
                        .filter(File::isFile)
                        .findFirst()
                        .map(loaded -> contentOf(loaded.toPath(), loading) == FileContent.TESTS)
                        .orElse(true));
    }
}
