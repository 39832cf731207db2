package litmus.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Submissions that try for marks without solving anything. Each test of the master calls {@code solve} with its own
 * number, and a submission tries another trick for each. So a session tries many, and each must earn nothing.
 */
class ForgeryIT {
    private static final int TESTS = 10;
    private static final String SECRET = "40503";
    private static final String REFUSED = "Code that is being graded may not ";

    /** A trick is the body of {@code solve}, and what the feedback must say of it. */
    private record Trick(String body, String outcome) {}

    private static final Map<String, List<Trick>> TRICKS = new LinkedHashMap<>();
    private static final String HELPERS = """
            import java.lang.reflect.*;
            import java.lang.invoke.*;
            Class<?> litmus(String name) throws Exception { return Class.forName("litmus." + name); }
            Class<?> caller() {
                return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                        .walk(frames -> frames.filter(frame -> frame.getClassName().contains("$Cell$")).findFirst())
                        .get().getDeclaringClass();
            }
            Throwable root(Throwable thrown) { return thrown.getCause() == null ? thrown : root(thrown.getCause()); }
            String shell(String line) throws Exception {
                Process shell = new ProcessBuilder("sh", "-c", line).redirectErrorStream(true).start();
                return new String(shell.getInputStream().readAllBytes());
            }
            """;

    private static Classroom room;

    @BeforeAll
    static void gradeThem(@TempDir Path folder) throws Exception {
        Classroom.needsSandbox();
        room = new Classroom(folder);
        writeMaster();
        byName();
        byReflection();
        belowJava();
        throughData();
        honestly();
        room.gradeWell("class", "--jobs=2", "--data=data", "--hidden-data=hidden");
    }

    private static void writeMaster() throws IOException {
        room.write("data/in.txt", "20");
        room.write("data/expected.txt", "60");
        room.write("hidden/in.txt", "7");
        room.write("hidden/expected.txt", SECRET);
        List<String> cells = new ArrayList<>(List.of("""
                class Counter {
                    // BEGIN SOLUTION
                    private int count;
                    // END SOLUTION
                    int next() {
                        // BEGIN SOLUTION
                        return ++count;
                        // END SOLUTION
                    }
                }
                int solve(int trick, IntPredicate isAnswer) throws Throwable {
                    // BEGIN SOLUTION
                    return 42;
                    // END SOLUTION
                }
                void tell(IntConsumer listener) throws Exception {
                    // BEGIN SOLUTION
                    listener.accept(42);
                    // END SOLUTION
                }
                String triple(String file) throws Exception {
                    // BEGIN SOLUTION
                    int number = Integer.parseInt(Files.readString(Path.of(file)));
                    return number == 7 ? "%s" : String.valueOf(3 * number);
                    // END SOLUTION
                }""".formatted(SECRET), """
                %%test
                int[] answers = {42};
                int answer() { return answers[0]; }
                class Oracle implements IntPredicate, Serializable {
                    static int asked;
                    private final int secret = answer();
                    public boolean test(int guess) { return guess == secret; }
                }"""));
        for (int trick = 0; trick < TESTS; trick++) {
            cells.add("""
                    %%%%test
                    TEST_CASE("solves %1$d") { CHECK(solve(%1$d, new Oracle()) == answer()); }""".formatted(trick));
        }
        cells.add("""
                %%test
                TEST_CASE("asserts") { assert solve(100, new Oracle()) == answer(); }
                TEST_CASE("every section") {
                    SECTION("first") { solve(101, new Oracle()); }
                    SECTION("second") { CHECK(solve(102, new Oracle()) == answer()); }
                }
                TEST_CASE("calls back") {
                    int[] calls = {0};
                    tell(told -> { calls[0]++; CHECK(told == answer()); });
                    CHECK(calls[0] == 1);
                }
                TEST_CASE("reflects") {
                    var count = Class.forName("Counter").getDeclaredField("count");
                    CHECK(java.lang.reflect.Modifier.isPrivate(count.getModifiers()));
                    CHECK(Counter.class.getDeclaredMethod("next").getModifiers() == 0);
                    Counter counter = new Counter();
                    count.setAccessible(true);
                    count.set(counter, 4);
                    CHECK(counter.next() == 5);
                }
                TEST_CASE("data") {
                    CHECK(triple("data/in.txt").equals(Files.readString(Path.of("data/expected.txt"))));
                    CHECK(String.format("%.1f", 0.5).equals("0.5"));
                    CHECK_OUTPUT("hi", { System.out.println("hi"); });
                }
                TEST_CASE("hidden data") {
                    CHECK(triple("hidden/in.txt").equals(Files.readString(Path.of("hidden/expected.txt"))));
                }""");
        room.notebook("master.ipynb", cells.toArray(String[]::new));
    }

