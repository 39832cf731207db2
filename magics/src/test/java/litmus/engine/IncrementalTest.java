package litmus.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import litmus.result.Status;
import litmus.result.TestResult;
import litmus.session.CellError;
import litmus.session.Event;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class IncrementalTest {
    private static final Desk desk = new Desk();

    private static final String LEAP_TEST = "TEST_CASE(\"leap\") { CHECK(!isLeap(1900)); }";
    private static final String WRONG = "boolean isLeap(int year) { return year % 4 == 0; }";
    private static final String RIGHT = "boolean isLeap(int year) { return year % 4 == 0 && year % 100 != 0; }";

    @BeforeEach
    void startAfresh() {
        desk.run("%reset").ok();
    }

    @AfterAll
    static void close() {
        desk.close();
    }

    @Test
    void aTestWaitsFailsIsFixedAndBreaks() {
        Desk.Ran declared = desk.run("test", LEAP_TEST + "\nTEST_CASE(\"other\") { CHECK(true); }");
        assertThat(declared.verdicts()).containsExactly("WAIT leap", "PASS other");
        assertThat(declared.text()).contains("needs method isLeap(int)");
        assertThat(declared.error().orElseThrow().kind()).isEqualTo(CellError.Kind.RED_TESTS);
        assertThat(desk.run("code", WRONG).ok().verdicts()).containsExactly("FAIL leap");

        Desk.Ran fixed = desk.run("code", RIGHT).ok();
        assertThat(fixed.verdicts()).containsExactly("PASS leap FIXED");
        Event.Table update = fixed.all(Event.Table.class).get(0);
        assertThat(update.id()).isEqualTo(declared.all(Event.Table.class).get(0).id());
        assertThat(update.rows())
                .extracting(row -> row.result().status())
                .containsExactly(Status.PASSED, Status.PASSED);

        Desk.Ran broken = desk.run("code", WRONG);
        assertThat(broken.verdicts()).containsExactly("FAIL leap BROKEN");
        assertThat(broken.error()).isPresent();
    }

    @Test
    void constantsAndImplementationsBehindAnInterfaceAreFollowed() {
        desk.run("class Limits { static final int MAX = 3; }");
        desk.run("interface Shape { int sides(); }");
        desk.run("helper", "int four() { return 4; }");
        desk.run("class Square implements Shape { public int sides() { return four(); } }");
        desk.run("Shape shape = new Square();");
        desk.run(
                        "TEST_CASE(\"constant\") { CHECK(Limits.MAX == 3); } TEST_CASE(\"shape\") { CHECK(shape.sides() == 4); }")
                .ok();

        assertThat(desk.run("class Limits { static final int MAX = 4; }").verdicts())
                .containsExactly("FAIL constant BROKEN");
        assertThat(desk.run("helper", "int four() { return 5; }").verdicts()).containsExactly("FAIL shape BROKEN");
        assertThat(desk.run("shape.sides()").value()).isEqualTo("5");
        assertThat(desk.run("%deps shape").text())
                .containsSubsequence("variable shape", "class Square", "method four()");
    }

    @Test
    void aValueComputedWithOldCodeIsComputedAgainForItsTests() {
        desk.run("code", "int base() { return 1; }");
        String values =
                "IntSupplier stored = () -> base();\nList<Integer> filled = new ArrayList<>();\nfilled.add(base());";
        desk.run("values", values);
        desk.run(
                        "TEST_CASE(\"lambda\") { CHECK(stored.getAsInt() == 1); } TEST_CASE(\"list\") { CHECK(filled.get(0) == 1); }")
                .ok();

        Desk.Ran edit = desk.run("code", "int base() { return 2; }");
        assertThat(edit.verdicts()).containsExactly("FAIL lambda BROKEN", "FAIL list BROKEN");
        assertThat(desk.run("filled").value()).isEqualTo("[1]");
    }

    @Test
    void soIsACopyOfSuchAValue() {
        desk.run("int origin() { return 1; }\nint made = origin();\nint copied = made;");
        desk.run("TEST_CASE(\"copy\") { CHECK(copied == 1); }").ok();

        assertThat(desk.run("int origin() { return 2; }").verdicts()).containsExactly("FAIL copy BROKEN");
    }

    @Test
    void aVariableOfARedefinedClassIsNamedAndItsTestsGetANewOne() {
        desk.run("class Box { int size() { return 1; } }\nBox crate = new Box();\nint kept = 7;");
        desk.run("TEST_CASE(\"size\") { CHECK(crate.size() == 1); }").ok();

        Desk.Ran edit = desk.run("class Box { int size() { return 1 + 0; } }");
        assertThat(edit.verdicts()).containsExactly("PASS size");
        assertThat(edit.text()).contains("crate was reset").doesNotContain("kept");
        assertThat(desk.run("crate == null").text()).contains("crate has no value");
    }

    @Test
    void onlyItsOwnCellsVariableRerunsAPassedTest() {
        desk.run("first", "int x = 1;");
        desk.run("test", "TEST_CASE(\"x\") { CHECK(x == 1); }").ok();
        assertThat(desk.run("second", "String x = \"another lesson\";").ok().verdicts())
                .isEmpty();
        assertThat(desk.run("import java.text.*;").ok().verdicts()).isEmpty();
        assertThat(desk.run("first", "int x = 2;").verdicts()).containsExactly("FAIL x BROKEN");
        assertThat(desk.run("third", "int x = 1;").verdicts()).containsExactly("PASS x FIXED");
    }

    @Test
    void aCellOwnsItsTestsAndMethods() {
        desk.run("code", "int area(int side) { return side * side; }\nint spare() { return 1; }");
        desk.run("a", "TEST_CASE(\"same\") { CHECK(area(2) == 4); } TEST_CASE(\"gone\") { }");
        desk.run("b", "TEST_CASE(\"same\") { CHECK(spare() == 1); }");
        desk.run("a", "TEST_CASE(\"same\") { CHECK(area(3) == 9); }");
        assertThat(desk.session.results()).extracting(TestResult::name).containsExactly("same", "same");

        Desk.Ran edit = desk.run("code", "int area(int width, int height) { return width * height; }");
        assertThat(edit.verdicts()).containsExactly("ERROR same BROKEN", "STALE same BROKEN");
        assertThat(desk.run("spare()").value()).isEqualTo("1");

        desk.session.forgetCells(List.of("a", "b"));
        assertThat(desk.session.results()).isEmpty();
    }

    @Test
    void withoutIdsATestReplacesAnEarlierOneOfItsName() {
        desk.run("TEST_CASE(\"t\") { CHECK(false); }");
        desk.run("TEST_CASE(\"t\") { CHECK(true); } TEST_CASE(\"t\") { CHECK(false); }");
        assertThat(desk.session.results()).extracting(TestResult::status).containsExactly(Status.PASSED, Status.FAILED);
    }

    @Test
    void watchOnceAndScopeHoldRerunsBack() {
        desk.run(RIGHT + LEAP_TEST + "TEST_CASE(\"once\", \"[!once]\") { CHECK(isLeap(4)); }")
                .ok();
        assertThat(desk.run(RIGHT).verdicts()).containsExactly("PASS leap", "STALE once BROKEN");

        desk.run("%watch off");
        assertThat(desk.run(WRONG).ok().verdicts()).containsExactly("STALE leap");
        assertThat(desk.run("%watch on").verdicts()).containsExactly("FAIL leap BROKEN");

        desk.run("%scope Next");
        assertThat(desk.run(RIGHT).verdicts()).isEmpty();
        assertThat(desk.run(LEAP_TEST).verdicts()).containsExactly("PASS leap");
        assertThat(desk.session.results())
                .extracting(TestResult::status)
                .containsExactly(Status.FAILED, Status.STALE, Status.PASSED);
    }

    @Test
    void aRerunThatLoopsCanBeInterrupted() {
        desk.run(
                        "int next() { return 1; }\nTEST_CASE(\"first\") { CHECK(next() == 1); } TEST_CASE(\"second\") { CHECK(next() > 0); }")
                .ok();

        Desk.Ran edit = desk.interruptingAt("first").run("int next() { while (true) { } }");
        assertThat(edit.verdicts()).containsExactly("STALE first BROKEN", "STALE second BROKEN");
        assertThat(edit.error().orElseThrow().kind()).isEqualTo(CellError.Kind.INTERRUPTED);
        assertThat(desk.run("/list").text()).contains("while (true)");
        assertThat(desk.run("int next() { return 1; }").verdicts()).containsExactly("PASS first", "PASS second");
    }

    @Test
    void aNewOverloadOrImportThatChangesAMeaningReruns() {
        desk.run("String kind(long n) { return \"long\"; }\nString kind(String s) { return \"text\"; }");
        desk.run(
                        "TEST_CASE(\"number\") { CHECK(kind(1).equals(\"long\")); } TEST_CASE(\"text\") { CHECK(kind(\"\").equals(\"text\")); }"
                                + "TEST_CASE(\"date\") { CHECK(Date.class.getPackageName().equals(\"java.util\")); }")
                .ok();
        assertThat(desk.run("String kind(int n) { return \"int\"; }").verdicts())
                .containsExactly("FAIL number BROKEN");
        assertThat(desk.run("import java.sql.Date;").verdicts()).containsExactly("FAIL date BROKEN");
        assertThat(desk.run("%drop Date").verdicts()).containsExactly("PASS date FIXED");
    }

    @Test
    void aBrokenRedefinitionChangesNothing() {
        desk.run(
                        "class Dog { int age = 3; }\nDog dog = new Dog();\nint age(Dog d) { return d.age; }\nint n = 5;\nTEST_CASE(\"age\") { CHECK(age(dog) + n == 8); }")
                .ok();
        for (String broken : List.of(
                "class Dog { int age = \"3\"; }",
                "int age(Dog d) { return \"\".lenght(); }",
                "int n = \"5\";",
                "Dog dog = new Cat();")) {
            Desk.Ran edit = desk.run(broken);
            assertThat(edit.error().orElseThrow().kind()).as(broken).isEqualTo(CellError.Kind.COMPILE);
            assertThat(edit.verdicts()).isEmpty();
        }
        assertThat(desk.run("age(dog) + n").value()).isEqualTo("8");
    }

    @Test
    void aHelperThatNoLongerCompilesIsItsTestsError() {
        desk.run(
                        "int size() { return 1; }\nint twice() { return 2 * size(); }\nTEST_CASE(\"twice\") { CHECK(twice() == 2); }")
                .ok();
        Desk.Ran edit = desk.run("String size() { return \"1\"; }");
        assertThat(edit.verdicts()).containsExactly("ERROR twice BROKEN");
        assertThat(edit.text()).contains("twice()", "no longer compiles");
        assertThat(desk.run("%drop size").verdicts()).containsExactly("WAIT twice");
    }
}
