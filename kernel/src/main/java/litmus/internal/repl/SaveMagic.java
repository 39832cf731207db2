package litmus.internal.repl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import litmus.internal.file.AtomicFile;
import litmus.internal.file.FileFault;
import litmus.internal.magic.UserPath;
import litmus.internal.notebook.Format;
import litmus.internal.notebook.Ipynb;
import litmus.internal.session.Magic;
import litmus.internal.session.MagicCall;
import litmus.internal.session.MagicContext;
import litmus.result.TestInfo;
import litmus.session.Event;

final class SaveMagic implements Magic {
    private final Map<TestInfo, Integer> lastShown = new ConcurrentHashMap<>();
    private final List<Entry> typed = new ArrayList<>();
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

                Entries that failed are left out, and so are tests and definitions that were replaced.
                A file that this session did not write is replaced only with /save --force FILE.""";
    }

    /** Unlike the session's history, this goes back past a reset, which keeps the class path. */
    void record(Entry entry) {
        typed.add(entry);
    }

    /** Takes note of an event of this entry. */
    void observe(Event event, int entry) {
        if (event instanceof Event.Table table) {
            table.rows().forEach(row -> lastShown.put(row.result().test(), entry));
        }
    }

    @Override
    public void run(MagicCall call, MagicContext context) {
        List<String> words = new ArrayList<>(call.words());
        boolean force = words.removeAll(List.of("-f", "--force"));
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
        List<Piece> pieces = Pieces.of(typed, new LiveItems(context.session(), lastShown));
        if (format == Format.JSHELL && hooksWouldSpread(pieces)) {
            throw call.failure("A .jsh file is one cell, so a set-up or tear-down would apply to other entries' tests."
                    + " Save as .md or .ipynb.");
        }
        List<String> cells = SavedPieces.cells(pieces);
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
        boolean hasInput = pieces.stream().anyMatch(piece -> piece.role() == Piece.Role.INPUT);
        context.show(new Event.Notice("Saved " + name + ", with " + tests + (tests == 1 ? " test" : " tests")
                + (hasInput ? " and the input that you typed." : ".")));
    }

    private static boolean hooksWouldSpread(List<Piece> pieces) {
        List<Piece> tests = pieces.stream()
                .filter(piece -> piece.role() == Piece.Role.TESTS)
                .toList();
        return tests.size() > 1
                && tests.stream()
                        .anyMatch(piece -> piece.words().contains("EXO_SETUP")
                                || piece.words().contains("EXO_TEARDOWN"));
    }

    private static String text(List<String> cells, Format format, MagicCall call) {
        if (format == Format.JUPYTER) {
            return Ipynb.print(Ipynb.of(cells.stream().map(Ipynb::codeCell).toList()));
        } else if (format == Format.MARKDOWN) {
            return cells.stream().map(SaveMagic::fenced).collect(joining("\n"));
        }
        for (String cell : cells) {
            if (cell.startsWith("%%")) {
                throw call.failure("A .jsh file is one cell, so it cannot hold " + cell.split("\\s")[0]
                        + ". Save as .md or .ipynb.");
            }
        }
        return String.join("\n\n", cells) + "\n";
    }

    private static String fenced(String cell) {
        String fence = "```";
        while (cell.contains(fence)) {
            fence += "`";
        }
        return fence + "java\n" + cell + "\n" + fence + "\n";
    }
}
