package litmus.internal.install;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import litmus.internal.file.CacheFolder;
import litmus.internal.file.Folders;
import litmus.internal.remote.HostJvm;
import litmus.internal.workerclient.ClassDataArchive;

/**
 * The class-data archives of the host JVM and the worker, which about halve the time to a first result. This class
 * makes them by recording the classes that a sample run loads. The JVM ignores an archive that does not match it.
 */
public final class StartupArchives {
    // An archive that cannot be made, or that this JVM will not map, must not be tried on every run.
    private static final Duration PAUSE_AFTER_ATTEMPT = Duration.ofHours(1);
    private static final Duration OTHER_ARCHIVES_MAX_AGE = Duration.ofDays(60);

    private static final String WORKER_CLASSES = "worker-classes";

    private final Path folder;
    private final Path lastAttemptLog;
    private final ClassDataArchive host;
    private final ClassDataArchive worker;
    private final Path stem;
    private final boolean wasGivenToThisJvm;

    private StartupArchives(Path stem, boolean wasGivenToThisJvm) {
        this.stem = stem;
        this.wasGivenToThisJvm = wasGivenToThisJvm;
        folder = stem.resolve("..").normalize();
        lastAttemptLog = Path.of(stem + ".log");
        host = ClassDataArchive.ofHost(stem);
        worker = ClassDataArchive.ofWorker(stem);
    }

    /**
     * Finds the archives of this package and JDK; empty unless a launcher started this JVM. The launcher only guesses
     * their folder, from a note. After a wrong guess, this corrects the note and {@link ClassDataArchive#stem}.
     */
    public static Optional<StartupArchives> locate() {
        return ClassDataArchive.stem().map(guess -> {
            String key = Integer.toUnsignedString(Objects.hash(
                    Installation.home().toString(),
                    System.getProperty("java.home"),
                    System.getProperty("java.vm.version")));
            String build = String.valueOf(guess.getFileName());
            if (guess.endsWith(Path.of(key, build))) {
                return new StartupArchives(guess, true);
            }
            Path cached = CacheFolder.path().resolve("classes");
            Path installed = Installation.home().resolve("classes").resolve(key);
            Path stem = (Files.isDirectory(installed) ? installed : cached.resolve(key)).resolve(build);
            System.setProperty(ClassDataArchive.PROPERTY, stem.toString());
            try {
                Files.writeString(
                        Files.createDirectories(cached).resolve(System.getProperty("litmus.note")), key + "\n");
            } catch (IOException unwritable) {
                // Later runs are only as slow as this one.
            }
            return new StartupArchives(stem, false);
        });
    }

    public Path file() {
        return host.file();
    }

    /** Whether this JVM was started with the archive, or it is whole and the launcher only did not know of it. */
    public boolean isInUse() {
        return host.isComplete()
                && (!wasGivenToThisJvm || System.getProperty("java.vm.info", "").contains("sharing"));
    }

    /** If an archive is needed, has {@code litmus warm-up} make one for later runs. Never fails, and prints nothing. */
    public void makeInBackground() {
        try {
            if (isInUse() || (Files.exists(lastAttemptLog) && !isOlder(lastAttemptLog, PAUSE_AFTER_ATTEMPT))) {
                return;
            }
            if (Files.isWritable(Files.createDirectories(folder))) {
                List<String> command = new ArrayList<>();
                Programs.onPath("nice").ifPresent(nice -> command.addAll(List.of(nice.toString(), "-n", "19")));
                // Not through the launcher, for which a version manager might choose another JDK.
                command.addAll(HostJvm.java());
                command.addAll(host.jvmOptions());
                command.add("-D" + ClassDataArchive.PROPERTY + "=" + stem);
                command.addAll(List.of("-jar", Installation.mainJar().toString(), "warm-up"));
                new ProcessBuilder(command)
                        .directory(folder.toFile())
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start();
            }
        } catch (IOException e) {
            // Without an archive, later runs are only as slow as this one.
        }
    }

