package litmus.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A cell's class has the name that it was given, as it would in a file of its own. */
class ClassNamesTest {
    private static final String TYPES = """
            public class Gear implements java.io.Serializable {
                private int teeth = 7;
                static class Tooth {}
                class Hub { private int size() { return teeth; } }
                enum Kind { SPUR { }, WORM }
                int viaInner() { return new Hub().size(); }
                Object anonymous() { return new Object() {}; }
                Object local() { class Pin {} return new Pin(); }
            }
            public class Jam extends RuntimeException {}
            public record Rack<T>(List<Gear> gears) {}
            """;
    private static final String PROBE = """
            static String probe() throws Exception {
                var facts = new ArrayList<Object>();
                for (Class<?> type : List.of(Gear.class, Gear[].class, Gear.Tooth.class, Gear.Hub.class, Rack.class,
                        Gear.Kind.SPUR.getClass(), new Gear().anonymous().getClass(), new Gear().local().getClass())) {
                    facts.add(Arrays.asList(type.toGenericString(), type.getSimpleName(), type.getCanonicalName(),
                            type.getPackageName(), type.getEnclosingClass(), type.getDeclaringClass(), type.isMemberClass(),
                            type.getNestHost(), type.getDeclaredClasses().length, Class.forName(type.getName()) == type));
                }
                facts.add(new Gear().toString().split("@")[0] + new Gear().viaInner() + new RuntimeException(new Jam()));
                facts.add(Rack.class.getRecordComponents()[0].getGenericType());
                ClassLoader context = Thread.currentThread().getContextClassLoader();
                facts.add(context.loadClass("Gear$Tooth") == Gear.Tooth.class);
                facts.add(context.getResource("Gear$Tooth.class").openStream().read());
                var bytes = new ByteArrayOutputStream();
                new ObjectOutputStream(bytes).writeObject(List.of(new Gear(), (Supplier<Gear> & Serializable) Gear::new));
                var read = (List<?>) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
                facts.add(ObjectStreamClass.lookup(Gear.class).getName() + ((Gear) read.get(0)).viaInner());
                facts.add(((Supplier<?>) read.get(1)).get() instanceof Gear);
                return facts.toString();
            }
            """;

    private final SessionDriver driver = new SessionDriver();

    @AfterEach
    void close() {
        driver.close();
    }

    @Test
    void reflectionSeesWhatItWouldOutsideASessionAndSoDoesATestThatRunsAgain(@TempDir Path folder) throws Exception {
        String expected = outsideASession(folder);
        driver.run("types", TYPES).ok();
        driver.run(PROBE).ok();

        assertThat(driver.run("System.out.print(probe());").ok().output()).isEqualTo(expected);
        assertThat(driver.run("TEST_CASE(\"names\") { System.out.print(probe()); }")
                        .only()
                        .output())
                .isEqualTo(expected);
        assertThat(driver.run("types", TYPES.replace("= 7", "= 3 + 4")).only().output())
                .isEqualTo(expected);
    }

    @Test
    void aTypeThatWasNeverUsedLeavesItsNameToTheNextVersion() {
        driver.run("class Axle { Wheel wheel; }\nint unrelated = 1;").ok();
        driver.run("class Wheel {}").ok();
        driver.run("class Wheel { int spokes; }").ok();

        assertThat(driver.run("Axle.class.getName() + Class.forName(\"Wheel\").getDeclaredFields()[0]")
                        .value())
                .isEqualTo("Axleint Wheel.spokes");
        driver.run("class Spare {}\n%drop Spare").ok();
        assertThat(driver.run("Class.forName(\"Spare\")").text()).contains("ClassNotFoundException: Spare");
    }

