package litmus.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntConsumer;
import litmus.internal.engine.EarlyPruning;
import org.junit.jupiter.api.Test;

/** Once a session is crowded with replaced code, it unloads even what needs package access, and that code behaves as before. */
class CrowdedSessionTest {
    private static final String WATCH = """
            var seen = new ArrayList<java.lang.ref.WeakReference<Class<?>>>();
            boolean watch(Object made) { return seen.add(new java.lang.ref.WeakReference<>(made.getClass())); }""";

    private static final String STACK = """
            class Stack {
                static class Node { int value; Node next; Node(int value) { this.value = value; } public String toString() { return "n" + value; } }
                static class Late { static { System.out.print("init "); } Late(int n) {} }
                static class Broken { static int n = 1 / "".length(); }
                static class Empty extends RuntimeException {}
                interface Visitor { int visit(Node node); }
                enum Mode { ON, OFF }
                private static class Secret {}
                static long made;
                Node head; String name; double[] weights; Stack[] parts = new Stack[2]; Mode mode = Mode.ON;
                protected int size;
                Stack() { made++; }
                void push(int value) { Node node = new Node(value); node.next = head; head = node; size++; }
                int pop() { if (head == null) throw new Empty(); int value = head.value; head = head.next; return value; }
                Node top() { return head; }
                Secret secret() { return new Secret(); }
                Character letter() { return 'a'; }
                String mix(long a, String b, double c, StringBuilder d) { return a + b + c + d; }
                static int sum(int... all) { return all.length; }
                String kind() { return "stack"; }
                public String shownKind() { return kind(); }
            }
            int depth(Stack.Node node) { return node == null ? 0 : 1 + depth(node.next); }
            Stack none() { return null; }
            int say(int n) { System.out.print("argument "); return n; }""";

    /** Each line is run as a block, which has a stack {@code s} with one node and a null {@code no}. */
    private static final String USES = """
            s.push(2); s.size += 5; show(s.pop() + " " + s.size + " " + Stack.sum(1, 2) + " " + s.mix(1, "b", 2, null));
            Stack.made = 7; new Stack(); show(Stack.made++);
            show(new ArrayList<>(List.of(new Stack.Node(s.size > 0 ? 3 : 4), s.size > 1 ? 1 : 2)));
            show(new Stack.Node(switch (s.size) { default -> { try { yield s.pop(); } catch (Error e) { yield 0; } } }));
            Stack.Node node = s.top(); node.next = new Stack.Node(4); show(depth(node) + " " + node + node.next);
            Object o = s.head; show(o instanceof Stack.Node node ? node.value : Stack.Node.class);
            Stack.Node[][] grid = new Stack.Node[2][3]; grid[1] = new Stack.Node[] {s.head}; show(grid.clone()[1][0].value);
            show(switch (s.mode) { case ON -> Stack.Mode.values().length; case OFF -> 0; });
            List.of(5, 6).forEach(s::push); show(Stream.generate(s::pop).limit(3).toList());
            show(Stream.of(1, 2).map(Stack.Node::new).sorted((a, b) -> b.value - a.value).map(Stack.Node::toString).toList());
            Stack.Node node = s.head; IntSupplier get = () -> node.value; show(get.getAsInt());
            show(Stream.generate(Stack::new).limit(1).mapToInt(Stack::letter).sum());
            show(((IntSupplier & java.io.Serializable) s::pop).getAsInt());
            show(s.secret() != null);
            Stack.Visitor visitor = node -> node.value; show(visitor.visit(s.head));
            try { s.pop(); s.pop(); } catch (Stack.Empty e) { show("empty"); }
            show(new Stack() { String kind() { return "my " + super.kind(); } }.shownKind());
            show(Stack.class.getDeclaredField("size").getInt(s) + " " + Stack.class.getDeclaredMethod("pop"));
            show(java.lang.invoke.MethodHandles.lookup().findGetter(Stack.class, "size", int.class).invoke(s));
            show(Class.forName("Stack") == Stack.class);
            s.pop(); s.pop();
            Object o = "text"; show((Stack.Node) o);
            show(new Stack.Node[-s.size]);
            Arrays.asList((Integer) null).forEach(s::push);
            no.push(1);
            no.mix(1, "b", 2, null);
            no.size = 3;
            show(s.head.next.value);
            show(s.top().next.next.value);
            show(new Stack().top().value);
            show(s.name.length());
            s.weights[0] = 2;
            show(s.weights.length);
            show(s.parts[s.size].name);
            show(s.parts[s.size - 1].parts[0]);
            s.parts[0] = s; show(s.parts[0].parts[0].parts[0].parts[1].name);
            for (Stack part : s.parts) part.pop();
            synchronized (s.name) {}
            none().pop();
            (s.size > 0 ? no : s).pop();
            Object o = null; show(((Stack.Node) o).value);
            show(Arrays.asList(s.head.next).get(0).value);""";

