package litmus.internal.compile;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import javax.lang.model.element.Element;
import litmus.internal.advice.remark.Remarks;
import litmus.internal.code.CodeFacts;
import litmus.internal.code.CodeName;
import litmus.internal.code.CodeReader;
import litmus.internal.generate.SourceGenerator;
import litmus.internal.javac.session.ParsedUnit;
import litmus.internal.javac.session.PluginLoader;
import litmus.internal.javac.session.SessionPlugin;
import litmus.internal.javac.session.UnitObserver;
import litmus.internal.processor.AnnotationProcessors;
import litmus.internal.source.Part;

/** Compiles a session's statements and tests, and holds the settings that its javac shares with JShell's. */
public final class Compiler implements AutoCloseable {
    /** Those of a session to which the user has given none. */
    static final List<String> USUAL_OPTIONS =
            List.of(SessionPlugin.OPTION, "-Xmaxerrs", "100000", "-XDstringConcat=inline");

    private final List<String> options = new ArrayList<>(USUAL_OPTIONS);
    private final List<Path> classPath = new CopyOnWriteArrayList<>();
    private final MethodIndex methods = new MethodIndex();
    private final DefaultImports defaults = new DefaultImports();
    private final FallbackImports fallbacks = new FallbackImports();
    private final SessionClasses classes = new SessionClasses();
    private final CellPackages packages = new CellPackages();
    private final Javac javac = new Javac(this);
    private final Javac secondJavac = new Javac(this);
    private final Remarks remarks = new Remarks();
    private Function<Part.Kind, List<String>> sessionNames = kind -> List.of();
    private AnnotationProcessors processors;
    private int units;

    public Compiler(List<Path> classPath, List<String> userOptions) {
        this.classPath.addAll(classPath);
        this.options.addAll(userOptions);
        this.processors = new AnnotationProcessors(classPath, userOptions);
    }

    /** Has javac read the JDK's classes now, on another core, so that the first cell need not wait for that. */
    public void prepare() {
        if (javac.startsWarm()) {
            return;
        }
        Unit empty = new Unit(newUnitName());
        Thread reader = new Thread(() -> javac.inspect(empty, Objects::requireNonNull), "litmus-javac");
        // Ignore a fault such as a bad option: it happens again in the first cell, which reports it.
        reader.setUncaughtExceptionHandler((thread, fault) -> {});
        reader.setDaemon(true);
        reader.start();
    }

    public List<String> options() {
        return List.copyOf(options);
    }

    public MethodIndex methods() {
        return methods;
    }

    public CellPackages packages() {
        return packages;
    }

    public Remarks remarks() {
        return remarks;
    }

    /** Gives the names of the session's definitions of a kind, among which to look for what a misspelt name meant. */
    public void suggestNamesFrom(Function<Part.Kind, List<String>> names) {
        sessionNames = names;
    }

    Function<Part.Kind, List<String>> sessionNames() {
        return sessionNames;
    }

    public List<Path> classPath() {
        return List.copyOf(classPath);
    }

    public void setClassPath(List<Path> entries) {
        close();
        classPath.clear();
        classPath.addAll(entries);
        processors = new AnnotationProcessors(entries, options);
    }

    /** Runs the annotation processors that write new files. */
    public SourceGenerator.Output generateSources(List<SourceGenerator.Input> types) {
        PluginLoader plugins = plugins(
                new UnitObserver() {
                    @Override
                    public void parsed(ParsedUnit unit) {
                        Set<String> names = new HashSet<>(unit.identifiers());
                        types.forEach(type -> names.remove(type.name()));
                        addDefaultImports(unit, names, false);
                    }

                    @Override
                    public void analysed(TreePath type, Trees trees) {}
                },
                () -> false);
        return new SourceGenerator(processors, files -> new ClassPathFiles(files, plugins, classPath()), options())
                .run(types);
    }

    public AnnotationProcessors processors() {
        return processors;
    }

    /** The classes that JShell has compiled, which later units can refer to. */
    public SessionClasses classes() {
        return classes;
    }

    /** Forgets all other wrappers, to which no later code can refer. */
    public void keepOnly(Set<String> wrappers) {
        classes.keepOnly(wrappers);
        packages.keepOnly(wrappers);
    }

    /** The loader of the plugin for a javac of this session. */
    public PluginLoader plugins(UnitObserver observer, BooleanSupplier expandsChecks) {
        return new PluginLoader(observer, methods, classes, packages, this::processors, expandsChecks);
    }

