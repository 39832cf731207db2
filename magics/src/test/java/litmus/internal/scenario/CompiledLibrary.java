package litmus.internal.scenario;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;

/** Makes a small library for a test to put on the class path. */
final class CompiledLibrary {
    private CompiledLibrary() {}

    /** Takes paths and texts in turn. Those that are Java are compiled. */
    static Path in(Path folder, String... files) throws IOException {
        List<String> command = new ArrayList<>(List.of("-proc:none"));
        for (int at = 0; at < files.length; at += 2) {
            Path file = folder.resolve(files[at]);
            Files.createDirectories(requireNonNull(file.getParent()));
            Files.writeString(file, files[at + 1]);
            if (files[at].endsWith(".java")) {
                command.add(file.toString());
            }
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, command.toArray(String[]::new)))
                .isZero();
        return folder;
    }

    /** Makes a jar in the folder, of one source file whose package has the jar's name. */
    static void jar(Path folder, String name, String type, String code) throws IOException {
        String packageFolder = name.replace('.', '/');
        Path classes = in(folder.resolve("src"), packageFolder + "/" + type + ".java", "package " + name + "; " + code);
        java.util.spi.ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(
                        System.out,
                        System.err,
                        "cf",
                        folder.resolve(name + ".jar").toString(),
                        "-C",
                        classes.toString(),
                        packageFolder);
    }
}
