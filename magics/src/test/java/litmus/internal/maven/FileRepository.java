package litmus.internal.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;

/** A Maven repository in a folder, and a Maven home whose settings keep every request off the network. */
public final class FileRepository {
    private final Path root;

    public FileRepository(Path root) throws IOException {
        this.root = root;
        Files.createDirectories(folder());
        Files.createDirectories(mavenHome());
        Files.writeString(mavenHome().resolve("settings.xml"), """
                <settings><mirrors><mirror>
                  <id>files</id><mirrorOf>external:*</mirrorOf><url>%s</url>
                </mirror></mirrors></settings>""".formatted(folder().toUri()));
    }

    public Path folder() {
        return root.resolve("repository");
    }

    public Path mavenHome() {
        return root.resolve("m2");
    }

    public static String dependency(String artifact, String more) {
        return "<dependency><groupId>demo</groupId><artifactId>" + artifact + "</artifactId>" + more + "</dependency>";
    }

    public void publishPom(String artifact, String version, String content) throws IOException {
        Files.createDirectories(file(artifact, version, "pom").getParent());
        Files.writeString(file(artifact, version, "pom"), """
                <project><modelVersion>4.0.0</modelVersion>
                <groupId>demo</groupId><artifactId>%s</artifactId><version>%s</version>%s</project>
                """.formatted(artifact, version, content));
    }

    /** The jar holds ARTIFACT.txt, which holds the version. */
    public Path publish(String artifact, String version, String... dependencies) throws IOException {
        publishPom(artifact, version, "<dependencies>" + String.join("", dependencies) + "</dependencies>");
        Path jar = file(artifact, version, "jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new JarEntry(artifact + ".txt"));
            out.write(version.getBytes(UTF_8));
        }
        return jar;
    }

    private Path file(String artifact, String version, String extension) {
        return folder().resolve(Path.of("demo", artifact, version, artifact + "-" + version + "." + extension));
    }
}
