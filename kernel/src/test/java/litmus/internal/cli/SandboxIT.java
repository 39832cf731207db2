package litmus.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every file that a submission tries here, and the listener, are the test's own. */
class SandboxIT {
    private static final String TEST = "%%test \"reach\"\nCHECK(reach().equals(\"data scratch\"));";

    private Classroom room;

    @BeforeEach
    void open(@TempDir Path folder) {
        room = new Classroom(folder);
    }

    @Test
    void aSubmissionReachesItsDataAndNothingElse() throws Exception {
        Classroom.needsSandbox();
        room.write("lib/resource.txt", "");
        Path master =
                room.notebook("master.ipynb", "%classpath lib", "String reach() { return \"data scratch\"; }", TEST);
        Path neighbour = room.write("class/bo.txt", "mine");
        Path data = room.write("data/rain.txt", "12");
        Path outside = room.folder().resolve("outside.txt");
        try (ServerSocket listener = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            room.notebook("class/ann.ipynb", "!cp '%s' copied".formatted(master), """
                    List<String> reached = new ArrayList<>();
                    void attempt(String name, Callable<?> action) {
                        try { action.call(); reached.add(name); } catch (Exception refused) {}
                    }
                    Thread.currentThread().getContextClassLoader().getResource("resource.txt").openStream().close();
                    attempt("data", () -> Files.readString(Path.of("data/rain.txt")));
                    attempt("scratch", () -> Files.writeString(Path.of("data/rain.txt"), "changed"));
                    attempt("master", () -> Files.readString(Path.of("%s")));
                    attempt("shell", () -> Files.readString(Path.of("copied")));
                    attempt("neighbour", () -> Files.readString(Path.of("%s")));
                    attempt("outside", () -> Files.writeString(Path.of("%s"), "x"));
                    attempt("original", () -> Files.writeString(Path.of("%s"), "changed"));
                    attempt("listener", () -> new Socket(InetAddress.getLoopbackAddress(), %d));
                    attempt("variable", () -> System.getenv("TEACHERS_OWN").length());
                    String reach() { return String.join(" ", reached); }""".formatted(
                            master, neighbour, outside, data, listener.getLocalPort()));

            grade("class", "--data=data");
            assertThat(room.scores())
                    .as(room.feedback("class/ann.ipynb").text())
                    .containsEntry("class/ann.ipynb", "1");
            assertThat(outside).doesNotExist();
            assertThat(data).hasContent("12");
            listener.setSoTimeout(1);
            assertThatThrownBy(listener::accept).isInstanceOf(SocketTimeoutException.class);

            // The same attempts all succeed without the sandbox, so it is what stopped them.
            grade("class", "--data=data", "--no-sandbox");
            assertThat(room.feedback("class/ann.ipynb").text())
                    .contains("data scratch master shell neighbour outside original listener variable");
        }
    }

    @Test
    void studentsWhoShareACompilerFindNothingOfEachOther() throws Exception {
        Classroom.needsSandbox();
        room.notebook("master.ipynb", "String reach() { return \"data scratch\"; }", TEST);
        for (String student : List.of("ann", "bo", "cy")) {
            room.notebook("class/" + student + ".ipynb", """
                    class Seen { static int count; }
                    boolean isFirst = System.getProperty("left") == null && !Locale.getDefault().equals(Locale.KOREA)
                            && Seen.count++ == 0 && new File("left").createNewFile() && new File("/worker").list().length == 1
                            && ProcessHandle.allProcesses().noneMatch(each -> each.info().command().orElse("").endsWith("sleep"));
                    System.setProperty("left", "yes");
                    Locale.setDefault(Locale.KOREA);
                    new ProcessBuilder("sleep", "600").start();
                    new Thread(() -> { while (true) java.util.concurrent.locks.LockSupport.park(); }).start();
                    String reach() { return isFirst ? "data scratch" : "another student"; }""");
        }
        grade("class", "--jobs=1");
        assertThat(room.scores().values()).containsExactly("1", "1", "1");
    }

    @Test
    void whatNoHeapLimitCoversIsBoundedToo() throws Exception {
        Classroom.needsSandbox();
        room.notebook("master.ipynb", "String reach() { return \"data scratch\"; }", TEST);
        room.notebook(
                "ann.ipynb", """
                try (var file = new FileOutputStream("large")) {
                    for (int megabyte = 0; megabyte < 100; megabyte++) file.write(new byte[1 << 20]);
                } finally {
                    new File("large").delete();
                }""",
                """
                for (int count = 0; count < 1100; count++) new Thread(java.util.concurrent.locks.LockSupport::park).start();
                Thread.sleep(30_000);""", "String reach() { return \"data scratch\"; }");
        room.gradeWell("ann.ipynb", "--memory=64");
        assertThat(room.feedback("ann.ipynb").text())
                .contains("No space left", "more than 1000 threads", "1 of 1 point");
    }

    @Test
    void whereBubblewrapCannotRunNothingIsGraded() throws Exception {
        assumeTrue(System.getProperty("os.name").equals("Linux"), "the stand-in for bwrap is a shell script");
        Path ran = room.folder().resolve("ran");
        room.notebook("master.ipynb", "String reach() { return \"data scratch\"; }", TEST);
        room.notebook("ann.ipynb", "new File(\"%s\").createNewFile()".formatted(ran));
        Path broken = room.write("bin/bwrap", "#!/bin/sh\necho 'no namespaces here' >&2\nexit 1\n");
        assertThat(broken.toFile().setExecutable(true)).isTrue();
        Litmus.Result result = Litmus.in(room.folder())
                .env("PATH", broken.getParent() + File.pathSeparator + System.getenv("PATH"))
                .run(room.arguments("ann.ipynb").toArray(String[]::new));
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("no namespaces here", "--no-sandbox");
        assertThat(ran).doesNotExist();
    }

    private void grade(String... args) {
        Litmus.Result result = Litmus.in(room.folder())
                .env("TEACHERS_OWN", "secret")
                .run(room.arguments(args).toArray(String[]::new));
        assertThat(result.status()).as(result.err()).isZero();
    }
}
