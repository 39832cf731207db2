package litmus.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import litmus.internal.engine.EarlyPruning;
import litmus.internal.engine.Engine;
import litmus.internal.journal.Action;
import litmus.internal.journal.ActionFilter;
import litmus.internal.journal.ActionOrder;
import litmus.internal.journal.Effects;
import litmus.internal.journal.Journal;
import litmus.internal.journal.Timeline;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.Test;

/** A session lets go of what edits have replaced, and of nothing that the user can still reach. */
class LongSessionTest {
    /** Notes the class of the lambda's code, and so its loader, without keeping either alive. */
    private static final String WATCH = """
            var seen = new ArrayList<java.lang.ref.WeakReference<Class<?>>>();
            int watch(Object made) { seen.add(new java.lang.ref.WeakReference<>(made.getClass())); return 0; }""";

    @Test
    void theOldVersionsOfAMethodAndAClassAreUnloaded() {
        try (SessionDriver driver = new SessionDriver()) {
            driver.run("watch", WATCH + "\nint f() { return 0; }").ok();
            for (int edit = 1; edit <= 20; edit++) {
                String cell = "int f() { return watch(new Object() {}) + N; }\nf() + N".replace("N", "" + edit);
                assertThat(driver.run("f", cell).value()).isEqualTo("" + 2 * edit);
            }
            // After so many edits more the session prunes by itself, although they all compile to the same class.
            IntStream.range(0, 170).forEach(run -> driver.run("other", run + " * 0"));
            assertThat(isFirstUnloaded(driver)).isTrue();

            // The first version shares its loader with the variable that watches.
            driver.run("box", "class Box {}\nnew Box();").ok();
            driver.run("clear", "seen.clear();").ok();
            for (int edit = 1; edit <= 3; edit++) {
                driver.run("box", """
                        class Box { int n = N; }
                        int size(Box box) { return watch(box) + box.n; }
                        Box box = new Box();
                        size(box);""".replace("N", "" + edit)).ok();
            }
            EarlyPruning.of(driver.session);
            assertThat(isFirstUnloaded(driver)).isTrue();
            assertThat(driver.run("size(box)").value()).isEqualTo("3");
        }
    }

    private static boolean isFirstUnloaded(SessionDriver driver) {
        return driver.run("gc", "System.gc();\nseen.get(0).get() == null")
                .value()
                .equals("true");
    }

    @Test
    void oldObjectsGoOnWorkingWithTheCodeThatTheyHaveNotUsedYet() {
        try (SessionDriver driver = new SessionDriver()) {
            driver.run("kept", "var kept = new ArrayList<IntSupplier>();").ok();
            for (int edit = 1; edit <= 2; edit++) {
                driver.run("gear", """
                        class Gear implements IntSupplier {
                            static int calls = N0;
                            class Tooth { int count = ++calls; }
                            public int getAsInt() { return teeth(this); }
                        }
                        int teeth(Gear gear) { return gear.new Tooth().count; }
                        kept.add(new Gear());""".replace("N", "" + edit)).ok();
            }
            driver.run(
                            "later",
                            "kept.add(() -> { record Late(int n) {} return new Late(7).n(); });\nkept.add(() -> 1 / 0);")
                    .ok();
            driver.run("later", "// Nothing now.").ok();
            // Old class files go in one pruning, and what the collector has taken in the next.
            for (int round = 0; round < 2; round++) {
                EarlyPruning.of(driver.session);
                driver.run("System.gc();").ok();
            }
            assertThat(driver.run("kept.stream().limit(3).map(IntSupplier::getAsInt).toList()")
                            .value())
                    .isEqualTo("[11, 21, 7]");
            assertThat(driver.run("kept.get(3).getAsInt()").text()).contains("cell 4, line 2");

            // JShell would give these the names of wrappers that it has forgotten.
            driver.run("%drop Gear").ok();
            assertThat(driver.run("record Gear(String name) {}\nnew Gear(\"new\").name()")
                            .value())
                    .contains("new");
            assertThat(driver.run("kept.get(0).getAsInt()").value()).isEqualTo("12");
        }
    }

