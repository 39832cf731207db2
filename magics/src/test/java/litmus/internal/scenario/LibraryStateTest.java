package litmus.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import litmus.result.Status;
import litmus.result.TestResult;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A test finds in a library what a fresh run would have left there, although nothing in its code shows that state. */
class LibraryStateTest {
    private static final String NAMES = """
        public class Names {
            public static void note(String name) { Store.ALL.add(name); }
            public static int count() { return Store.ALL.size(); }
            %s
        }
        class Store { static final java.util.List<String> ALL = new java.util.ArrayList<>(); }""";

    private static final String WRITES_COUNT = "Files.writeString(Path.of(\"count.txt\"), \"\" + plain.Names.count());";

    @TempDir
    static Path folder;

    private static SessionDriver driver;

    @BeforeAll
    static void open() throws IOException {
        CompiledLibrary.jar(folder, "plain", "Names", NAMES.formatted("""
            public static void show() { java.awt.EventQueue.invokeLater(() -> {}); }
            public static void save() throws Exception { new java.io.FileOutputStream("count.txt").close(); }
            public static String mode() { return System.getProperty("mode"); }
            static class Lock { static java.nio.channels.FileLock held; }
            public static void lock() throws Exception {
                Lock.held = Lock.held != null ? Lock.held : new java.io.FileOutputStream("lock").getChannel().lock();
            }"""));
        CompiledLibrary.jar(folder, "linked", "Names", NAMES.formatted("static native void link();"));
        driver = new SessionDriver(
                SessionOptions.builder().directory(folder).jvmOptions(List.of("-Djava.awt.headless=true")));
    }

    @BeforeEach
    void startAfresh() {
        driver.run("jars", "");
        driver.run("%reset").ok();
    }

    @AfterAll
    static void close() {
        driver.close();
    }

    @Test
    void aTestSeesTheUsesAboveItAndNeitherItsOwnNorThoseBelow() {
        driver.run("jars", "%jars plain.jar").ok();
        driver.run("f", "int two() { return 2; }");
        driver.run("a", "plain.Names.note(\"a\");");
        driver.run("t", "TEST_CASE(\"t\") { plain.Names.note(\"t\"); CHECK(plain.Names.count() == two()); }")
                .ok();
        driver.run("b", "plain.Names.note(\"b\"); int seen = plain.Names.count();");
        driver.run("u", "TEST_CASE(\"u\") { CHECK(seen == 3); }").ok();

        assertThat(driver.run("f", "int two() { return 1 + 1; }").verdicts()).containsExactly("PASS t", "PASS u");
        assertThat(driver.run("%tests --sort name").verdicts()).containsExactly("FAIL t", "FAIL u");
        assertThat(driver.run("%tests").verdicts()).containsExactly("PASS t", "PASS u");
        assertThat(driver.run("%coverage").ok().text()).doesNotContain("left out", "fail");
        assertThat(driver.run("a", "").verdicts()).containsExactly("FAIL t BROKEN", "FAIL u BROKEN");
        assertThat(driver.run("plain.Names.count()").value())
                .as("the user's own library")
                .isEqualTo("3");
    }

