package litmus.internal.scenario;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import litmus.internal.file.UserFiles;

/** A folder of sources, which a test saves to as an editor would. */
record SampleProject(Path folder) {
    /** Writes {@code src/main/java/shop/NAME.java}. */
    SampleProject main(String name, String code) {
        return save("src/main/java/shop/" + name + ".java", "package shop;\n" + code);
    }

    SampleProject test(String name, String code) {
        return save(
                "src/test/java/shop/" + name + ".java",
                "package shop; import org.junit.jupiter.api.*; import static org.junit.jupiter.api.Assertions.*;\n"
                        + code);
    }

    /** Writes another file, and renames that. */
    SampleProject save(String path, String text) {
        try {
            UserFiles.write(folder.resolve(path), text, false);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void delete(String path) throws IOException {
        Files.deleteIfExists(folder.resolve(path));
    }

    /** Gives it the JUnit that runs this test. */
    SampleProject withJUnit() throws IOException {
        Path lib = Files.createDirectories(folder.resolve("lib"));
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            Path jar = Path.of(entry);
            if (String.valueOf(jar.getFileName()).matches("(junit-(jupiter|platform)|opentest4j|apiguardian).*jar")) {
                Files.copy(jar, lib.resolve(jar.getFileName()));
            }
        }
        return this;
    }
}
