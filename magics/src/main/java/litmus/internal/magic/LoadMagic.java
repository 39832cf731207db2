package litmus.internal.magic;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import litmus.internal.load.PackagedSource;
import litmus.internal.load.SourceLoader;
import litmus.internal.notebook.Notebook;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.notebook.UnreadableFile;
import litmus.internal.session.CellFailure;
import litmus.internal.session.Magic;
import litmus.internal.session.MagicCall;
import litmus.internal.session.MagicContext;
import litmus.result.Location;
import litmus.session.CellError;
import litmus.session.SessionOptions;

/** {@code %load}. One instance serves one session. */
final class LoadMagic implements Magic {

    private final Set<Path> loading = new HashSet<>();

    @Override
    public List<String> names() {
        return List.of("%load", "/open");
    }

    @Override
    public String help() {
        return """
                Runs .java, .jsh, .ipynb or .md files in this session. The extension may be left out.

                %load Stack.java helpers.jsh
                %load src/demo/*.java

                Sources that have a package are compiled, with the files of their source tree that they use,
                and keep their full names, as in demo.Hello. Saving one then runs the tests that it affects.""";
    }

    /** The loaded files may declare tests. */
    @Override
    public boolean declaresTests() {
        return true;
    }

    @Override
    public void run(MagicCall call, MagicContext context) throws IOException {
        if (call.words().isEmpty()) {
            throw call.failure("Name a file, as in " + call.name() + " Stack.java");
        }
        List<PackagedSource> packaged = new ArrayList<>();
        List<Notebook> notebooks = new ArrayList<>();
        try {
            for (String word : call.words()) {
                for (Path file : find(word, call, context)) {
                    Optional<PackagedSource> source = PackagedSource.read(file);
                    if (source.isPresent()) {
                        packaged.add(source.get());
                    } else {
                        notebooks.add(Notebook.read(file));
                    }
                }
            }
        } catch (UnreadableFile e) {
            throw call.failure(String.valueOf(e.getMessage()));
        }
        if (!packaged.isEmpty() && context.options().mode() != SessionOptions.Mode.LIST) {
            SourceLoader.load(packaged, context);
        }
        for (Notebook notebook : notebooks) {
            evaluate(notebook, call, context);
        }
    }

    private static List<Path> find(String word, MagicCall call, MagicContext context) throws IOException {
        for (String extension : Notebook.LOADED_EXTENSIONS) {
            List<Path> files = UserPath.matching(word + extension, call, context).stream()
                    .filter(Files::isRegularFile)
                    .toList();
            if (!files.isEmpty()) {
                return files;
            }
        }
        throw call.failure(
                "There is no file " + word + " in " + context.options().directory() + ".");
    }

    private void evaluate(Notebook notebook, MagicCall call, MagicContext context) throws IOException {
        Path file = notebook.file().toRealPath();
        if (!loading.add(file)) {
            throw call.failure(notebook.file().getFileName() + " loads itself, directly or through another file.");
        }
        try {
            for (NotebookCell cell : notebook.cells()) {
                if (cell.runs()) {
                    evaluate(cell, notebook, context);
                }
            }
        } finally {
            loading.remove(file);
        }
    }

    private static void evaluate(NotebookCell cell, Notebook notebook, MagicContext context) {
        // A bare "cell 2" would be taken for a cell of this session.
        Location start = cell.start().file().isEmpty()
                ? Location.inFile(notebook.file().getFileName() + ", cell " + cell.number(), 1)
                : cell.start();
        try {
            context.evaluate(cell.source(), start);
        } catch (CellFailure failure) {
            CellError.Kind kind = failure.error().kind();
            if (!cell.mayFail() || kind == CellError.Kind.INTERRUPTED || kind == CellError.Kind.TIMEOUT) {
                throw failure;
            }
        }
    }
}
