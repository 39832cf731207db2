package litmus.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.Status;
import litmus.result.TestResult;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CodeRulesTest {
    private static final SessionDriver DRIVER = new SessionDriver();

    @BeforeAll
    static void declare() {
        DRIVER.run("""
                int sum(int[] all) { return sum(all, 0); }
                int sum(int[] all, int at) { return at == all.length ? 0 : all[at] + sum(all, at + 1); }
                int looped(int n) {
                    int total = 0;
                    while (n > 0) total += n--;
                    return total;
                }
                int viaHelper(int n) { return looped(n); }
                int viaReference(int n) { return IntStream.of(n).map(Tools::spin).sum(); }
                int viaLambda(int n) { IntSupplier s = () -> { do {} while (n < 0); return n; }; return s.getAsInt(); }
                boolean even(int n) { return n == 0 || odd(n - 1); }
                boolean odd(int n) { return n != 0 && even(n - 1); }
                int twice(int n) { return (int) twice((long) n); }
                long twice(long n) { return n * 2; /* for (;;) twice(n); */ }
                class Tools { static int spin(int n) { for (int i : new int[n]) n += i; return n; } static int id(int n) { return n; } }
                int viaTools(int n) { return Tools.id(n); }
                interface Shape { int area(); }
                record Dot() implements Shape { public int area() { return 0; } }
                class Grid implements Shape { public int area() { for (;;) {} } }
                int measure(Shape shape) { return shape.area(); }
                int measureDot(Dot dot) { return dot.area(); }
                class Base { int size() { return 1; } protected int shared; }
                class Derived extends Base { int size() { return super.size(); } }
                class Chain implements Iterable<Integer> {
                    public static final int MAX = 3;
                    private static class Node { int value; Node next; }
                    private Node head;
                    private List<Integer> spare;
                    Chain() { spare = new ArrayList<>(); }
                    int size() { return size(head); }
                    private int size(Node node) { return node == null ? 0 : 1 + size(node.next); }
                    Chain copy() { return new Chain(); }
                    void keep(int n) { spare.add(n); }
                    String show() { return "" + this; }
                    public Iterator<Integer> iterator() { while (head != null) {} return null; }
                    public String toString() { for (;;) {} }
                }
                class Slow implements Comparator<String> { public int compare(String a, String b) { for (;;) {} } }
                void order(List<String> names) { names.sort(new Slow()); }
                int runs() { Comparator<String> c = new Slow(); return c.compare("", ""); }
                int compares(Comparator<String> c) { return c.compare("", ""); }
                class Pile extends Stack<Integer> {}
                int piles() { return new Pile().size(); }
                IntUnaryOperator stored = n -> { while (n > 0) n--; return n; };
                var memo = new HashMap<Integer, Dot>();
                int viaVariable(int n) { return stored.applyAsInt(n) + memo.get(n).area(); }
                int viaMemo(int n) { return memo.get(n).area(); }
                enum Op { PLUS { int apply(int n) { for (;;) {} } }; abstract int apply(int n); }
                int applies(Op op) { return op.apply(1); }
                int local(int n) { return new Object() { int go(int k) { return k == 0 ? 0 : go(k - 1); } }.go(n); }
                int sorts(int[] all) {
                    Arrays
                        .sort(all);
                    return Math.abs(all[0]);
                }
                int unwritten(int n) { throw NOT_WRITTEN_YET(); }
                int halfWritten(int n) { return unwritten(n); }
                int unsupported() { throw new UnsupportedOperationException(); }
                void ofNbgrader() {
                    // YOUR CODE HERE
                }""").ok();
        DRIVER.run("""
                interface Step { int on(int n); }
                class Box { Step step; void set(Step given) { step = given; } void each(Step visitor) { visitor.on(1); } }
                List<Step> listed = new ArrayList<>(), clean = new ArrayList<>(), handed = new ArrayList<>(), aliased = new ArrayList<>();
                Map<String, List<Step>> nested = new HashMap<>();
                Step[] slots = new Step[1];
                Box filled = new Box(), visited = new Box();
                int viaList() { return listed.get(0).on(1); }
                int viaClean() { return clean.get(0).on(1) + visited.step.on(1); }
                int viaHanded() { return handed.get(0).on(1); }
                int viaAlias() { return aliased.get(0).on(1); }
                int viaNested() { return nested.get("").get(0).on(1); }
                int viaSlots() { return slots[0].on(1); }
                int viaSetter() { return filled.step.on(1); }
                class Table { static final Map<String, Step> STEPS = new HashMap<>(); int run() { return STEPS.get("").on(1); } }
                class Own {
                    private final List<IntSupplier> all = new ArrayList<>();
                    private Step chosen;
                    Own() { keep(() -> { for (;;) {} }); choose(true); }
                    private void keep(IntSupplier one) { all.add(one); }
                    void choose(boolean b) { class Local implements Step { public int on(int n) { for (;;) {} } } chosen = b ? new Local() : null; }
                    int first() { return all.get(0).getAsInt(); }
                    int second() { return chosen.on(1); }
                }
                Step spinning() { Step inner = n -> { while (n > 0) n--; return n; }; return n -> inner.on(n); }
                void fill(List<Step> steps) { Collections.addAll(steps, spinning()); }
                void prepare() { nested.computeIfAbsent("", key -> new ArrayList<>()).add(n -> Math.abs(n)); }
                int viaObject() { Object any = new Chain(); return any.toString().length(); }
                listed.add(n -> { do {} while (n < 0); return n; });
                fill(handed);
                var alias = aliased;
                alias.add(spinning());
                slots[0] = Tools::spin;
                filled.set(spinning());
                Table.STEPS.put("", spinning());
                clean.add(n -> n);
                clean.forEach(step -> { for (int i : new int[1]) step.on(i); });
                visited.each(spinning());
                listed.size() + 1""").ok();
    }

    @AfterAll
    static void close() {
        DRIVER.close();
    }

    private static TestResult judge(String name, String rule) {
        return DRIVER.run("judge", "TEST_CASE(\"t\") { CHECK_CODE(\"" + name + "\", " + rule + "); }")
                .only();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sum              | isRecursive().and(hasNoLoops())
            sum(int[])       | isRecursive()
            even             | isRecursive()
            twice            | not(isRecursive()).and(hasNoLoops())
            viaTools         | hasNoLoops()
            viaClean         | hasNoLoops()
            Box              | hasNoLoops()
            measureDot       | hasNoLoops()
            compares         | hasNoLoops()
            viaMemo          | hasNoLoops().and(uses("HashMap", "Dot.area", "java.util.Map.get"))
            local            | isRecursive()
            Derived.size     | not(isRecursive())
            Chain.size       | and(isRecursive(), doesNotUse("java.util.*"))
            Chain.copy       | hasNoLoops()
            Chain            | hasOnlyPrivateFields()
            Dot              | hasOnlyPrivateFields()
            looped           | hasNoLoops().or(doesNotUse("Math.*", "org.absent.Thing", "noSuchHelper"))
            sorts            | uses("java.util.Arrays", "Arrays.sort", "abs", "java.lang.Math.a*")
            """)
    void aRuleThatIsKeptPasses(String name, String rule) {
        TestResult result = judge(name, rule);
        assertThat(result.status()).as(result.toString()).isEqualTo(Status.PASSED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            looped       | hasNoLoops()                       |  5 | looped has a while loop
            looped       | isRecursive()                      |  3 | looped is not recursive
            looped       | isRecursive().or(hasNoLoops())     |  5 | not recursive, and looped has a while loop
            viaHelper    | hasNoLoops()                       |  5 | viaHelper calls looped, which has a while loop
            viaReference | hasNoLoops()                       | 15 | calls Tools.spin, which has a for loop
            viaLambda    | hasNoLoops()                       | 10 | a do loop
            sum          | not(isRecursive())                 |  2 | sum calls itself
            even         | not(isRecursive())                 | 12 | even calls odd, which calls even again
            measure      | hasNoLoops()                       | 19 | Grid.area
            Shape.area   | hasNoLoops()                       | 19 | Grid.area
            Tools        | hasNoLoops()                       | 15 | Tools.spin
            Chain.show   | hasNoLoops()                       | 36 | Chain.toString
            Chain.keep   | doesNotUse("java.util.ArrayList")  | 29 | Chain.spare, which uses java.util.ArrayList
            Chain.Chain  | doesNotUse("*List")                | 29 | java.util.ArrayList
            order        | hasNoLoops()                       | 38 | Slow.compare
            runs         | hasNoLoops()                       | 38 | Slow.compare
            piles        | doesNotUse("Stack")                | 42 | java.util.Stack
            viaVariable  | hasNoLoops()                       | 44 | uses stored, which has a while loop
            applies      | hasNoLoops()                       | 48 | a for loop
            sorts        | doesNotUse("Arrays.sort")          | 53 | sorts uses java.util.Arrays.sort
            sorts        | uses("Math.abs", "Math.max")       | 51 | sorts does not use Math.max
            Derived      | hasOnlyPrivateFields()             | 22 | the field Base.shared is not private
            Chain.Node   | hasOnlyPrivateFields()             | 26 | Chain.Node.value
            unwritten    | hasNoLoops()                       | 56 | not written yet
            halfWritten  | not(isRecursive())                 | 56 | not written yet
            unsupported  | hasNoLoops()                       | 58 | not written yet
            ofNbgrader   | hasNoLoops()                       | 59 | not written yet
            """)
    void aFailurePointsAtTheLine(String name, String rule, int line, String message) {
        TestResult result = judge(name, rule);
        assertThat(result.status().isRed()).isTrue();
        Failure failure = result.failures().get(0);
        assertThat(failure.message()).contains(message);
        assertThat(failure.location()).isEqualTo(Location.inCell(1, line));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            nothing      | hasNoLoops()                     | No method or class of yours is called nothing
            Chain.sise   | not(isRecursive())               | Chain has no method or class called sise
            String       | hasNoLoops()                     | No method or class of yours
            ' '          | hasNoLoops()                     | takes the name of a method
            sum(long)    | hasNoLoops()                     | sum(int[], int)
            sum          | not(hasOnlyPrivateFields())      | judges a class
            sum          | doesNotUse("java.util.ArayList") | names nothing
            sum          | doesNotUse("Arrays.srot")        | names nothing
            sum          | doesNotUse("java.util.stream")   | end a package with .*
            sum          | doesNotUse("sort()")             | is not a name
            sum          | doesNotUse()                     | at least one name
            """)
    void anUnknownNameIsAnError(String name, String rule, String message) {
        TestResult result = judge(name, rule);
        assertThat(result.status()).isEqualTo(Status.ERROR);
        assertThat(result.failures().get(0).message()).contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            viaList    | hasNoLoops()           | uses listed, which has a do loop
            viaHanded  | hasNoLoops()           | uses handed, which has a while loop
            viaAlias   | hasNoLoops()           | uses aliased, which has a while loop
            viaNested  | doesNotUse("Math.abs") | uses nested, which uses java.lang.Math.abs
            viaSlots   | hasNoLoops()           | calls Tools.spin
            viaSetter  | hasNoLoops()           | uses filled, which has a while loop
            viaObject  | hasNoLoops()           | Chain.toString
            Table      | hasNoLoops()           | Table.STEPS has a while loop
            Own.first  | hasNoLoops()           | uses Own.all, which has a for loop
            Own.second | hasNoLoops()           | a for loop
            """)
    void codeThatIsKeptInAVariableIsJudged(String name, String rule, String message) {
        TestResult result = judge(name, rule);
        assertThat(result.status()).as(result.toString()).isEqualTo(Status.FAILED);
        assertThat(result.failures().get(0).message()).contains(message);
    }

    @Test
    void aStatementCountsAsLongAsItsCellHoldsIt() {
        try (SessionDriver driver = new SessionDriver()) {
            String declaring = "List<Runnable> jobs = new ArrayList<>();\nvoid work() { jobs.forEach(Runnable::run); }";
            driver.run("declare", declaring).ok();
            driver.run("TEST_CASE(\"rule\") { CHECK_CODE(\"work\", hasNoLoops()); }")
                    .ok();
            assertThat(driver.run("fill", "jobs.add(() -> { for (;;) {} });").verdicts())
                    .containsExactly("FAIL rule BROKEN");
            assertThat(driver.run("declare", declaring).verdicts()).containsExactly("FAIL rule");
            assertThat(driver.run("fill", "int other = 1;").verdicts()).containsExactly("PASS rule FIXED");
        }
    }

    @Test
    void aTestRunsAgainWhenWhatItJudgesChanges() {
        try (SessionDriver driver = new SessionDriver()) {
            assertThat(driver.run("TEST_CASE(\"rule\") { CHECK_CODE(\"f\", hasNoLoops()); }")
                            .only()
                            .status())
                    .isEqualTo(Status.ERROR);
            for (List<String> step : List.of(
                    List.of("int f(A a) { return g() + a.m(); }", "WAIT"),
                    List.of("class A { int m() { return 1; } }\nint g() { return 1; }", "PASS"),
                    List.of("int unrelated() { for (;;) {} }", ""),
                    List.of("int g() { for (;;) {} }", "FAIL"),
                    List.of("IntSupplier s = () -> 1;\nint g() { return s.getAsInt(); }", "PASS"),
                    List.of("class B extends A { int m() { for (;;) {} } }", "FAIL"),
                    List.of("%drop B", "PASS"),
                    List.of("void f() { for (;;) {} }", "FAIL"),
                    List.of("void f() {}", "PASS"),
                    List.of("int spin() { for (;;) {} }\ns = () -> spin();", "FAIL"),
                    List.of("s = () -> 2", "PASS"),
                    List.of("for (int i : new int[1]) s = () -> { while (i > 0) {} return i; };", "FAIL"),
                    List.of("IntSupplier s = () -> 1;", "PASS"),
                    List.of("IntSupplier s = () -> { for (;;) {} };", "FAIL"))) {
                SessionDriver.Ran ran = driver.run(step.get(0));
                assertThat(ran.rows().stream().map(row -> row.result().status().label()))
                        .as(step.get(0) + "\n" + ran.text())
                        .isEqualTo(step.get(1).lines().toList());
            }

            driver.run("%scope").ok();
            assertThat(driver.run(
                                    "TEST_CASE(\"waits\") { tell(told -> { for (;;) {} }); }\nvoid asks() { ask(String::trim); }")
                            .text())
                    .contains("needs method tell(…)", "method ask(…)");
            driver.run("%scope").ok();
            driver.run("int h() { return 1; }\nvoid plain(String name) { REQUIRE_CODE(name, hasNoLoops()); }")
                    .ok();
            assertThat(driver.run("TEST_CASE(\"computed\") { plain(\"h\"); }").verdicts())
                    .containsExactly("PASS computed");
            assertThat(driver.run("int h() { for (;;) {} }").only().status()).isEqualTo(Status.FAILED);
            assertThat(driver.run("CHECK_CODE(\"h\", hasNoLoops());").text()).contains("h has a for loop");
        }
    }
}
