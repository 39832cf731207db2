package litmus.internal.generate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import litmus.internal.file.TemporaryPath;
import litmus.internal.processor.AnnotationProcessors;
import litmus.internal.source.JavaText;
import litmus.internal.source.SourceSpan;

/**
 * Runs the processors that write new files. Such a processor names what it writes after the class that it is given, so
 * it gets the types as top-level classes, in a javac of their own.
 */
public final class SourceGenerator {
    private final AnnotationProcessors processors;
    private final Function<StandardJavaFileManager, JavaFileManager> withClassPath;
    private final List<String> options;

    /**
     * A type to process.
     *
     * @param imports as in {@code java.util.List} or {@code static java.lang.Math.*}
     */
    public record Input(String packageName, String name, List<String> imports, JavaText text) {
        private String header() {
            return (packageName.isEmpty() ? "" : "package " + packageName + "; ")
                    + imports.stream().map(each -> "import " + each + "; ").collect(joining());
        }
    }

    /**
     * What a processor said, and where in the user's text if it named a place.
     */
    public record Message(boolean isError, Optional<SourceSpan> place, String text) {}

    /** Both maps go by the path of each file. */
    public record Output(Map<String, String> sources, Map<String, byte[]> resources, List<Message> messages) {
        public static final Output NONE = new Output(Map.of(), Map.of(), List.of());
    }

    public SourceGenerator(
            AnnotationProcessors processors,
            Function<StandardJavaFileManager, JavaFileManager> withClassPath,
            List<String> options) {
        this.processors = processors;
        this.withClassPath = withClassPath;
        this.options = options;
    }

    public Output run(List<Input> types) {
        Map<JavaFileObject, Input> inputs = new LinkedHashMap<>();
        types.forEach(type -> inputs.put(fileOf(type), type));
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (TemporaryPath folder = TemporaryPath.folder();
                StandardJavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, UTF_8)) {
            files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(folder.path()));
            List<String> all = new ArrayList<>(options);
            all.add("-proc:only");
            JavaCompiler.CompilationTask task = javac.getTask(
                    Writer.nullWriter(), withClassPath.apply(files), diagnostics, all, null, inputs.keySet());
            task.setProcessors(processors.all());
            task.call();
            return outputIn(folder.path(), messages(diagnostics.getDiagnostics(), inputs));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Leaves out javac's own, which the session's compiler repeats, and those of a type that waits for a name. */
    private static List<Message> messages(
            List<Diagnostic<? extends JavaFileObject>> all, Map<JavaFileObject, Input> inputs) {
        Set<JavaFileObject> incomplete = all.stream()
                .filter(each ->
                        String.valueOf(each.getCode()).matches("compiler\\.err\\.(cant\\.resolve|doesnt\\.exist).*"))
                .map(Diagnostic::getSource)
                .collect(toSet());
        List<Message> messages = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> each : all) {
            if (String.valueOf(each.getCode()).matches("compiler\\.(err|warn)\\.proc\\.messager")
                    && !incomplete.contains(each.getSource())) {
                Optional<SourceSpan> place = Optional.ofNullable(inputs.get(each.getSource()))
                        .map(type -> type.text()
                                .spanAt((int) each.getPosition() - type.header().length()));
                messages.add(new Message(each.getKind() == Diagnostic.Kind.ERROR, place, each.getMessage(Locale.ROOT)));
            }
        }
        return messages;
    }

    private static Output outputIn(Path folder, List<Message> messages) throws IOException {
        Output output = new Output(new TreeMap<>(), new TreeMap<>(), messages);
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String path = folder.relativize(file).toString().replace(File.separatorChar, '/');
                if (path.endsWith(".java")) {
                    output.sources().put(path, Files.readString(file));
                } else {
                    output.resources().put(path, Files.readAllBytes(file));
                }
            }
        }
        return output;
    }

    private static JavaFileObject fileOf(Input type) {
        return new SimpleJavaFileObject(URI.create("memory:///Type.java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return type.header() + type.text();
            }

            @Override
            public boolean isNameCompatible(String simpleName, Kind kind) {
                return kind == Kind.SOURCE && simpleName.equals(type.name());
            }
        };
    }
}
