package litmus.internal.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import litmus.internal.file.AtomicFile;
import litmus.internal.file.CacheFolder;
import litmus.internal.file.Folders;
import litmus.internal.wire.Wire;

/** Remembers what a build tool said of a module, and what it generated, until its {@link BuildFingerprint} changes. */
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

    private long fingerprint(ProjectModel model) throws IOException {
        return BuildFingerprint.of(model, tool, System.getenv(), LocalDate.now(ZoneId.systemDefault()));
    }
}
