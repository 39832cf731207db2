package litmus.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import litmus.result.TestResult;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code %project --tests}. */
class ProjectOwnTestsTest {
    @TempDir
    Path folder;

    private static String sums(String twice, String half) {
        return """
                class Sums {
                    static int twice(int n) { return %s; }
                    static int half(int n) { return %s; }
                }""".formatted(twice, half);
    }

    @Test
    void theyAreRowsThatFollowTheFiles() throws Exception {
        SampleProject shop = new SampleProject(folder)
                .withJUnit()
                .main("Sums", sums("2 * n", "n / 2"))
                .save("data.txt", "")
                .test("SumsTest", """
                        class SumsTest {
                            @Test void doubles() { assertEquals(4, Sums.twice(2)); }
                            @Tag("slow") @org.junit.jupiter.params.ParameterizedTest @org.junit.jupiter.params.provider.ValueSource(ints = {2, 3})
                            void halves(int n) { assertEquals(1, Sums.half(n)); }
                            @Disabled @Test void later() {}
                            @Nested class Files {
                                @Test void startsInTheProject() { assertTrue(new java.io.File("data.txt").exists()); }
                            }
                            @Test void ignoresOtherThreads() throws Exception {
                                Thread other = new Thread(() -> { throw new IllegalStateException(); });
                                other.start();
                                other.join();
                            }
                        }""");
        Path notebooks = Files.createDirectory(folder.resolve("notebooks"));
        try (SessionDriver driver = new SessionDriver(SessionOptions.builder()
                .directory(notebooks)
                .audience(SessionOptions.Audience.PROMPT)
                .testTimeout(Duration.ofSeconds(3)))) {
            assertThat(driver.run("%project --tests").ok().verdicts())
                    .containsExactly(
                            "PASS SumsTest.doubles",
                            "PASS SumsTest.halves",
                            "SKIP SumsTest.later",
                            "PASS SumsTest.Files.startsInTheProject",
                            "PASS SumsTest.ignoresOtherThreads");
            assertThat(driver.run("%tests [slow]").verdicts()).containsExactly("PASS SumsTest.halves");
            assertThat(driver.run("%deps SumsTest.doubles").text())
                    .contains(
                            "src/test/java/shop/SumsTest.java, line 3",
                            "class shop.Sums (src/main/java/shop/Sums.java, line 2)");

            shop.main("Sums", sums("3 * n", "n / 2"));
            SessionDriver.Ran edited = driver.awaitSave();
            assertThat(edited.verdicts()).containsExactly("FAIL SumsTest.doubles BROKEN");
            assertThat(edited.text()).contains("SumsTest.java, line 3", "expected: <4> but was: <6>");

            shop.test("OtherTest", "class OtherTest { @Test void isNew() {} }");
            assertThat(driver.awaitSave().verdicts()).containsExactly("PASS OtherTest.isNew");

            shop.save("target/test-classes/n.txt", "of an old build")
                    .save("src/test/resources/n.txt", "new")
                    .test("OtherTest", """
                    class OtherTest {
                        @Test void isNew() throws Exception {
                            assertEquals("new", java.nio.file.Files.readString(java.nio.file.Path.of("target/test-classes/n.txt")));
                            new java.io.File("target/out.txt").createNewFile();
                        }
                    }""");
            driver.run("");
            assertThat(driver.session.results())
                    .filteredOn(result -> result.status().isRed())
                    .extracting(result -> result.name())
                    .containsExactly("SumsTest.doubles");
            assertThat(folder.resolve("target/out.txt")).doesNotExist();

            shop.main("Sums", "class Sums {}");
            assertThat(driver.awaitSave().verdicts())
                    .hasSize(5)
                    .allMatch(verdict -> verdict.startsWith("STALE SumsTest"));

            shop.main("Sums", sums("2 * n", "n / 2; } static void spin() { while (true) Math.abs(1)"));
            shop.test(
                    "SumsTest",
                    "class SumsTest { @Test void doubles() { Sums.twice(2); } @Test void spins() { Sums.spin(); } @Test void z() {} }");
            driver.run("");
            assertThat(driver.session.results())
                    .extracting(result -> result.status().label() + " " + result.name())
                    .containsExactlyInAnyOrder(
                            "PASS OtherTest.isNew", "PASS SumsTest.doubles", "ERROR SumsTest.spins", "PASS SumsTest.z");
        }
    }

