package litmus.internal.cli;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs the packaged command, for the {@code *IT} classes. */
public final class Litmus {
    /** The launcher in kernel/target. */
    public static final Path COMMAND = Path.of(System.getProperty("litmus.command"));
    /** The root of the checkout. */
    public static final Path PROJECT =
            Path.of(System.getProperty("litmus.project")).normalize();

    static {
        // Left to the background, the archive would not be ready while the tests keep every core busy.
        in(PROJECT).run("warm-up");
    }

    /** A finished process. */
    public record Result(int status, String out, String err) {}

    private final ProcessBuilder builder = new ProcessBuilder();
    private String input = "";

    private Litmus() {}

    static String version() {
        return in(PROJECT).run("--version").out().strip().substring("litmus ".length());
    }

    /** The JDK of the build, and the second one if it was given. */
    public static List<String> jdks() {
        return Stream.of(System.getProperty("java.home"), System.getProperty("litmus.secondJdk", ""))
                .filter(jdk -> !jdk.isEmpty())
                .toList();
    }

    public static Litmus in(Path directory) {
        Litmus litmus = new Litmus();
        litmus.builder.directory(directory.toFile());
        return litmus;
    }

    public Litmus env(String name, String value) {
        builder.environment().put(name, value);
        return this;
    }

    public Litmus input(String text) {
        input = text;
        return this;
    }

    public Result run(String... args) {
        return exec(COMMAND.toString(), args);
    }

    /** Runs another program in the same way. */
    public Result exec(String program, String... args) {
        builder.command(Stream.concat(Stream.of(program), Stream.of(args)).toList());
        try {
            Path in = Files.writeString(Files.createTempFile("litmus", ".in"), input);
            Path out = Files.createTempFile("litmus", ".out");
            Path err = Files.createTempFile("litmus", ".err");
            Process process = builder.redirectInput(in.toFile())
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
            try {
                if (!process.waitFor(30, TimeUnit.MINUTES)) {
                    process.descendants().forEach(ProcessHandle::destroyForcibly);
                    process.destroyForcibly();
                    throw new AssertionError(builder.command() + " did not end:\n" + read(out) + read(err));
                }
                return new Result(process.exitValue(), read(out), read(err));
            } finally {
                for (Path file : List.of(in, out, err)) {
                    Files.delete(file);
                }
            }
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    private static String read(Path file) throws IOException {
        return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    }
}
