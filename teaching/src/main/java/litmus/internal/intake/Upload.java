package litmus.internal.intake;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import litmus.internal.notebook.Format;
import litmus.internal.notebook.Notebook;
import litmus.internal.notebook.TextFile;
import litmus.internal.notebook.UnreadableFile;

/**
 * A file, folder or zip among what was handed in.
 *
 * @param path as the teacher sees it, with a zip as one more folder
 * @param content where its bytes are on disk, if they are needed
 * @param note why it is not graded, or empty
 * @param modified in milliseconds since 1970
 */
record Upload(String path, Kind kind, Optional<Path> content, String note, long modified, List<Upload> children) {
    enum Kind {
        FOLDER,
        ZIP,
        NOTEBOOK,
        JAVA,
        /** It might hold work, and cannot be read. */
        UNREADABLE,
        /** Such as a PDF. */
        OTHER,
        /** What tools leave behind, and nobody means to hand in. */
        CLUTTER
    }

    static Upload unused(String path, Kind kind, String note) {
        return new Upload(path, kind, Optional.empty(), note, 0, List.of());
    }

    static Upload holding(String path, Kind kind, List<Upload> children) {
        return new Upload(path, kind, Optional.empty(), "", 0, children);
    }

    static String lastName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /**
     * For messages, and to tell the format. A name from a zip may hold what this system allows in no path, and a browser or
     * an editor may have added an ending, as in {@code trees.ipynb.json}.
     */
    static Path asPath(String saved) {
        String path = saved.replaceFirst("(?i)(?<=\\.ipynb|\\.java)\\.(txt|json)$", "");
        try {
            return Path.of(path);
        } catch (InvalidPathException unusual) {
            return Path.of(path.replaceAll("[^\\w./ -]", "_"));
        }
    }

    String name() {
        return lastName(path);
    }

    /** The name that the student gave it. */
    String ownName() {
        return Uploader.ownName(name());
    }

    /** The path of its folder with the final slash, or empty. */
    String folder() {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }

    boolean holdsFiles() {
        return kind == Kind.FOLDER || kind == Kind.ZIP;
    }

    /** Itself and all that is in it. */
    Stream<Upload> all() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(Upload::all));
    }

    Notebook readNotebook() throws UnreadableFile {
        Path shown = asPath(path);
        byte[] bytes = TextFile.bytes(content.orElseThrow());
        return Format.of(shown).orElseThrow().parse(shown, SavedText.of(bytes));
    }

    String text() throws UnreadableFile {
        return SavedText.of(TextFile.bytes(content.orElseThrow()));
    }
}
