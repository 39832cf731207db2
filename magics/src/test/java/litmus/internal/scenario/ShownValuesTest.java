package litmus.internal.scenario;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import litmus.internal.session.Cell;
import litmus.session.Event;
import litmus.session.SessionOptions;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tables and pictures of values, with the real databases and chart libraries. */
class ShownValuesTest {
    private static final SessionDriver driver = new SessionDriver(SessionOptions.builder()
            .jvmOptions(List.of("-Djava.awt.headless=true"))
            .classPath(Stream.of(
                            org.h2.Driver.class,
                            org.sqlite.JDBC.class,
                            org.knowm.xchart.XYChart.class,
                            org.jfree.chart.JFreeChart.class,
                            com.fasterxml.jackson.core.JsonFactory.class)
                    .map(ShownValuesTest::jarOf)
                    .toList()));

    @BeforeAll
    static void declare() {
        driver.run("""
                import java.sql.*;
                import javax.swing.*;
                record Pet(String name, int legs) {}
                class Money { int cents = 5; public String toString() { return cents + "c"; } }
                class Node { int value = 1; Node next = this; Money price = new Money(); String note; }
                Statement open(String url) throws SQLException {
                    Statement sql = DriverManager.getConnection(url).createStatement();
                    sql.execute("create table t(id int, name varchar(9))");
                    for (int id = 1; id <= 60; id++) sql.execute("insert into t values(" + id + (id == 2 ? ", null)" : ", 'n" + id + "')"));
                    return sql;
                }
                List<Integer> rest(ResultSet rows) throws SQLException {
                    var ids = new ArrayList<Integer>();
                    while (rows.next()) ids.add(rows.getInt("id"));
                    return ids;
                }
                """).ok();
    }

    @AfterAll
    static void close() {
        driver.close();
    }

    @Test
    void listsMapsAndGridsAreTablesAndKeepTheirText() {
        assertThat(shown("List.of(new Pet(\"<b>Rex\", 4), new Pet(null, 2))"))
                .containsEntry("text/plain", "[Pet[name=<b>Rex, legs=4], Pet[name=null, legs=2]]");
        assertThat(rows("List.of(new Pet(\"<b>Rex\", 4), new Pet(null, 2))"))
                .containsExactly("|name|legs", "0|<b>Rex|4", "1|null|2");
        assertThat(rows("display(Arrays.asList(Map.of(\"a\", 1), null, Map.of(\"b\", new Money())));"))
                .containsExactly("|a|b", "0|1|", "1|null|", "2||5c");
        assertThat(rows("new TreeMap<>(Map.of(1, new int[] {7}, 2, new int[0]))"))
                .containsExactly("key|value", "1|[7]", "2|[]");
        assertThat(rows("Map.of(\"rex\", new Pet(\"Rex\", 4))")).containsExactly("key|name|legs", "rex|Rex|4");
        assertThat(rows("new char[][] {{'x', 'o'}, {'x'}, null}")).containsExactly("|0|1", "0|x|o", "1|x|", "2|null|");
        assertThat(rows("new Object[] {new Pet(\"Rex\", 4), Map.of(\"legs\", 0)}"))
                .containsExactly("|class|name|legs", "0|Pet|Rex|4", "1|Map||0");
        assertThat(
                        rows(
                                "var twins = new LinkedHashMap<Object, Integer>(Map.of(1, 10)); twins.put(\"1\", 20); List.of(twins)"))
                .containsExactly("|1|1", "0|10|20");
        for (String plain : List.of(
                "List.of(1, 2)",
                "Map.of()",
                "new int[2][0]",
                "record Unit() {} List.of(new Unit())",
                "new Pet(\"Rex\", 4)",
                "List.of(new Money())",
                "Stream.of(1)",
                "new Object()",
                "new com.fasterxml.jackson.core.JsonFactory()",
                "(Supplier<Pet>) () -> null")) {
            assertThat(shown(plain)).as(plain).containsOnlyKeys("text/plain");
        }
    }

    @Test
    void aLargeTableIsCutAndSaysSo() {
        Document table = html("new int[2000][40]");
        assertThat(table.select("tbody tr"))
                .hasSize(50)
                .allSatisfy(row -> assertThat(row.select("td")).hasSize(30));
        assertThat(table.text())
                .endsWith("int[][] of 2,000 rows. The first 50 are shown. Only the first 30 columns are shown.");
        assertThat(rows("Map.of(1, \"😀\".repeat(300))")).endsWith("1|" + "😀".repeat(200) + "…");
    }

