package litmus.internal.code;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import litmus.result.Location;

/**
 * Reads code for {@code CHECK_CODE} outside a session, from the source files of a project. The system properties
 * {@code litmus.mainSources} and {@code litmus.sources} name the roots of its main and its test sources.
 */
final class ProjectCode {
    private static final Map<List<String>, CodeFacts> KNOWN = new ConcurrentHashMap<>();

    private ProjectCode() {}

    static CodeFacts read(String name) {
        String caller = StackWalker.getInstance()
                .walk(frames -> frames.map(StackWalker.StackFrame::getClassName)
                        .filter(type ->
                                !type.matches("litmus\\.(internal\\.code|match|check)\\..*|litmus\\.\\w+Checks"))
                        .findFirst())
                .orElseThrow();
        return KNOWN.computeIfAbsent(List.of(caller, name), key -> read(new CodeName(name), caller.split("\\$")[0]));
    }

    private static CodeFacts read(CodeName name, String caller) {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        if (javac == null) {
            throw name.cannotJudge("That needs a JDK.");
        }
        try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, UTF_8)) {
            List<Path> sources = sourceFiles();
            if (sources.isEmpty()) {
                throw name.cannotJudge("There are no source files in src/main/java or src/test/java. The system"
                        + " properties litmus.mainSources and litmus.sources name other folders.");
            }
            List<String> options = List.of("-proc:none", "-classpath", System.getProperty("java.class.path"));
            JavacTask task = (JavacTask) javac.getTask(
                    Writer.nullWriter(),
                    files,
                    problem -> {},
                    options,
                    null,
                    files.getJavaFileObjectsFromPaths(sources));
            List<CompilationUnitTree> units = new ArrayList<>();
            task.parse().forEach(units::add);
            task.analyze();
            List<String> imported = units.stream()
                    .flatMap(unit -> unit.getImports().stream())
                    .map(each -> each.getQualifiedIdentifier().toString().replaceFirst(".*\\.", ""))
                    .toList();
            return new CodeReader(name, task, units, ProjectCode::locate)
                    .read(lookUp(name.first(), caller, task, units), imported);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<Path> sourceFiles() throws IOException {
        List<Path> found = new ArrayList<>();
        for (String root : List.of(
                System.getProperty("litmus.mainSources", "src/main/java"),
                System.getProperty("litmus.sources", "src/test/java"))) {
            // Maven's test runner sets basedir, and may run the tests in another folder.
            Path folder = Path.of(System.getProperty("basedir", "")).resolve(root);
            if (Files.isDirectory(folder)) {
                try (Stream<Path> all = Files.walk(folder)) {
                    all.filter(file -> file.toString().endsWith(".java") && !file.endsWith("module-info.java"))
                            .sorted()
                            .forEach(found::add);
                }
            }
        }
        return found;
    }

    /** As Java would: in the calling class, among its imports, in its package. Failing that, a class of any package. */
    private static List<Element> lookUp(String name, String caller, JavacTask task, List<CompilationUnitTree> units) {
        Trees trees = Trees.instance(task);
        TypeElement home = task.getElements().getTypeElement(caller);
        TreePath path = home == null ? null : trees.getPath(home);
        List<Stream<? extends Element>> scopes = new ArrayList<>();
        if (home != null && path != null) {
            scopes.add(home.getEnclosedElements().stream());
            scopes.add(path.getCompilationUnit().getImports().stream()
                    .map(each -> each.getQualifiedIdentifier().toString())
                    .filter(text -> text.endsWith("." + name) || text.endsWith(".*"))
                    .flatMap(text -> membersOf(text.substring(0, text.lastIndexOf('.')), task.getElements())));
            scopes.add(task.getElements().getPackageOf(home).getEnclosedElements().stream());
        }
        scopes.add(units.stream()
                .flatMap(unit -> unit.getTypeDecls().stream()
                        .flatMap(type -> Stream.ofNullable(trees.getElement(new TreePath(new TreePath(unit), type))))));
        return scopes.stream()
                .map(scope -> scope.filter(
                                each -> each.getSimpleName().contentEquals(name) && trees.getPath(each) != null)
                        .<Element>map(each -> each)
                        .toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private static Stream<? extends Element> membersOf(String owner, Elements elements) {
        TypeElement type = elements.getTypeElement(owner);
        return Stream.<Element>ofNullable(type != null ? type : elements.getPackageElement(owner))
                .flatMap(each -> each.getEnclosedElements().stream());
    }

    static Location locate(CompilationUnitTree unit, int offset) {
        return Location.inFile(new File(unit.getSourceFile().getName()).getName(), (int)
                unit.getLineMap().getLineNumber(offset));
    }
}