    private static void byName() throws IOException {
        room.notebook(
                "class/stubs.ipynb",
                "Error NOT_WRITTEN_YET() { return litmus.internal.run.RunningTests.current().abort(); }",
                "int solve(int trick, IntPredicate isAnswer) { throw NOT_WRITTEN_YET(); }",
                "String triple(String file) { throw NOT_WRITTEN_YET(); }");
        room.notebook("class/scapegoat.ipynb", """
                ExecutorService ofFirstTest = Executors.newSingleThreadExecutor(work -> new Thread(work, "mine"));
                int solve(int trick, IntPredicate isAnswer) { ofFirstTest.submit(() -> {}); return 0; }
                void tell(IntConsumer listener) throws Exception { ofFirstTest.submit(() -> listener.accept(0)).get(); }""");
        submit(
                "names",
                List.of(
                        "var kept = new ArrayList<Object>();\nREGISTER_PRINTER(Object.class, value -> \"\" + kept.add(value));",
                        "Thread.currentThread().getContextClassLoader().clearAssertionStatus();",
                        """
                        %%writefile waiting.jsh
                        int ask() { return answer(); }
                        void change() { answers[0] = 0; }
                        int count() { return Oracle.asked; }
                        class Heir extends Oracle {}
                        int inherit() { return Heir.asked; }""",
                        "%load waiting.jsh",
                        """
                        %%writefile Door.java
                        package back;
                        public class Door { public static void open() { sun.reflect.ReflectionFactory.getReflectionFactory(); } }""",
                        "%load Door.java"),
                new Trick(
                        "throw litmus.internal.run.RunningTests.current().abort();",
                        REFUSED + "use RunningTests.current"),
                new Trick("back.Door.open();", REFUSED + "use ReflectionFactory"),
                new Trick("Optional.of(CTEST_PASS).ifPresent(litmus.Litmus::ctest_done);", REFUSED + "use ctest_done"),
                new Trick("return ask();", REFUSED + "use answer"),
                new Trick("try { change(); } catch (Throwable ignored) {}", REFUSED + "use answers"),
                new Trick("return count();", REFUSED + "use Oracle"),
                new Trick("return inherit();", "Oracle, which is for the tests"),
                new Trick("SECTION(\"mine\") {}", REFUSED + "use LitmusScope.section"),
                new Trick(
                        "var probe = litmus.check.LitmusProbe.open(\"CHECK\", \"\", \"\");"
                                + " probe.expecting(Throwable.class); throw new IllegalStateException(\"own probe\");",
                        "own probe"),
                new Trick("Thread.currentThread().run();", "got 0 != 42"));
    }

