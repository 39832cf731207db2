package litmus.internal.compile;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import litmus.internal.advice.remark.Suspicion;
import litmus.internal.advice.remark.SuspicionScanner;
import litmus.internal.javac.session.LastValue;
import litmus.internal.javac.session.ParsedUnit;
import litmus.internal.javac.session.PluginLoader;
import litmus.internal.javac.session.QuickTasks;
import litmus.internal.javac.session.ReusedJavac;
import litmus.internal.javac.session.SessionPackage;
import litmus.internal.javac.session.UnitObserver;
import litmus.internal.value.Names;
import org.jspecify.annotations.Nullable;

/** One reusable javac with its open files. Only one thread uses it at a time. */
final class Javac implements AutoCloseable {

    private static final WarmJavac.Spares<Parts> SPARES = new WarmJavac.Spares<>(Parts::new);

    private final Compiler settings;
    private final SessionPackage.Classes classes;
    private final WarmJavac.Spares<Parts> spares;
    private final Map<String, Usage> usages = new HashMap<>();
    private String valueType = "";
    private List<Unit> compiling = List.of();
    private @Nullable WarmJavac<Parts> taken;

    record Parts(MemoryFiles files, ReusedJavac contexts) {
        Parts(JavaFileManager classPath) {
            this(new MemoryFiles(classPath), new ReusedJavac());
        }
    }

    Javac(Compiler settings) {
        this(settings, settings.classes(), SPARES);
    }

    /** A javac with its own view of the session's classes and of the class path. */
    Javac(Compiler settings, SessionPackage.Classes classes, WarmJavac.Spares<Parts> spares) {
        this.settings = settings;
        this.classes = classes;
        this.spares = spares;
    }

    /** Whether an earlier session has left it a javac that has read the JDK's classes. */
    boolean startsWarm() {
        return spares.hasSpareFor(settings);
    }

    synchronized Compilation process(List<Unit> sources, boolean generate) {
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        Map<JavaFileObject, Unit> byFile = new LinkedHashMap<>();
        usages.clear();
        valueType = "";
        compiling = sources;
        return run(sources, diagnostics, byFile, task -> {
            try {
                List<CompilationUnitTree> parsed = new ArrayList<>();
                task.parse().forEach(parsed::add);
                boolean hasSyntaxErrors = !errors(diagnostics).isEmpty();
                if (!hasSyntaxErrors) {
                    task.analyze();
                }
                List<Unit.PieceProblem> problems = List.of();
                Function<Diagnostic<? extends JavaFileObject>, Unit> unitOf =
                        error -> byFile.getOrDefault(error.getSource(), sources.get(0));
                if (!errors(diagnostics).isEmpty()) {
                    problems = new AdvisedProblems(task, parsed, settings.sessionNames())
                            .of(errors(diagnostics), unitOf, hasSyntaxErrors);
                } else if (generate) {
                    task.generate();
                    problems = errors(diagnostics).stream()
                            .map(error -> unitOf.apply(error).place(error))
                            .toList();
                }
                return new Compilation(
                        problems, hasSyntaxErrors, parts().files().takeWritten(), Map.copyOf(usages), valueType);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } finally {
                compiling = List.of();
            }
        });
    }

    /** Looks something up on the class path. javac must first analyse a unit, so it is given an empty one. */
    synchronized <T> T inspect(Unit empty, Function<Elements, T> query) {
        return read(List.of(empty), (task, units) -> query.apply(task.getElements()));
    }

    /** Gives the attributed trees of these units to {@code reader}, whatever errors they have. */
    synchronized <T> T read(List<Unit> sources, BiFunction<JavacTask, List<CompilationUnitTree>, T> reader) {
        return run(sources, new DiagnosticCollector<>(), new LinkedHashMap<>(), task -> {
            List<CompilationUnitTree> parsed = new ArrayList<>();
            try {
                task.parse().forEach(parsed::add);
                task.analyze();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return reader.apply(task, parsed);
        });
    }

    private <T> T run(
            List<Unit> sources,
            DiagnosticCollector<JavaFileObject> diagnostics,
            Map<JavaFileObject, Unit> byFile,
            Function<JavacTask, T> work) {
        sources.forEach(unit -> byFile.put(MemoryFiles.sourceFile(unit.binaryName(), unit.text()), unit));
        List<String> all = new ArrayList<>(List.of("-proc:none", "-g", "-parameters", "-nowarn", "-Xlint:none"));
        all.addAll(settings.options());
        return parts().contexts()
                .run(
                        parts().files(),
                        diagnostics,
                        all,
                        List.copyOf(byFile.keySet()),
                        Set.of(Names.SESSION_PACKAGE),
                        task -> QuickTasks.run(task, work));
    }

    private static List<Diagnostic<? extends JavaFileObject>> errors(DiagnosticCollector<JavaFileObject> diagnostics) {
        return diagnostics.getDiagnostics().stream()
                .filter(each -> each.getKind() == Diagnostic.Kind.ERROR)
                .toList();
    }

    private Parts parts() {
        if (taken == null) {
            taken = spares.take(
                    settings,
                    new PluginLoader(
                            new Observer(),
                            settings.methods(),
                            classes,
                            settings.packages(),
                            settings::processors,
                            () -> true));
        }
        return taken.javac();
    }

    @Override
    public synchronized void close() {
        WarmJavac<Parts> used = taken;
        taken = null;
        if (used != null) {
            used.javac().files().takeWritten();
            spares.giveBack(used, settings);
        }
    }

    private final class Observer implements UnitObserver {
        @Override
        public void parsed(ParsedUnit unit) {
            if (settings.packages().areInUse()) {
                String name = Names.SESSION_PACKAGE + "." + unit.wrapper().getSimpleName();
                compiling.stream()
                        .filter(each -> each.binaryName().equals(name))
                        .forEach(each -> unit.placeIn(each.packageName()));
            }
            settings.addDefaultImports(unit, unit.identifiers(), false);
        }

        @Override
        public void analysed(TreePath type, Trees trees) {
            ClassTree wrapper = (ClassTree) type.getLeaf();
            for (Suspicion found : SuspicionScanner.in(type.getParentPath(), wrapper, trees)) {
                compiling.stream()
                        .filter(unit -> unit.binaryName().endsWith("." + wrapper.getSimpleName()))
                        .forEach(unit -> settings.remarks().add(unit.spanAt(found.offset()), found.remark()));
            }
            for (Tree member : wrapper.getMembers()) {
                CharSequence name = member instanceof MethodTree method
                        ? method.getName()
                        : member instanceof ClassTree inner ? inner.getSimpleName() : "";
                if (member instanceof MethodTree method && LastValue.METHOD.contentEquals(name)) {
                    valueType = ValueTypes.of(type, method, trees);
                }
                usages.put(
                        Names.SESSION_PACKAGE + "." + wrapper.getSimpleName() + "." + name,
                        UsageScanner.of(type, member, trees));
            }
        }
    }
}
