package litmus.internal.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import litmus.internal.processor.AnnotationProcessors;
import litmus.internal.session.MagicContext;

/** Has the session compile sources that have a package, with the files of their source trees that they use. */
public final class SourceLoader implements TaskListener {
    /** By their paths from the top of a source tree. */
    private final Map<String, Path> files = new TreeMap<>();

    private SourceLoader() {}

    public static void load(List<PackagedSource> sources, MagicContext context) throws IOException {
        List<PackagedSource> others = sources.stream()
                .filter(source -> !context.project().holds(Path.of(source.toUri())))
                .toList();
        if (!others.isEmpty()) {
            context.project().load(new SourceLoader().withWhatTheyUse(others, context));
        }
    }

    @Override
    public void finished(TaskEvent event) {
        CompilationUnitTree unit = event.getCompilationUnit();
        if (event.getKind() == TaskEvent.Kind.PARSE && unit.getPackageName() != null) {
            Path file = Path.of(unit.getSourceFile().toUri()).normalize();
            files.put(unit.getPackageName().toString().replace('.', '/') + "/" + file.getFileName(), file);
        }
    }

    /** Errors are left for the real compilation, since processors may yet mend them. */
    private Map<String, Path> withWhatTheyUse(List<PackagedSource> sources, MagicContext context) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        try (StandardJavaFileManager manager = javac.getStandardFileManager(error -> {}, Locale.ROOT, UTF_8)) {
            manager.setLocationFromPaths(StandardLocation.CLASS_PATH, context.classPath());
            manager.setLocationFromPaths(
                    StandardLocation.SOURCE_PATH,
                    sources.stream()
                            .flatMap(source -> source.root().stream())
                            .distinct()
                            .toList());
            List<String> options = new ArrayList<>(context.options().compilerOptions());
            Collections.addAll(options, "-Xprefer:source", AnnotationProcessors.OFF);
            JavacTask task =
                    (JavacTask) javac.getTask(Writer.nullWriter(), manager, error -> {}, options, null, sources);
            task.addTaskListener(this);
            task.analyze();
        }
        return files;
    }
}