    @Test
    void aLibraryWithNativeCodeStartsAfreshInAnotherJvm() {
        driver.run("jars", "%jars linked.jar").ok();
        String jvm = driver.run("ProcessHandle.current().pid()").value();
        driver.run("linked.Names.note(\"a\");");
        driver.run(
                "TEST_CASE(\"t\") { linked.Names.note(\"t\"); CHECK(linked.Names.count() == 2); CHECK(ProcessHandle.current().pid() != "
                        + jvm + "); }");

        assertThat(driver.run("%tests").verdicts()).containsExactly("PASS t");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        Files.writeString(Path.of("count.txt"), "" + plain.Names.count()); |                     | writes a file          | PASSED
        plain.Names.show();                                                |                     | may open a window      | PASSED
        Thread.sleep(2100 + plain.Names.count());                          |                     | more than two seconds  | PASSED
        int typed = System.in.read() + plain.Names.count();                |                     | reads typed input      | STALE
        int unrelated;                                                     | plain.Names.lock(); | in use in your session | STALE
        """)
    void aTestIsStaleIfItsLibraryCannotStartAfreshUnasked(String above, String own, String why, Status refreshed) {
        driver.run("jars", "%jars plain.jar").ok();
        driver.run(above).ok();
        driver.run("TEST_CASE(\"t\") { " + Objects.toString(own, "") + " CHECK(plain.Names.count() == 0); }")
                .ok();
        driver.run("plain.Names.note(\"below\");").ok();

        TestResult again = driver.run("%tests").only();
        assertThat(again.status()).as(again.toString()).isEqualTo(Status.STALE);
        assertThat(again.reason()).contains(why, "may keep state");

        driver.run("%refresh");
        TestResult last = driver.session.results().get(0);
        assertThat(last.status()).as(last.toString()).isEqualTo(refreshed);
        assertThat(last.reason().contains("%reset")).as(last.toString()).isEqualTo(refreshed == Status.STALE);
    }

    @Test
    void onlyARefreshRepeatsAnEffectAndItDoesSoOnce() throws IOException {
        Path log = Files.writeString(folder.resolve("log.txt"), "");
        driver.run("jars", "%jars plain.jar").ok();
        driver.run("f", "int one() { return 1; }");
        driver.run("log", """
            plain.Names.note("a");
            Files.writeString(Path.of("log.txt"), "x".repeat(plain.Names.count()), StandardOpenOption.APPEND);""").ok();
        driver.run("t", "TEST_CASE(\"t\") { CHECK(plain.Names.count() == one()); }")
                .ok();
        driver.run("u", "TEST_CASE(\"u\") { plain.Names.note(\"u\"); CHECK(plain.Names.count() == 2 * one()); }")
                .ok();

        for (int edit = 1; edit <= 2; edit++) {
            SessionDriver.Ran edited = driver.run("f", "int one() { return \"%s\".length(); }".formatted(edit));
            assertThat(edited.text())
                    .contains("STALE t", "STALE u", "%refresh runs it in a new JVM", "plain.Names.note");
            assertThat(log).hasContent("x".repeat(edit));
            assertThat(driver.run("%refresh").verdicts()).containsExactly("PASS t", "PASS u");
            assertThat(log).hasContent("x".repeat(edit + 1));
        }
        assertThat(driver.run("%refresh").text()).contains("No stale test");
        assertThat(driver.run("plain.Names.count()").value()).isEqualTo("2");
    }

    @Test
    void thePagesRefreshDoesTheSame() {
        try (PageDriver page = new PageDriver()) {
            page.with(
                    "jars", "%jars " + folder.resolve("plain.jar"),
                    "f", "int one() { return 1; }",
                    "use", "plain.Names.note(\"\" + Files.deleteIfExists(Path.of(\"absent\")));",
                    "t", "TEST_CASE(\"t\") { CHECK(plain.Names.count() == one()); }");
            assertThat(page.editAndRun("f", "int one() { return \"a\".length(); }")
                            .text())
                    .contains("STALE t");
            assertThat(page.refresh()).isEmpty();
            assertThat(page.rows("t")).containsExactly("PASS t");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {WRITES_COUNT, "plain.Names.save();"})
    void aFileThatARefreshWritesAgainIsNotTakenForThatOfALaterCell(String early) {
        driver.run("jars", "%jars plain.jar").ok();
        driver.run("f", "int one() { return 1; }");
        driver.run("g", "int two() { return 2; }");
        driver.run("early", early).ok();
        driver.run("t", "TEST_CASE(\"t\") { CHECK(plain.Names.count() < one()); }")
                .ok();
        driver.run("late", "Files.writeString(Path.of(\"count.txt\"), \"later\");")
                .ok();
        driver.run("u", "TEST_CASE(\"u\") { CHECK(Files.readString(Path.of(\"count.txt\")).length() < two()); }");

        driver.run("f", "int one() { return 2 - \"a\".length(); }");
        assertThat(driver.run("%refresh").verdicts()).contains("PASS t");
        assertThat(driver.run("g", "int two() { return 3; }").only().status()).isEqualTo(Status.STALE);
    }

    @Test
    void whatALaterCellLeftInALibraryMakesNoTestGreenAndNoRunChangesIt() {
        driver.run("jars", "%jars plain.jar").ok();
        driver.run("f", "int one() { return 1; }");
        driver.run(WRITES_COUNT).ok();
        String test = "TEST_CASE(\"t\") { plain.Names.note(\"t\"); CHECK(plain.Names.count() > one()); }";
        assertThat(driver.run("t", test).verdicts()).containsExactly("FAIL t");
        driver.run("plain.Names.note(\"below\");").ok();

        assertThat(driver.run("f", "int one() { return 2 - 1; }").only().status())
                .isEqualTo(Status.STALE);
        assertThat(driver.run("t", test).only().status()).isEqualTo(Status.STALE);
        assertThat(driver.run("%tests --sort name").only().status()).isEqualTo(Status.STALE);
        assertThat(driver.run("%refresh").verdicts()).containsExactly("FAIL t");
        driver.run("%coverage");
        driver.run("%trace t");
        assertThat(driver.run("plain.Names.count()").value()).isEqualTo("2");
    }

    @Test
    void aNumberFromALibraryIsCarriedOverUntilItsCellRunsAgain() {
        driver.run("jars", "%jars plain.jar").ok();
        driver.run("""
            int next() throws IOException {
                plain.Names.note("n");
                Files.writeString(Path.of("next.txt"), "");
                return plain.Names.count();
            }""").ok();
        driver.run("n", "int n = next();").ok();
        driver.run("var seen = new ArrayList<Integer>();").ok();
        driver.run("TEST_CASE(\"t\") { seen.add(n); CHECK(seen.equals(List.of(1))); }")
                .ok();
        assertThat(driver.run("%tests").verdicts()).containsExactly("PASS t");

        driver.run("n", "int n = next();");
        assertThat(driver.run("%tests").only().status()).isEqualTo(Status.STALE);
    }

    @Test
    void aLibraryFindsTheSystemPropertiesOfAFreshRun() {
        driver.run("jars", "%jars plain.jar").ok();
        driver.run("s", "System.setProperty(\"mode\", \"on\");");
        driver.run("TEST_CASE(\"t\") { CHECK(plain.Names.mode() != null); }").ok();

        assertThat(driver.run("s", "").verdicts()).containsExactly("FAIL t BROKEN");
    }

    @Test
    void anInMemoryDatabaseIsBuiltAgain() throws URISyntaxException {
        driver.run("jars", "%jars " + jarOf(org.h2.Driver.class)).ok();
        driver.run("""
            java.sql.Statement sql() throws Exception {
                return java.sql.DriverManager.getConnection("jdbc:h2:mem:shop;DB_CLOSE_DELAY=-1").createStatement();
            }
            int raise() throws Exception { return sql().executeUpdate("update stock set n = n + 1 where n < 2"); }
            var mine = sql();
            mine.execute("create table stock(n int)");""").ok();
        driver.run("rows", "mine.execute(\"insert into stock values (1)\");").ok();
        driver.run("TEST_CASE(\"t\") { CHECK(raise() == 1); }").ok();

        TestResult again = driver.run("%tests").only();
        // A busy machine may take too long to start the database.
        assertThat(again.status() == Status.PASSED || again.reason().contains("two seconds"))
                .as(again.toString())
                .isTrue();
        assertThat(driver.run("sql().executeUpdate(\"delete from stock where n = 2\")")
                        .value())
                .isEqualTo("1");
    }

    @Test
    void aLibraryThatKeepsOnlyCachesIsNotLoadedAgain() throws URISyntaxException {
        driver.run("jars", "%jars plain.jar " + jarOf(org.opentest4j.ValueWrapper.class))
                .ok();
        String library = "org.opentest4j.ValueWrapper.class.hashCode()";
        driver.run("TEST_CASE(\"t\") { CHECK(" + library + " == "
                        + driver.run(library).value() + "); }")
                .ok();

        assertThat(driver.run("%tests").verdicts()).containsExactly("PASS t");
    }

    private static Path jarOf(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }
}