    @Test
    void anObjectWithoutToStringShowsItsFieldsAndRunsNoCode() {
        assertThat(shown("new Node()").get("text/plain")).matches("Node@\\w+");
        assertThat(rows("new Node()"))
                .containsExactly(
                        "field|value",
                        "value|1",
                        "next|Node{value=1, next=Node{…}, price=Money{cents=5}, note=null}",
                        "price|Money{cents=5}",
                        "note|null");
        assertThat(rows("""
                class Once implements Iterable<Integer> {
                    int asked;
                    public Iterator<Integer> iterator() { asked++; return null; }
                }
                var once = new Once();
                List.of(once)""")).containsExactly("|asked", "0|0");
        assertThat(
                        rows(
                                "record Price(Money money) { public String toString() { return \"a price\"; } } List.of(new Price(new Money()))"))
                .containsExactly("|money", "0|Money{cents=5}");
        shown(
                "var recent = new LinkedHashMap<Integer, Pet>(9, 1, true); recent.put(1, null); recent.put(2, null); recent.get(1); recent");
        assertThat(driver.run("once.asked + \" \" + recent.keySet()").value()).isEqualTo("0 [2, 1]");
    }

    @Test
    void theUsersRendererWins() {
        driver.run("""
                class Coin { int cents = 5; }
                class Purse extends HashMap<String, Coin> { { put("a", new Coin()); } }
                registerRenderer(Coin.class, "text/html", coin -> "<u>coin</u>");
                registerRenderer(Purse.class, "text/markdown", purse -> "*purse*");""").ok();
        assertThat(shown("new Coin()")).containsEntry("text/html", "<u>coin</u>");
        assertThat(shown("new Purse()")).containsOnlyKeys("text/markdown", "text/plain");
        assertThat(html("Map.of(1, new Coin())").select("td u").text()).isEqualTo("coin");
    }

    @Test
    void aResultSetThatCanGoBackShowsItsRowsAndKeepsItsPlace() {
        driver.run("Statement h2 = open(\"jdbc:h2:mem:\");").ok();
        for (String type : List.of("FORWARD_ONLY", "SCROLL_INSENSITIVE")) {
            String query = "var few = h2.getConnection().createStatement(ResultSet.TYPE_" + type
                    + ", ResultSet.CONCUR_READ_ONLY).executeQuery(\"select * from t where id < 4\");";
            assertThat(rows(query + "few")).containsExactly("ID|NAME", "1|n1", "2|NULL", "3|n3");
            assertThat(html("few.next(); few.next(); few.getString(2); display(few);")
                            .text())
                    .contains("n1", "n3", "The cursor is on row 2.");
            assertThat(driver.run("few.wasNull() + \" \" + few.getInt(1) + rest(few)")
                            .value())
                    .isEqualTo("true 2[3]");
            shown("few");
            assertThat(driver.run("few.isAfterLast()").value()).isEqualTo("true");
        }
        assertThat(html("few.close(); few").text()).contains("could not be read", "closed");
    }

    @Test
    void aForwardOnlyResultSetThatTheUserHoldsIsReadOnlyOnRequest() {
        driver.run("Statement lite = open(\"jdbc:sqlite::memory:\");").ok();
        String query = "var held = lite.executeQuery(\"select * from t where id < 3\");";
        assertThat(html(query + "held").text()).startsWith("id name Showing the rows would move");
        assertThat(driver.run("rest(held)").value()).isEqualTo("[1, 2]");
        assertThat(rows(query + "display(held, \"text/html\");")).containsExactly("id|name", "1|n1", "2|NULL");
    }

    @ParameterizedTest
    @CsvSource({"jdbc:h2:mem:, 900", "jdbc:sqlite::memory:, 901"})
    void aQueryThatIsOnlyShownHasItsRowsAndSoDoesTheCellsValue(String url, int cell) {
        driver.run("Statement db = open(\"" + url + "\");").ok();
        assertThat(rows("display(db.executeQuery(\"select * from t where id < 3\"));"))
                .endsWith("1|n1", "2|NULL");
        assertThat(rows("db.executeQuery(\"select * from t where id < 0\")")).hasSize(1);
        Document table = Jsoup.parse(requireNonNull(driver.run(Cell.of("db.executeQuery(\"select * from t\")", cell))
                .ok()
                .all(Event.Value.class)
                .get(0)
                .data()
                .get("text/html")));
        assertThat(table.select("tbody tr")).hasSize(50);
        assertThat(table.text()).endsWith("ResultSet of more than 50 rows. The first 50 are shown.");
        assertThat(driver.run("rest($" + cell + ")").value())
                .isEqualTo(IntStream.rangeClosed(1, 60).boxed().toList().toString());
    }