    @Test
    void aFirstRunThatChangesAVariableSeesThePlainNameAndStillChangesIt() {
        driver.run("class Pad { int pages; }\nvar pad = new Pad();").ok();
        driver.run("memo", "class Memo {}\nnew Memo();").ok();
        driver.run("memo", "class Memo { int n; }").ok();
        driver.run("var seen = new ArrayList<Object>();").ok();

        assertThat(driver.run("""
        TEST_CASE("named") { seen.add(new Memo()); CHECK(("" + seen.get(0)).indexOf('@') == 4); }
        TEST_CASE("next") { CHECK(seen.add(2)); }""").verdicts()).containsExactly("PASS named", "PASS next");
        assertThat(driver.run("seen.size()").value()).isEqualTo("2");

        driver.run("var made = new ArrayList<>(List.of(new File(\"absent\").delete()));")
                .ok();
        assertThat(driver.run("TEST_CASE(\"asks\") { CHECK(made.add(true) && Memo.class.getName().length() > 4); }")
                        .text())
                .contains("STALE asks", "run %reset");
    }

    @Test
    void aTestThatMustStayInTheSessionIsStaleIfItFailsOnTheOtherName() {
        driver.run("class Pad { int pages; }\nvar pad = new Pad();").ok();
        driver.run("memo", "class Memo {}\nnew Memo();").ok();
        driver.run("memo", "class Memo { int n; }").ok();
        driver.run("var seen = new ArrayList<Object>(new File(\"absent\").delete() ? 1 : 2);")
                .ok();

        assertThat(driver.run("TEST_CASE(\"wrong\") { seen.add(new Memo()); CHECK(new Memo().n == 1); }")
                        .verdicts())
                .containsExactly("FAIL wrong");
        assertThat(driver.run(
                                "TEST_CASE(\"named\") { seen.add(new Memo()); CHECK((\"\" + seen).length() < 16); CHECK((\"\" + seen.get(0)).startsWith(\"Memo@\")); }")
                        .text())
                .contains("STALE named", "run %reset");
    }

    @Test
    void soIsOneThatOnlyComesAcrossTheNameOrWhoseSetUpHas() {
        driver.run("class Pad { int pages; }\nvar pad = new Pad();").ok();
        driver.run("memo", "class Memo {}\nnew Memo();").ok();
        driver.run("memo", "class Memo { int n; }\nrecord Note(Memo memo) {}").ok();
        driver.run("""
        var seen = new ArrayList<Memo>(new File("absent").delete() ? 1 : 2);
        int at = (new Memo() + "").indexOf('@') + (new File("absent").delete() ? 1 : 0);""").ok();

        assertThat(driver.run("""
        TEST_CASE("links") {
            seen.add(new Memo());
            System.out.println(seen);
            CHECK(seen.stream().map(Note::new).allMatch(note -> note.equals(new Note(note.memo()))));
        }
        TEST_CASE("set-up") { CHECK(at > 4); }
        TEST_CASE("text") { CHECK(seen.get(0).toString().indexOf('@') > 4); }""").verdicts()).containsExactly("PASS links", "STALE set-up", "STALE text");
    }

    /** {@code Pad} has a member for its package alone, or it has not. */
    @ParameterizedTest
    @CsvSource({"public, Memo", "'', Memo$version2"})
    void aTypeThatIsDeclaredAgainAfterUseComesAsNearAsItCan(String access, String name) {
        driver.run("class Pad { " + access
                        + " int pages = 3; }\nvar pad = new Pad();\nint count = 1;\nRunnable bump = () -> count++;")
                .ok();
        driver.run("String label(Memo memo) { return \"memo \" + count; }").ok();
        driver.run("memo", "record Memo(int n) { enum Tag { A } public String toString() { return label(this); } }")
                .ok();
        driver.run(
                        "Object old = new Memo(1);\nClass<?> find(String name) throws Exception { return Class.forName(name); }\nObject make() { return new Memo(5); }\nfind(\"Memo$Tag\"); make();")
                .ok();
        driver.run("memo", "record Memo(int n) {\n enum Tag { B }\n void fail() { throw new Error(); } }")
                .ok();

        assertThat(driver.run(
                                "bump.run(); List.of(make().getClass().getName(), Memo.class.getSimpleName(), pad.pages, count, old).toString()")
                        .value())
                .isEqualTo("[" + name + ", Memo, 3, 2, memo 2]");
        assertThat(driver.run("find(\"Memo$Tag\").getEnumConstants()[0]").value())
                .isEqualTo("B");
        assertThat(driver.run(
                                "Thread.currentThread().getContextClassLoader().loadClass(Memo.class.getName()) == Memo.class")
                        .value())
                .isEqualTo("true");
        assertThat(driver.run("((Memo) make()).fail();").text()).contains("at Memo.fail (cell 5, line 3)");
        assertThat(driver.run("Integer.parseInt(Memo.class.getSimpleName())")
                        .text()
                        .contains("libraries see it as"))
                .isEqualTo(!name.equals("Memo"));
        for (String mixed : List.of("(Memo) old", "Memo.class.cast(old)")) {
            assertThat(driver.run(mixed).text())
                    .contains("There are two versions of Memo")
                    .doesNotContain("$version", "loader");
        }
    }

