package litmus.internal.tspec;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import litmus.internal.file.Folders;

/** The folder that commands write to. */
public final class SideEffects {
    public static final String NAME = ".side_effects";

    private SideEffects() {}

    /** Deletes it and makes it anew. A link is removed and never followed, even if it is the folder itself. */
    static void empty(Path folder) throws IOException {
        Path sideEffects = folder.resolve(NAME);
        Folders.delete(sideEffects);
        Files.createDirectory(sideEffects);
    }

    static void keep(Path folder) throws IOException {
        if (!Files.exists(folder.resolve(NAME), LinkOption.NOFOLLOW_LINKS)) {
            Files.createDirectory(folder.resolve(NAME));
        }
    }
}