    @Test
    void aComponentIsPaintedWithoutADisplayAndLeftAsItWas() throws IOException {
        BufferedImage image = picture("""
                var panel = new JPanel(new java.awt.GridLayout(1, 2));
                for (var colour : List.of(java.awt.Color.RED, java.awt.Color.BLUE)) {
                    var half = new JPanel();
                    half.setBackground(colour);
                    half.setPreferredSize(new java.awt.Dimension(30, 20));
                    panel.add(half);
                }
                panel""");
        assertThat(List.of(image.getWidth(), image.getHeight(), image.getRGB(5, 5), image.getRGB(55, 5)))
                .containsExactly(60, 20, 0xffff0000, 0xff0000ff);
        assertThat(driver.run("panel.getWidth() + panel.getComponent(1).getX()").value())
                .isEqualTo("0");
        assertThat(
                        html("new JPanel() { protected void paintComponent(java.awt.Graphics g) { throw new IllegalStateException(\"oops\"); } }")
                                .text())
                .contains("could not be drawn", "oops");
    }

    @Test
    void chartsArePictures() throws IOException {
        BufferedImage xchart = picture("""
                var lines = new org.knowm.xchart.XYChart(320, 200);
                lines.addSeries("up", new double[] {1, 2, 4}).setLineColor(java.awt.Color.RED);
                lines""");
        assertThat(xchart.getRGB(0, 0, 320, 200, null, 0, 320)).contains(0xffff0000);
        BufferedImage jfree = picture("""
                var shares = new org.jfree.data.general.DefaultPieDataset<String>();
                shares.setValue("all", 1);
                var pie = new org.jfree.chart.plot.PiePlot<>(shares);
                pie.setSectionPaint("all", java.awt.Color.GREEN);
                display(new org.jfree.chart.JFreeChart(pie), "image/png");""");
        assertThat(jfree.getRGB(300, 200)).isEqualTo(0xff00ff00);
    }

    @Test
    void noTableIsMadeForThePromptUnlessCodeAsksForIt() {
        try (SessionDriver prompt =
                new SessionDriver(SessionOptions.builder().audience(SessionOptions.Audience.PROMPT))) {
            SessionDriver.Ran ran = prompt.run(
                            "display(Map.of(1, 2)); System.out.print(render(Map.of(1, 2)).data().keySet()); Map.of(1, 2)")
                    .ok();
            assertThat(ran.all(Event.Display.class).get(0).data()).containsOnlyKeys("text/plain");
            assertThat(ran.all(Event.Value.class).get(0).data()).containsOnlyKeys("text/plain");
            assertThat(ran.output()).isEqualTo("[text/plain, text/html]");
        }
    }

    /** The forms of the last thing that the cell shows. */
    private static Map<String, String> shown(String cell) {
        SessionDriver.Ran ran = driver.run(cell).ok();
        return Stream.concat(
                        ran.all(Event.Display.class).stream().map(Event.Display::data),
                        ran.all(Event.Value.class).stream().map(Event.Value::data))
                .reduce((first, second) -> second)
                .orElseThrow();
    }

    private static Document html(String cell) {
        Map<String, String> data = shown(cell);
        assertThat(data).as(cell).containsKey("text/html");
        return Jsoup.parse(requireNonNull(data.get("text/html")));
    }

    private static List<String> rows(String cell) {
        return html(cell).select("tr").stream()
                .map(row -> row.children().stream()
                        .map(org.jsoup.nodes.Element::text)
                        .collect(joining("|")))
                .toList();
    }

    private static BufferedImage picture(String cell) throws IOException {
        Map<String, String> data = shown(cell);
        assertThat(data).containsKey("image/png");
        return ImageIO.read(new ByteArrayInputStream(Base64.getDecoder().decode(data.get("image/png"))));
    }

    private static Path jarOf(Class<?> type) {
        try {
            return Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