    /**
     * Makes the archive, and moves it into place only when it is whole.
     *
     * @param sampleRun the arguments of a {@code litmus} command that loads what is worth keeping
     * @return false if another process is making it
     */
    public boolean make(List<String> sampleRun) throws IOException, InterruptedException {
        Path lockFile = Files.createDirectories(folder).resolve("lock");
        try (FileChannel lock = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            if (lock.tryLock() == null) {
                return false;
            }
            deleteOutdated(lockFile);
            Path scratch = Files.createDirectory(folder.resolve("scratch"));
            try {
                Path made = dump(scratch, sampleRun);
                worker.install(dumpForWorker(scratch));
                host.install(made);
            } finally {
                Files.move(scratch.resolve("log"), lastAttemptLog, StandardCopyOption.REPLACE_EXISTING);
                Folders.delete(scratch);
            }
            return true;
        }
    }

    private Path dump(Path scratch, List<String> sampleRun) throws IOException, InterruptedException {
        if (host.isAotCache()) {
            java(scratch, sampleRun, "-XX:AOTMode=record", "-XX:AOTConfiguration=loaded");
            java(scratch, List.of(), "-XX:AOTMode=create", "-XX:AOTConfiguration=loaded", "-XX:AOTCache=archive");
        } else {
            java(scratch, sampleRun, "-XX:DumpLoadedClassList=loaded");
            java(scratch, List.of(), "-Xshare:dump", "-XX:SharedClassListFile=loaded", "-XX:SharedArchiveFile=archive");
        }
        return scratch.resolve("archive");
    }

    /** Makes the worker's archive from the class list that the sample run's last worker wrote. */
    private Path dumpForWorker(Path scratch) throws IOException, InterruptedException {
        run(
                scratch,
                List.of(
                        "-Xshare:dump",
                        "-XX:SharedClassListFile=" + WORKER_CLASSES,
                        "-XX:SharedArchiveFile=worker",
                        "-cp",
                        ClassDataArchive.workerClassPath()));
        return scratch.resolve("worker");
    }

    private void java(Path scratch, List<String> arguments, String... options)
            throws IOException, InterruptedException {
        List<String> all = new ArrayList<>(List.of(options));
        all.addAll(List.of("-jar", Installation.mainJar().toString()));
        all.addAll(arguments);
        run(scratch, all);
    }

    private void run(Path scratch, List<String> arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(HostJvm.java());
        command.addAll(arguments);
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(scratch.toFile()).redirectErrorStream(true);
        // The user's start-up script is for the user's sessions.
        builder.environment().keySet().removeIf(name -> name.startsWith("LITMUS_"));
        builder.environment().put("LITMUS_JVM_OPTS", "-XX:DumpLoadedClassList=" + WORKER_CLASSES);
        if (Programs.run(builder.redirectOutput(
                        ProcessBuilder.Redirect.appendTo(scratch.resolve("log").toFile())))
                != 0) {
            throw new IOException("java failed, as " + lastAttemptLog + " shows");
        }
    }

    /** Deletes the archives of earlier builds, and those of other JDKs and packages that nothing has remade for long. */
    private void deleteOutdated(Path lockFile) throws IOException {
        for (Path file : Folders.children(folder)) {
            if (!file.equals(lockFile)) {
                deleteUnlessInUse(file);
            }
        }
        for (Path other : Folders.children(folder.resolve("..").normalize())) {
            boolean isOurs = other.getFileName().toString().matches("\\d+") && Files.exists(other.resolve("lock"));
            if (isOurs && !other.equals(folder) && isOlder(other, OTHER_ARCHIVES_MAX_AGE)) {
                deleteUnlessInUse(other);
            }
        }
    }

    private static void deleteUnlessInUse(Path path) {
        try {
            Folders.delete(path);
        } catch (IOException inUse) {
            // Windows keeps an archive that a running kernel has mapped. It goes next time.
        }
    }

    private static boolean isOlder(Path file, Duration age) throws IOException {
        return Files.getLastModifiedTime(file)
                .toInstant()
                .isBefore(Instant.now().minus(age));
    }
}