    @Test
    void codeThatIsLoadedApartStillSharesThePackageOfTheClasses() {
        try (SessionDriver driver = new SessionDriver()) {
            driver.run("""
                    class Base { int hidden = 1; int size() { return 2; } static class Part {} }
                    class Sub extends Base { public int shown() { return size(); } }
                    Object made;""").ok();
            driver.run("made = new Object() { int secret = 5; };").ok();
            for (String code : List.of(
                    "new Sub().hidden == 1",
                    "new Base.Part[1][1].length == 1",
                    "new Sub() { int size() { return 3; } }.shown() == 3",
                    "made.getClass().getDeclaredField(\"secret\").getInt(made) == 5",
                    "Base.class.getDeclaredField(\"hidden\").getInt(new Base()) == 1")) {
                assertThat(driver.run(code).value()).as(code).isEqualTo("true");
            }
        }
    }

    @Test
    void aNewWorkerHasEachDeclarationThatATestRestsOn() {
        try (SessionDriver driver = new SessionDriver()) {
            driver.run("a", "int n = 1;").ok();
            driver.run("b", "int n = 2;").ok();
            driver.run("t", "TEST_CASE(\"t\") { CHECK(n == 2); }").ok();
            driver.run("c", "int n = 3;").ok();
            EarlyPruning.of(driver.session);
            assertThat(driver.run(SturdinessTest.CRASH).text()).contains("was replaced");
            assertThat(driver.run("%tests").verdicts()).containsExactly("PASS t");
        }
    }

    @Test
    void theJournalOfANotebookKeepsWhatAnExportNeeds() {
        try (SessionDriver driver = new SessionDriver()) {
            driver.run("f", "int f() { return 0; }").ok();
            driver.run("f", "int f() { return 1; }").ok();
            driver.run("print", "System.out.println(f());").ok();
            driver.run("t", "TEST_CASE(\"t\") { CHECK(f() > 0); }").ok();
            for (int edit = 2; edit < 6; edit++) {
                driver.run("f", "int f() { return " + edit + "; }\nint v = f();\nv")
                        .ok();
            }
            List<String> before = exported(driver);
            assertThat(before).anyMatch(action -> action.matches("System.out.*return 1;.*"));

            IntStream.range(0, Journal.RECENT_RUNS * 5 / 4).forEach(run -> driver.run("note", "// " + run));

            assertThat(exported(driver)).isEqualTo(before);
            assertThat(Journal.of(driver.session)).hasSizeLessThan(2 * Journal.RECENT_RUNS + 100);
            assertThat(((Engine) driver.session).texts().all()).hasSizeLessThan(Journal.RECENT_RUNS + 100);
            assertThat(driver.run("/list -all").text())
                    .contains("return 1;", "return 5;")
                    .doesNotContain("return 0;", "return 3;");
            assertThat(driver.run("$8").value()).isEqualTo("5");
            assertThat(driver.run("$7").text()).contains("$7 has been let go");
        }
    }

    @Test
    void thePromptForgetsOnlyTheEntriesThatNothingRestsOn() {
        try (SessionDriver driver =
                new SessionDriver(SessionOptions.builder().audience(SessionOptions.Audience.PROMPT))) {
            driver.run("int v = 100;").ok();
            driver.run("v + 1").ok();
            driver.run("int total = 0;").ok();
            driver.run("total = 5;").ok();
            driver.run("var list = new ArrayList<Integer>(); var alias = list;").ok();
            driver.run("list.add(total);").ok();
            driver.run("var list = new ArrayList<Integer>();").ok();
            driver.run("int printed = 1; int f() { return printed; }").ok();
            driver.run("System.setProperty(\"printed\", \"\" + f());").ok();
            driver.run("int printed = 2;").ok();
            for (int edit = 0; edit < 16; edit++) {
                driver.run("int v = f() + " + edit + ";").ok();
                driver.run("v; v + 1; v + 2").ok();
            }

            assertThat(driver.run("TEST_CASE(\"old\") { CHECK($2 == 101); }").text())
                    .contains("STALE old", "give it a name of its own");
            driver.run("%drop old").ok();
            driver.run("TEST_CASE(\"t\") { alias.add(v); CHECK(alias.equals(List.of(total, 17))); }")
                    .ok();
            // Its first run has changed the list, so this one has its set-up replayed.
            assertThat(driver.run("%tests").verdicts()).containsExactly("PASS t");

            EarlyPruning.of(driver.session);
            assertThat(String.join("\n", exported(driver)))
                    .contains("int printed = 1;", "list.add(total);", "f() + 15")
                    .doesNotContain("f() + 2");
        }
    }

