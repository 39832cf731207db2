package litmus.internal.code;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/** Reads code for {@code CHECK_CODE} outside a session, from the {@link ProjectSources}. */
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
        Optional<CodeFacts> facts = ProjectSources.parse(javac, (task, units) -> {
            task.analyze();
            List<String> imported = units.stream()
                    .flatMap(unit -> unit.getImports().stream())
                    .map(each -> each.getQualifiedIdentifier().toString().replaceFirst(".*\\.", ""))
                    .toList();
            return new CodeReader(name, task, units, ProjectSources::locate)
                    .read(lookUp(name.first(), caller, task, units), imported);
        });
        return facts.orElseThrow(
                () -> name.cannotJudge("There are no source files in src/main/java or src/test/java. The system"
                        + " properties litmus.mainSources and litmus.sources name other folders."));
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
}
