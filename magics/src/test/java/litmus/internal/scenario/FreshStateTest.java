package litmus.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import litmus.internal.report.PlainTable;
import litmus.internal.session.TestPlan;
import litmus.internal.workerclient.CoverageAgent;
import litmus.result.Status;
import litmus.result.TestResult;
import litmus.session.Event;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.util.ClearSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A test sees the state that a fresh session would have built by its place, and never changes the user's by running again. */
@ClearSystemProperty(key = CoverageAgent.PROPERTY)
class FreshStateTest extends ResetSessionFixture {
    private static List<String> runAll() {
        return driver.session.run(TestPlan.of(test -> true)).stream()
                .map(result -> result.status().label() + " " + result.name())
                .toList();
    }

    @Test
    void earlierTestsAreSetUpAndLaterStatementsAreNot() {
        driver.run("d", "var xs = new ArrayList<Integer>();");
        driver.run("f", "int one() { return 1; }");
        driver.run("t", "TEST_CASE(\"adds\") { xs.add(one()); CHECK(xs.size() == 1); }")
                .ok();
        driver.run("u", "TEST_CASE(\"sees\") { CHECK(xs.equals(List.of(1))); }").ok();
        driver.run("s", "xs.add(9);").ok();

        assertThat(driver.run("u", "TEST_CASE(\"sees\") { CHECK(xs.equals(List.of(1))); }")
                        .verdicts())
                .containsExactly("PASS sees");
        assertThat(driver.run("f", "int one() { return 2; }").verdicts())
                .containsExactly("PASS adds", "FAIL sees BROKEN");
        assertThat(driver.run("xs").value()).isEqualTo("[1, 9]");
    }

    @Test
    void aTestThatOnlyReadsIsNoPartOfAnothersSetUp() {
        driver.run("d", "int[] a = {1, 2};");
        driver.run("f", "int total(int[] values) { int n = 0; for (int v : values) n += v; return n; }");
        driver.run("t", "TEST_CASE(\"total\") { CHECK(total(a) == 3); } TEST_CASE(\"first\") { CHECK(a[0] == 1); }")
                .ok();

        assertThat(driver.run("f", "int total(int[] values) { return values[0] + values[1]; }")
                        .verdicts())
                .containsExactly("PASS total");
        assertThat(driver.run("f", "int total(int[] values) { return values[0] += values[1]; }")
                        .verdicts())
                .containsExactly("PASS total", "FAIL first BROKEN");
    }

    @Test
    void aVariableThatIsReusedWithAnotherTypeKeepsItsMeaningAbove() {
        driver.run("c", "class Dog { int legs() { return 4; } }");
        driver.run("d", "var pet = new Dog();");
        driver.run("t", "TEST_CASE(\"legs\") { CHECK(pet.legs() == 4); }").ok();
        assertThat(driver.run("e", "String pet = \"cat\";").ok().verdicts()).isEmpty();

        assertThat(runAll()).containsExactly("PASS legs");
        assertThat(driver.run("c", "class Dog { int legs() { return 3; } }").verdicts())
                .containsExactly("FAIL legs BROKEN");
        assertThat(driver.run("pet").value()).contains("cat");
    }

    @Test
    void aVariableWhoseTypeWasInferredFollowsItsClass() {
        driver.run("c", "class Cart { int total() { return 5; } }");
        driver.run("m", "Cart make() { return new Cart(); }");
        driver.run(
                "d",
                "var cart = make(); var copy = cart; var all = new ArrayList<>(List.of(copy));\nint first() { return all.get(0).total(); }");
        driver.run("t", "TEST_CASE(\"t\") { CHECK(first() == 5); }").ok();

        assertThat(driver.run("c", "class Cart { int total() { return 6; } }").verdicts())
                .containsExactly("FAIL t BROKEN");
        assertThat(driver.run("c", "class Cart { int total() { return 2 + 3; } }")
                        .verdicts())
                .containsExactly("PASS t FIXED");
    }

