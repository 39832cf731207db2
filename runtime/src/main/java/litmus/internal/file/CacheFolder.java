package litmus.internal.file;

import java.nio.file.Path;

/** Where Litmus keeps what it can make again. */
public final class CacheFolder {
    private CacheFolder() {}

    /** The launcher chooses it. A program that embeds Litmus has no launcher. */
    public static Path path() {
        String chosen = System.getProperty("litmus.cache", System.getenv("LITMUS_CACHE"));
        Path folder = chosen == null || chosen.isEmpty()
                ? Path.of(System.getProperty("user.home"), ".cache", "litmus")
                : Path.of(chosen);
        return folder.toAbsolutePath().normalize();
    }
}