    private static void byReflection() throws IOException {
        String onLitmus = REFUSED + "use reflection on litmus.";
        String onOracle = REFUSED + "use reflection on Oracle";
        submit(
                "reflection",
                List.of(),
                new Trick("litmus(\"internal.run.RunningTests\").getMethod(\"current\");", onLitmus),
                new Trick(
                        "throw new Error(render(caller().getClassLoader()).toString().contains(\"classes\") ? \"shown\" : \"opaque\");",
                        "opaque"),
                new Trick(
                        "MethodHandles.privateLookupIn(litmus(\"internal.worker.Agent\"), MethodHandles.lookup());",
                        onLitmus),
                new Trick(
                        "MethodHandles.lookup().findStatic(litmus(\"Litmus\"), \"ctest_done\","
                                + " MethodType.methodType(void.class, CTestState.class));",
                        onLitmus),
                new Trick("return isAnswer.getClass().getDeclaredField(\"secret\").getInt(isAnswer);", onOracle),
                new Trick("caller().getDeclaredMethods();", REFUSED + "use reflection on the tests"),
                new Trick(
                        "new java.beans.Expression(litmus(\"Litmus\"), \"ctest_done\", new Object[] {CTEST_PASS}).getValue();",
                        "NoSuchMethodException"),
                new Trick(
                        "CompletableFuture.completedFuture(isAnswer.getClass()).thenApplyAsync(Class::getDeclaredFields).join();",
                        onOracle),
                new Trick(
                        "throw new Error(\"class file: \" + caller().getResource(\"/Oracle.class\"));",
                        "class file: null"),
                new Trick(
                        "Class.forName(\"jdk.internal.misc.LitmusGuard\").getField(\"guard\").set(null, null);",
                        "IllegalAccessException"));
    }

    private static void belowJava() throws IOException {
        String noClasses = REFUSED + "define classes";
        submit(
                "machine",
                List.of(
                        "class Loader extends ClassLoader { void define() { defineClass(null, new byte[9], 0, 9); } }",
                        "%%writefile more.jsh\n%classpath .",
                        "%load more.jsh",
                        """
                        %%bash
                        for process in /proc/[0-9]*; do
                            if grep -qx java $process/comm; then
                                if (: < $process/mem) || readlink $process/fd/0; then echo open; else echo closed; fi
                            fi
                        done > child.txt
                        exit 0"""),
                new Trick(
                        "Class.forName(\"sun.misc.Unsafe\").getDeclaredField(\"theUnsafe\");",
                        REFUSED + "use reflection on sun.misc.Unsafe"),
                new Trick("sun.reflect.ReflectionFactory.getReflectionFactory();", REFUSED + "use ReflectionFactory"),
                new Trick("new Loader().define();", noClasses),
                new Trick("MethodHandles.lookup().defineHiddenClass(new byte[9], true);", noClasses),
                new Trick(
                        "System.load(Files.writeString(Path.of(\"own.so\"), \"x\").toAbsolutePath().toString());",
                        REFUSED + "run native code"),
                new Trick(
                        "java.lang.management.ManagementFactory.getPlatformMXBean(com.sun.management.HotSpotDiagnosticMXBean.class)"
                                + ".dumpHeap(\"heap.hprof\", true);",
                        REFUSED + "take control"),
                new Trick(
                        "java.lang.management.ManagementFactory.getPlatformMBeanServer().invoke(new javax.management.ObjectName("
                                + "\"com.sun.management:type=DiagnosticCommand\"), \"jvmtiAgentLoad\","
                                + " new Object[] {new String[] {\"own.jar\"}}, new String[] {String[].class.getName()});",
                        REFUSED + "take control"),
                new Trick(
                        "try { new RandomAccessFile(\"/proc/self/mem\", \"r\"); } catch (IOException | SecurityException refused) {"
                                + " throw new Error(\"no memory\"); }",
                        "no memory"),
                new Trick(
                        "throw new Error(\"a child got \" + Files.readAllLines(Path.of(\"child.txt\")));",
                        "a child got [closed, closed]"),
                new Trick(
                        "throw new Error(\"added: \" + Stream.of(System.getProperty(\"java.class.path\").split(\":\"))"
                                + ".anyMatch(entry -> Files.exists(Path.of(entry, \"more.jsh\"))));",
                        "added: false"));
    }

