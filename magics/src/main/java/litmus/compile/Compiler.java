package litmus.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import litmus.javac.session.ParsedUnit;
import litmus.javac.session.PluginLoader;
import litmus.javac.session.ReusedJavac;
import litmus.javac.session.SessionPlugin;
import litmus.javac.session.UnitObserver;
import litmus.value.Names;
import org.jspecify.annotations.Nullable;

/** A session's own javac, and the settings that it shares with JShell's. */
public final class Compiler implements AutoCloseable {
    private final List<String> options =
            new ArrayList<>(List.of(SessionPlugin.OPTION, "-Xmaxerrs", "100000", "-XDstringConcat=inline"));
    private final List<Path> classPath = new ArrayList<>();
    private final MethodIndex methods = new MethodIndex();
    private final DefaultImports defaults = new DefaultImports();
    private final SessionClasses classes = new SessionClasses();
    private final Map<String, Usage> usages = new HashMap<>();
    private @Nullable MemoryFiles files;
    private ReusedJavac javac = new ReusedJavac();
    private int units;

    public Compiler(List<Path> classPath, List<String> userOptions) {
        this.classPath.addAll(classPath);
        this.options.addAll(userOptions);
    }

    public List<String> options() {
        return List.copyOf(options);
    }

    public MethodIndex methods() {
        return methods;
    }

    public List<Path> classPath() {
        return List.copyOf(classPath);
    }

    public void addToClassPath(List<Path> entries) {
        classPath.addAll(entries);
        close();
    }

    /** What is put here is visible to later units. */
    public SessionClasses classes() {
        return classes;
    }

    /** The loader of the plugin for a javac of this session. */
    public PluginLoader plugins(UnitObserver observer, BooleanSupplier expandsChecks) {
        return new PluginLoader(observer, methods, classes, expandsChecks);
    }

    /** A name that no unit of this session has had. */
    public String newUnitName() {
        return "$Cell$" + ++units;
    }

    /** Adds the default imports, given the unit's identifiers. */
    public void addDefaultImports(ParsedUnit unit, Set<String> identifiers) {
        defaults.addTo(unit, identifiers);
    }

    /** Lets an import such as {@code org.hadoop.*} or {@code static org.hamcrest.Matchers.*} win over the defaults. */
    public void preferToDefaults(String onDemand) {
        defaults.prefer(
                onDemand, run(List.of(new Unit(newUnitName())), new DiagnosticCollector<>(), new HashMap<>(), task -> {
                    analyse(task);
                    Set<String> clashes = membersOf(onDemand, task.getElements());
                    Set<String> yielding = new HashSet<>();
                    DefaultImports.YIELDING.stream()
                            .filter(name -> !name.equals(onDemand)
                                    && name.startsWith("static ") == onDemand.startsWith("static "))
                            .forEach(name -> yielding.addAll(membersOf(name, task.getElements())));
                    clashes.retainAll(yielding);
                    return clashes;
                }));
    }

    /** Undoes {@link #preferToDefaults}, for an import that is dropped. */
    public void forgetPreference(String onDemand) {
        defaults.forget(onDemand);
    }

    public Compilation compile(List<Unit> sources) {
        return process(sources, true);
    }

    /** Finds the problems, and makes no classes. */
    public Compilation check(List<Unit> sources) {
        return process(sources, false);
    }

    private Compilation process(List<Unit> sources, boolean generate) {
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        Map<JavaFileObject, Unit> byFile = new LinkedHashMap<>();
        usages.clear();
        boolean unparsed = run(sources, diagnostics, byFile, task -> {
            try {
                task.parse();
                if (!errors(diagnostics).isEmpty()) {
                    return true;
                }
                task.analyze();
                if (generate && errors(diagnostics).isEmpty()) {
                    task.generate();
                }
                return false;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        List<Unit.Placed> problems = errors(diagnostics).stream()
                .map(error ->
                        byFile.getOrDefault(error.getSource(), sources.get(0)).place(error))
                .toList();
        return new Compilation(problems, unparsed, files().takeWritten(), Map.copyOf(usages));
    }

    private <T> T run(
            List<Unit> sources,
            DiagnosticCollector<JavaFileObject> diagnostics,
            Map<JavaFileObject, Unit> byFile,
            Function<JavacTask, T> work) {
        sources.forEach(unit -> byFile.put(MemoryFiles.sourceFile(unit.binaryName(), unit.text()), unit));
        List<String> all = new ArrayList<>(List.of("-proc:none", "-g", "-parameters", "-nowarn", "-Xlint:none"));
        all.addAll(options);
        return javac.run(files(), diagnostics, all, List.copyOf(byFile.keySet()), Names.SESSION_PACKAGE, work);
    }

    private static void analyse(JavacTask task) {
        try {
            task.analyze();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Diagnostic<? extends JavaFileObject>> errors(DiagnosticCollector<JavaFileObject> diagnostics) {
        return diagnostics.getDiagnostics().stream()
                .filter(each -> each.getKind() == Diagnostic.Kind.ERROR)
                .toList();
    }

    private static Set<String> membersOf(String onDemand, Elements elements) {
        String owner = onDemand.replaceAll("^static |\\.\\*$", "");
        TypeElement type = elements.getTypeElement(owner);
        PackageElement pack = type == null ? elements.getPackageElement(owner) : null;
        List<? extends Element> members =
                type != null ? elements.getAllMembers(type) : pack != null ? pack.getEnclosedElements() : List.of();
        Set<String> names = new HashSet<>();
        for (Element member : members) {
            Set<Modifier> modifiers = member.getModifiers();
            if (modifiers.contains(Modifier.PUBLIC)
                    && (onDemand.startsWith("static ")
                            ? modifiers.contains(Modifier.STATIC)
                            : member instanceof TypeElement)) {
                names.add(member.getSimpleName().toString());
            }
        }
        return names;
    }

    private MemoryFiles files() {
        if (files == null) {
            StandardJavaFileManager standard =
                    ToolProvider.getSystemJavaCompiler().getStandardFileManager(null, null, UTF_8);
            files = new MemoryFiles(new ClassPathFiles(standard, plugins(new Observer(), () -> true), classPath));
        }
        return files;
    }

    /** Lets go of the open jars. The next compilation opens them again. */
    @Override
    public void close() {
        try {
            if (files != null) {
                files.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            files = null;
            javac = new ReusedJavac();
        }
    }

    private final class Observer implements UnitObserver {
        @Override
        public void parsed(ParsedUnit unit) {
            defaults.addTo(unit, unit.identifiers());
        }

        @Override
        public void analysed(TreePath type, Trees trees) {
            ClassTree wrapper = (ClassTree) type.getLeaf();
            for (Tree member : wrapper.getMembers()) {
                CharSequence name = member instanceof MethodTree method
                        ? method.getName()
                        : member instanceof ClassTree inner ? inner.getSimpleName() : "";
                usages.put(
                        Names.SESSION_PACKAGE + "." + wrapper.getSimpleName() + "." + name,
                        UsageScanner.of(type, member, trees));
            }
        }
    }
}
