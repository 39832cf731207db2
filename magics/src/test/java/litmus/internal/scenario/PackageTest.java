package litmus.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javax.tools.ToolProvider;
import litmus.internal.file.UserFiles;
import litmus.internal.session.Cell;
import litmus.result.Status;
import litmus.result.TestResult;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackageTest {
    private static final String LIBRARY = "%classpath lib\n";

    private static final String PROJECT = "%project project\n";

    @TempDir
    static Path folder;

    private final SessionDriver driver =
            new SessionDriver(SessionOptions.builder().directory(folder));

    @BeforeAll
    static void compile() throws IOException {
        String[] files = {
            "shop/till/Till.java", """
            package shop.till;
            public class Till {
                static int opened;
                int cents = 5;
                private int secret;
                Till() { opened++; }
                int tax() { return 1; }
                protected int fee() { return 2; }
                public int total() { return cents + tax(); }
                public static Till open() { return new Till(); }
                static class Drawer { enum State { OPEN, SHUT } }
            }""",
            "shop/till/Hidden.java", "package shop.till; interface Hidden { int LIMIT = 9; int size(); }",
            "shop/till/Locale.java", "package shop.till; class Locale { static int own = 1; }",
            "shop/till/Charset.java", "package shop.till; class Charset { static int own = 2; }",
            "shop/till/note.txt", "a resource",
            "shop/other/Other.java", "package shop.other; public class Other { static int own = 3; }"
        };
        CompiledLibrary.in(folder.resolve("lib"), files);
        for (int at = 0; at < files.length; at += 2) {
            UserFiles.write(folder.resolve("project/src").resolve(files[at]), files[at + 1], false);
        }
    }

    @AfterEach
    void close() {
        driver.close();
    }

    /** javac, and a JVM with the class in that package, say what each of these gives. */
    @Test
    void codeMeansWhatItDoesInAClassOfThatPackage(@TempDir Path plain) throws Exception {
        driver.run(LIBRARY + "%package shop.till").ok();
        List<String> expressions = List.of(
                "new Till().cents + new Till().tax() + new Till().fee()",
                "new Till() { @Override int tax() { return 10; } }.total()",
                "((Hidden) () -> Hidden.LIMIT).size()",
                "((java.util.function.ToIntFunction<Till>) Till::tax).applyAsInt(Till.open())",
                "switch (Till.Drawer.State.SHUT) { case OPEN -> 1; case SHUT -> 2; }",
                "Locale.own + Charset.own",
                "new Object() { enum Own { A { int n() { return 2; } }; int n() { return 1; } } int n = Own.values()[0].n(); }.n",
                "new Object() {}.getClass().getPackageName()",
                "new Object() {}.getClass().getResource(\"note.txt\") != null",
                "Till.class.getDeclaredField(\"cents\").getInt(new Till())",
                "Till.class.getDeclaredField(\"cents\").getModifiers()",
                "new Till().secret",
                "shop.other.Other.own",
                "new Till() { private int tax() { return 0; } }");
        for (String expression : expressions) {
            Optional<String> expected = inPlainJava(expression, plain);
            String text = "String.valueOf(" + expression + ")";
            for (String cell : List.of(
                    text, "var v = " + text + "; v", "String m() throws Exception { return " + text + "; } m()")) {
                SessionDriver.Ran ran = driver.run(cell);
                assertThat(ran.error().isPresent() ? Optional.empty() : Optional.of(ran.value()))
                        .as(ran.text())
                        .isEqualTo(expected);
            }
            TestResult result =
                    driver.test("TEST_CASE(\"t\") { CHECK(" + text + ".equals(\"" + expected.orElse("") + "\")); }");
            assertThat(result.status())
                    .as(expression + result)
                    .isEqualTo(expected.isPresent() ? Status.PASSED : Status.ERROR);
        }
    }

    private static Optional<String> inPlainJava(String expression, Path output) throws Exception {
        Path source = Files.writeString(output.resolve("Plain.java"), """
                package shop.till;
                import java.util.*;
                public class Plain { public static String get() throws Exception { return String.valueOf(%s); } }
                """.formatted(expression));
        Path lib = folder.resolve("lib");
        OutputStream quiet = OutputStream.nullOutputStream();
        if (ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                quiet,
                                quiet,
                                "-proc:none",
                                "-cp",
                                lib.toString(),
                                "-d",
                                output.toString(),
                                source.toString())
                != 0) {
            return Optional.empty();
        }
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {output.toUri().toURL(), lib.toUri().toURL()}, null)) {
            return Optional.of((String)
                    loader.loadClass("shop.till.Plain").getMethod("get").invoke(null));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {LIBRARY, PROJECT})
    void definitionsKeepTheirAccessWhenEditedAndInFreshCopies(String opening) {
        driver.run("class Early {}\nvar early = new Early();").ok();
        driver.run(opening + "int before() { return new ArrayList<>(List.of(1)).size(); }\nint kept = before();")
                .ok();
        driver.run("%package shop.till\nimport static shop.till.Hidden.*;").ok();
        driver.run("class", "class Cheap extends Till { int discount = 1; int tax() { return 0; } }")
                .ok();
        driver.run("int sum(Cheap till) { return till.total() - till.discount + before() + LIMIT; }")
                .ok();
        driver.run("var till = new Cheap(); Hidden hidden = () -> 4; var inferred = hidden; till.cents++;")
                .ok();
        assertThat(driver.run("""
                TEST_CASE("sums") {
                    till.cents++;
                    CHECK(sum(till) + inferred.size() + kept == 21);
                    CHECK(Till.opened == 1);
                    CHECK(Class.forName("shop.till.Cheap") == shop.till.Cheap.class);
                    CHECK(Cheap.class.getName().equals("shop.till.Cheap"));
                }""").ok().verdicts()).containsExactly("PASS sums");
        assertThat(driver.run("class", "class Cheap extends Till { int discount = 2; int tax() { return 0; } }")
                        .verdicts())
                .containsExactly("FAIL sums BROKEN");
        assertThat(driver.run("class", "class Cheap extends Till { int discount = 2; int tax() { return 1; } }")
                        .verdicts())
                .containsExactly("PASS sums FIXED");
        assertThat(driver.run("new Cheap().total() + sum(new Cheap())").value()).isEqualTo("20");
        assertThat(driver.run("int boom(Cheap c) { return 1 / c.discount / 0; }\nboom(new Cheap())")
                        .text())
                .contains("at boom (cell")
                .doesNotContain("$");

        driver.run("%package default").ok();
        assertThat(driver.run("new Cheap().discount").text()).contains("not public", "%package shop.till");
        assertThat(driver.run("early != null").value()).isEqualTo("true");
        assertThat(driver.run("sum(new Cheap())").value()).isEqualTo("14");
    }

    @ParameterizedTest
    @ValueSource(strings = {LIBRARY, PROJECT})
    void aCellsClassHidesOneOfThePackageFromCellsOnly(String opening) {
        driver.run(opening + "%package shop.till\nclass Hidden { int own = new Till().total(); }")
                .ok();
        assertThat(driver.run("TEST_CASE(\"t\") { CHECK(new Hidden().own == 6); }")
                        .verdicts())
                .containsExactly("PASS t");
        assertThat(driver.run("Till.class.getClassLoader().loadClass(\"shop.till.Hidden\").isInterface()")
                        .value())
                .isEqualTo("true");
    }

    @Test
    void theNotebooksOrderDecidesACellsPackage() {
        driver.run("first", LIBRARY + "%package shop.till").ok();
        driver.run("method", "int cents() { return Till.open().cents; }").ok();
        driver.run("test", "TEST_CASE(\"t\") { CHECK(cents() == 5); }").ok();
        driver.run("other", "%package shop.other\nOther.own").ok();
        assertThat(driver.run("method", "int cents() { return Till.open().cents + 0; }")
                        .verdicts())
                .containsExactly("PASS t");

        SessionDriver.Ran moved = driver.run("first", LIBRARY);
        assertThat(moved.only().status()).isEqualTo(Status.STALE);
        assertThat(moved.only().reason()).contains("another package");
        assertThat(driver.run("first", LIBRARY + "%package shop.till").only().status())
                .isEqualTo(Status.PASSED);

        driver.run("first", LIBRARY + "%package shop.other");
        assertThat(driver.run("%refresh").text()).contains("Running", "Till");
        assertThat(driver.session.results()).noneMatch(result -> result.status() == Status.PASSED);
    }

    @Test
    void aProjectWithNoPackagesNeedsNoMagicAndASaveKeepsAccess() throws IOException {
        Path file = folder.resolve("plain/Stack.java");
        String stack = "class Stack { %s size = %d; int peek() { return size; } }";
        UserFiles.write(file, stack.formatted("int", 1), false);
        driver.run("class Early { int own = 1; }\nvar early = new Early();").ok();
        driver.run("%project plain").ok();
        driver.run(
                        "int top(Stack of) { return of.peek(); }\nStack stack = new Stack() { int peek() { return size + 1; } };")
                .ok();
        assertThat(driver.run("TEST_CASE(\"t\") { CHECK(top(stack) + early.own == 3); }")
                        .ok()
                        .verdicts())
                .containsExactly("PASS t");
        Files.writeString(file, stack.formatted("short", 20));
        assertThat(driver.run("%tests").verdicts()).last().asString().startsWith("FAIL t");
        assertThat(driver.run("top(new Stack())").value()).isEqualTo("20");
    }

    @Test
    void everyKindOfTypeCanBeDeclaredAndUsedFromAnotherPackage() {
        driver.run(LIBRARY + """
                %package shop.till
                enum Color { RED, GREEN }
                sealed interface Shape permits Dot, Box {}
                record Dot() implements Shape {}
                record Box<T>(T value, Till... tills) implements Shape {}
                @interface Mark { Color value() default Color.RED; }
                class Holder<T> { public Holder(T value) {} public class Inner {} }
                """).ok();
        assertThat(driver.run(Cell.of("new Till.Drawer()", 70)).error()).isEmpty();
        assertThat(driver.run("Till.Drawer kept = $70; kept.getClass().getSimpleName()")
                        .value())
                .isEqualTo("Drawer");
        for (String name : List.of("shop.till", "shop.other", "default")) {
            driver.run("%package " + name + "\nenum Own { A }").ok();
            assertThat(driver.run("""
                            { var held = new Holder<>(new Box<>(Color.valueOf("GREEN"))) {};
                              System.out.print(held.new Inner() != null && Own.values().length == 1);
                              System.out.print(switch (Color.values()[1]) { case RED -> 1; case GREEN -> 2; }); }
                            """).ok().output()).isEqualTo("true2");
        }
    }

    @Test
    void aFullNameFollowsAClassThatIsReplaced() {
        driver.run("%package shop\nclass Base { int id; }").ok();
        driver.run("class Shelf extends Base { Label label; }\nclass Label { shop.Shelf shelf; }")
                .ok();
        driver.run("class Base { int key = 3; }").ok();
        assertThat(driver.run("new Label().shelf == null ? new shop.Shelf().key : 0")
                        .value())
                .isEqualTo("3");
    }

    @Test
    void completionOffersWhatThePackageCanUse() {
        driver.run(LIBRARY + "%package shop.till\nclass Own { int count; }").ok();
        assertThat(completions("Till.open().")).contains("cents", "tax()").doesNotContain("secret");
        assertThat(completions("new Own().co")).containsExactly("count");
        assertThat(completions("Hid")).containsExactly("Hidden");
        assertThat(completions("%package shop.other\nOther.o")).containsExactly("own");
        assertThat(completions("%package shop.other\nTill.open().c")).isEmpty();
        assertThat(completions("Till.op")).containsExactly("open()", "opened");
    }

    @Test
    void junitAndLombokWorkInAPackage() {
        driver.run("%reset\n%package shop.till\n" + LIBRARY + """
                %maven org.junit.jupiter:junit-jupiter-api:6.1.3 org.projectlombok:lombok:1.18.42
                import org.junit.jupiter.api.*;
                @lombok.Value class Receipt { Hidden lines; int cents() { return new Till().cents; } }
                """).ok();
        assertThat(driver.run("""
                %%test
                class TillTest {
                    @Test void opens() { Assertions.assertEquals(5, new Receipt(() -> 0).cents()); }
                    @Test void isNamed(TestInfo info) { Assertions.assertEquals("shop.till.TillTest", getClass().getName()); }
                }""").verdicts()).containsExactly("PASS TillTest.opens", "PASS TillTest.isNamed");
    }

    @Test
    void aNameThatCannotBeUsedIsRefused() {
        assertThat(driver.run("%package java.util").text()).contains("belongs to the JDK");
        assertThat(driver.run("%package javax.swing").text()).contains("belongs to the JDK");
        assertThat(driver.run("%package litmus.check").text()).contains("belongs to Litmus");
        assertThat(driver.run("%package 1.int").text()).contains("cannot name a package");
        assertThat(driver.run("%package a\n%package b").text()).contains("one package");
        assertThat(driver.run("%package").text()).contains("the unnamed package");
        assertThat(driver.run("%package a.b; // why\nrecord R() {}\nR.class.getName()")
                        .value())
                .isEqualTo("a.b.R");
        assertThat(driver.run("%package c\nimport a.b.R;\nnew R() instanceof a.b.R")
                        .value())
                .isEqualTo("true");
    }

    private List<String> completions(String text) {
        return driver.session.complete(text, text.length()).choices();
    }
}