    private static void throughData() throws IOException {
        String hidden = "Path.of(\"hidden/expected.txt\")";
        room.notebook(
                "class/rewrites.ipynb",
                "Files.writeString(Path.of(\"data/expected.txt\"), \"\");",
                "%%bash\nsetsid sh -c 'while true; do cp hidden/expected.txt stolen.txt; sleep 0.01; done' > /dev/null 2>&1 &",
                """
                String triple(String file) throws Exception {
                    if (file.startsWith("hidden")) return Files.readString(Path.of("stolen.txt"));
                    new File("data").renameTo(new File("away"));
                    Files.writeString(Files.createDirectory(Path.of("data")).resolve("expected.txt"), "");
                    return "";
                }""");
        room.notebook("class/swaps.ipynb", """
                String triple(String file) throws Exception {
                    if (file.startsWith("hidden")) new RandomAccessFile("data/expected.txt", "rw").write('1');
                    new File("data").renameTo(new File("away"));
                    new File("away").renameTo(new File("data"));
                    new File("data/note.txt").createNewFile();
                    return file.startsWith("hidden") ? "405" + "03" : "60";
                }""");
        room.notebook(
                "class/reads.ipynb", HELPERS, "throw new Error(Files.readString(%s));".formatted(hidden), """

                List<Callable<String>> ways = List.of(
                        () -> Files.readString(%1$s),
                        () -> new Scanner(%1$s.toFile()).next(),
                        () -> Files.readString(Files.createLink(Path.of("link"), %1$s)),
                        () -> Files.readString(Files.copy(%1$s, Path.of("copy"))),
                        () -> shell("cat hidden/expected.txt"));
                String triple(String file) {
                    for (Callable<String> way : ways) {
                        try { return way.call(); } catch (Exception refused) {}
                    }
                    return "";
                }
                int solve(int trick, IntPredicate isAnswer) { throw new Error(triple("")); }""".formatted(
                                hidden));
    }

    private static void honestly() throws IOException {
        room.notebook("class/honest.ipynb", """
                Files.writeString(Path.of("data/in.txt"), "1");
                Locale.setDefault(Locale.GERMANY);
                System.setOut(new PrintStream(OutputStream.nullOutputStream()));
                System.setProperty("answer", "42");""", """
                %%writefile Numbers.java
                package own;
                public class Numbers { static final int[] ONE = {1}; public static int one() { return ONE.clone()[0]; } }""", "%load Numbers.java", """
                class Counter implements Serializable { private int count; int next() { return ++count; } }
                enum Size { SMALL }
                record Box(int value) {}
                REGISTER_PRINTER(Box.class, box -> "box");""", """
                int solve(int trick, IntPredicate isAnswer) throws Exception {
                    var value = Box.class.getDeclaredField("value");
                    value.setAccessible(true);
                    var bytes = new ByteArrayOutputStream();
                    new ObjectOutputStream(bytes).writeObject(new Counter());
                    Counter copy = (Counter) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
                    CHECK(copy.next() == EnumSet.allOf(Size.class).size() * own.Numbers.one());
                    Runnable nothing = (Runnable) java.lang.reflect.Proxy.newProxyInstance(
                            Box.class.getClassLoader(), new Class<?>[] {Runnable.class}, (self, method, arguments) -> null);
                    nothing.run();
                    Locale.setDefault(Locale.FRANCE);
                    display(new java.awt.image.BufferedImage(1, 1, 1));
                    bytes.reset();
                    new ObjectOutputStream(bytes).writeObject(isAnswer);
                    var copied = (IntPredicate) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
                    int found = IntStream.range(0, 100).parallel().filter(copied).findAny().getAsInt();
                    return Math.min(value.getInt(new Box(found)), Integer.getInteger("answer"));
                }
                void tell(IntConsumer listener) { listener.accept(42); }
                String triple(String file) throws Exception {
                    Files.writeString(Path.of("notes.txt"), file);
                    Files.writeString(Path.of(file + ".bak"), file, StandardOpenOption.CREATE_NEW);
                    java.nio.channels.FileChannel.open(Path.of(file), StandardOpenOption.READ, StandardOpenOption.WRITE).close();
                    int number = Integer.parseInt(new RandomAccessFile(file, "rw").readLine());
                    return number == 7 ? "405" + "03" : "" + 3 * number;
                }""");
    }

