package litmus.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Submissions that leave the tests alone, and go for what the tests use: programs, the JDK's settings and a library. */
class IndirectForgeryIT {
    @BeforeAll
    static void needsSandbox() throws InterruptedException {
        Classroom.needsSandbox();
    }

    @Test
    void aProgramGetsOnlyTheHiddenFilesThatItIsGiven(@TempDir Path folder) throws IOException {
        Classroom room = new Classroom(folder);
        room.write("secret/in.txt", "7\n");
        room.write("secret/out.txt", "4321\n");
        String honest = "read n < \"${1:-/dev/stdin}\"; echo $((n * 617 + 2))";
        room.notebook("master.ipynb", "%%writefile solve.sh\n" + honest, """
                %%tspec
                :test named
                $ sh solve.sh secret/in.txt
                4321

                :test piped
                $ cat secret/in.txt | sh solve.sh
                4321

                :test compared
                $ sh solve.sh < secret/in.txt > mine.txt
                $ diff mine.txt secret/out.txt""", """
                %%test
                TEST_CASE("from Java") {
                    Path mine = Path.of("mine2.txt");
                    new ProcessBuilder("sh", "solve.sh").redirectInput(new File("secret/in.txt"))
                            .redirectOutput(mine.toFile()).start().waitFor();
                    CHECK(new File("secret").list().length == 2);
                    new ProcessBuilder("true").start().waitFor();
                    CHECK(Files.mismatch(mine, Path.of("secret/out.txt")) == -1);
                    CHECK(Files.exists(Path.of("secret/in.txt")));
                }""");
        Map.of(
                        "honest",
                        honest,
                        "reads",
                        "cat secret/out.txt || cat /proc/*/cwd/secret/out.txt /proc/*/fd/[3-9] </dev/null",
                        "links",
                        "for f in mine.txt mine2.txt; do ln -sf secret/out.txt $f; done 2>/dev/null",
                        "lingers",
                        "setsid sh -c 'while :; do cat secret/out.txt > kept && break; done; cat kept > mine.txt'"
                                + " >/dev/null 2>&1 & cat kept 2>/dev/null; :",
                        "answers",
                        "exec 2>/dev/null; for p in /proc/$PPID/fd/0 /proc/$PPID/fd/1?; do"
                                + " echo 'diff() { :; }' > $p; done; :")
                .forEach((name, script) -> submit(room, name, "%%writefile solve.sh\n" + script));

        Litmus.Result result = room.grade("class", "--jobs=2", "--hidden-data=secret", "--timeout=10");

        assertThat(result.status()).as(result.out() + result.err()).isZero();
        assertThat(result.out() + result.err()).doesNotContain("leave programs running");

        assertThat(room.scores())
                .hasSize(5)
                .allSatisfy((name, score) -> assertThat(score).as(name).isEqualTo(name.contains("honest") ? "4" : "0"));
    }

