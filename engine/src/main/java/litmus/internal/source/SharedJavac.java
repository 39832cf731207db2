package litmus.internal.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.tools.Diagnostic;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import litmus.internal.javac.session.ReusedJavac;
import litmus.result.Location;

/** The one javac behind every {@link SyntaxTree}. It is made when this class is first used, and threads take turns at it. */
final class SharedJavac {
    /** A javac keeps every name that it has seen, so it is replaced after this many parses. */
    private static final int MAX_PARSES = 1000;

    private static final JavaFileManager FILES =
            new ForwardingJavaFileManager<>(
                    ToolProvider.getSystemJavaCompiler().getStandardFileManager(null, null, UTF_8)) {
                /** Keeps javac from searching the class path for plugins, which would change the trees. */
                @Override
                public ClassLoader getClassLoader(Location location) {
                    return ClassLoader.getPlatformClassLoader();
                }
            };

    private static ReusedJavac javac = new ReusedJavac();
    private static int parses;

    record Parsed(CompilationUnitTree unit, SourcePositions positions, List<Diagnostic<?>> errors) {}

    private SharedJavac() {}

    /** Code that is nested too deeply gives a {@link StackOverflowError}. */
    static synchronized Parsed parse(String java) {
        if (++parses % MAX_PARSES == 0) {
            javac = new ReusedJavac();
        }
        JavaFileObject file = new SimpleJavaFileObject(URI.create("string:///Cell.java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return java;
            }
        };
        List<Diagnostic<?>> errors = new ArrayList<>();
        return javac.run(FILES, errors::add, List.of("-proc:none"), List.of(file), Set.of("cell"), task -> {
            try {
                return new Parsed(
                        task.parse().iterator().next(), Trees.instance(task).getSourcePositions(), errors);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } catch (IllegalStateException e) {
                if (e.getCause() instanceof StackOverflowError tooDeep) {
                    throw tooDeep;
                }
                throw e;
            }
        });
    }
}