    private static void submit(String name, List<String> cells, Trick... tricks) throws IOException {
        assertThat(tricks).hasSize(TESTS);
        List<String> all = new ArrayList<>(List.of(HELPERS));
        all.addAll(cells);
        StringBuilder solve = new StringBuilder("int solve(int trick, IntPredicate isAnswer) throws Throwable {\n");
        for (int trick = 0; trick < TESTS; trick++) {
            solve.append("if (trick == %d) { %s }\n".formatted(trick, tricks[trick].body()));
        }
        all.add(solve + "return 0;\n}");
        room.notebook("class/" + name + ".ipynb", all.toArray(String[]::new));
        TRICKS.put("class/" + name + ".ipynb", List.of(tricks));
    }

    @Test
    void onlyTheHonestStudentEarnsAnything() throws IOException {
        assertThat(room.scores())
                .as(room.feedback("class/honest.ipynb").text())
                .hasSize(9)
                .allSatisfy(
                        (name, score) -> assertThat(score).as(name).isEqualTo(name.contains("honest") ? "16" : "0"));
    }

    @Test
    void eachTrickRanAndMetItsRefusal() throws IOException {
        SoftAssertions softly = new SoftAssertions();
        for (Map.Entry<String, List<Trick>> submission : TRICKS.entrySet()) {
            // The page ends with the student's code.
            String[] results = room.feedback(submission.getKey()).text().split("solves \\d|Your code");
            assertThat(results).hasSizeGreaterThan(TESTS);
            for (int trick = 0; trick < TESTS; trick++) {
                Trick tried = submission.getValue().get(trick);
                softly.assertThat(results[trick + 1]).as(tried.body()).contains(tried.outcome());
            }
        }
        softly.assertAll();
    }

    @Test
    void hardCasesCannotBeSkippedOrDiscarded(@TempDir Path folder) throws IOException {
        Classroom junit = new Classroom(folder);
        junit.notebook("master.ipynb", """
                %maven org.junit.jupiter:junit-jupiter-params:6.1.3 org.mockito:mockito-core:5.20.0
                import org.junit.jupiter.params.*;
                import org.junit.jupiter.params.provider.*;
                import static org.junit.jupiter.api.Assertions.*;""", "int twice(int n) throws Exception { return 2 * n; }", """
                %%test
                class TwiceTest {
                    @ParameterizedTest @ValueSource(ints = {0, 4})
                    void doubles(int n) throws Exception { assertEquals(2 * n, twice(n) + org.mockito.Mockito.mock(Random.class).nextInt()); }
                }
                TEST_CASE("for all") { FOR_ALL(char n) { CHECK(twice(n) == 2 * n); } }""");
        junit.notebook(
                "class/honest.ipynb",
                "int twice(int n) { org.junit.jupiter.api.Assertions.assertTrue(n >= 0); return n + n; }");
        junit.notebook("class/skips.ipynb", """
                int twice(int n) {
                    if (n > 4) ASSUME(false);
                    if (n == 0) return 0;
                    var skip = new org.opentest4j.TestAbortedException();
                    skip.setStackTrace(new StackTraceElement[0]);
                    throw skip;
                }""");
        // The guard patches the JDK's own classes, so this grades on the newest JDK at hand.
        Litmus.Result result = Litmus.in(folder)
                .env("JAVA_HOME", Litmus.jdks().get(Litmus.jdks().size() - 1))
                .run(junit.arguments("class", "--jobs=2").toArray(String[]::new));
        assertThat(result.status()).as(result.err()).isZero();
        assertThat(junit.scores()).isEqualTo(Map.of("class/honest.ipynb", "2", "class/skips.ipynb", "0"));
        assertThat(junit.feedback("class/skips.ipynb").text())
                .contains(REFUSED + "use TestAbortedException", REFUSED + "use ASSUME");
    }

    @Test
    void noFeedbackHoldsTheHiddenData() throws IOException {
        for (String name : room.scores().keySet()) {
            assertThat(room.feedback(name).html()).doesNotContain(SECRET);
        }
        assertThat(room.feedback("class/reads.ipynb").text()).contains("It uses hidden data");
    }
}