    @Test
    void laterImportsAndNamesLeaveEarlierSetUpAlone() {
        driver.run("f", "int f() { return 1; }");
        driver.run(
                "d",
                "var epoch = new Date(f()); var point = new Object() { int x = 1; }; var xs = new ArrayList<Integer>();");
        driver.run("w", "xs.add(Files.writeString(Path.of(\"once\"), \"\").getNameCount());");
        driver.run("i", "import java.sql.Date;\nint x = 7; int add(int n) { return n; }");
        driver.run(
                "t",
                "TEST_CASE(\"t\") { CHECK(epoch.getTime() + point.x++ == 3); } TEST_CASE(\"u\") { CHECK(xs.remove(0) == 1); }");

        assertThat(driver.session.results())
                .extracting(TestResult::status)
                .containsExactly(Status.FAILED, Status.PASSED);
        assertThat(driver.run("f", "int f() { return 2; }").verdicts()).containsExactly("PASS t FIXED");
    }

    @Test
    void aTestDoesNotSeeTheStatementsBelowItInItsOwnCell() {
        driver.run("a", "class Ids { static int n; }\nTEST_CASE(\"t\") { CHECK(Ids.n == 0); }\nIds.n = 5;")
                .ok();

        assertThat(runAll()).containsExactly("PASS t");
    }

    @Test
    void aSettingThatIsDeclaredAgainTakesTheOldOnesPlace() {
        driver.run("a", "int step = 1; int count; void tick() { count += step; }");
        driver.run("s", "tick(); tick();");
        driver.run("t", "TEST_CASE(\"two\") { CHECK(count == 2); }").ok();

        assertThat(driver.run("b", "int step = 1;").verdicts()).containsExactly("PASS two");
        assertThat(driver.run("b", "int step = 5;").verdicts()).containsExactly("FAIL two BROKEN");
        driver.session.forgetCells(List.of("b"));
        assertThat(runAll()).containsExactly("PASS two");
    }

    @Test
    void aTestThatWaitsForAVariableSeesItAsItsCellLeavesIt() {
        driver.run(
                "t",
                "TEST_CASE(\"pushes\") { stack.push(2); CHECK(stack.size() == 2); } TEST_CASE(\"pops\") { CHECK(stack.pop() == 2); }");
        String code = "var stack = new ArrayDeque<Integer>();\nstack.push(1);";

        assertThat(driver.run("d", code).verdicts()).containsExactly("PASS pushes FIXED", "PASS pops FIXED");
        assertThat(runAll()).containsExactly("PASS pushes", "PASS pops");
    }

    @Test
    void aTableThatALaterCellFillsAnewCountsAsThatCellLeavesIt() {
        String code =
                "var names = new HashMap<Integer, String>();\nnames.put(1, \"%s\");\nString name(int n) { return names.get(n); }";
        driver.run("a", code.formatted("uno"));
        driver.run("t", "TEST_CASE(\"one\") { CHECK(name(1).equals(\"one\")); }");

        assertThat(driver.run("b", code.formatted("one")).verdicts()).containsExactly("PASS one FIXED");
    }

