package litmus.internal.export.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import litmus.internal.export.input.BuildFlags;
import litmus.internal.export.input.ExportInput;
import litmus.internal.file.TemporaryPath;
import litmus.internal.javac.LitmusPlugin;
import litmus.internal.processor.AnnotationProcessors;
import litmus.internal.workerclient.WorkerClient;
import litmus.result.Location;
import org.jspecify.annotations.Nullable;

/** Looks names up on a notebook's class path, and checks that its exported sources compile. */
public final class ExportCompiler implements AutoCloseable {
    private static final int OLDEST_RELEASE = 17;
    private static final String JUNIT = "org.junit.jupiter.api";
    /** The project gets JUnit from Maven. Here its annotations need only exist. */
    private static final Map<String, String> JUNIT_ANNOTATIONS = Map.of(
            "Test", "@interface Test {}",
            "Disabled", "@interface Disabled {}",
            "Order", "@interface Order { int value(); }",
            "DisplayName", "@interface DisplayName { String value(); }",
            "Tags", "@interface Tags { Tag[] value(); }",
            "Tag", "@java.lang.annotation.Repeatable(Tags.class) @interface Tag { String value(); }");

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager files = compiler.getStandardFileManager(null, Locale.ROOT, UTF_8);
    private final BuildFlags flags;
    private final Elements elements;
    private final AnnotationProcessors processors;

    public record CompilerError(Location place, String message) {}

    ExportCompiler(ExportInput input) throws IOException {
        this(input, List.of(), List.of());
    }

    /**
     * For sources that are to join a project.
     *
     * @param libraries those that come before the notebook's own
     * @param sourcePath where the classes are that no class path has
     */
    public ExportCompiler(ExportInput input, List<Path> libraries, List<Path> sourcePath) throws IOException {
        flags = BuildFlags.of(input.options());
        List<Path> classPath =
                Stream.concat(libraries.stream(), input.classPath().stream()).toList();
        processors = new AnnotationProcessors(classPath, flags.compiler());
        files.setLocationFromPaths(
                StandardLocation.CLASS_PATH,
                Stream.concat(WorkerClient.runtimeClassPath().stream(), classPath.stream())
                        .toList());
        files.setLocationFromPaths(StandardLocation.SOURCE_PATH, sourcePath);
        JavacTask task =
                task(List.of(source("Empty.java", "")), new DiagnosticCollector<>(), List.of(AnnotationProcessors.OFF));
        task.analyze();
        elements = task.getElements();
    }

    public Elements elements() {
        return elements;
    }

    /** The oldest Java release to try. Preview features need that of the running JDK. */
    int oldestRelease() {
        return flags.usesPreview() ? Runtime.version().feature() : OLDEST_RELEASE;
    }

    public List<CompilerError> errorsIn(List<SourceFile> sources, int release) {
        return run(sources, release, true).errors();
    }

    /** As the newest Java and without the plugin, so that the trees are those of the text. */
    AttributedSources attribute(List<SourceFile> sources) {
        return run(sources, Runtime.version().feature(), false);
    }

    private AttributedSources run(List<SourceFile> sources, int release, boolean generates) {
        Map<JavaFileObject, SourceFile> byObject = new LinkedHashMap<>();
        sources.forEach(file -> byObject.put(source(file.name() + ".java", file.text()), file));
        List<JavaFileObject> all = new ArrayList<>(byObject.keySet());
        if (elements.getTypeElement(JUNIT + ".Test") == null) {
            JUNIT_ANNOTATIONS.forEach(
                    (name, text) -> all.add(source(name + ".java", "package " + JUNIT + "; public " + text)));
        }
        List<String> options = new ArrayList<>(flags.compiler());
        // The running JDK's own release is the default, and the only one that may see more of the JDK than its API.
        options.addAll(
                release < Runtime.version().feature()
                        ? List.of("--release", Integer.toString(release))
                        : List.of("--source", Integer.toString(release)));
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        JavacTask task = task(all, diagnostics, options);
        List<CompilationUnitTree> units = sources.isEmpty() ? List.of() : compile(task, generates);
        List<CompilerError> errors = diagnostics.getDiagnostics().stream()
                .filter(each -> each.getKind() == Diagnostic.Kind.ERROR)
                .map(each -> new CompilerError(
                        byObject.containsKey(each.getSource())
                                ? byObject.get(each.getSource()).originOf(each.getLineNumber())
                                : Location.UNKNOWN,
                        each.getMessage(Locale.ROOT)
                                .replaceAll("\\s*\\n\\s*", "; ")
                                .replaceAll(" +", " ")))
                .toList();
        return new AttributedSources(task, units.stream().limit(sources.size()).toList(), errors);
    }

    private List<CompilationUnitTree> compile(JavacTask task, boolean generates) {
        task.setProcessors(processors.all());
        List<CompilationUnitTree> units = new ArrayList<>();
        try (TemporaryPath generated = TemporaryPath.folder()) {
            files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(generated.path()));
            if (generates) {
                new LitmusPlugin().init(task);
                task.call();
            } else {
                task.parse().forEach(units::add);
                task.analyze();
            }
            return units;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private JavacTask task(List<JavaFileObject> sources, DiagnosticCollector<JavaFileObject> to, List<String> options) {
        JavaFileManager discarding = new ForwardingJavaFileManager<>(files) {
            /** A project's own module would keep the sources from the class path. */
            @Override
            public @Nullable JavaFileObject getJavaFileForInput(
                    JavaFileManager.Location location, String name, JavaFileObject.Kind kind) throws IOException {
                return location == StandardLocation.SOURCE_PATH && name.equals("module-info")
                        ? null
                        : super.getJavaFileForInput(location, name, kind);
            }

            @Override
            public JavaFileObject getJavaFileForOutput(
                    JavaFileManager.Location location, String name, JavaFileObject.Kind kind, FileObject sibling)
                    throws IOException {
                if (kind == JavaFileObject.Kind.SOURCE) {
                    return super.getJavaFileForOutput(location, name, kind, null);
                }
                return new SimpleJavaFileObject(URI.create("nowhere:/class"), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return OutputStream.nullOutputStream();
                    }
                };
            }
        };
        List<String> all = new ArrayList<>(List.of("-nowarn", "-Xlint:none", "-implicit:none"));
        all.addAll(options);
        return (JavacTask) compiler.getTask(Writer.nullWriter(), discarding, to, all, null, sources);
    }

    private static JavaFileObject source(String name, String text) {
        return new SimpleJavaFileObject(URI.create("export:/source.java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return text;
            }

            @Override
            public boolean isNameCompatible(String simpleName, Kind kind) {
                return name.equals(simpleName + kind.extension);
            }
        };
    }

    @Override
    public void close() throws IOException {
        processors.close();
        files.close();
    }
}
