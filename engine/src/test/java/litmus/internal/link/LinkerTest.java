package litmus.internal.link;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;
import litmus.internal.file.Folders;
import litmus.result.Location;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

class LinkerTest {
    private static final String WRAPPER = "REPL.$JShell$1";

    @TempDir
    private Path folder;

    /** The members start on line 1, in a wrapper as JShell names it. Another wrapper stands beside it. */
    private Map<String, byte[]> compile(String members) throws IOException {
        Path out = Files.createTempDirectory(folder, "out");
        Path source = Files.writeString(
                out.resolve("$JShell$1.java"),
                "package REPL; public class $JShell$1 { " + members + "}\n"
                        + "class $JShell$12 { static int other() { return 1; } }");
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()))
                .isZero();
        Map<String, byte[]> compiled = new HashMap<>();
        for (Path file : Folders.children(out)) {
            String name = file.getFileName().toString();
            if (name.endsWith(".class")) {
                compiled.put("REPL." + name.replace(".class", ""), Files.readAllBytes(file));
            }
        }
        return compiled;
    }

    private LinkedClasses link(String members, String newName) throws IOException {
        return new Linker(Location.inCell(7, 1), "", line -> line + 100)
                .link(compile(members), WRAPPER, newName, UserCode.Kind.METHOD, "");
    }

    /** The calls and field uses of a method, in order. */
    private static List<String> uses(LinkedClasses linked, String method) {
        ClassNode type = new ClassNode();
        new ClassReader(linked.classes().get(linked.name())).accept(type, 0);
        List<String> uses = new ArrayList<>();
        for (AbstractInsnNode each : type.methods.stream()
                .filter(found -> found.name.equals(method))
                .findFirst()
                .orElseThrow()
                .instructions) {
            if (each instanceof MethodInsnNode call) {
                uses.add(call.name);
            } else if (each instanceof InvokeDynamicInsnNode call) {
                uses.add(call.name + " through " + call.bsm.getName());
            } else if (each instanceof FieldInsnNode field) {
                uses.add(field.owner + "." + field.name);
            }
        }
        return uses;
    }

    private static Object call(LinkedClasses linked, String method) throws ReflectiveOperationException {
        ClassLoader loader = new ClassLoader(LinkerTest.class.getClassLoader()) {
            @Override
            protected Class<?> findClass(String name) {
                byte[] bytes = linked.classes().get(name);
                return defineClass(name, bytes, 0, bytes.length);
            }
        };
        return loader.loadClass(linked.name()).getMethod(method).invoke(null);
    }

    @Test
    void aFrameNamesTheUsersCellAndLine() throws Exception {
        LinkedClasses linked = link("""
                public static Object where() {
                    for (int n = 0; n < 3; n++) {}
                    return new Throwable().getStackTrace()[0];
                }""", WRAPPER);

        StackTraceElement frame = (StackTraceElement) call(linked, "where");

        assertThat(frame.getFileName()).isEqualTo("cell 7");
        assertThat(frame.getLineNumber()).isEqualTo(103);
    }

    @Test
    void eachMethodAndLoopCanBeStoppedButABranchCostsNothing() throws IOException {
        LinkedClasses linked = link("""
                static int branch(int n) { return n > 0 ? 1 : 2; }
                static void loops(int n) {
                    while (n > 0) { n = Math.abs(n); }
                    do { n = Math.negateExact(n); } while (n > 0);
                }""", WRAPPER);

        assertThat(uses(linked, "branch")).containsExactly("poll");
        assertThat(uses(linked, "loops")).containsExactly("poll", "abs", "poll", "negateExact", "poll");
    }

    @Test
    void onlyCallsOfOtherTopLevelMethodsAreLinkedLate() throws IOException {
        LinkedClasses linked = link("""
                static class Nested { static int member() { return 1; } }
                static int all(int n) { return all(n) + $JShell$12.other() + Nested.member() + Math.abs(n); }
                """, WRAPPER);

        assertThat(uses(linked, "all")).containsExactly("poll", "all", "other through link", "member", "abs");
    }

    @Test
    void aLaterVersionRenamesItsOwnClassesAndSharesTheFirstOnesVariable() throws Exception {
        LinkedClasses linked = link("""
                static int count;
                static int read() { return count; }
                static class Nested {}
                public static Object nested() { return new Nested(); }
                """, "REPL.$JShell$1B");

        assertThat(linked.classes()).containsOnlyKeys("REPL.$JShell$1B", "REPL.$JShell$1B$Nested");
        assertThat(call(linked, "nested").getClass().getName()).isEqualTo("REPL.$JShell$1B$Nested");
        assertThat(uses(linked, "read")).containsExactly("poll", "REPL/$JShell$1.count");
    }

    @Test
    void equivalenceIgnoresLinesAndNotCode() throws IOException {
        byte[] one = compile("static int f() { return 1; }").get(WRAPPER);

        assertThat(Linker.areEquivalent(
                        one, compile("\n\nstatic int f() { return 1; }").get(WRAPPER)))
                .isTrue();
        assertThat(Linker.areEquivalent(
                        one, compile("static int f() { return 2; }").get(WRAPPER)))
                .isFalse();
    }

    @Test
    void classesThatDifferOnlyInNamesHaveTheSameLines() throws IOException {
        String code = "static int f() { return 1; }";
        LinkedClasses first = link(code, "REPL.First");

        assertThat(Linker.differOnlyInNames(first, link(code, "REPL.Second"))).isTrue();
        assertThat(Linker.differOnlyInNames(first, link("\n" + code, "REPL.Second")))
                .isFalse();
    }

    @Test
    void aShapeHasWhatACallersCompilerSeesAndNothingElse() throws IOException {
        WrapperShape shape = shapeOf("static void f(int[] n) {}");

        assertThat(shapeOf("static void f(int[] m) { Runnable r = () -> {}; assert m != null; }"))
                .isEqualTo(shape);
        assertThat(shapeOf("static void f(int... n) {}")).isNotEqualTo(shape);
        assertThat(shapeOf("static void f(int[] n) throws Exception {}")).isNotEqualTo(shape);
        assertThat(shapeOf("static <T> void f(int[] n) {}")).isNotEqualTo(shape);
    }

    private WrapperShape shapeOf(String members) throws IOException {
        return WrapperShape.of(compile(members).get(WRAPPER));
    }
}