    @Test
    void codeThatIsLinkedAcrossLayersBehavesAsBefore() {
        try (SessionDriver driver = new SessionDriver()) {
            driver.run(
                            "class Other { int n; }\nOther other = new Other();\nvoid show(Object o) { System.out.print(o); }")
                    .ok();
            driver.run("stack", STACK).ok();
            List<String> plain = outcomes(driver);
            assertThat(plain).noneMatch(outcome -> outcome.matches("(?s).*(error:|IllegalAccess).*"));
            assertThat(plain).anyMatch(outcome -> outcome.contains("because \"s.head.next\" is null"));
            String initializing = "new Stack.Late(say(1)); show(Stack.Broken.n);";
            String plainStart = outcomeOf(driver, initializing);

            driver.run("stack", STACK.replace("\"stack\"", "\"st\" + \"ack\"")).ok();
            EarlyPruning.asIfCrowded(driver.session);
            assertThat(outcomes(driver)).containsExactlyElementsOf(plain);
            assertThat(outcomeOf(driver, initializing))
                    .startsWith("init argument")
                    .isEqualTo(plainStart);
        }
    }

    private static List<String> outcomes(SessionDriver driver) {
        return USES.lines().map(code -> outcomeOf(driver, code)).toList();
    }

    private static String outcomeOf(SessionDriver driver, String code) {
        return driver.run("{ Stack s = new Stack(), no = null; s.push(1); " + code + " }")
                .text()
                .replaceAll("cell \\d+|\\$version\\d+", "");
    }

    @Test
    void editsAreUnloadedWhileAClassWithPackageAccessIsInUse() {
        try (SessionDriver driver = new SessionDriver()) {
            driver.run(WATCH + "\n" + STACK + "\nStack kept = new Stack();\nkept.push(1);")
                    .ok();
            assertUnloaded(driver, "{ new Stack().push(N); watch(new Object() {}); }");
            assertUnloaded(driver, """
                    int f() { watch(new Object() {}); return kept.head.value + N; }
                    if (f() != N + 1) throw new Error();""");
            assertUnloaded(driver, """
                    class Gear { static class Tooth {} int teeth = N; int size() { return kept.size + teeth; } }
                    class Cog extends Gear { int size() { return -super.size(); } }
                    int twice(Gear gear) { return 2 * gear.size(); }
                    Gear gear = new Cog();
                    watch(gear); watch(new Gear.Tooth()); watch(Class.forName("Gear").getConstructor().newInstance());
                    if (twice(gear) != -2 * (N + 1)) throw new Error();""");

            // These two subclasses cannot be in one layer.
            assertThat(driver.run("""
                            { int own = 3;
                              System.out.print(twice(new Gear() { int size() { return own + kept.head.value; } }));
                              System.out.print(new Stack() { private int n = own; String kind() { return "" + n; } }.shownKind());
                            }""").ok().output()).isEqualTo("83");
            assertThat(driver.run("kept.pop()").value()).isEqualTo("1");
        }
    }

    @Test
    void aTestThatNoOneLayerSuitsHasItsTrueVerdict() {
        try (SessionDriver driver = new SessionDriver()) {
            driver.run(WATCH + "\n" + STACK + "\nStack kept = new Stack();\nkept.push(1);")
                    .ok();
            assertUnloaded(driver, "class Gear { int size() { return N; } }\nwatch(new Gear());");
            String both = """
                    class Both extends Gear implements Stack.Visitor {
                        int size() { return 5; }
                        public int visit(Stack.Node node) { return node.value; }
                    }
                    Gear gear = new Both();
                    """;
            String tests = "TEST_CASE(\"alone\") { %1$s CHECK(gear.size() == 5); }\n".formatted(both)
                    + "TEST_CASE(\"shared\") { %1$s kept.push(gear.size()); CHECK(kept.size == 2); }".formatted(both);
            assertThat(driver.run(tests).text()).contains("2 passed");
            assertThat(driver.run("{ " + both + " }").text()).contains("Edit the first class once more");

            driver.run("edited", "class Gear { int size() { return 0; } }").ok();
            assertThat(driver.run("{ " + both + " System.out.print(gear.size()); }")
                            .ok()
                            .output())
                    .isEqualTo("5");
        }
    }

    @Test
    void aTypeStaysWithTheOthersThatItsSubclassNeeds() {
        try (SessionDriver driver = new SessionDriver()) {
            driver.run(STACK + "\nStack kept = new Stack();").ok();
            for (int edit = 1; edit <= 6; edit++) {
                String cell = """
                        abstract class Base { abstract int size(); int more = %d; }
                        sealed interface Top permits Leaf {}
                        final class Leaf extends Base implements Top { int size() { return more; } }
                        Base leaf = new Leaf();
                        leaf.size()""".formatted(edit);
                assertThat(driver.run("edited", cell).value()).isEqualTo("" + edit);
                EarlyPruning.asIfCrowded(driver.session);
            }
        }
    }

    /** Edits a cell, in which N is the edit's number, and which gives {@code watch} an object of its own code. */
    static void assertUnloaded(SessionDriver driver, String cell) {
        IntConsumer edit = number ->
                driver.run("edited", cell.replaceAll("\\bN\\b", "" + number)).ok();
        for (int number = 1; number <= 3; number++) {
            edit.accept(number);
            EarlyPruning.asIfCrowded(driver.session);
        }
        driver.run("clear", "seen.clear();").ok();
        for (int number = 4; number < 40; number++) {
            edit.accept(number);
        }
        EarlyPruning.of(driver.session);
        // The first and the last edits share their layers with code that is still in use.
        assertThat(driver.run("gc", "System.gc();\nseen.get(seen.size() / 2).get() == null")
                        .value())
                .as(cell)
                .isEqualTo("true");
    }
}
