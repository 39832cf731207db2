package litmus.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A verdict is that of a fresh run also where the state, the file or the statement that it rests on has no name in its code. */
class HiddenStateTest extends ResetSessionFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        java.util.logging.Logger.getGlobal().setLevel(java.util.logging.Level.FINE); | java.util.logging.Logger.getGlobal().getLevel() != null
        java.security.Security.setProperty("colour", "red");                         | java.security.Security.getProperty("colour") != null
        Authenticator.setDefault(new Authenticator() {});                            | Authenticator.getDefault() != null
        """)
    void stateOfTheJdkCountsOnlyFromItsPlaceOnAndWhileItsStatementIsThere(String change, String isChanged) {
        String test = "TEST_CASE(\"%s\") { CHECK(" + isChanged + "); }";
        driver.run("above", test.formatted("above"));
        driver.run("s", change).ok();
        driver.run("below", test.formatted("below")).ok();

        assertThat(driver.run("%tests").verdicts()).containsExactly("FAIL above", "PASS below");
        assertThat(driver.run("s", "").verdicts()).containsExactly("FAIL below BROKEN");
        assertThat(driver.run(isChanged).value()).as("the user's own JVM").isEqualTo("true");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        String.format("%d", 1)                         | Locale.setDefault(Locale.US);
        java.util.logging.Logger.getGlobal().getName() | java.util.logging.Logger.getGlobal().setLevel(null);
        "" + dial.Dial.level()                         | dial.Dial.setLevel(2);
        """)
    void aLaterChangeOfSuchStateDoesNotOutdateWhatHasRunAboveIt(String text, String change) throws IOException {
        CompiledLibrary.jar(
                folder,
                "dial",
                "Dial",
                "public class Dial { public static void setLevel(int n) { Store.n = n; } public static int level() { return Store.n; } } class Store { static int n; }");
        driver.run("%jars dial.jar").ok();
        driver.run("System.setProperty(\"colour\", \"red\");").ok();
        driver.run("Files.writeString(Path.of(\"text.txt\"), " + text + ");").ok();
        driver.run(change).ok();

        assertThat(driver.run("TEST_CASE(\"t\") { CHECK(Files.size(Path.of(\"text.txt\")) > 0); }")
                        .verdicts())
                .containsExactly("PASS t");
    }

    @Test
    void aLogHandlerIsAddedAgainOnlyInAnotherJvm() {
        driver.run("f", "void greet() { java.util.logging.Logger.getGlobal().warning(\"hi\"); }");
        driver.run("s", """
        var said = new ByteArrayOutputStream();
        var handler = new java.util.logging.StreamHandler(said, new java.util.logging.XMLFormatter());
        java.util.logging.Logger.getGlobal().addHandler(handler);
        greet();
        handler.flush();""").ok();
        driver.run("t", "TEST_CASE(\"t\") { CHECK(said.toString().contains(\">ho<\")); }");

        assertThat(driver.run("f", "void greet() { java.util.logging.Logger.getGlobal().warning(\"ho\"); }")
                        .verdicts())
                .containsExactly("PASS t FIXED");
        assertThat(driver.run("java.util.logging.Logger.getGlobal().getHandlers().length")
                        .value())
                .isEqualTo("1");
    }

    @Test
    void stateDeepInAJarCountsOnceCodeSetsIt() throws IOException {
        CompiledLibrary.jar(
                folder,
                "deep",
                "Modes",
                "public class Modes { public static void setMode(int n) { Store.n = n; } public static int mode() { return Store.n; } } class Store { static int n; }");
        CompiledLibrary.jar(
                folder,
                "single",
                "Config",
                "public class Config { static final Config ONE = new Config(); public int n; public static Config getInstance() { return ONE; } public void setN(int m) { n = m; } }");
        CompiledLibrary.jar(
                folder,
                "closed",
                "Limits",
                "public class Limits { public static int max() { return Store.n; } } class Store { static int n; }");
        driver.run("%jars deep.jar single.jar closed.jar").ok();
        driver.run("t", """
        TEST_CASE("deep") { CHECK(deep.Modes.mode() == 2); }
        TEST_CASE("single") { CHECK(single.Config.getInstance().n == 2); }
        TEST_CASE("closed") { CHECK(closed.Limits.max() == 2); }""");
        driver.run("s", """
        deep.Modes.setMode(2);
        var config = single.Config.getInstance(); config.setN(2);
        { var field = Class.forName("closed.Store").getDeclaredField("n"); field.setAccessible(true); field.setInt(null, 2); }""").ok();

        assertThat(driver.run("%tests").verdicts()).containsExactly("FAIL deep", "FAIL single", "FAIL closed");
    }

    @Test
    void aTestThatFailedForWantOfAClassRunsAgainWhenItIsAdded() throws IOException {
        CompiledLibrary.jar(folder, "late", "Driver", "public class Driver {}");
        driver.run("c", "");
        driver.run("t", "TEST_CASE(\"t\") { CHECK(Class.forName(\"late.Driver\") != null); }");

        assertThat(driver.run("c", "%jars late.jar").verdicts()).containsExactly("PASS t FIXED");
    }

    @Test
    void aFileIsKnownWhateverItsNameIsMadeOf() {
        driver.run("n", "String name(int n) { return \"part\" + n; }");
        driver.run("a", "Files.writeString(Path.of(name(1)), \"one\");").ok();
        driver.run("empty", "");
        driver.run("t", "TEST_CASE(\"t\") { try (var in = new FileReader(name(1))) { CHECK(in.read() == 't'); } }");
        driver.run("b", "var out = new PrintWriter(name(1)); out.print(\"two\"); out.close();")
                .ok();

        assertThat(driver.run("%tests").verdicts()).containsExactly("STALE t");
        assertThat(driver.run(
                                "empty",
                                "TEST_CASE(\"new\") { CHECK(Files.readString(Path.of(name(1))).equals(\"two\")); }")
                        .text())
                .contains("STALE new", "part1 has been written");
        driver.run("u", "TEST_CASE(\"u\") { CHECK(Files.readString(Path.of(name(1))).equals(\"two\")); }")
                .ok();
        assertThat(driver.run("%refresh").verdicts()).contains("FAIL new", "FAIL t");
    }

    @Test
    void aTestFollowsTheTestThatWritesItsFileByAComputedName() {
        driver.run("f", "String text() { return \"one\"; }");
        driver.run("a", "TEST_CASE(\"writes\") { CHECK(Files.writeString(Path.of(\"out\" + 1), text()) != null); }")
                .ok();
        driver.run("b", "TEST_CASE(\"reads\") { CHECK(Files.readString(Path.of(\"out\" + 1)).equals(\"one\")); }")
                .ok();

        assertThat(driver.run("f", "String text() { return \"three\"; }").verdicts())
                .containsExactly("PASS writes", "FAIL reads BROKEN");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        Files.writeString(note, "two");                                      | ''
        Files.writeString(note, "!", StandardOpenOption.APPEND);             | Files.writeString(note, "?", StandardOpenOption.APPEND);
        try (var out = new FileWriter("note.txt", true)) { out.write("!"); } | ''
        TEST_CASE("w") { Files.writeString(note, "two"); }                   | ''
        """)
    void whatAnEditedCellHasLeftInAFileMakesNoTestGreen(String before, String after) {
        driver.run("top", "var note = Path.of(\"note.txt\"); Files.writeString(note, \"one\");")
                .ok();
        driver.run("w", before).ok();
        driver.run("t", "TEST_CASE(\"t\") { CHECK(Files.readString(note).matches(\"two|one!.*\")); }")
                .ok();

        assertThat(driver.run("w", after).verdicts()).containsExactly("STALE t BROKEN");
        assertThat(driver.run("%refresh").verdicts()).containsExactly("FAIL t BROKEN");
    }

    @Test
    void aTestThatMakesAFileRunsAgainForOneThatReadsIt() {
        driver.run("f", "String text() { return \"one\"; }");
        driver.run("TEST_CASE(\"makes\") { CHECK(Files.writeString(Path.of(\"m.txt\"), \"one\") != null); }");
        driver.run("TEST_CASE(\"reads\") { CHECK(Files.readString(Path.of(\"m.txt\")).equals(text())); }");
        driver.run("TEST_CASE(\"later\") { CHECK(Files.writeString(Path.of(\"m.txt\"), \"three\") != null); }");

        assertThat(driver.run("f", "String text() { return \"three\"; }").verdicts())
                .containsExactly("PASS makes", "FAIL reads BROKEN");
    }

    @Test
    void aTestThatWritesOverACellsFileLeavesTheTestsBelowThatCellStale() {
        driver.run("TEST_CASE(\"early\") { CHECK(Files.writeString(Path.of(\"o.txt\"), \"\") != null); }");
        driver.run("Files.writeString(Path.of(\"o.txt\"), \"cell\");");
        driver.run("TEST_CASE(\"t\") { CHECK(Files.size(Path.of(\"o.txt\")) == 0); }");

        assertThat(driver.run("%tests").verdicts()).containsExactly("PASS early", "STALE t");
    }

    @Test
    void aValueThatWasReadFromALaterCellsFileIsNotTakenForThatOfAFreshRun() {
        String read = "String text = Files.readString(Path.of(\"v.txt\"));";
        driver.run("Files.writeString(Path.of(\"v.txt\"), \"early\");");
        driver.run("read", read);
        driver.run("Files.writeString(Path.of(\"v.txt\"), \"later!\");");
        driver.run("read", read);

        assertThat(driver.run("TEST_CASE(\"t\") { CHECK(text.equals(\"later!\")); }")
                        .verdicts())
                .containsExactly("STALE t");
        assertThat(driver.run("%refresh").verdicts()).containsExactly("FAIL t");
    }

    @Test
    void aRefreshJudgesATestBeforeALaterCellWritesOverItsFile() {
        driver.run("f", "int one() { return 1; }");
        for (int size = 1; size <= 2; size++) {
            driver.run("Files.writeString(Path.of(\"r.txt\"), \"x\".repeat(%d * one()));".formatted(size));
            driver.run(
                    "TEST_CASE(\"%d\") { CHECK(Files.size(Path.of(\"r.txt\")) == %d * one()); }".formatted(size, size));
        }
        assertThat(driver.run("f", "int one() { return 3; }").verdicts())
                .containsExactly("STALE 1 BROKEN", "STALE 2 BROKEN");
        assertThat(driver.run("%refresh").verdicts()).containsExactly("PASS 1", "PASS 2");
    }

    @Test
    void aStatementThatNowThrowsWithholdsTheVerdictsOfTheTestsThatNeedTheRestOfItsCell() {
        driver.run("f", "int f() { return 1; }");
        driver.run("a", """
        TEST_CASE("before") { CHECK(true); }
        System.out.print(1 / f());
        int g() { return 2; }
        int n = 3;
        TEST_CASE("after") { CHECK(true); }""").ok();
        driver.run(
                        "b",
                        "TEST_CASE(\"method\") { CHECK(g() == 2); } TEST_CASE(\"variable\") { CHECK(n == 3); } TEST_CASE(\"apart\") { CHECK(true); }")
                .ok();

        assertThat(driver.run("f", "int f() { return 2; }").ok().text())
                .as("it still runs")
                .isEmpty();
        SessionDriver.Ran edit = driver.run("f", "int f() { return 0; }");
        assertThat(edit.verdicts())
                .containsExactly("STALE after BROKEN", "STALE method BROKEN", "STALE variable BROKEN");
        assertThat(edit.text()).contains("now fails at line 2", "ArithmeticException", "%refresh");
        assertThat(driver.run("f", "int f() { return 1; }").verdicts())
                .containsExactly("PASS after", "PASS method", "PASS variable");
        assertThat(driver.run("later", "int f() { return 0; }").ok().verdicts())
                .as("a fresh run is past it")
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"System.out.print(1 / (f() - g()));", "int n = 1 / (f() - g());"})
    void soDoesOneThatAFreshRunTakesOnAnEarlierDefinition(String statement) {
        String cell = statement + "\nTEST_CASE(\"t\") { CHECK(true); }";
        driver.run("one", "int one = 1;");
        driver.run("f", "int f() { return one; }");
        driver.run("g", "int g() { return 0; }");
        driver.run("a", cell).ok();
        assertThat(driver.run("later", "int g() { return 5; }").ok().verdicts()).isEmpty();
        assertThat(driver.run("one", "int one = 1;").ok().verdicts()).isEmpty();

        assertThat(driver.run("one", "int one = 0;").only().reason())
                .contains("may now fail at line 1", "a later cell");
        assertThat(driver.run("one", "int one = 1;").verdicts()).containsExactly("PASS t");

        assertThat(driver.run("g", "int g() { return 1; }").only().reason()).contains("now fails at line 1");
        driver.run("later", "int g() { return 5; }");
        assertThat(driver.run("%tests").verdicts()).containsExactly("STALE t");
        assertThat(driver.run("g", "int g() { return 2; }").verdicts()).containsExactly("PASS t");
    }

    @Test
    void aStatementThatCannotBeTriedWithholdsAVerdictOnlyOnceTheNotebookHasChanged() {
        String cell =
                "Files.writeString(Path.of(\"count.txt\"), \"\" + 1 / ++count);\nTEST_CASE(\"t\") { CHECK(true); }";
        driver.run("v", "int count = 0;");
        driver.run("a", cell).ok();
        assertThat(driver.run("a", cell).verdicts()).containsExactly("PASS t");

        assertThat(driver.run("v", "int count = 5;").only().reason())
                .contains("may now fail at line 1", "writes a file");
        assertThat(driver.run("%refresh").verdicts()).containsExactly("PASS t");
    }

    @Test
    void setUpThatRanOnALaterVariableIsReplayedOnItsOwn() {
        driver.run("a", "int box = 1;");
        driver.run("x", "int x = (int) box + 1;");
        driver.run("t", "TEST_CASE(\"t\") { CHECK(x == 2); }").ok();
        driver.run("b", "double box = 5;");

        assertThat(driver.run("x", "int x = (int) box + 1;").verdicts()).containsExactly("PASS t");
    }
}