    /** A name that no unit of this session has had. */
    public String newUnitName() {
        return "$Cell$" + ++units;
    }

    /** Adds the default imports that these identifiers may need, or for completion all of them. */
    public void addDefaultImports(ParsedUnit unit, Set<String> identifiers, boolean forCompletion) {
        Set<String> open = identifiers;
        if (packages.areInUse()) {
            // Some are imported by name, which would hide a class of the unit's own package.
            open = new HashSet<>(identifiers);
            open.removeIf(
                    name -> !name.isEmpty() && Character.isUpperCase(name.charAt(0)) && unit.isInOwnPackage(name));
        }
        defaults.addTo(unit, open, forCompletion);
        fallbacks.addTo(unit, open, forCompletion);
    }

    public FallbackImports fallbacks() {
        return fallbacks;
    }

    /** Lets an import such as {@code org.hadoop.*} or {@code static org.hamcrest.Matchers.*} win over the defaults. */
    public void preferToDefaults(String text) {
        if (!text.endsWith("*")) {
            fallbacks.yieldTo(text, singleImportsOf(text).keySet());
            return;
        }
        javac.inspect(new Unit(newUnitName()), elements -> {
            Set<String> clashes = new HashSet<>(ImportedNames.of(text, elements).keySet());
            fallbacks.yieldTo(text, Set.copyOf(clashes));
            Set<String> yielding = new HashSet<>();
            DefaultImports.YIELDING.stream()
                    .filter(name -> !name.equals(text) && name.startsWith("static ") == text.startsWith("static "))
                    .forEach(name ->
                            yielding.addAll(ImportedNames.of(name, elements).keySet()));
            clashes.retainAll(yielding);
            defaults.prefer(text, clashes);
            return clashes;
        });
    }

    /** By each simple name that an import supplies, the import of that name alone. */
    public Map<String, String> singleImportsOf(String text) {
        return ImportedNames.isOnDemand(text)
                ? javac.inspect(new Unit(newUnitName()), elements -> ImportedNames.of(text, elements))
                : Map.of(text.substring(text.lastIndexOf('.') + 1), text);
    }

    /** Undoes {@link #preferToDefaults}, for an import that is dropped. */
    public void forgetPreference(String text) {
        defaults.forget(text);
        fallbacks.forget(text);
    }

    public Compilation compile(List<Unit> sources) {
        return javac.process(sources, true);
    }

    /** As {@link #compile}, on two cores. No unit may refer to another. */
    public Compilation compileInParallel(List<Unit> sources) {
        int half = sources.size() / 2;
        if (half == 0) {
            return compile(sources);
        }
        CompletableFuture<Compilation> second = CompletableFuture.supplyAsync(
                () -> secondJavac.process(sources.subList(half, sources.size()), true),
                work -> new Thread(work, "litmus-javac").start());
        Compilation first;
        try {
            first = compile(sources.subList(0, half));
        } finally {
            // Whatever happens, the other javac must be idle before the session goes on.
            second.handle((compilation, fault) -> fault).join();
        }
        return first.plus(second.join());
    }

    /** Finds the problems, and makes no classes. */
    public Compilation check(List<Unit> sources) {
        return javac.process(sources, false);
    }

    /** Gives the attributed trees of these units to {@code reader}, in the same order. */
    public void read(List<Unit> sources, BiConsumer<JavacTask, List<CompilationUnitTree>> reader) {
        javac.read(sources, (task, trees) -> {
            reader.accept(task, trees);
            return trees;
        });
    }

    /** What {@code CHECK_CODE} wants to know. The units hold the named code, and all that it may lead to. */
    public CodeFacts readCode(CodeName name, List<Unit> sources, List<Unit> named, Collection<String> otherTypes) {
        return javac.read(sources, (task, trees) -> {
            List<? extends Element> firsts = named.stream()
                    .flatMap(
                            unit -> task.getElements().getTypeElement(unit.binaryName()).getEnclosedElements().stream())
                    .filter(member -> member.getSimpleName().contentEquals(name.first()))
                    .toList();
            return new CodeReader(
                            name,
                            task,
                            trees,
                            (tree, offset) -> sources.get(trees.indexOf(tree))
                                    .spanAt(offset)
                                    .location())
                    .read(firsts, otherTypes);
        });
    }

    /** Closes the open jars. The next compilation opens them again. */
    @Override
    public void close() {
        javac.close();
        secondJavac.close();
        processors.close();
    }
}
