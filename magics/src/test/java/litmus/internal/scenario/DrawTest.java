package litmus.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import litmus.internal.workerclient.Isolation;
import litmus.session.Event;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DrawTest {
    private static final SessionDriver driver = new SessionDriver();

    @BeforeAll
    static void declare() {
        assertThat(driver.run("%draw").ok().text()).contains("nothing to draw");
        driver.run("""
                class Node {
                    static int calls;
                    int value;
                    Node next;
                    Node(int value, Node next) { this.value = value; this.next = next; }
                    public String toString() { return "" + calls++; }
                    public int hashCode() { return calls++; }
                }
                int n = 3;
                int[] a = {1, 2}, b = a;""").ok();
        assertThat(driver.run("%draw").ok().text()).isEqualTo("n = 3\na → #1\nb → #1\n#1 int[2]: 1, 2\n");
    }

    @AfterAll
    static void close() {
        driver.close();
    }

    @Test
    void aCycleClosesAndNoneOfTheUsersCodeRuns() {
        SessionDriver.Ran ran = driver.run("""
                Node ring = new Node(1, new Node(2, null));
                ring.next.next = ring;
                var byNode = Collections.unmodifiableMap(new HashMap<>(Map.of(ring, new ArrayList<>(List.of("x")))));
                Node.calls = 0;
                %draw ring, byNode; // as in Java""");

        assertThat(ran.ok().text()).isEqualTo("""
                ring → #1
                byNode → #2
                #1 Node: value = 1, next → #3
                #2 Map (1): #1 → #4
                #3 Node: value = 2, next → #1
                #4 ArrayList (1): "x"
                """);
        assertThat(ran.all(Event.Display.class).get(0).data())
                .containsOnlyKeys("text/plain", "image/svg+xml", "text/html");
        assertThat(driver.run("Node.calls").value()).isEqualTo("0");
    }

    @Test
    void classesWithNoNameOfTheirOwnGoByWhatTheyAre() {
        assertThat(driver.run("var own = new Object() { int q; };\nvar lazy = Stream.of(1);\n%draw own lazy")
                        .ok()
                        .text())
                .endsWith("#1 anonymous Object: q = 0\n#2 Stream\n");
    }

    @Test
    void stringsCanHaveBoxes() {
        assertThat(driver.run("String s = \"a\", t = \"a\", u = new String(s);\n%draw --strings s t u")
                        .ok()
                        .text())
                .isEqualTo("s → #1\nt → #1\nu → #2\n#1 String: \"a\"\n#2 String: \"a\"\n");
    }

    @Test
    void aMillionNodesAreFolded() {
        assertThat(driver.run(
                                "Node many = null;\nfor (int i = 0; i < 1_000_000; i++) many = new Node(i, many);\n%draw many")
                        .ok()
                        .text())
                .endsWith(
                        "#60 Node: value = 999940, next = …\n… is a reference beyond the first 60 objects or 200 arrows.\n");
    }

    @Test
    void drawingMakesNoTestRunAgain() {
        driver.run("TEST_CASE(\"reads a\") { CHECK(a[0] == 1); }").ok();

        assertThat(driver.run("%draw a").ok().all(Event.Table.class)).isEmpty();
    }

    @Test
    void aVariableWhoseInitializerFailedIsNotDrawnAsNull() {
        driver.run("int[] broken = new int[-1];");

        assertThat(driver.run("%draw broken").text()).contains("broken has no value until cell");
        assertThat(driver.run("%draw").ok().text()).doesNotContain("broken");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %draw a nobody   | There is no variable nobody
            %draw Node       | There is no variable Node
            %draw a[0]       | first put it in a variable
            %draw new Node   | first put it in a variable
            %draw --string a | has no option --string
            """)
    void misuseIsExplained(String line, String message) {
        assertThat(driver.run(line).text()).contains(message);
    }

    @Test
    void aGradedSessionDrawsButSeesInsideNoObject() {
        try (SessionDriver graded = new SessionDriver()) {
            ((Isolation.Owner) graded.session)
                    .isolate(new Isolation(
                            new Isolation.Rules(List.of(), Map.of(), false, false, List.of(), false, false)));

            assertThat(graded.run("int[] secret = {40503};\n%draw").ok().text()).isEqualTo("secret → #1\n#1 int[]\n");
        }
    }

    @Test
    void namesAreCompleted() {
        driver.run("int drawnLater = 1;").ok();

        assertThat(driver.session.complete("%draw a drawnL", 14).choices()).containsExactly("drawnLater");
    }
}
