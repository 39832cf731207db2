package litmus.internal.scenario;

import static java.util.stream.Collectors.joining;

import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Writes a cell full of what javac compiles in awkward ways. It logs all that it does, also each call of a {@code toString},
 * {@code equals}, {@code hashCode} or {@code iterator}, and each method counts its own calls.
 */
final class RandomProgram {
    private static final int METHODS = 5;
    private static final String TYPES = """
            class Log { static StringBuilder all = new StringBuilder(); static long calls = 1; }
            class Late { static int base = 7; static { Log.calls++; Log.all.append("<init>"); } }
            class Base { long weight; Base(long w) { Log.calls++; weight = w; if (w % 11 == 3) throw new IllegalStateException("w" + w); } }
            class Box extends Base implements Comparable<Box> { int v; Box next;
              Box(int v) { super(++Log.calls < 0 ? 0 :
                  v * 3L); this.v = v; }
              public String toString() { Log.calls++; Log.all.append("<toString>"); return "b" + v; }
              public int hashCode() { Log.calls++; Log.all.append("<hash>"); return v; }
              public boolean equals(Object o) { Log.calls++; Log.all.append("<equals>"); return o instanceof Box b && b.v == v; }
              public int compareTo(Box o) { Log.calls++; Log.all.append("<compare>"); return v - o.v; } }
            class Bag extends AbstractList<Integer> implements AutoCloseable { Bag() { Log.calls++; }
              public Integer get(int i) { Log.calls++; Log.all.append("<get>"); return i; }
              public int size() { Log.calls++; Log.all.append("<size>"); return 3; }
              public void close() { Log.calls++; Log.all.append("<close>"); } }
            """;

    private final Random random;
    private int names;
    private int method;

    private RandomProgram(long seed) {
        random = new Random(seed);
    }

    /** Its value is the log, and its last output is how many calls it made. */
    static String of(long seed) {
        RandomProgram program = new RandomProgram(seed);
        StringBuilder cell = new StringBuilder(TYPES);
        for (int number = 0; number < METHODS; number++) {
            program.method = number;
            cell.append("""
                    int m%d(int a, long b) { Log.calls++;
                    double d = a / 4.0; char c = 'a'; int[] row = {a, 1, 2}; Box box = null; var boxes = new HashSet<Box>();
                    %s
                    Log.all.append(a + "," + b + "," + d + "," + c + Arrays.toString(row) + boxes.size() + ";");
                    return a; }
                    """.formatted(number, program.statements(2, 5)));
        }
        return cell.append("""
                total = 0;
                for (int i = 0; i < 6; i++) {
                  try { total += m%d(i, 40L * i); } catch (RuntimeException e) { Log.all.append(e.getClass() + ":" + e.getMessage() + e.getStackTrace()[0].getLineNumber()); }
                }
                System.out.print(Log.calls);
                total + Log.all.toString()""".formatted(METHODS - 1)).toString();
    }

    private String statements(int depth, int most) {
        return Stream.generate(() -> statement(depth))
                .limit(1 + random.nextInt(most))
                .collect(joining(random.nextInt(4) == 0 ? " " : "\n"));
    }

    private String statement(int depth) {
        String form = depth > 0 && random.nextBoolean()
                ? pick(
                        "if (#e > #e) {\n#s\n} else {\n#s\n}",
                        "for (int @ = 0; @ < " + pick("2", "3", "30") + "; @++) { b += @; if (#e == 1) continue;\n#s }",
                        "{ int @ = 0; do {\n#s } while (++@ < 2); }",
                        "L@: for (int @ : row) { while (true) {\nif (@ % 2 == 0) continue L@;\n#s\nbreak L@; } }",
                        "try {\n#s\n} catch (ArithmeticException | IllegalStateException @) {\nLog.all.append(@.getMessage());\n} finally {\n#s\n}",
                        "try {\nif (#e == 2) return #e;\n#s\n} finally { Log.all.append(a); }",
                        "try (Bag @ = new Bag()) { var u@ = Collections.unmodifiableList(@);\n#s\nb += u@.get(1); }",
                        "synchronized (row) {\n#s\n}",
                        "switch (#e % 3) { case 0:\n#s\ncase 1: b++; break;\ndefault:\n#s }",
                        "switch (\"k\" + #e % 2) { case \"k0\" -> { #s }\ndefault -> d *= 2; }",
                        "{ int k@ = #e; var @ = Stream.of(1, 2, 3).map(x -> { Log.calls++; Log.all.append(x); return x + k@; });\n#s\na += @.findFirst().get(); }")
                : pick(
                        "a = #e;",
                        "b += #e; d -= b / 8f; c++;",
                        "row[Math.abs(#e % 3)] = #e;",
                        "box = new Box(\n#e > 2 ? #e :\n#e);",
                        "boxes.add(new Box(#e % 4 * 11));",
                        "{ var @ = new TreeSet<Box>(boxes); b += @.size(); }",
                        "{ long @; if (a > 1) @ = #e; else @ = b;\nb = @ + 1; }",
                        "if (#e % 7 == 3) box.next = box;",
                        "box = new Box(switch (#e & 1) { case 0 -> #e; default -> { try { yield 6 / (a % 2); } catch (ArithmeticException @) { yield 4; } } });",
                        "total += #e;");
        return fill(form.replace("@", "v" + ++names), depth);
    }

    private String expression(int depth) {
        String form = depth < 0 || random.nextInt(3) > 0
                ? pick("a", "(int) b", "(int) d", "row[1]", "(c - 90)", "3", "total", "Late.base", "a++")
                : pick(
                        "(#e + #e)",
                        "(#e\n* #e)",
                        "(60 / (#e % 9))",
                        "(box != null && box.v > 1 ? box.v : #e)",
                        method == 0 ? "a" : "m" + random.nextInt(method) + "(#e, b)",
                        method == 0 ? "a" : "m" + (method - 1) + "(#e,\n5)");
        return fill(form, depth - 1);
    }

    private String fill(String form, int depth) {
        return Pattern.compile("#[es]")
                .matcher(form)
                .replaceAll(hole -> Matcher.quoteReplacement(
                        hole.group().equals("#e") ? expression(depth) : statements(depth - 1, 2)));
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
