package litmus.internal.scenario;

import static java.util.stream.Collectors.joining;
import static litmus.internal.mutant.MutantResult.Status.KILLED;
import static litmus.internal.mutant.MutantResult.Status.SURVIVED;
import static litmus.internal.mutant.MutantResult.Status.TIMEOUT;
import static litmus.internal.mutant.MutantResult.Status.UNCOVERED;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import litmus.internal.mutant.Mutant;
import litmus.internal.mutant.MutantResult;
import litmus.internal.mutant.MutationReport;
import litmus.internal.mutation.MutationText;
import litmus.internal.session.MutationTesting;
import litmus.result.Location;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Makes each reported change in the source, has javac compile that as plain Java, and compares the verdicts. */
class MutantVerdictsTest {
    private static final String CODE = """
            static boolean isLeap(int year) { return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0); }
            static int clamp(int n, int low, int high) {
                if (n < /* > */ low) return low;
                else if (n > high) return high;
                return n;
            }
            static long clamp(long n) { return n >= 0 ? n : -n; }
            static int bits(int a, int b) { return a & b & 7 | a ^ b | a<<2 | b>>1 | a>>>3; }
            static double mean(double a, Integer b) { return (a+-b) / 2 * 3; }
            static String describe(Object o) {
                if (!(o instanceof String s)) return "other";
                if (o instanceof CharSequence c && c.length() > 3) return "long " + s;
                return s + 1 + 2;
            }
            static List<Integer> evens(List<Integer> all) {
                List<Integer> found = new ArrayList<>();
                all.stream().filter(n -> n % 2 == 0).forEach(n -> found.add(n));
                if (!found.isEmpty()) Collections.sort(found);
                return found;
            }
            static int digits(int n) {
                int count = 0;
                do { count++; } while ((n /= 10) > 0);
                return count;
            }
            static int sum(int[] values) {
                int total = 0;
                for (int i = 0; i < values.length; i++) total += values[i];
                return total;
            }
            static char grade(int mark) {
                return switch (mark / 10) { case 10, 9 -> 'A'; case 4 + 4 -> 'B'; default -> mark - 1 < 0 ? '?' : 'F'; };
            }
            static Optional<Short> half(short n) { n /= 2; return Optional.of(n); }
            static int factorial(int n) { return n <= 1 ? 1 : n * factorial(n - 1); }
            enum Kind { IN, OUT }
            record Entry(Kind kind, int amount) {
                Entry { if (amount < 0) throw new IllegalArgumentException(); }
            }
            static class Account {
                static final int FEE = 2 * 3;
                static final List<Integer> STEPS = List.of(clamp(50, 0, 9) + 1);
                static int opened;
                private final List<Entry> entries = new ArrayList<>();
                Account() { opened++; }
                Account with(Kind kind, int amount) { entries.add(new Entry(kind, amount)); return this; }
                int balance() {
                    int[] total = {0};
                    entries.forEach(entry -> {
                        switch (entry.kind()) {
                            case IN -> total[0] += entry.amount();
                            case OUT -> total[0] -= entry.amount() + FEE;
                        }
                    });
                    return total[0];
                }
                Comparator<Entry> order() {
                    return new Comparator<>() { public int compare(Entry a, Entry b) { return a.amount() - b.amount(); } };
                }
                Runnable reset() { return () -> opened--; }
                Boolean isBusy() { return entries.size() > 5; }
            }
            """;

    /** Each is a test. They leave much unchecked on purpose. */
    private static final List<String> CONDITIONS = List.of(
            "isLeap(1996) && !isLeap(1999)",
            "clamp(5, 0, 9) == 5 && clamp(-1, 0, 9) == 0",
            "clamp(-3L) == 3",
            "bits(5, 3) == 23",
            "mean(4, 0) == 6",
            "describe(1).equals(\"other\") && describe(\"a\").equals(\"a12\")",
            "evens(List.of(1, 2, 4)).equals(List.of(2, 4))",
            "digits(7) == 1",
            "sum(new int[] {1, 2}) == 3",
            "grade(95) == 'A' && grade(20) == 'F'",
            "half((short) 0).isPresent()",
            "factorial(2) == 2",
            "new Account().with(Kind.IN, 10).with(Kind.OUT, 0).balance() == 4",
            "Account.opened == 1 && Account.STEPS.get(0) == 10",
            "new Account().order().compare(new Entry(Kind.IN, 2), new Entry(Kind.IN, 1)) > 0");

    @Test
    void eachVerdictIsThatOfAFreshRunOfTheChangedSource(@TempDir Path folder) throws Exception {
        MutationReport report;
        try (SessionDriver driver = new SessionDriver()) {
            driver.run(CODE).ok();
            driver.run(CONDITIONS.stream()
                            .map(each -> "TEST_CASE(\"" + CONDITIONS.indexOf(each) + "\") { CHECK(" + each + "); }\n")
                            .collect(joining()))
                    .ok();
            report = MutationTesting.of(driver.session)
                    .mutate(List.of(), test -> true, Location.UNKNOWN, progress -> {});
        }
        List<MutantResult> results = report.results();
        assertThat(report.remarks()).isEmpty();
        assertThat(report.leftOut()).isEmpty();
        assertThat(results.stream().map(result -> result.mutant().operator())).contains(Mutant.Operator.values());
        assertThat(results.stream().map(MutantResult::status)).contains(KILLED, SURVIVED, UNCOVERED);
        assertThat(results.stream().map(result -> result.mutant().id())).doesNotHaveDuplicates();
        // Java itself would never come back from this one.
        assertThat(results.stream()
                        .filter(result -> result.status() == TIMEOUT)
                        .map(result -> MutationText.change(result.mutant())))
                .containsExactlyInAnyOrder("`>` to `>=`", "`>` to `<=`");

        compile(results.stream().map(result -> result.mutant().applyTo(CODE)).toList(), folder);
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, null)) {
            for (int index = 0; index < results.size(); index++) {
                MutantResult result = results.get(index);
                if (result.status() != TIMEOUT) {
                    assertThat(result.status().isCaught() ? result.killedBy() : "none")
                            .as(result.toString())
                            .isIn(failingTests(loader.loadClass("Mutant" + index)));
                }
            }
        }
    }

    private static void compile(List<String> versions, Path folder) throws IOException {
        String tests = CONDITIONS.stream()
                .map(each -> "public static boolean test" + CONDITIONS.indexOf(each) + "() { return " + each + "; }\n")
                .collect(joining());
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-g:none"));
        for (int index = 0; index < versions.size(); index++) {
            String text =
                    "import java.util.*; public class Mutant" + index + " {\n" + versions.get(index) + tests + "}";
            arguments.add(Files.writeString(folder.resolve("Mutant" + index + ".java"), text)
                    .toString());
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();
    }

    private static List<String> failingTests(Class<?> mutant) throws ReflectiveOperationException {
        List<String> failing = new ArrayList<>();
        for (int test = 0; test < CONDITIONS.size(); test++) {
            try {
                if (mutant.getMethod("test" + test).invoke(null).equals(false)) {
                    failing.add(String.valueOf(test));
                }
            } catch (InvocationTargetException | LinkageError thrown) {
                failing.add(String.valueOf(test));
            }
        }
        return failing.isEmpty() ? List.of("none") : failing;
    }
}
