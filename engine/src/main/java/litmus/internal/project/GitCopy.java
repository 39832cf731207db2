package litmus.internal.project;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Gives the copy of a project its history, which plugins ask for a version or a commit. It borrows Git's objects. */
final class GitCopy {
    private GitCopy() {}

    static void make(Path original, Path copy) throws IOException {
        // A linked work tree or a submodule has a file that says where its folder is.
        Path own = Files.isRegularFile(original) ? namedIn(original, original.resolveSibling("")) : original;
        Path shared = Files.exists(own.resolve("commondir")) ? namedIn(own.resolve("commondir"), own) : own;
        Files.writeString(
                Files.createDirectories(copy.resolve("objects/info")).resolve("alternates"),
                shared.resolve("objects") + "\n");
        for (Path part : List.of(
                own.resolve("HEAD"),
                own.resolve("index"),
                shared.resolve("refs"),
                shared.resolve("packed-refs"),
                shared.resolve("shallow"))) {
            try (Stream<Path> paths = Files.exists(part) ? Files.walk(part) : Stream.empty()) {
                for (Path path : paths.toList()) {
                    Files.copy(path, copy.resolve(part.resolveSibling("").relativize(path)));
                }
            }
        }
    }

    private static Path namedIn(Path file, Path base) throws IOException {
        return base.resolve(Files.readString(file).replaceFirst("^gitdir:", "").strip());
    }
}