    @Test
    void testsThatLeaveSomethingForEachOtherRunTogetherAndInOrder() throws Exception {
        SampleProject shop = new SampleProject(folder)
                .withJUnit()
                .main("Values", values(1, 1))
                .test("AWritesTest", """
                        class AWritesTest {
                            static int seen;
                            @Test void field() { seen = 1; }
                            @Test void file() throws Exception { java.nio.file.Files.write(java.nio.file.Path.of("left"), new byte[Values.given()]); }
                            @Test void property() { System.setProperty("size", "" + Values.given()); }
                            @Test void tidy() { System.setProperty("own", ""); System.clearProperty("own"); }
                        }""")
                .test("ValuesTest", """
                        class ValuesTest {
                            @Test void field() { assertTrue(AWritesTest.seen <= Values.wanted() && AWritesTest.seen > 0); }
                            @Test void file() { assertEquals(Values.wanted(), new java.io.File("left").length()); new java.io.File("left").delete(); }
                            @Test void property() { assertEquals(Values.wanted(), Integer.getInteger("size")); assertNull(System.getProperty("own")); }
                        }""");
        try (SessionDriver driver = new SessionDriver(
                SessionOptions.builder().directory(folder).audience(SessionOptions.Audience.PROMPT))) {
            driver.run("%project --tests").ok();

            shop.main("Values", values(2, 1));
            assertThat(driver.awaitSave().verdicts())
                    .containsExactlyInAnyOrder(
                            "PASS AWritesTest.file",
                            "PASS AWritesTest.property",
                            "FAIL ValuesTest.file BROKEN",
                            "FAIL ValuesTest.property BROKEN");

            shop.main("Values", values(2, 2));
            assertThat(driver.awaitSave().verdicts()).hasSize(6).allMatch(verdict -> verdict.startsWith("PASS"));

            // Only its first run shows what a new test needs.
            shop.test("BTest", "class BTest { @Test void reads() { assertEquals(2, Integer.getInteger(\"size\")); } }");
            driver.run("");
            assertThat(red(driver)).isEmpty();
            driver.run(
                            "%%writefile src/test/java/shop/CTest.java\npackage shop; class CTest { @org.junit.jupiter.api.Test void reads() { assert AWritesTest.seen == 1; } }")
                    .ok();
            assertThat(red(driver)).isEmpty();

            shop.test(
                            "DTest",
                            "class DTest { @Test void leaks() { java.util.Locale.setDefault(java.util.Locale.GERMANY); } }")
                    .test(
                            "ETest",
                            "class ETest { @Test void formats() { assertEquals(\"1,5\", \"%.1f\".formatted(1.5)); } }");
            driver.run("");
            shop.delete("src/test/java/shop/DTest.java");
            driver.run("");
            assertThat(red(driver)).containsExactly("ETest.formats");
        }
    }

    @Test
    void soDoTestsThatLeaveSomethingInALibraryOrInTheJdk() throws Exception {
        SampleProject shop = new SampleProject(folder)
                .withJUnit()
                .main("Values", values(1, 1))
                .test("AWritesTest", """
                        class AWritesTest {
                            @Test void library() { store.Store.keep(Values.given()); }
                            @Test void logger() { if (Values.given() == 1) java.util.logging.Logger.getGlobal().setFilter(line -> true); }
                        }""")
                .test("ReadsTest", """
                        class ReadsTest {
                            @Test void library() { assertEquals(1, store.Store.kept()); }
                            @Test void logger() { assertNotNull(java.util.logging.Logger.getGlobal().getFilter()); }
                            @Test void neither() {}
                        }""");
        CompiledLibrary.jar(
                folder.resolve("lib"),
                "store",
                "Store",
                "public class Store { static int n; public static void keep(int m) { n = m; } public static int kept() { return n; } }");
        try (SessionDriver driver = new SessionDriver(
                SessionOptions.builder().directory(folder).audience(SessionOptions.Audience.PROMPT))) {
            driver.run("%project --tests").ok();

            shop.main("Values", values(2, 1));
            assertThat(driver.awaitSave().verdicts())
                    .containsExactlyInAnyOrder(
                            "PASS AWritesTest.library",
                            "PASS AWritesTest.logger",
                            "FAIL ReadsTest.library BROKEN",
                            "FAIL ReadsTest.logger BROKEN");
        }
    }

    @Test
    void aListingFindsThemAndRunsNone() throws Exception {
        new SampleProject(folder.resolve("shop"))
                .withJUnit()
                .main("Sums", "class Sums {}")
                .test("SumsTest", "class SumsTest { @Test void fails() { fail(); } }");
        try (SessionDriver driver =
                new SessionDriver(SessionOptions.builder().directory(folder).mode(SessionOptions.Mode.LIST))) {
            assertThat(driver.run("%project shop").ok().text()).isEmpty();
            driver.run("%project --tests").ok();
            assertThat(driver.session.tests()).extracting(test -> test.name()).containsExactly("SumsTest.fails");
            assertThat(driver.session.results()).isEmpty();
        }
    }

    private static String values(int given, int wanted) {
        return "class Values { static int given() { return %d; } static int wanted() { return %d; } }"
                .formatted(given, wanted);
    }

    private static List<String> red(SessionDriver driver) {
        return driver.session.results().stream()
                .filter(result -> result.status().isRed())
                .map(TestResult::name)
                .toList();
    }
}
