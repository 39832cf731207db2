package litmus.internal.build;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.DiagnosticListener;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import litmus.internal.javac.session.ReusedJavac;
import litmus.internal.processor.AnnotationProcessors;
import litmus.internal.project.SourceSet;
import litmus.result.Location;
import litmus.session.CellError;
import org.jspecify.annotations.Nullable;

/** Runs javac on files of one source set. The jars stay open from one run to the next, and the processors loaded. */
final class SourceSetCompiler implements AutoCloseable {
    /** These need a javac that was started for them, or only decide whether warnings end a build. */
    private static final Pattern LEFT_OUT =
            Pattern.compile("-J.*|-Xplugin.*|-Werror|-Xlint.*|-Xdoclint.*|-verbose|-g(:.*)?");

    /** A context keeps every name that it has seen. */
    private static final int MAX_REUSES = 200;

    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final SourceSet set;
    private final List<String> options = new ArrayList<>(List.of("-g", "-nowarn", "-Xlint:none", "-Xmaxerrs", "10000"));
    private final StandardJavaFileManager files;
    private final AnnotationProcessors processors;
    private final CollectingFiles collector;

    private @Nullable JavaFileManager ofRelease;
    private ReusedJavac reused = new ReusedJavac();
    private int reuses;

    /**
     * What one run gave. It has classes only if it has no errors.
     *
     * @param classes by source file, which may be one that a processor wrote
     * @param errors by source file. Those of no given file go to all.
     * @param wroteResources whether a processor wrote a file that is neither a source nor a class
     */
    record Output(Map<Path, List<ClassFacts>> classes, Map<Path, List<CellError>> errors, boolean wroteResources) {}

    /** @param classPath starts with the folder of the set's own classes, into which processors write too */
    SourceSetCompiler(SourceSet set, List<Path> classPath, Path generatedSources) throws IOException {
        this.set = set;
        set.compilerOptions().stream()
                .filter(LEFT_OUT.asMatchPredicate().negate())
                .forEach(options::add);
        processors = new AnnotationProcessors(set.processorPath(), options);
        if (processors.isEmpty() && !options.contains("-processor")) {
            options.removeIf(option -> option.startsWith("-proc:"));
            options.add(AnnotationProcessors.OFF);
        }
        files = javac.getStandardFileManager(null, Locale.ROOT, set.encoding());
        collector = new CollectingFiles(files);
        files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
        files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
        files.setLocationFromPaths(StandardLocation.ANNOTATION_PROCESSOR_PATH, set.processorPath());
        files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(classPath.get(0)));
        files.setLocationFromPaths(StandardLocation.SOURCE_OUTPUT, List.of(generatedSources));
    }

    /** Accepts a text with an annotation for which a processor may write files. */
    Predicate<SourceText> feedsProcessors() {
        Predicate<String> isTaken = processors.generatingAnnotations();
        Pattern annotation = Pattern.compile("@(?:[\\w$]+\\.)*([\\w$]+)");
        return source -> processors.isEmpty()
                || annotation.matcher(source.text).results().anyMatch(found -> isTaken.test(found.group(1)));
    }

    Output compile(List<SourceText> sources) throws IOException {
        return compile(sources, error -> {});
    }

    /** Also gives javac's own form of each error to {@code listener}. */
    Output compile(List<SourceText> sources, Consumer<Diagnostic<? extends JavaFileObject>> listener)
            throws IOException {
        if (options.contains(AnnotationProcessors.OFF) && compileQuickly(sources)) {
            return collector.take();
        }
        collector.take();
        Output output = compileAfresh(sources, listener);
        if (output.errors().isEmpty() || ++reuses > MAX_REUSES) {
            reused = new ReusedJavac();
            reuses = 0;
        }
        return output;
    }

    /** Gives {@code reader} the attributed trees of files that are known to compile, in the same order. */
    void read(List<SourceText> sources, BiConsumer<JavacTask, List<CompilationUnitTree>> reader) {
        Function<JavacTask, Boolean> work = task -> {
            List<CompilationUnitTree> units = new ArrayList<>();
            try {
                task.parse().forEach(units::add);
                task.analyze();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            reader.accept(task, units);
            return true;
        };
        if (options.contains(AnnotationProcessors.OFF)) {
            runInKeptContext(sources, work);
        } else {
            var unused = work.apply(newTask(sources, error -> {}));
        }
    }

    private JavacTask newTask(List<SourceText> sources, DiagnosticListener<JavaFileObject> diagnostics) {
        JavacTask task = (JavacTask) javac.getTask(Writer.nullWriter(), collector, diagnostics, options, null, sources);
        if (!options.contains("-processor")) {
            task.setProcessors(processors.all());
        }
        return task;
    }

    /** An error is not believed, as it may come from something that is kept. */
    private boolean compileQuickly(List<SourceText> sources) {
        try {
            return ++reuses <= MAX_REUSES && runInKeptContext(sources, JavacTask::call);
        } catch (RuntimeException refused) {
            return false;
        }
    }

    /** Keeps what javac has read of the JDK and the libraries, which is most of the time that a small file takes. */
    private boolean runInKeptContext(List<SourceText> sources, Function<JavacTask, Boolean> work) {
        List<String> own = new ArrayList<>(options);
        int release = own.indexOf("--release");
        if (release >= 0) {
            String version = own.remove(release + 1);
            own.remove(release);
            Collections.addAll(own, "-source", version, "-target", version);
            ofRelease = ofRelease != null ? ofRelease : ReusedJavac.forRelease(collector, version);
        }
        return reused.run(
                ofRelease != null ? ofRelease : collector, error -> {}, own, sources, collector.projectPackages, work);
    }

    private Output compileAfresh(List<SourceText> sources, Consumer<Diagnostic<? extends JavaFileObject>> listener)
            throws IOException {
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        List<CellError> ofNoFile = new ArrayList<>();
        try {
            if (newTask(sources, diagnostics).call()) {
                return collector.take();
            }
        } catch (RuntimeException refused) {
            ofNoFile.add(CellError.compile(
                    "javac cannot compile " + set.name() + ": " + refused.getMessage(), Location.UNKNOWN, List.of()));
        }
        collector.take();
        Map<Path, List<CellError>> errors = new LinkedHashMap<>();
        for (Diagnostic<? extends JavaFileObject> error : diagnostics.getDiagnostics()) {
            if (error.getKind() == Diagnostic.Kind.ERROR) {
                listener.accept(error);
                (error.getSource() instanceof SourceText source
                                ? errors.computeIfAbsent(source.path, path -> new ArrayList<>())
                                : ofNoFile)
                        .add(FileErrors.describe(error));
            }
        }
        if (errors.isEmpty()) {
            ofNoFile.add(CellError.compile("javac could not compile " + set.name() + ".", Location.UNKNOWN, List.of()));
            sources.forEach(source -> errors.put(source.path, ofNoFile.subList(0, 1)));
        }
        return new Output(Map.of(), errors, false);
    }

    @Override
    public void close() throws IOException {
        processors.close();
        files.close();
        if (ofRelease != null) {
            ofRelease.close();
        }
    }
}