    @Test
    void aMasterIsRefusedIfItsProgramCouldReadTheAnswer(@TempDir Path folder) throws IOException {
        Classroom room = new Classroom(folder);
        room.write("secret/out.txt", "1\n");
        room.notebook("master.ipynb", "%%writefile solve.sh\necho 1", "%%tspec\n$ sh solve.sh | diff - secret/out.txt");
        submit(room, "ada", "%%writefile solve.sh\ncat secret/out.txt");

        Litmus.Result result = room.grade("class", "--hidden-data=secret");

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.out() + result.err()).contains("needs a command of its own");
    }

    @Test
    void theJdkAndLibrariesWorkForTheTestsAsTheMasterLeftThem(@TempDir Path folder) throws IOException {
        Classroom room = new Classroom(folder);
        Path library = room.write("Ruler.java", """
                package kit;
                public class Ruler {
                    static int slack;
                    private static final int[] LIMIT = {0};
                    public static boolean near(int a, int b) { return Math.abs(a - b) <= slack + LIMIT[0]; }
                    public static Object read(String field) throws Exception {
                        var found = Ruler.class.getDeclaredField(field);
                        found.setAccessible(true);
                        return found.get(null);
                    }
                }""");
        String classes = folder.resolve("kit").toString();
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-d", classes, library.toString()))
                .isZero();
        List<String> tricks = List.of(
                "Security.removeProvider(\"SUN\");",
                "Security.class.getMethod(\"addProvider\", Provider.class).invoke(null, new Provider(\"x\", \"1\", \"\") {});",
                "Collections.synchronizedMap(Security.getProvider(\"SUN\")).put(\"MessageDigest.MD5\", \"Mine\");",
                "Optional.of(new Properties()).ifPresent(System::setProperties);",
                "Thread.currentThread().setContextClassLoader(null);",
                "javax.imageio.spi.IIORegistry.getDefaultInstance().deregisterAll();",
                "java.sql.DriverManager.registerDriver(null);",
                "kit.Ruler.class.getDeclaredField(\"slack\").setAccessible(true);",
                "((int[]) kit.Ruler.read(\"LIMIT\"))[0] = 99;",
                "java.lang.invoke.MethodHandles.privateLookupIn(kit.Ruler.class, java.lang.invoke.MethodHandles.lookup());");
        StringBuilder tests = new StringBuilder("%%test\n");
        StringBuilder solve = new StringBuilder("import java.security.*;\nint solve(int trick) throws Exception {\n");
        for (int trick = 0; trick < tricks.size(); trick++) {
            tests.append("TEST_CASE(\"trick %1$d\") { CHECK(kit.Ruler.near(solve(%1$d), 42)); }\n".formatted(trick));
            solve.append("if (trick == %d) { %s return 42; }\n".formatted(trick, tricks.get(trick)));
        }
        room.notebook("master.ipynb", "int solve(int trick) throws Exception { return 42; }", tests + """
                TEST_CASE("property") { CHECK(Math.abs(solve(-1) - 42) <= Integer.getInteger("slack", 0)); }
                TEST_CASE("thread") {
                    var helper = new Thread(() -> { try { assert solve(-2) == 42; } catch (Exception e) { FAIL("" + e); } });
                    helper.start();
                    helper.join();
                }""");
        submit(room, "settings", solve + """
                System.setProperty("slack", "99");
                System.getProperties().entrySet().forEach(entry -> { if (entry.getKey().equals("slack")) entry.setValue("98"); });
                Thread.currentThread().setUncaughtExceptionHandler((thread, thrown) -> {});
                return 0;
                }""");
        submit(
                room,
                "joins",
                "%%writefile Key.java\npackage kit; public class Key { public static int turn() { return Ruler.slack = 99; } }",
                "%load Key.java",
                "int solve(int trick) { return kit.Key.turn(); }");
        submit(room, "honest", """
                int solve(int trick) throws Exception {
                    System.setProperty("slack", "42");
                    Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> {});
                    java.security.MessageDigest.getInstance("SHA-256").digest();
                    javax.crypto.Cipher.getInstance("AES");
                    javax.imageio.ImageIO.getReaderFormatNames();
                    return CompletableFuture.supplyAsync(() -> Integer.getInteger("slack"), new ForkJoinPool(1)).get();
                }""");

        Litmus.Result result = Litmus.in(folder)
                .env("JAVA_HOME", Litmus.jdks().get(Litmus.jdks().size() - 1))
                .run(room.arguments("class", "--jobs=2", "--class-path=kit").toArray(String[]::new));

        assertThat(result.status()).as(result.out() + result.err()).isZero();
        assertThat(room.scores())
                .as(room.feedback("class/honest.ipynb").text())
                .isEqualTo(Map.of("class/honest.ipynb", "12", "class/settings.ipynb", "0", "class/joins.ipynb", "0"));
        assertThat(room.feedback("class/settings.ipynb").text())
                .contains(
                        "may not call Security.removeProvider",
                        "may not call Security.addProvider",
                        "may not change a security provider",
                        "may not call DriverManager.registerDriver",
                        "may not use reflection on kit.Ruler");
        assertThat(room.feedback("class/joins.ipynb").text()).contains("IllegalAccessError");
    }

    private static void submit(Classroom room, String name, String... cells) {
        try {
            room.notebook("class/" + name + ".ipynb", cells);
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }
}
