package litmus.internal.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import litmus.internal.file.AtomicFile;
import litmus.internal.file.CacheFolder;
import litmus.internal.file.Folders;
import litmus.internal.wire.Wire;

/** Remembers what a build tool said of a module, and what it generated, until a file that it read changes. */
final class ModelCache {
    /** A lock on a file holds against other processes only. */
    private static final ReentrantLock ASKING = new ReentrantLock();

    private final BuildTool tool;
    private final Path module;
    private final Path folder;

    private record Remembered(ProjectModel model, long fingerprint) {}

    ModelCache(BuildTool tool, Path module) {
        this.tool = tool;
        this.module = module;
        String key = module + "\n" + System.getProperty("java.home");
        this.folder = CacheFolder.path()
                .resolve("projects")
                .resolve(UUID.nameUUIDFromBytes(key.getBytes(UTF_8)).toString().substring(24));
    }

    ProjectModel read(Consumer<String> progress) throws IOException, InterruptedException {
        Optional<ProjectModel> known = remembered();
        if (known.isPresent()) {
            return known.get();
        }
        ASKING.lockInterruptibly();
        try (FileChannel lock = FileChannel.open(Files.createDirectories(folder).resolve("lock"), CREATE, WRITE)) {
            lock.lock();
            known = remembered();
            return known.isPresent() ? known.get() : ask(progress);
        } finally {
            ASKING.unlock();
        }
    }

    private Optional<ProjectModel> remembered() {
        try (DataInputStream in =
                new DataInputStream(new BufferedInputStream(Files.newInputStream(folder.resolve("model"))))) {
            return Wire.read(in) instanceof Remembered last && last.fingerprint() == fingerprint(last.model())
                    ? Optional.of(last.model())
                    : Optional.empty();
        } catch (IOException missingOrOfAnotherVersion) {
            return Optional.empty();
        }
    }

    private ProjectModel ask(Consumer<String> progress) throws IOException, InterruptedException {
        progress.accept("Asking " + tool.name() + " about " + module + ".");
        Files.deleteIfExists(folder.resolve("model"));
        Path run = folder.toRealPath().resolve("run");
        Path last = run.resolveSibling("last");
        Folders.delete(last);
        if (Files.exists(run)) {
            Files.move(run, last);
        }
        ProjectCopy copy;
        ProjectModel model;
        boolean isAnswered = false;
        try {
            copy = ProjectCopy.make(tool, run.resolve("copy"));
            Properties answer = new BuildRun(tool, copy, run).answer(folder.resolve("log"));
            copy.deleteCopiedFiles();
            model = new BuildAnswer(answer, tool, copy).toModel(module);
            isAnswered = true;
        } finally {
            // While the build is broken, a session goes on with the files that it last generated.
            Folders.delete(isAnswered ? last : run);
            if (Files.exists(last)) {
                Files.move(last, run);
            }
        }
        Remembered remembered = new Remembered(model, fingerprint(model));
        for (Path file : model.buildFiles()) {
            if (copy.isOutdated(file)) {
                return ask(progress);
            }
        }
        AtomicFile.write(folder.resolve("model"), out -> Wire.write(new DataOutputStream(out), remembered));
        return model;
    }

    /** Goes by content, so that a checkout which only touches the files costs nothing. */
    private long fingerprint(ProjectModel model) throws IOException {
        CRC32 sum = new CRC32();
        sum.update((tool.probeVersion() + tool.buildFiles()).getBytes(UTF_8));
        for (Path path : model.buildFiles()) {
            sum.update(("\n" + path + Files.exists(path)).getBytes(UTF_8));
            if (Files.isDirectory(path)) {
                sum.update(BuildInputs.children(path, tool).toString().getBytes(UTF_8));
            } else if (Files.isRegularFile(path)) {
                try (InputStream in = new CheckedInputStream(Files.newInputStream(path), sum)) {
                    in.transferTo(OutputStream.nullOutputStream());
                }
            }
        }
        // A jar may have been cleared from the tool's repository, and the tool then fetches it again.
        model.sourceSets().stream()
                .flatMap(set -> Stream.of(set.libraries(), set.processorPath(), model.libraries()))
                .flatMap(List::stream)
                .distinct()
                .forEach(jar -> sum.update(Files.exists(jar) ? 1 : 0));
        return sum.getValue();
    }
}