    @Test
    void thePromptForgetsOldOutputButNotTheSetUpOfWhatStays() {
        try (SessionDriver driver =
                new SessionDriver(SessionOptions.builder().audience(SessionOptions.Audience.PROMPT))) {
            driver.run("int live = 0;").ok();
            driver.run("var list = new ArrayList<Integer>(); var alias = list;").ok();
            driver.run("alias.add(77);").ok();
            driver.run("System.out.println(list.get(0)); live++;").ok();
            driver.run("Object alias;").ok();
            for (int edit = 0; edit < 20; edit++) {
                driver.run("int f() { return " + edit + "; }").ok();
                driver.run("var list = new ArrayList<Integer>();").ok();
                driver.run("list.add(" + edit + ");").ok();
                driver.run("System.out.println(f() + \"#" + edit + "#\" + list);")
                        .ok();
                driver.run("System.out.println(\"plain " + edit + "\");").ok();
            }
            EarlyPruning.of(driver.session);

            assertThat(String.join("\n", exported(driver)))
                    .contains("live++", "list.get(0)", "alias.add(77)", "list.add(19)", "plain 19")
                    .doesNotContain("list.add(2)", "#2#", "plain 2\"");
        }
    }

    @Test
    void thePromptForgetsOldObjectsButNotTheVariablesThatTheirClassesRead() {
        try (SessionDriver driver =
                new SessionDriver(SessionOptions.builder().audience(SessionOptions.Audience.PROMPT))) {
            driver.run("int rate = 41;").ok();
            driver.run("class Meter { public String toString() { return \"\" + rate; } }")
                    .ok();
            driver.run("Object meter = new Meter();").ok();
            for (int edit = 0; edit < 20; edit++) {
                driver.run("class Gear { int teeth = " + edit + "; void turn() { teeth++; } }")
                        .ok();
                driver.run("Gear gear = new Gear(); // " + edit).ok();
                driver.run("gear.turn();").ok();
            }
            EarlyPruning.of(driver.session);

            assertThat(driver.run("/list -all").text())
                    .contains("rate = 41", "new Meter()", "teeth = 19;")
                    .doesNotContain("teeth = 3;", "// 3");
        }
    }

    @Test
    void aTestIsStaleIfAnEditHasItNeedAStepThatIsGone() {
        try (SessionDriver driver =
                new SessionDriver(SessionOptions.builder().audience(SessionOptions.Audience.PROMPT))) {
            driver.run("int w = 0; int f() { return 1; } int sum = 0;").ok();
            driver.run("w = 5;").ok();
            driver.run("sum += f();").ok();
            driver.run("w = 7;").ok();
            driver.run("TEST_CASE(\"t\") { CHECK(sum == 1); }").ok();
            driver.run("w;".repeat(20)).ok();
            EarlyPruning.of(driver.session);

            assertThat(driver.run("int f() { return w; }").text()).contains("STALE t", "cell 3, which now reads w");
        }
    }

    /** The code that a project would run, each piece with the definitions that it would run on. */
    private static List<String> exported(SessionDriver driver) {
        Timeline timeline = new Timeline(Journal.of(driver.session));
        return ActionFilter.needed(ActionOrder.of(timeline, ActionOrder.SetUpCode.AS_REPLAYED), timeline).stream()
                .filter(action -> !(action instanceof Action.Declaration))
                .map(action -> (action instanceof Action.Plain plain
                                ? plain.part().text()
                                : action.location().toString())
                        + new Effects(timeline)
                                .reach(action).stream()
                                        .map(reached -> timeline.part(reached).text())
                                        .toList())
                .toList();
    }
}
