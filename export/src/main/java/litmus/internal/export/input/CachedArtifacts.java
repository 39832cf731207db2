package litmus.internal.export.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import litmus.internal.maven.Coordinates;

/** Tells the coordinates of a jar by its place in Maven's or Gradle's cache. */
final class CachedArtifacts {
    private static final Pattern OF_GRADLE =
            Pattern.compile(".*/files-[\\d.]+/([^/]+)/([^/]+)/([^/]+)/\\p{XDigit}+/\\2-\\3(?:-(.+))?\\.jar");
    private static final Pattern OF_MAVEN = Pattern.compile("(.*)/([^/]+)/([^/]+)/\\2-\\3(?:-(.+))?\\.jar");
    private static final Pattern GROUP = Pattern.compile("<groupId>\\s*([\\w.-]+)\\s*</groupId>");

    private CachedArtifacts() {}

    /** Empty for any other file, and for a snapshot or a jar that was installed by hand, which no other machine has. */
    static Optional<Coordinates> nameOf(Path jar) throws IOException {
        String path = jar.toString().replace(File.separatorChar, '/');
        Matcher gradle = OF_GRADLE.matcher(path);
        Matcher maven = OF_MAVEN.matcher(path);
        if (path.contains("-SNAPSHOT")) {
            return Optional.empty();
        } else if (gradle.matches()) {
            return Optional.of(coordinates(gradle.group(1), gradle));
        } else if (!maven.matches()
                || read(jar.resolveSibling("_remote.repositories")).contains(".jar>=")) {
            return Optional.empty();
        }
        // The folders do not show where the repository ends and the group begins.
        return GROUP.matcher(read(jar.resolveSibling(maven.group(2) + "-" + maven.group(3) + ".pom")))
                .results()
                .map(group -> group.group(1))
                .filter(group -> maven.group(1).endsWith("/" + group.replace('.', '/')))
                .max(Comparator.comparingInt(String::length))
                .map(group -> coordinates(group, maven));
    }

    private static Coordinates coordinates(String group, Matcher path) {
        return new Coordinates(group, path.group(2), "jar", requireNonNullElse(path.group(4), ""), path.group(3));
    }

    private static String read(Path file) throws IOException {
        return Files.isRegularFile(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
    }
}
