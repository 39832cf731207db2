package litmus.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import litmus.internal.engine.Engine;
import litmus.internal.link.ClassPass;
import litmus.internal.workerclient.ClassPasses;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LdcInsnNode;

class ClassPassesTest {
    private static final ClassPass SHOUTING = (code, classes) -> {
        Map<String, byte[]> changed = new HashMap<>();
        classes.forEach((name, bytes) -> {
            ClassNode type = new ClassNode();
            new ClassReader(bytes).accept(type, 0);
            type.methods.forEach(method -> method.instructions.forEach(instruction -> {
                if (instruction instanceof LdcInsnNode constant && constant.cst.equals("quiet")) {
                    constant.cst = "LOUD";
                }
            }));
            ClassWriter writer = new ClassWriter(0);
            type.accept(writer);
            changed.put(name, writer.toByteArray());
        });
        return changed;
    };

    @TempDir
    Path folder;

    @Test
    void aPassChangesLoadedAndLaterCodeAndKeepsEveryObject() {
        SampleProject project = new SampleProject(folder).main("Voice", voice(""));
        try (SessionDriver driver = new SessionDriver(SessionOptions.builder().directory(folder))) {
            driver.run("%project").ok();
            driver.run("String say() { return \"old\"; }").ok();
            driver.run("""
                    String say() { return "quiet"; }
                    class Box { int uses; String say() { return "quiet".concat("" + ++uses); } }
                    Box box = new Box();
                    Supplier<String> later = () -> "quiet";""").ok();
            String all = "String.join(\" \", say(), box.say(), later.get(), shop.Voice.say(), \"quiet\")";
            assertThat(driver.run(all).value()).isEqualTo("quiet quiet1 quiet quiet quiet");

            ClassPasses passes = ((Engine) driver.session).passes();
            ClassPasses.InForce inForce = passes.inSession(SHOUTING);
            assertThat(driver.run(all).value()).isEqualTo("LOUD LOUD2 LOUD LOUD LOUD");
            driver.run("String say() { return \"quiet\".concat(\"!\"); }").ok();
            project.main("Voice", voice("?"));
            assertThat(driver.run(all).value()).isEqualTo("LOUD! LOUD3 LOUD LOUD? LOUD");
            assertThat(driver.run("box.getClass().getName() + box.getClass().isMemberClass()")
                            .value())
                    .isEqualTo("Boxfalse");
            assertThat(driver.run("void fail() {\n\n throw new Error(); }\nfail();")
                            .text())
                    .containsPattern("fail \\(cell \\d+, line 3\\)");

            inForce.close();
            assertThat(driver.run(all).value()).isEqualTo("quiet! quiet4 quiet quiet? quiet");
        }
    }

    @Test
    void aPassForCopiesLeavesTheSessionAlone() {
        try (SessionDriver driver = new SessionDriver()) {
            driver.run("String say() { return \"quiet\"; }\nvar said = new ArrayList<String>();")
                    .ok();
            driver.run("TEST_CASE(\"t\") { said.add(say()); CHECK(said.get(0).length() == 5); }")
                    .ok();
            try (var unused = ((Engine) driver.session).passes().inCopies(SHOUTING)) {
                assertThat(driver.run("%tests").verdicts()).containsExactly("FAIL t");
                assertThat(driver.run("say()").value()).isEqualTo("quiet");
            }
            assertThat(driver.run("%tests").verdicts()).containsExactly("PASS t");
        }
    }

    private static String voice(String end) {
        return "public class Voice { public static String say() { return \"quiet\".concat(\"" + end + "\"); } }";
    }
}
