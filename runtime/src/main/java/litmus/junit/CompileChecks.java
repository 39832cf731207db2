package litmus.junit;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import litmus.check.LitmusScope;
import litmus.internal.run.Misuse;
import org.jspecify.annotations.Nullable;

/**
 * {@code CHECK_COMPILES} and its kin in a Java file. Each compiles its own source file again, with
 * the block in the place of the call, so the block sees the test's variables and today's code. The system property
 * {@code litmus.sources} names the root of the test sources.
 */
public final class CompileChecks {
    private CompileChecks() {}

    /** Passes if the block, a string literal, compiles here. */
    public static void compiles(String block) throws IOException {
        check("CHECK_COMPILES", block);
    }

    /** Passes if the block, a string literal, does not compile here. */
    public static void doesNotCompile(String block) throws IOException {
        check("CHECK_NOT_COMPILES", block);
    }

    /** As {@link #compiles}, but a failure ends the test. */
    public static void mustCompile(String block) throws IOException {
        check("REQUIRE_COMPILES", block);
    }

    /** As {@link #doesNotCompile}, but a failure ends the test. */
    public static void mustNotCompile(String block) throws IOException {
        check("REQUIRE_NOT_COMPILES", block);
    }

    private static void check(String name, String block) throws IOException {
        StackWalker.StackFrame caller = StackWalker.getInstance()
                .walk(frames -> frames.skip(2).findFirst())
                .orElseThrow();
        Path file = Path.of(
                        System.getProperty("litmus.sources", "src/test/java"),
                        caller.getClassName().split("\\."))
                .resolveSibling(caller.getFileName());
        String text = withBlockInPlace(file.toUri(), Files.readString(file), caller.getLineNumber(), block);
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        task(file.toUri(), text, diagnostics, "-Xplugin:Litmus").analyze();
        String firstError = "";
        for (Diagnostic<? extends JavaFileObject> each : diagnostics.getDiagnostics()) {
            String message = each.getMessage(Locale.ROOT);
            // An undefined name is probably a typo, which would make any CHECK_NOT_COMPILES pass.
            if (message.matches("(?s).*symbol: +(class|method) .*location: +class [\\w.$]+\\s*")) {
                throw new Misuse(name + " uses a name that is not defined: " + message);
            }
            firstError = firstError.isEmpty() && each.getKind() == Diagnostic.Kind.ERROR ? message : firstError;
        }
        LitmusScope.compiled(name, name + "(" + block.strip() + ")", firstError);
    }

    private static String withBlockInPlace(URI file, String text, int line, String block) throws IOException {
        JavacTask task = task(file, text, new DiagnosticCollector<>());
        CompilationUnitTree unit = task.parse().iterator().next();
        SourcePositions positions = Trees.instance(task).getSourcePositions();
        List<String> found = new ArrayList<>();
        new TreeScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void visitMethodInvocation(MethodInvocationTree call, @Nullable Void unused) {
                int start = (int) positions.getStartPosition(unit, call);
                if (unit.getLineMap().getLineNumber(start) == line
                        && call.getArguments().size() == 1
                        && call.getArguments().get(0) instanceof LiteralTree literal
                        && block.equals(literal.getValue())) {
                    found.add(text.substring(0, start) + "if (false) " + block
                            + text.substring((int) positions.getEndPosition(unit, call)));
                }
                return super.visitMethodInvocation(call, null);
            }
        }.scan(unit, null);
        if (found.isEmpty()) {
            throw new Misuse("A compile check takes its block as one string literal, on the line of the call.");
        }
        return found.get(0);
    }

    private static JavacTask task(
            URI file, String text, DiagnosticCollector<JavaFileObject> diagnostics, String... options) {
        JavaFileObject source = new SimpleJavaFileObject(file, JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return text;
            }
        };
        List<String> all = new ArrayList<>(List.of(options));
        all.addAll(List.of("-classpath", System.getProperty("java.class.path")));
        return (JavacTask) Objects.requireNonNull(ToolProvider.getSystemJavaCompiler(), "A compile check needs a JDK")
                .getTask(Writer.nullWriter(), null, diagnostics, all, null, List.of(source));
    }
}
