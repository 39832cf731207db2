package litmus.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import litmus.internal.workerclient.CoverageAgent;
import litmus.result.Status;
import litmus.result.TestResult;
import litmus.session.CellError;
import litmus.session.Event;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.util.ClearSystemProperty;

@ClearSystemProperty(key = CoverageAgent.PROPERTY)
class IncrementalTest extends ResetSessionFixture {
    private static final String LEAP_TEST = "TEST_CASE(\"leap\") { CHECK(!isLeap(1900)); }";
    private static final String WRONG = "boolean isLeap(int year) { return year % 4 == 0; }";
    private static final String RIGHT = "boolean isLeap(int year) { return year % 4 == 0 && year % 100 != 0; }";

    @Test
    void aTestWaitsFailsIsFixedAndBreaks() {
        SessionDriver.Ran declared = driver.run("test", LEAP_TEST + "\nTEST_CASE(\"other\") { CHECK(true); }");
        assertThat(declared.verdicts()).containsExactly("WAIT leap", "PASS other");
        assertThat(declared.text()).contains("needs method isLeap(int)");
        assertThat(declared.error().orElseThrow().kind()).isEqualTo(CellError.Kind.RED_TESTS);
        assertThat(driver.run("code", WRONG).ok().verdicts()).containsExactly("FAIL leap");

        SessionDriver.Ran fixed = driver.run("code", RIGHT).ok();
        assertThat(fixed.verdicts()).containsExactly("PASS leap FIXED");
        Event.Table update = fixed.all(Event.Table.class).get(0);
        assertThat(update.id()).isEqualTo(declared.all(Event.Table.class).get(0).id());
        assertThat(update.rows())
                .extracting(row -> row.result().status())
                .containsExactly(Status.PASSED, Status.PASSED);

        SessionDriver.Ran broken = driver.run("code", WRONG);
        assertThat(broken.verdicts()).containsExactly("FAIL leap BROKEN");
        assertThat(broken.error()).isPresent();
    }

    @Test
    void constantsAndImplementationsBehindAnInterfaceAreFollowed() {
        driver.run("class Limits { static final int MAX = 3; }");
        driver.run("interface Shape { int sides(); }");
        driver.run("helper", "int four() { return 4; }");
        driver.run("class Square implements Shape { public int sides() { return four(); } }");
        driver.run("Shape shape = new Square();");
        driver.run(
                        "TEST_CASE(\"constant\") { CHECK(Limits.MAX == 3); } TEST_CASE(\"shape\") { CHECK(shape.sides() == 4); }")
                .ok();

        assertThat(driver.run("class Limits { static final int MAX = 4; }").verdicts())
                .containsExactly("FAIL constant BROKEN");
        assertThat(driver.run("helper", "int four() { return 5; }").verdicts()).containsExactly("FAIL shape BROKEN");
        assertThat(driver.run("shape.sides()").value()).isEqualTo("5");
        assertThat(driver.run("%deps shape").text())
                .containsSubsequence("variable shape", "class Square", "method four()");
    }

    @Test
    void aValueComputedWithOldCodeIsComputedAgainForItsTests() {
        driver.run("code", "int base() { return 1; }");
        String values =
                "IntSupplier stored = () -> base();\nList<Integer> filled = new ArrayList<>();\nfilled.add(base());";
        driver.run("values", values);
        driver.run(
                        "TEST_CASE(\"lambda\") { CHECK(stored.getAsInt() == 1); } TEST_CASE(\"list\") { CHECK(filled.get(0) == 1); }")
                .ok();

        SessionDriver.Ran edit = driver.run("code", "int base() { return 2; }");
        assertThat(edit.verdicts()).containsExactly("FAIL lambda BROKEN", "FAIL list BROKEN");
        assertThat(driver.run("filled").value()).isEqualTo("[1]");
    }

    @Test
    void soIsACopyOfSuchAValue() {
        driver.run("int origin() { return 1; }\nint made = origin();\nint copied = made;");
        driver.run("TEST_CASE(\"copy\") { CHECK(copied == 1); }").ok();

        assertThat(driver.run("int origin() { return 2; }").verdicts()).containsExactly("FAIL copy BROKEN");
    }

    @Test
    void aVariableOfARedefinedClassIsNamedAndItsTestsGetANewOne() {
        driver.run("class Box { int size() { return 1; } }\nBox crate = new Box();\nint kept = 7;");
        driver.run("TEST_CASE(\"size\") { CHECK(crate.size() == 1); }").ok();

        SessionDriver.Ran edit = driver.run("class Box { int size() { return 1 + 0; } }");
        assertThat(edit.verdicts()).containsExactly("PASS size");
        assertThat(edit.text()).contains("crate was reset").doesNotContain("kept");
        assertThat(driver.run("crate == null").text()).contains("crate has no value");
    }

    @Test
    void onlyItsOwnCellsVariableRerunsAPassedTest() {
        driver.run("first", "int x = 1;");
        driver.run("test", "TEST_CASE(\"x\") { CHECK(x == 1); }").ok();
        assertThat(driver.run("second", "String x = \"another lesson\";").ok().verdicts())
                .isEmpty();
        assertThat(driver.run("import java.text.*;").ok().verdicts()).isEmpty();
        assertThat(driver.run("first", "int x = 2;").verdicts()).containsExactly("FAIL x BROKEN");
        assertThat(driver.run("third", "int x = 1;").verdicts()).containsExactly("PASS x FIXED");
    }

