package litmus.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import litmus.result.Status;
import litmus.session.Event;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Cells that use a project whose files are saved. */
class ProjectCellsTest {
    @TempDir
    Path folder;

    private SampleProject shop() {
        return new SampleProject(folder)
                .main("Rates", "public class Rates { public static final int TAX = 10; }")
                .main("Cart", cart("sum + sum * Rates.TAX / 100"))
                .main("Label", "public class Label { public static String of(int n) { return n + \" c\"; } }");
    }

    private static String cart(String total) {
        return """
                public class Cart {
                    private int sum;
                    public Cart add(int cents) { sum += cents; return this; }
                    public int total() { return %s; }
                }""".formatted(total);
    }

    private SessionDriver open(SessionOptions.Audience audience) {
        SessionDriver driver =
                new SessionDriver(SessionOptions.builder().directory(folder).audience(audience));
        driver.run("open", "%project\nimport shop.*;").ok();
        return driver;
    }

    @Test
    void aSaveRunsTheTestsThatItAffectsWithNoCell() throws Exception {
        SampleProject shop = shop();
        try (SessionDriver driver = open(SessionOptions.Audience.PROMPT)) {
            driver.run("""
                    TEST_CASE("total") { CHECK(new Cart().add(100).total() == 110); }
                    TEST_CASE("label") { CHECK(Label.of(1).equals("1 c")); }""").ok();
            List<String> before = filesIn(folder);

            shop.main("Rates", "public class Rates { public static final int TAX = 20; }");
            assertThat(driver.awaitSave().verdicts()).containsExactly("FAIL total BROKEN");

            shop.main("Cart", cart("sum +"));
            SessionDriver.Ran broken = driver.awaitSave();
            assertThat(broken.verdicts()).containsExactly("STALE total");
            assertThat(broken.only().reason()).contains("Cart.java, line 5", "illegal start of expression");
            assertThat(broken.text()).contains("return sum +;");

            shop.main("Cart", cart("sum + 10"));
            assertThat(driver.awaitSave().verdicts()).containsExactly("PASS total FIXED");
            assertThat(driver.run("%deps total").text())
                    .contains("class shop.Cart (src/main/java/shop/Cart.java, line 2)")
                    .doesNotContain("Label");

            shop.delete("src/main/java/shop/Label.java");
            assertThat(driver.awaitSave().verdicts()).containsExactly("WAIT label BROKEN");
            shop.main(
                    "Label", "public class Label { public static String of(long n) { return 1 / (n - 1) + \" c\"; } }");
            assertThat(driver.awaitSave().text()).contains("ArithmeticException", "shop.Label.of (Label.java:2)");
            assertThat(filesIn(folder)).isEqualTo(before);
        }
    }

    @Test
    void tablesChangeInPlace() throws Exception {
        SampleProject shop = shop();
        try (SessionDriver driver = open(SessionOptions.Audience.NOTEBOOK)) {
            Event.Table first = driver.run(
                            "test", "TEST_CASE(\"total\") { CHECK(new Cart().add(100).total() == 110); }")
                    .all(Event.Table.class)
                    .get(0);
            driver.run("end", "%scope").ok();
            shop.main("Cart", cart("sum"));
            assertThat(driver.awaitSave().all(Event.Table.class))
                    .singleElement()
                    .satisfies(table -> {
                        assertThat(table.id()).isEqualTo(first.id());
                        assertThat(table.isUpdate()).isTrue();
                        assertThat(table.rows().get(0).result().status()).isEqualTo(Status.FAILED);
                    });
        }
    }

    @Test
    void variablesLiveOnAsFarAsTheirClassesDo() {
        SampleProject shop = shop();
        try (SessionDriver driver = open(SessionOptions.Audience.PROMPT)) {
            driver.run("""
                    var cart = new Cart().add(100);
                    var names = new ArrayList<>(List.of("a"));
                    var carts = new ArrayList<Object>(List.of(cart));
                    int tax = Rates.TAX;
                    int taxNow() { return Rates.TAX; }
                    TEST_CASE("state") { CHECK(cart.total() == 100 + tax); CHECK(tax == taxNow()); }""").ok();

            shop.main("Cart", cart("sum * Rates.TAX"));
            assertThat(driver.run("cart.total()").value()).isEqualTo("1000");

            shop.main("Rates", "public class Rates { public static final int TAX = 30; }");
            shop.main("Cart", cart("sum + Rates.TAX; } public int size() { return 1"));
            SessionDriver.Ran renewed = driver.run("names + \" \" + taxNow() + \" \" + new Cart().size()");
            assertThat(renewed.value()).contains("[a] 30 1");
            assertThat(renewed.verdicts()).containsExactly("PASS state FIXED");
            assertThat(renewed.text()).contains("cart, carts were reset");
        }
    }

    @Test
    void resourcesAndStaticFieldsAreThoseOfAFreshRun() {
        SampleProject shop = shop().save("src/main/resources/name.txt", "old").main("Sign", """
                public class Sign {
                    public static final String NAME = new java.util.Scanner(Sign.class.getResourceAsStream("/name.txt")).next();
                    private static int count;
                    public static int next() { return ++count; }
                }""");
        try (SessionDriver driver = open(SessionOptions.Audience.PROMPT)) {
            assertThat(driver.run("TEST_CASE(\"sign\") { CHECK(Sign.next() == 1); CHECK(Sign.NAME.equals(\"new\")); }")
                            .verdicts())
                    .containsExactly("FAIL sign");
            shop.save("src/main/resources/name.txt", "new");
            assertThat(driver.run("%tests").verdicts()).endsWith("PASS sign");
            assertThat(driver.run("Sign.NAME").value()).contains("new");
            assertThat(driver.run("%%writefile src/main/resources/name.txt\nnewer")
                            .verdicts())
                    .containsExactly("FAIL sign BROKEN");
        }
    }

    @Test
    void whatTheProjectSetsInTheJdkIsThatOfAFreshRun() {
        String logs = """
                public class Logs {
                    static final java.util.logging.Logger LOG = java.util.logging.Logger.getGlobal();
                    public static void tune() { %s }
                    public static boolean isTuned() { return LOG.getLevel() != null || Boolean.getBoolean("tuned"); }
                }""";
        SampleProject shop = shop().main("Logs", logs.formatted("LOG.setLevel(java.util.logging.Level.FINE);"));
        try (SessionDriver driver = open(SessionOptions.Audience.NOTEBOOK)) {
            driver.run("above", "TEST_CASE(\"above\") { CHECK(!Logs.isTuned()); }")
                    .ok();
            driver.run("tune", "Logs.tune();").ok();
            driver.run("below", "TEST_CASE(\"below\") { CHECK(Logs.isTuned()); }")
                    .ok();
            assertThat(driver.run("%tests").verdicts()).containsExactly("PASS above", "PASS below");

            shop.main("Logs", logs.formatted("System.setProperty(\"tuned\", \"true\");"));
            assertThat(driver.run("%tests").verdicts()).endsWith("PASS above", "PASS below");
            assertThat(driver.run("tune", "").verdicts()).containsExactly("FAIL below BROKEN");
        }
    }

    private static List<String> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.map(Path::toString).sorted().toList();
        }
    }
}