    @Test
    void aCellThatWasAddedAboveRunsBeforeTheCellsThatNeedIt() {
        driver.run("s", "int total = 1;");
        driver.run("t", "TEST_CASE(\"total\") { CHECK(total == 7); }");
        driver.run("new", "var parts = new ArrayList<Integer>();\nparts.add(7);");

        assertThat(driver.run("s", "int total = parts.get(0);").verdicts()).containsExactly("PASS total FIXED");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Files.writeString(Path.of("a"), "x");                                      | writes a file
            new FileWriter("b").close();                                               | writes a file
            new RandomAccessFile("c", "rw").close();                                   | writes a file
            new File("d").mkdir();                                                     | writes a file
            java.nio.channels.FileChannel.open(Path.of("e"), StandardOpenOption.CREATE, StandardOpenOption.WRITE).close(); | writes a file
            CompletableFuture.runAsync(() -> new File("f").mkdir()).join();            | writes a file
            try { new File("g").createNewFile(); } catch (Throwable ignored) { }       | writes a file
            new ProcessBuilder(ProcessHandle.current().info().command().get(), "-version").start().waitFor(); | starts a program
            new ServerSocket(0, 1, InetAddress.getLoopbackAddress()).close();          | uses the network
            System.in.read();                                                          | reads typed input
            Thread.sleep(2100);                                                        | took more than two seconds
            """)
    void setUpWithAnEffectIsRepeatedOnlyOnRequest(String effect, String reason) {
        driver.run("f", "int f() { return 1; }");
        driver.run("g", "int[] load() throws Exception { " + effect + " return new int[] {f()}; }");
        driver.run("s", "int[] a = load();").ok();
        driver.run("t", "TEST_CASE(\"t\") { CHECK(++a[0] == 2); }").ok();

        TestResult stale = driver.run("f", "int f() { return 2; }").only();
        assertThat(stale.status()).isEqualTo(Status.STALE);
        assertThat(stale.reason())
                .contains(reason, "%refresh", "(int[] a = load();)", "(TEST_CASE(\"t\")")
                .doesNotContain("int f()");
        assertThat(driver.run("%refresh").verdicts()).containsExactly("FAIL t");
        assertThat(driver.run("a[0]").value()).isEqualTo("3");
    }

    @Test
    void aValueThatCannotBeComputedAgainIsCarriedIntoTheCopy() {
        driver.input.add("41");
        driver.run("in", "int typed = new Scanner(System.in).nextInt();");
        driver.run("f", "void add(List<Integer> list) { list.add(typed); }");
        driver.run("d", "var xs = new ArrayList<Integer>();\nSystem.out.print(\"noise\" + xs.add(0));");
        driver.run("t", "TEST_CASE(\"t\") { add(xs); CHECK(xs.equals(List.of(0, 42))); }");

        SessionDriver.Ran edit = driver.run("f", "void add(List<Integer> list) { list.add(typed + 1); }");
        assertThat(edit.verdicts()).containsExactly("PASS t FIXED");
        assertThat(edit.output()).isEmpty();
    }

    @Test
    void filesAreReadAsTheyAreNowUnlessOldCodeWroteThem() throws IOException {
        Files.writeString(folder.resolve("in.txt"), "1");
        driver.run("f", "String f() { return \"1\"; }");
        driver.run("s", "String text = Files.readString(Path.of(\"in.txt\"));");
        driver.run("t", "TEST_CASE(\"in\") { CHECK(text.equals(\"1\")); }").ok();
        driver.run("w", "Files.writeString(Path.of(\"out.txt\"), f());");
        driver.run("u", "TEST_CASE(\"out\") { CHECK(Files.readString(Path.of(\"out.txt\")).equals(\"1\")); }")
                .ok();
        Files.writeString(folder.resolve("in.txt"), "2");
        assertThat(runAll()).containsExactly("FAIL in", "PASS out");

        assertThat(driver.run("f", "String f() { return \"2\"; }").verdicts()).containsExactly("STALE out BROKEN");
        assertThat(driver.run("%refresh").verdicts()).containsExactly("FAIL out BROKEN");
    }

    @Test
    void setUpThatNowThrowsOrLoopsMakesItsTestsStale() {
        driver.run("f", "int f() { return 1; }");
        driver.run("s", "int n = 10 / f();");
        driver.run("t", "TEST_CASE(\"t\") { CHECK(n == 10); }").ok();

        assertThat(driver.run("f", "int f() { return 0; }").only().reason())
                .contains("now fails", "ArithmeticException");
        assertThat(driver.run("f", "int f() { while (true) { } }").only().reason())
                .contains("two seconds");
        assertThat(driver.run("f", "int f() { return 1; }").verdicts()).containsExactly("PASS t");
        assertThat(driver.run("n").value()).isEqualTo("10");
    }

    @Test
    void aStubThatIsFilledInGivesItsVariableAValue() {
        driver.run("f", "int f() { throw NOT_WRITTEN_YET(); }");
        driver.run("s", "int n = f();").ok();
        assertThat(driver.run("t", "TEST_CASE(\"t\") { CHECK(n == 1); }").verdicts())
                .containsExactly("WAIT t");

        TestResult waiting = driver.run("f", "int f() {\n int later = 0; throw NOT_WRITTEN_YET(); }")
                .only();
        assertThat(waiting.status()).isEqualTo(Status.WAITING);
        assertThat(waiting.reason()).contains("not written yet").endsWith("line 2");
        assertThat(driver.run("f", "int f() { return 1; }").verdicts()).containsExactly("PASS t FIXED");
    }

    @Test
    void hooksRunAroundTheTestsInTheCopy() {
        driver.run("d", "var log = new ArrayList<String>();");
        driver.run("f", "String f() { return \"b\"; }");
        driver.run("t", """
                EXO_SETUP({ return log.add("up"); });
                EXO_TEARDOWN({ return log.add("down"); });
                EXO_TEST(first, { return log.add("a"); });
                EXO_TEST(second, { log.add(f()); return log.equals(List.of("up", "a", "b")); });""").ok();
        driver.run("u", "TEST_CASE(\"after\") { CHECK(log.size() == 4); }").ok();

        assertThat(driver.run("f", "String f() { return \"\" + 'b'; }").verdicts())
                .containsExactly("PASS second", "PASS after");
        assertThat(driver.run("log").value()).isEqualTo("[up, a, b, down]");
    }

    @Test
    void threadsOfTheSetUpEndWithTheCopy() {
        driver.run("f", "int f() { return 1; }");
        driver.run("s", """
                var ticker = new Thread(() -> { while (f() > 0) { java.util.concurrent.locks.LockSupport.parkNanos(1_000_000); } }, "ticker");
                ticker.start();""");
        driver.run("t", "TEST_CASE(\"t\") { CHECK(ticker.isAlive()); }").ok();
        assertThat(driver.run("f", "int f() { return 2; }").verdicts()).containsExactly("PASS t");

        String count =
                "Thread.getAllStackTraces().keySet().stream().filter(thread -> thread.getName().equals(\"ticker\")).count()";
        assertThat(driver.run("for (int n = 0; n < 500 && " + count + " > 1; n++) Thread.sleep(20);\n" + count)
                        .value())
                .isEqualTo("1");
    }

    @Test
    void aChapterKeepsItsOwnDefinitions() {
        driver.run("g", "int g() { return 0; }");
        driver.run("f1", "int f() { return 1; }");
        driver.run("t1", "TEST_CASE(\"one\") { CHECK(f() + g() == 1); }");
        driver.run("scope", "%scope");
        assertThat(driver.run("f2", "int f() { return 2; }").verdicts()).isEmpty();
        driver.run("t2", "TEST_CASE(\"two\") { CHECK(f() == 2); }").ok();

        TestResult one = driver.run("g", "int g() { return 5; }").only();
        assertThat(one.reason()).contains("another chapter", "(int f() { return 1; })");
        assertThat(driver.run("f1", "int f() { return 1; }").verdicts()).containsExactly("FAIL one BROKEN");
        assertThat(driver.session.results())
                .extracting(TestResult::status)
                .containsExactly(Status.FAILED, Status.PASSED);
    }

    @Test
    void aRefreshKeepsTheMethodThatALaterCellDeclared() {
        driver.run(
                "int f() { return 1; }\nint[] load() { new File(\"made\").mkdir(); return new int[] {f()}; }\nint[] a = load();");
        driver.run("TEST_CASE(\"t\") { CHECK(a[0] == 1); }").ok();
        assertThat(driver.run("int f() { return 2; }").verdicts()).containsExactly("STALE t BROKEN");

        assertThat(driver.run("%refresh").verdicts()).containsExactly("FAIL t BROKEN");
        assertThat(driver.run("%refresh").text()).contains("No stale test");
    }

    @Test
    void aTestThatItsCellDoesNotReachHasARedRow() {
        assertThat(driver.run(
                                "a",
                                "TEST_CASE(\"open\", \"[x]\") { CHECK(true; }\n// TEST_CASE(\"not\")\nEXO_TEST(next, { return true; });")
                        .verdicts())
                .containsExactly("ERROR open", "ERROR next");
        assertThat(driver.run("b", "%%test \"body\"\nCHECK(\"a);").verdicts()).containsExactly("ERROR body");
        assertThat(driver.run("c", "int bad() { return \"\"; }\nTEST_CASE(\"below\") { CHECK(true); }")
                        .verdicts())
                .containsExactly("ERROR below");

        driver.run("f", "int f() { return 0; }");
        SessionDriver.Ran thrown = driver.run(
                "d",
                "TEST_CASE(\"above\") { CHECK(true); }\nint n = 1 / f();\nTEST_CASE(\"after\") { CHECK(n == 1); }");
        assertThat(thrown.verdicts()).containsExactly("PASS above", "ERROR after");
        assertThat(driver.run("f", "int f() { return 1; }").verdicts()).containsExactly("STALE after");
        assertThat(driver.run("%refresh").verdicts()).containsExactly("PASS above", "PASS after");
    }

    @Test
    void anEditThatDoesNotCompileSaysWhatStays() {
        driver.run("f", "int f() { return 1; }");
        driver.run("t", "TEST_CASE(\"t\") { CHECK(f() == 1); }");

        SessionDriver.Ran edit = driver.run("f", "int f() { return 1; ");
        assertThat(edit.verdicts()).containsExactly("STALE t BROKEN");
        assertThat(edit.text()).contains("never closed", "earlier f stays usable");
        assertThat(driver.run("f", "int f() { return 1; }").verdicts()).containsExactly("PASS t");
    }

    @Test
    void aResetMarksTheEarlierTablesAsOld() {
        String table = driver.run("t", "TEST_CASE(\"t\") { CHECK(true); }")
                .all(Event.Table.class)
                .get(0)
                .id();

        assertThat(driver.run("%reset").all(Event.Table.class)).singleElement().satisfies(update -> {
            assertThat(update.id()).isEqualTo(table);
            assertThat(PlainTable.of(update.rows())).contains("STALE t", "old");
        });
    }

    @Test
    void classesOnTheClassPathGetFreshStaticFieldsAndAreWatchedOnDisk(@TempDir Path classes) throws IOException {
        Path source = classes.resolve("Ids.java");
        String code =
                "package lib; public class Ids { public static int next() { return Store.n += %d; } } class Store { static int n; }";
        Files.writeString(source, code.formatted(1));
        ToolProvider.getSystemJavaCompiler().run(null, null, null, "-d", classes.toString(), source.toString());
        try (SessionDriver own = new SessionDriver(SessionOptions.builder().classPath(List.of(classes)))) {
            own.run("t", "TEST_CASE(\"t\") { CHECK(lib.Ids.next() == 1); } TEST_CASE(\"plain\") { CHECK(true); }")
                    .ok();
            assertThat(own.session.run(TestPlan.of(test -> true)))
                    .extracting(TestResult::status)
                    .containsExactly(Status.PASSED, Status.PASSED);

            Files.writeString(source, code.formatted(1000));
            ToolProvider.getSystemJavaCompiler().run(null, null, null, "-d", classes.toString(), source.toString());
            assertThat(own.session.run(TestPlan.of(test -> true)))
                    .extracting(TestResult::status)
                    .containsExactly(Status.STALE, Status.PASSED);
        }
    }

    @Test
    void atThePromptDeclaringAVariableAgainIsAnEdit() {
        try (SessionDriver prompt =
                new SessionDriver(SessionOptions.builder().audience(SessionOptions.Audience.PROMPT))) {
            prompt.run("int base = 1;");
            prompt.run("int twice = base * 2;");
            prompt.run("var xs = new ArrayList<Integer>();");
            String test = "TEST_CASE(\"t\") { xs.add(twice); CHECK(xs.equals(List.of(2))); }";
            prompt.run(test).ok();
            assertThat(prompt.run(test).verdicts()).containsExactly("PASS t");
            assertThat(prompt.run("int base = 5;").verdicts()).containsExactly("FAIL t BROKEN");
        }
    }

    @Test
    void setUpThatRedirectsAStreamIsReplayedWithWhatPrintsToIt() {
        driver.run("f", "void hi() {}");
        driver.run(
                        "s",
                        "var buffer = new ByteArrayOutputStream(); var usual = System.out; System.setOut(new PrintStream(buffer, true));")
                .ok();
        driver.run("p", "hi(); System.out.print(\"!\"); System.setOut(usual);").ok();
        driver.run("slow", "System.out.println(\"later\"); Files.writeString(Path.of(\"later.txt\"), \"\");")
                .ok();
        driver.run("t", "TEST_CASE(\"t\") { CHECK(buffer.toString().endsWith(\"o!\")); }");

        assertThat(driver.run("f", "void hi() { System.out.print(\"ho\"); }").verdicts())
                .containsExactly("PASS t FIXED");
        assertThat(driver.run("f", "void hi() { System.out.print(\"hi\"); }").verdicts())
                .containsExactly("FAIL t BROKEN");
    }

    @Test
    void codeThatFormatsRestsOnTheDefaultLocale() {
        driver.run("s", "Locale.setDefault(Locale.GERMANY);").ok();
        driver.run("v", "String text = String.format(\"%.1f\", 1.5);").ok();
        driver.run(
                        "t",
                        "TEST_CASE(\"derived\") { CHECK(text.equals(\"1,5\")); } TEST_CASE(\"direct\") { CHECK(\"%.1f\".formatted(1.5).equals(\"1,5\")); }")
                .ok();

        assertThat(driver.run("s", "Locale.setDefault(Locale.US);").verdicts())
                .containsExactly("FAIL derived BROKEN", "FAIL direct BROKEN");
    }

    @Test
    void aLocaleThatIsSetBelowATestDoesNotReachIt() {
        driver.run("t", "TEST_CASE(\"t\") { CHECK(!\"I\".toLowerCase().equals(\"\\u0131\")); }")
                .ok();
        driver.run("s", "Locale.setDefault(Locale.forLanguageTag(\"tr\"));").ok();

        assertThat(runAll()).containsExactly("PASS t");
    }

    @Test
    void aSleepThatWaitsForAThreadIsPartOfTheSetUp() {
        driver.run("f", "int errors() { return 0; }");
        driver.run(
                        "s",
                        "int found = 0; new Thread(() -> { try { Thread.sleep(50); } catch (Exception e) {} found = errors(); }).start();")
                .ok();
        driver.run("w", "Thread.sleep(600);").ok();
        driver.run("t", "TEST_CASE(\"t\") { CHECK(found == 0); }").ok();

        assertThat(driver.run("f", "int errors() { return 1; }").verdicts()).containsExactly("FAIL t BROKEN");
    }

    @Test
    void poolsThatReplayedSetUpMadeAreShutDown() {
        driver.run("f", "int one() { return 1; }");
        driver.run(
                        "s",
                        "var pool = Executors.newFixedThreadPool(1, task -> new Thread(task, \"mine\")); int[] got = {pool.submit(() -> one()).get()};")
                .ok();
        driver.run("t", "TEST_CASE(\"t\") { CHECK(got[0] == 1); }").ok();
        driver.run("f", "int one() { return 2 - 1; }").ok();

        driver.run(
                "long mine() { return Thread.getAllStackTraces().keySet().stream().filter(t -> t.getName().equals(\"mine\")).count(); }");
        driver.run("for (int i = 0; i < 500 && mine() > 1; i++) Thread.sleep(10);")
                .ok();
        assertThat(driver.run("mine()").value()).isEqualTo("1");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Path log = Path.of(\"log.txt\"); Files.writeString(log, \"\");",
                "Path log = Files.createTempFile(Path.of(\".\"), \"log\", \"\");",
                "Path log = Path.of(\".\").resolve(\"gone\"); Files.deleteIfExists(log);"
            })
    void aTestDoesNotSeeWhatItsEarlierRunWroteToAFileOfItsSetUp(String setUp) {
        driver.run("s", setUp).ok();
        driver.run(
                "f",
                "void append() throws IOException { Files.writeString(log, \"x\", StandardOpenOption.CREATE, StandardOpenOption.APPEND); }");
        driver.run(
                        "t",
                        "TEST_CASE(\"t\") { append(); CHECK(Files.exists(log) && Files.readString(log).equals(\"x\")); }")
                .ok();

        assertThat(driver.run("f", "void append() throws IOException {}").verdicts())
                .containsExactly("STALE t BROKEN");
        assertThat(driver.run("%refresh").verdicts()).singleElement().asString().startsWith("FAIL t");
    }

    @Test
    void aTestThatWritesOneFileAndReadsAnotherRunsAgain() {
        driver.run("w", "%%writefile in.txt\nabc").ok();
        driver.run("f", "String change(String text) { return text.toUpperCase(); }");
        driver.run(
                        "t",
                        "TEST_CASE(\"t\") { Files.writeString(Path.of(\"out.txt\"), change(Files.readString(Path.of(\"in.txt\")))); CHECK(Files.readString(Path.of(\"out.txt\")).startsWith(\"ABC\")); }")
                .ok();

        assertThat(driver.run("f", "String change(String text) { return text; }")
                        .verdicts())
                .containsExactly("FAIL t BROKEN");
    }

    @Test
    void aFileThatALaterCellHasWrittenIsNotWhatATestAboveSees() {
        driver.run("a", "%%writefile twice.txt\none").ok();
        driver.run("t", "TEST_CASE(\"t\") { CHECK(Files.readString(Path.of(\"twice.txt\")).startsWith(\"second\")); }");
        driver.run("b", "%%writefile twice.txt\nsecond").ok();

        assertThat(runAll()).containsExactly("STALE t");
        assertThat(driver.run("%refresh").verdicts()).containsExactly("FAIL t");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "try (var out = new RandomAccessFile(\"my marks (1).txt\", \"rw\")) { out.writeBytes(text()); }",
                "var out = new RandomAccessFile(\"my marks (1).txt\", \"rw\"); out.getChannel().map(java.nio.channels.FileChannel.MapMode.READ_WRITE, 0, 3).put(text().getBytes());",
                "var out = java.nio.channels.FileChannel.open(Path.of(\"my marks (1).txt\"), StandardOpenOption.CREATE, StandardOpenOption.WRITE); out.write(java.nio.ByteBuffer.wrap(text().getBytes()));",
                "Files.newByteChannel(Path.of(\"my marks (1).txt\"), StandardOpenOption.CREATE, StandardOpenOption.WRITE).write(java.nio.ByteBuffer.wrap(text().getBytes()));"
            })
    void aTestFollowsAFileThatIsWrittenAtAPositionOrThroughAChannel(String writing) {
        driver.run("f", "String text() { return \"one\"; }");
        driver.run("w", writing).ok();
        driver.run("t", "TEST_CASE(\"t\") { CHECK(Files.readString(Path.of(\"my marks (1).txt\")).equals(\"one\")); }")
                .ok();

        assertThat(driver.run("f", "String text() { return \"two\"; }").verdicts())
                .containsExactly("STALE t BROKEN");
        assertThat(driver.run("%refresh").verdicts()).singleElement().asString().startsWith("FAIL t");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%%writefile \"two words.txt\"\nsecond",
                "Files.writeString(Path.of(\"two words.txt\"), \"second\");"
            })
    void aFileIsKnownByANameWithSpaces(String laterCell) {
        driver.run("a", "%%writefile 'two words.txt'\none").ok();
        driver.run(
                "t",
                "TEST_CASE(\"t\") { try (var in = new RandomAccessFile(\"two words.txt\", \"r\")) { CHECK(in.readLine().equals(\"second\")); } }");
        driver.run("b", laterCell).ok();

        assertThat(runAll()).containsExactly("STALE t");
        assertThat(driver.run("%refresh").verdicts()).containsExactly("FAIL t");
    }

    @Test
    void aTestThatReadsAFileFollowsTheTestThatWritesIt() {
        driver.run("f", "String text() { return \"one\"; }");
        driver.run("a", "TEST_CASE(\"writes\") { CHECK(Files.writeString(Path.of(\"passed.txt\"), text()) != null); }")
                .ok();
        driver.run("b", "TEST_CASE(\"reads\") { CHECK(Files.readString(Path.of(\"passed.txt\")).equals(\"one\")); }")
                .ok();

        assertThat(driver.run("f", "String text() { return \"two\"; }").verdicts())
                .containsExactly("PASS writes", "FAIL reads BROKEN");
    }

    @Test
    void aLibraryThatItsCellNoLongerAddsIsNotTestedAgainst() throws IOException {
        for (int version = 1; version <= 2; version++) {
            Path source = Files.createDirectories(folder.resolve("v" + version + "/lib"))
                    .resolve("Version.java");
            Files.writeString(
                    source,
                    "package lib; public class Version { public static int get() { return " + version + "; } }");
            ToolProvider.getSystemJavaCompiler().run(null, null, null, source.toString());
        }
        String test = "TEST_CASE(\"t\") { CHECK(lib.Version.get() == 1); }";
        driver.run("c", "%classpath v1").ok();
        driver.run("t", test).ok();
        driver.run("c", "%classpath v2").ok();

        assertThat(driver.run("t", test).verdicts()).containsExactly("STALE t");
        driver.run("%reset").ok();
        driver.run("c", "%classpath v2").ok();
        assertThat(driver.run("t", test).verdicts()).containsExactly("FAIL t");
    }

    @Test
    void aRedirectionThatOneCellBeginsAndEndsIsReplayed() {
        driver.run("f", "void hi() { System.out.print(\"hi\"); }");
        driver.run(
                        "s",
                        "var buffer = new ByteArrayOutputStream(); var usual = System.out; System.setOut(new PrintStream(buffer, true)); hi(); System.setOut(usual); String said = buffer.toString();")
                .ok();
        driver.run("t", "TEST_CASE(\"t\") { CHECK(said.equals(\"hi\")); }").ok();

        assertThat(driver.run("f", "void hi() { System.out.print(\"bye\"); }").verdicts())
                .containsExactly("FAIL t BROKEN");
    }

    @Test
    void testsThatOnlyReadWhatAWriterMadeRunAgainInTheSession() {
        driver.run(
                "f",
                "List<String> load() throws IOException { Files.writeString(Path.of(\"loaded.txt\"), \"x\"); return new ArrayList<>(List.of(\"a\")); }");
        driver.run("s", "var items = load();").ok();
        driver.run(
                        "t",
                        "TEST_CASE(\"first\") { CHECK(items.get(0).equals(\"a\")); } TEST_CASE(\"size\") { CHECK(items.size() == 1); }")
                .ok();

        assertThat(runAll()).containsExactly("PASS first", "PASS size");
    }

    @Test
    void aClassOfTheUsersThatIsCalledFileIsNotAskedForItsName() {
        driver.run(
                        "class File { static int asked; public String toString() { return \"f\" + asked++; } } File file = new File();")
                .ok();

        assertThat(driver.run("File.asked").value()).isEqualTo("0");
    }
}
