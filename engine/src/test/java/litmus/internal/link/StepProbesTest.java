package litmus.internal.link;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import litmus.internal.step.StepFrame;
import litmus.internal.step.StepListener;
import litmus.internal.step.StepVariable;
import litmus.internal.step.Steps;
import litmus.internal.worker.Request;
import litmus.result.Location;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;

class StepProbesTest {
    @TempDir
    Path folder;

    private final List<String> heard = new ArrayList<>();
    private Consumer<StepFrame> atLine = frame -> {};

    @Test
    void callsAndLinesAreReportedWithTheirVariables() throws Exception {
        assertThat(run("""
                public class Sample { public static Object run() {
                    int sum = 0;
                    for (int i = 0; i < 2; i++) sum += twice(i);
                    java.util.function.IntUnaryOperator f = n -> n + 1;
                    return f.applyAsInt(sum); }
                  static int twice(long n) { return (int) (2 * n); } }""")).isEqualTo(3);
        assertThat(heard)
                .containsExactly(
                        "> Sample.run []",
                        "2",
                        "3 sum=0",
                        "> Sample.twice [n]",
                        "6 n=0",
                        "< 0",
                        "3 sum=0 i=0",
                        "> Sample.twice [n]",
                        "6 n=1",
                        "< 2",
                        "3 sum=2 i=1",
                        "4 sum=2",
                        "5 sum=2 f",
                        "> lambda [n]",
                        "4 n=2",
                        "< 3",
                        "< 3");
    }

    @Test
    void aConstructorEndsEvenIfItsSuperclassThrows() throws Exception {
        run("""
                public class Sample extends java.util.ArrayList<String> {
                  Sample(int size) { super(size > 0 ? size : -1); }
                  public static Object run() { try { return new Sample(
                      Math.random() < 2 ? 0 : 1); } catch (RuntimeException e) { return 0; } } }""");
        assertThat(heard)
                .containsExactly(
                        "> Sample.run []",
                        "3",
                        "4",
                        "> new Sample [size]",
                        "2 size=0",
                        "! new Sample",
                        "caught",
                        "< 0");
    }

    @Test
    void aListenerCanSetVariables() throws Exception {
        atLine = frame -> {
            if (frame.line() == 2) {
                List<Object> values = List.of('z', 2.5f, true, CharBuffer.wrap("new"));
                frame.variables().forEach(variable -> frame.setValue(variable, values.get(variable.index())));
            }
        };
        assertThat(run("""
                public class Sample { public static Object run() { char c = 'a'; float f = 0; boolean b = false; CharSequence s = "old";
                    c++;
                    return "" + c + f + b + s; } }""")).isEqualTo("{2.5truenew");
    }

    @Test
    void aMethodTooLongForLinesStillReportsItsCall() throws Exception {
        assertThat(run("public class Sample { public static Object run() { int n = 0;\n" + "n += 2;\n".repeat(5000)
                        + "return n; } }"))
                .isEqualTo(10_000);
        assertThat(heard).containsExactly("> Sample.run []", "< 10000");
    }

    @Test
    void theJvmAcceptsEveryClassOfTheEngineWithProbes() throws Exception {
        Map<String, byte[]> classes = classesIn(Path.of(
                Linker.class.getProtectionDomain().getCodeSource().getLocation().toURI()));
        // These need packages of javac that are not exported to them here.
        classes.keySet().removeIf(name -> name.contains(".javac.") || name.contains(".maven."));
        ClassLoader loader = withProbes(classes);
        assertThat(classes.keySet()).hasSizeGreaterThan(300).allSatisfy(name -> {
            // Asking for its members has the JVM verify a class.
            assertThat(loader.loadClass(name).getDeclaredMethods())
                    .hasSameSizeAs(Class.forName(name, false, getClass().getClassLoader())
                            .getDeclaredMethods());
        });
    }

    private Object run(String source) throws Exception {
        Path file = Files.writeString(folder.resolve("Sample.java"), source);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-g", "-proc:none", "-cp", folder.toString(), file.toString()))
                .isZero();
        Class<?> sample = withProbes(classesIn(folder)).loadClass("Sample");
        StepListener listener = new Listener();
        Steps.add(listener);
        try {
            return sample.getMethod("run").invoke(null);
        } finally {
            Steps.remove(listener);
            assertThat(Steps.currentFrame()).isNull();
        }
    }

    private static Map<String, byte[]> classesIn(Path root) throws IOException {
        Map<String, byte[]> classes = new HashMap<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file :
                    files.filter(each -> each.toString().endsWith(".class")).toList()) {
                byte[] bytes = Files.readAllBytes(file);
                classes.put(new ClassReader(bytes).getClassName().replace('/', '.'), bytes);
            }
        }
        return classes;
    }

    private static ClassLoader withProbes(Map<String, byte[]> classes) {
        Map<String, byte[]> probed = new UserCode(
                        "",
                        UserCode.Kind.PROJECT,
                        Location.UNKNOWN,
                        classes,
                        line -> line,
                        all -> new Request.Classes(all, Map.of()))
                .after(List.of(StepProbes.PASS))
                .orElseThrow()
                .byName();
        return new ClassLoader(StepProbesTest.class.getClassLoader()) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                byte[] bytes = probed.get(name);
                if (bytes == null) {
                    return super.loadClass(name, resolve);
                }
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
            }
        };
    }

    private final class Listener implements StepListener {
        @Override
        public boolean wantsCall() {
            return true;
        }

        @Override
        public void entered(StepFrame frame) {
            heard.add("> " + frame.method().name() + " "
                    + frame.method().parameters().stream()
                            .map(StepVariable::name)
                            .toList());
        }

        @Override
        public void line(StepFrame frame) {
            heard.add(frame.line()
                    + frame.variables().stream()
                            .map(each -> " " + each.name()
                                    + (frame.value(each) instanceof Number number ? "=" + number : ""))
                            .collect(joining()));
            atLine.accept(frame);
        }

        @Override
        public void returned(StepFrame frame, @Nullable Object value) {
            heard.add("< " + value);
        }

        @Override
        public void threw(StepFrame frame, Throwable thrown) {
            heard.add("! " + frame.method().name());
        }

        @Override
        public void caught(StepFrame frame, Throwable thrown) {
            heard.add("caught");
        }
    }
}