    @Test
    void aCellOwnsItsTestsAndMethods() {
        driver.run("code", "int area(int side) { return side * side; }\nint spare() { return 1; }");
        driver.run("a", "TEST_CASE(\"same\") { CHECK(area(2) == 4); } TEST_CASE(\"gone\") { }");
        driver.run("b", "TEST_CASE(\"same\") { CHECK(spare() == 1); }");
        driver.run("a", "TEST_CASE(\"same\") { CHECK(area(3) == 9); }");
        assertThat(driver.session.results()).extracting(TestResult::name).containsExactly("same", "same");

        SessionDriver.Ran edit = driver.run("code", "int area(int width, int height) { return width * height; }");
        assertThat(edit.verdicts()).containsExactly("ERROR same BROKEN", "STALE same BROKEN");
        assertThat(driver.run("spare()").value()).isEqualTo("1");

        driver.session.forgetCells(List.of("a", "b"));
        assertThat(driver.session.results()).isEmpty();
    }

    @Test
    void withoutIdsATestReplacesAnEarlierOneOfItsName() {
        driver.run("TEST_CASE(\"t\") { CHECK(false); }");
        driver.run("TEST_CASE(\"t\") { CHECK(true); } TEST_CASE(\"t\") { CHECK(false); }");
        assertThat(driver.session.results())
                .extracting(TestResult::status)
                .containsExactly(Status.PASSED, Status.FAILED);
    }

    @Test
    void watchOnceAndScopeHoldRerunsBack() {
        driver.run(RIGHT + LEAP_TEST + "TEST_CASE(\"once\", \"[!once]\") { CHECK(isLeap(4)); }")
                .ok();
        assertThat(driver.run(RIGHT).verdicts()).containsExactly("PASS leap", "STALE once BROKEN");

        driver.run("%watch off");
        assertThat(driver.run(WRONG).ok().verdicts()).containsExactly("STALE leap");
        assertThat(driver.run("%watch on").verdicts()).containsExactly("FAIL leap BROKEN");

        driver.run("%scope Next");
        assertThat(driver.run(RIGHT).verdicts()).isEmpty();
        assertThat(driver.run(LEAP_TEST).verdicts()).containsExactly("PASS leap");
        assertThat(driver.session.results())
                .extracting(TestResult::status)
                .containsExactly(Status.FAILED, Status.STALE, Status.PASSED);
    }

    @Test
    void aRerunThatLoopsCanBeInterrupted() {
        driver.run(
                        "int next() { return 1; }\nTEST_CASE(\"first\") { CHECK(next() == 1); } TEST_CASE(\"second\") { CHECK(next() > 0); }")
                .ok();

        SessionDriver.Ran edit = driver.interruptingAt("first").run("int next() { while (true) { } }");
        assertThat(edit.verdicts()).containsExactly("STALE first BROKEN", "STALE second BROKEN");
        assertThat(edit.error().orElseThrow().kind()).isEqualTo(CellError.Kind.INTERRUPTED);
        assertThat(driver.run("/list").text()).contains("while (true)");
        assertThat(driver.run("int next() { return 1; }").verdicts()).containsExactly("PASS first", "PASS second");
    }

    @Test
    void aNewOverloadOrImportThatChangesAMeaningReruns() {
        driver.run("String kind(long n) { return \"long\"; }\nString kind(String s) { return \"text\"; }");
        driver.run(
                        "TEST_CASE(\"number\") { CHECK(kind(1).equals(\"long\")); } TEST_CASE(\"text\") { CHECK(kind(\"\").equals(\"text\")); }"
                                + "TEST_CASE(\"date\") { CHECK(Date.class.getPackageName().equals(\"java.util\")); }")
                .ok();
        assertThat(driver.run("String kind(int n) { return \"int\"; }").verdicts())
                .containsExactly("FAIL number BROKEN");
        assertThat(driver.run("import java.sql.Date;").verdicts()).containsExactly("FAIL date BROKEN");
        assertThat(driver.run("%drop Date").verdicts()).containsExactly("PASS date FIXED");
    }

    @Test
    void aBrokenRedefinitionChangesNothing() {
        driver.run(
                        "class Dog { int age = 3; }\nDog dog = new Dog();\nint age(Dog d) { return d.age; }\nint n = 5;\nTEST_CASE(\"age\") { CHECK(age(dog) + n == 8); }")
                .ok();
        for (String broken : List.of(
                "class Dog { int age = \"3\"; }",
                "int age(Dog d) { return \"\".lenght(); }",
                "int n = \"5\";",
                "Dog dog = new Cat();")) {
            SessionDriver.Ran edit = driver.run(broken);
            assertThat(edit.error().orElseThrow().kind()).as(broken).isEqualTo(CellError.Kind.COMPILE);
            assertThat(edit.verdicts()).isEmpty();
        }
        assertThat(driver.run("age(dog) + n").value()).isEqualTo("8");
    }

    @Test
    void aHelperThatNoLongerCompilesIsItsTestsError() {
        driver.run(
                        "int size() { return 1; }\nint twice() { return 2 * size(); }\nTEST_CASE(\"twice\") { CHECK(twice() == 2); }")
                .ok();
        SessionDriver.Ran edit = driver.run("String size() { return \"1\"; }");
        assertThat(edit.verdicts()).containsExactly("ERROR twice BROKEN");
        assertThat(edit.text()).contains("twice()", "no longer compiles");
        assertThat(driver.run("%drop size").verdicts()).containsExactly("WAIT twice");
    }
}
