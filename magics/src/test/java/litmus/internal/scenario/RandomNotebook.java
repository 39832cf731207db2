package litmus.internal.scenario;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;

/** A seeded notebook that is full of state, and edits to it. In its texts {@code #} stands for a digit. */
final class RandomNotebook {
    /** Each cell with the forms that an edit may give it. */
    private static final List<List<String>> DEFINITIONS = List.of(
            List.of("int base() { return #; }"),
            List.of("int twice() { return 2 * base() + #; }", "int twice() { return #; }"),
            List.of("int count = #;", "int count = base() + #;"),
            List.of("int rate = #;"),
            List.of(
                    "int bump() { return count += #; }",
                    "int bump() { return count + #; }",
                    "int bump() { return rate * #; }"),
            List.of("long[] memo = new long[9]; // #"),
            List.of(
                    "long fib(int n) { if (n < 2) return #; if (memo[n] == 0) memo[n] = fib(n - 1) + fib(n - 2); return memo[n]; }"),
            List.of(
                    "class Ids { static int last = #; static int next() { return ++last; } }",
                    "class Ids { static final int FIRST = twice(); static int next() { return FIRST + #; } }",
                    "class Ids { static int last; static { last = base(); } static int next() { return last += #; } }"),
            List.of(
                    "class Lazy { private static Integer made; static int get() { if (made == null) made = base() + #; return made; } }"),
            List.of(
                    "enum Mode { ON; int uses = #; int use() { return uses++; } }",
                    "enum Mode { ON; int use() { return #; } }"),
            List.of(
                    "class Box { List<Integer> items; Box(List<Integer> items) { this.items = items; } void add() { items.add(#); } }",
                    "class Box { List<Integer> items; Box(List<Integer> items) { this.items = new ArrayList<>(items); } void add() { items.add(base() + #); } }"),
            List.of(
                    "record Point(int x) { int far() { return x + #; } }",
                    "record Point(int x) { int far() { return x + count + #; } }",
                    "class Point { int x; Point(int x) { this.x = x; } int far() { return x += #; } }"),
            List.of(
                    "int sum(int[] values) { int n = #; for (int v : values) n += v; return n; }",
                    "int sum(int[] values) { values[1] += #; return values[1]; }"),
            List.of("int outer(int[] values) { return sum(values) + #; }"),
            List.of(
                    "void fill(List<Integer> list) { list.add(#); }",
                    "void fill(List<Integer> list) { int n = list.size() + #; }",
                    "void fill(Collection<Integer> list) { list.add(bump() + #); }"));

    private static final List<List<String>> VARIABLES = List.of(
            List.of("int[] a = {3, #, 2};", "int[] a = {base(), #, twice()};"),
            List.of("var xs = new ArrayList<>(List.of(#));", "var xs = new ArrayList<>(List.of(twice(), #));"),
            List.of("List<Integer> alias = xs; // #", "List<Integer> alias = new ArrayList<>(xs); // #"),
            List.of("List<int[]> rows = List.of(a, new int[] {#, 0});", "List<int[]> rows = List.of(a.clone()); // #"),
            List.of("Box box = new Box(alias); // #", "Box box = new Box(new ArrayList<>(List.of(#)));"),
            List.of("var point = new Point(#);"),
            List.of("int derived = count * #, further = derived + a[0];", "int derived = outer(a) + #, further = 0;"),
            List.of(
                    "IntSupplier later = () -> count + #;",
                    "IntSupplier later = () -> count++ + a[0]++ + #;",
                    "IntSupplier later = Ids::next; // #"),
            List.of("List<Integer> fixed = List.of(#, base());"));

    private static final List<String> NUMBERS = List.of(
            "base()",
            "bump()",
            "(int) fib(# + 2)",
            "Ids.next()",
            "Lazy.get()",
            "Mode.ON.use()",
            "a[0]",
            "a[1]",
            "sum(a)",
            "outer(a)",
            "xs.size()",
            "xs.hashCode()",
            "alias.hashCode()",
            "rows.get(0)[1]",
            "box.items.hashCode()",
            "point.far()",
            "derived",
            "further",
            "later.getAsInt()",
            "count",
            "fixed.hashCode()",
            "xs.stream().mapToInt(n -> n).sum()",
            "Integer.getInteger(\"level\", #)");
    private static final List<String> STATEMENTS = List.of(
            "a[0] = @;",
            "a[1] += @;",
            "Arrays.sort(a);",
            "xs.add(@);",
            "alias.add(@);",
            "fill(xs);",
            "fill(alias);",
            "box.add();",
            "count++;",
            "count = @;",
            "derived += @;",
            "for (var row : rows) row[1] += @;",
            "alias = new ArrayList<>(List.of(@));",
            "alias = xs;",
            "fixed = new ArrayList<>(xs);",
            "System.out.print(@);",
            "point = new Point(@);",
            "System.setProperty(\"level\", \"\" + (@));");
    private static final int FREE_CELLS = 18;

    private final Random random;
    /** By id, in the notebook's order. A deleted cell is empty. */
    final Map<String, String> cells = new LinkedHashMap<>();

    RandomNotebook(long seed) {
        random = new Random(seed);
        for (int at = 0; at < DEFINITIONS.size() + VARIABLES.size() + FREE_CELLS; at++) {
            write(at);
        }
    }

    /** Changes one cell, or none, and returns the id of the cell to run. */
    String edit() {
        int at = random.nextInt(cells.size());
        if (isFree(at) && random.nextInt(6) == 0) {
            cells.put(id(at), "");
        } else if (random.nextInt(8) > 0) {
            write(at);
        }
        return id(at);
    }

    /** Whether running this cell runs none of the user's code but tests. */
    boolean onlyDefines(String id) {
        return cells.get(id).matches("(int|long|void) \\w+\\(.*");
    }

    List<String> cellsWithObjects() {
        return cells.keySet().stream()
                .filter(id -> cells.get(id).matches("(Box box|var point) = .*"))
                .toList();
    }

    private static String id(int at) {
        return "c" + at;
    }

    private static boolean isFree(int at) {
        return at >= DEFINITIONS.size() + VARIABLES.size();
    }

    private void write(int at) {
        String text;
        if (!isFree(at)) {
            text = any(at < DEFINITIONS.size() ? DEFINITIONS.get(at) : VARIABLES.get(at - DEFINITIONS.size()));
        } else {
            text = switch (random.nextInt(5)) {
                case 0 -> any(STATEMENTS) + " " + any(STATEMENTS);
                case 1 -> any(STATEMENTS) + "\n" + test(at, "");
                case 2 -> test(at, any(STATEMENTS));
                case 3 ->
                    "int x = @;\n" + "TEST_CASE(\"t" + at + "\") { System.out.print(x + \" \" + (@)); CHECK(true); }";
                default -> test(at, "");
            };
        }
        String withNumbers = Pattern.compile("@").matcher(text).replaceAll(found -> any(NUMBERS));
        cells.put(id(at), Pattern.compile("#").matcher(withNumbers).replaceAll(found -> "" + (1 + random.nextInt(4))));
    }

    /** What it prints tells two states apart far better than its verdict does. */
    private static String test(int at, String statement) {
        return "TEST_CASE(\"t" + at + "\") { " + statement
                + " int seen = 31 * (@) + (@); System.out.print(seen); CHECK(seen % 2 == 0); }";
    }

    private String any(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
