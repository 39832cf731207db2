package litmus.internal.install;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import litmus.internal.file.CacheFolder;
import litmus.internal.file.Folders;
import litmus.internal.process.WindowsPrograms;

/** A Jupyter data folder in the cache, whose {@code litmus} kernel and JupyterLab extension are this very package's. */
public final class JupyterData {
    private JupyterData() {}

    /** Brings the folder up to date, and returns it for {@code JUPYTER_PATH}. */
    public static Path write() throws IOException {
        String name =
                "lab-" + Integer.toHexString(Installation.home().toString().hashCode());
        Path data = Files.createDirectories(CacheFolder.path().resolve(name));
        try (FileChannel lock =
                FileChannel.open(data.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            lock.lock();
            writeKernelspec(Files.createDirectories(data.resolve("kernels/litmus")));
            copyExtension(Files.createDirectories(data.resolve("labextensions")).resolve("litmus-jupyterlab"));
        }
        return data;
    }

    private static void writeKernelspec(Path folder) throws IOException {
        JsonObject kernelspec = JsonParser.parseString(
                        Files.readString(Installation.home().resolve("lib/kernel.json")))
                .getAsJsonObject();
        // Jupyter puts its own Python in the place of "python".
        List<String> launcher = WindowsPrograms.IS_WINDOWS
                ? List.of(
                        "python",
                        "-I",
                        "-S",
                        Installation.home().resolve("lib/launch.py").toString())
                : List.of(Installation.home().resolve("bin/litmus").toString());
        JsonArray command = new JsonArray();
        launcher.forEach(command::add);
        command.addAll(kernelspec.getAsJsonArray("argv"));
        command.remove(launcher.size());
        kernelspec.add("argv", command);
        Files.writeString(folder.resolve("kernel.json"), kernelspec.toString());
    }

    private static void copyExtension(Path copy) throws IOException {
        Path extension = Installation.home().resolve("lib/labextension");
        Folders.delete(copy);
        try (Stream<Path> files = Files.walk(extension)) {
            for (Path file : files.toList()) {
                Files.copy(file, copy.resolve(extension.relativize(file)));
            }
        }
    }
}
