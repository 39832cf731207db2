package litmus.internal.repl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import litmus.internal.file.AtomicFile;
import litmus.internal.file.FileFault;
import litmus.internal.journal.Journal;
import litmus.internal.magic.UserPath;
import litmus.internal.notebook.Format;
import litmus.internal.notebook.Ipynb;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.repl.CellList.FileCell;
import litmus.internal.session.Cell;
import litmus.internal.session.Magic;
import litmus.internal.session.MagicCall;
import litmus.internal.session.MagicContext;
import litmus.session.Event;

/** {@code /save}: writes the session as a file that {@code litmus test} can run. */
final class SaveMagic implements Magic {
    private static final String WITH_INPUT = "--with-input";
    private static final String TAGS = " tags=[\"" + NotebookCell.MAY_FAIL_TAG + "\"]";

    private final Map<Cell, List<String>> typedInput = new HashMap<>();
    private final Set<Path> written = new HashSet<>();

    @Override
    public List<String> names() {
        return List.of("/save");
    }

    @Override
    public String help() {
        return """
                Writes what survives of the session as .ipynb, .md or .jsh, for litmus test to run.

                /save stack.md

                Entries that failed and changed nothing are left out, and so are tests and definitions that were replaced.
                What you typed for System.in may be a secret, so it is saved only with --with-input.
                A file that this session did not write is replaced only with /save --force FILE.""";
    }

    /** Takes note of the lines that an entry's code read, which the journal does not have. */
    void recordInput(Cell entry, List<String> lines) {
        if (!lines.isEmpty()) {
            typedInput.put(entry, lines);
        }
    }

    @Override
    public void run(MagicCall call, MagicContext context) {
        List<String> words = new ArrayList<>(call.words());
        boolean force = words.removeAll(List.of("-f", "--force"));
        boolean keepsInput = words.removeIf(WITH_INPUT::equals);
        if (words.size() != 1) {
            throw call.failure("Name one file, as in /save stack.md");
        }
        String name = words.get(0);
        Path file = UserPath.resolve(name, call, context);
        Format format = Format.of(file)
                .filter(known -> known != Format.JAVA)
                .orElseThrow(() -> call.failure("The name must end in .ipynb, .md or .jsh, as in /save stack.md"));
        if (Files.exists(file) && !force && !written.contains(file)) {
            throw call.failure(name + " exists. To replace it: /save --force " + call.arguments());
        }
        SavedSession saved = new SavedSession(Journal.of(context.session()), typedInput, keepsInput);
        if (format == Format.JSHELL && saved.hooksNeedOwnCell()) {
            throw call.failure("A .jsh file is one cell, so a set-up or tear-down would apply to other entries' tests."
                    + " Save as .md or .ipynb.");
        }
        if (format == Format.JSHELL && saved.mixesPackages()) {
            throw call.failure("A .jsh file is one cell, and so has one package. Save as .md or .ipynb.");
        }
        List<FileCell> cells = saved.cells();
        if (cells.isEmpty()) {
            throw call.failure("There is nothing to save yet.");
        }
        try {
            AtomicFile.write(file, text(cells, format, call).getBytes(UTF_8));
        } catch (IOException e) {
            throw call.failure("Cannot write " + name + ": " + FileFault.explain(e));
        }
        written.add(file);
        int tests = context.session().tests().size();

        context.show(new Event.Notice("Saved " + name + ", with " + tests + (tests == 1 ? " test" : " tests")
                + (saved.hasInput() && keepsInput ? " and the input that you typed." : ".")));
        if (saved.hasInput() && !keepsInput) {
            context.show(
                    new Event.Notice("The file reads System.in, and lacks what you typed. If that is no secret: /save "
                            + WITH_INPUT + " " + name));
        }
        saved.cutShort()
                .forEach(entry -> context.show(
                        new Event.Notice("The file lacks what " + entry + " changed before it was stopped.")));
    }

    private static String text(List<FileCell> cells, Format format, MagicCall call) {
        if (format == Format.JUPYTER) {
            return Ipynb.print(Ipynb.of(cells.stream().map(SaveMagic::codeCell).toList()));
        } else if (format == Format.MARKDOWN) {
            return cells.stream().map(SaveMagic::fenced).collect(joining("\n"));
        }
        List<String> pieces = new ArrayList<>();
        boolean followsFailure = false;
        for (FileCell cell : cells) {
            if (cell.text().startsWith("%%")) {
                throw call.failure("A .jsh file is one cell, so it cannot hold "
                        + cell.text().split("\\s")[0] + ". Save as .md or .ipynb.");
            }
            // An exception ends its cell, so such code needs one of its own.
            pieces.add((cell.fails() ? "// %%" + TAGS + "\n" : followsFailure ? "// %%\n" : "") + cell.text());
            followsFailure = cell.fails();
        }
        return String.join("\n\n", pieces) + "\n";
    }

    private static ObjectNode codeCell(FileCell cell) {
        ObjectNode json = Ipynb.codeCell(cell.text());
        if (cell.fails()) {
            json.withObjectProperty("metadata").withArrayProperty("tags").add(NotebookCell.MAY_FAIL_TAG);
        }
        return json;
    }

    private static String fenced(FileCell cell) {
        String fence = "```";
        while (cell.text().contains(fence)) {
            fence += "`";
        }
        return fence + "java" + (cell.fails() ? TAGS : "") + "\n" + cell.text() + "\n" + fence + "\n";
    }
}
