package litmus.internal.intake;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.notebook.UnreadableFile;
import litmus.result.Location;

/** One row of the sheet: a notebook, some {@code .java} files, both, or an upload with nothing to grade in it. */
public final class Submission {
    private final String name;
    private final List<Upload> code;
    private final String fault;
    private final List<LeftOut> leftOut;
    private final List<Uploader> uploads;

    /** A file or folder that was found and is not graded. */
    public record LeftOut(String path, String reason, Weight weight) {
        /** How much it may matter. */
        public enum Weight {
            CLUTTER,
            DOCUMENT,
            CODE
        }

        static LeftOut of(Upload upload, String reason) {
            Weight weight = switch (upload.kind()) {
                case CLUTTER -> Weight.CLUTTER;
                case OTHER -> Weight.DOCUMENT;
                default -> Weight.CODE;
            };
            return new LeftOut(upload.path(), reason, weight);
        }

        @Override
        public String toString() {
            return path + ": " + reason;
        }
    }

    /** A file's name as the student gave it, and its text. */
    public record SourceFile(String name, String text) {}

    Submission(String name, List<Upload> code, String fault, List<LeftOut> leftOut, List<Uploader> uploads) {
        this.name = name;
        this.code = code;
        this.fault = fault;
        this.leftOut = leftOut;
        this.uploads = uploads;
    }

    /** One with nothing to grade. */
    public static Submission empty(String name) {
        return new Submission(
                name, List.of(), name + ": it holds no notebook and no .java file.", List.of(), List.of());
    }

    /** Its path, as the sheet shows it. */
    public String name() {
        return name;
    }

    public List<LeftOut> leftOut() {
        return leftOut;
    }

    /** By the last of its files, if a site has named them. */
    public Optional<Uploader> uploader() {
        return uploads.stream().max(Comparator.comparingLong(Uploader::number));
    }

    /** Where the graded files are on disk. */
    public List<Path> files() {
        return code.stream().map(upload -> upload.content().orElseThrow()).toList();
    }

    /** What its feedback depends on, beside the bytes of its {@link #files}. A lone file's name is the submission's. */
    public List<String> description() {
        return code.size() == 1 && code.get(0).path().equals(name)
                ? List.of()
                : Stream.concat(Stream.of(fault), code.stream().map(Upload::path))
                        .toList();
    }

    /** When its graded files were last changed, in milliseconds since 1970. */
    public long modified() {
        return code.stream().mapToLong(Upload::modified).max().orElse(0);
    }

    /** The {@code .java} files as they were handed in. */
    public List<SourceFile> sources() throws UnreadableFile {
        List<SourceFile> sources = new ArrayList<>();
        for (Upload upload : code) {
            if (upload.kind() == Upload.Kind.JAVA) {
                sources.add(new SourceFile(upload.ownName(), upload.text()));
            }
        }
        return sources;
    }

    public boolean isNotebook() {
        return code.stream().anyMatch(upload -> upload.kind() == Upload.Kind.NOTEBOOK);
    }

    /** The cells of its notebook as they were handed in, or none. */
    public List<NotebookCell> notebookCells() throws UnreadableFile {
        return isNotebook() ? code.get(0).readNotebook().cells() : List.of();
    }

    /**
     * The cells to grade. A student may have saved a notebook with any kernel. The message of a fault is for them.
     *
     * @param repair is given each file and code cell first, and must keep its lines
     */
    public List<NotebookCell> cells(BiFunction<String, Location, String> repair) throws IOException {
        if (code.isEmpty()) {
            throw new IOException(fault);
        }
        List<Upload> files = code.stream()
                .filter(upload -> upload.kind() == Upload.Kind.JAVA)
                .toList();
        List<NotebookCell> notebook = notebookCells().stream()
                .map(cell -> cell.runs()
                        ? new NotebookCell(
                                cell.index(),
                                cell.number(),
                                repair.apply(cell.source(), cell.start()),
                                cell.start(),
                                cell.json())
                        : cell)
                .toList();
        return MixedCells.of(
                notebook, files, JavaCells.of(files.stream().map(JavaFile::of).toList(), repair));
    }
}