    @Test
    void anOldMethodStillReadsTheNewestClassFromAStream() {
        driver.run("""
                Object copy(Object value) throws Exception {
                    var bytes = new ByteArrayOutputStream();
                    new ObjectOutputStream(bytes).writeObject(value);
                    return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
                }
                record Memo(int n) implements Serializable {}
                Object old = copy(new Memo(1));
                record Memo(int n) implements Serializable, Cloneable {}""").ok();

        assertThat(driver.run("copy(new Memo(2)).equals(new Memo(2))").value()).isEqualTo("true");
        assertThat(driver.run("CHECK(old.equals(new Memo(1)));").text()).contains("There are two versions of Memo");
    }

    @Test
    void aTestSeesThePlainNameWhateverStateItRestsOn() {
        driver.run("class Pad { int pages; }\nvar keepsOneLoader = new Pad();").ok();
        driver.run("gear", "class Gear {}").ok();
        driver.run("log", "var log = new ArrayList<String>(List.of(Gear.class.getName()));")
                .ok();
        driver.run("TEST_CASE(\"by name\") { CHECK(Class.forName(\"Gear\").getFields().length == 1); }");

        assertThat(driver.run("gear", "class Gear { public int teeth; }").verdicts())
                .singleElement()
                .asString()
                .startsWith("PASS by name");
        driver.run("log", "var log = new ArrayList<String>(List.of(Gear.class.getName()));")
                .ok();
        assertThat(driver.run("""
                TEST_CASE("reads") { CHECK(log.get(0).equals("Gear")); }
                TEST_CASE("changes") { CHECK(log.remove(0).equals("Gear")); }""").verdicts()).containsExactly("PASS reads", "PASS changes");
    }

    @Test
    void aTypeCannotPassForAnotherClassByItsName() {
        driver.run("class Box$Lid { int size = 1; }\nint early = new Box$Lid().size;")
                .ok();
        driver.run("class Box { static class Lid { int size = 2; } }").ok();

        assertThat(driver.run("new Box.Lid().size + 10 * new Box$Lid().size").value())
                .isEqualTo("12");
    }

    @Test
    void namesAreBackInAWorkerThatReplacesAnother() {
        driver.run("class Gear {}\nnew Gear();\nclass Gear { int teeth; }").ok();

        assertThat(driver.run(SturdinessTest.CRASH).error()).isPresent();
        assertThat(driver.run("Gear.class.getDeclaredFields()[0]").value()).isEqualTo("int Gear.teeth");
    }

    private static String outsideASession(Path folder) throws Exception {
        String imports = "import java.io.*; import java.util.*; import java.util.function.*;\n";
        List<String> command = new ArrayList<>(List.of("-proc:none", "-Xlint:none"));
        for (String type : (TYPES + "public class Probe { public " + PROBE + "}").split("(?m)^(?=public )")) {
            command.add(Files.writeString(folder.resolve(type.split("[ <]")[2] + ".java"), imports + type)
                    .toString());
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, command.toArray(String[]::new)))
                .isZero();
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            Thread.currentThread().setContextClassLoader(loader);
            return (String) loader.loadClass("Probe").getMethod("probe").invoke(null);
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }
}
