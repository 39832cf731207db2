package litmus.internal.code;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;
import litmus.internal.result.LineRange;
import litmus.internal.run.CheckingCode;
import litmus.result.Location;

/** Gives a {@link CheckFinder} the source files of a project. */
public final class ProjectChecks {
    private final Map<String, List<Tree>> byName = new HashMap<>();
    private final Map<Tree, LineRange> members = new HashMap<>();
    private final SourcePositions positions;

    private ProjectChecks(SourcePositions positions) {
        this.positions = positions;
    }

    /** Empty without a JDK or without the files. */
    public static Optional<CheckingCode> find() {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        if (javac == null) {
            return Optional.empty();
        }
        return ProjectSources.parse(javac, (task, units) -> {
            ProjectChecks project = new ProjectChecks(Trees.instance(task).getSourcePositions());
            units.forEach(unit -> unit.getTypeDecls().forEach(type -> project.collect(type, unit)));
            return project.judge();
        });
    }

    private void collect(Tree tree, CompilationUnitTree unit) {
        byName.computeIfAbsent(nameOf(tree), key -> new ArrayList<>()).add(tree);
        if (tree instanceof ClassTree type) {
            type.getMembers().forEach(member -> collect(member, unit));
        } else if (positions.getEndPosition(unit, tree) > 0) {
            Location first = ProjectSources.locate(unit, (int) positions.getStartPosition(unit, tree));
            Location last = ProjectSources.locate(unit, (int) positions.getEndPosition(unit, tree) - 1);
            members.put(tree, LineRange.between(first, last));
        }
    }

    private CheckingCode judge() {
        CheckFinder finder = new CheckFinder(name -> byName.getOrDefault(name, List.of()));
        members.forEach((member, lines) -> finder.add(List.of(member), lines, displayNames(member)));
        return finder.result();
    }

    /** What JUnit may call it, if it is a test: its own name, or the text in an annotation. */
    private static List<String> displayNames(Tree member) {
        List<String> names = new ArrayList<>();
        if (member instanceof MethodTree method) {
            names.add(method.getName() + "()");
            method.getModifiers().getAnnotations().stream()
                    .flatMap(mark -> mark.getArguments().stream())
                    .filter(LiteralTree.class::isInstance)
                    .forEach(text -> names.add(String.valueOf(((LiteralTree) text).getValue())));
        }
        return names;
    }

    private static String nameOf(Tree tree) {
        if (tree instanceof ClassTree type) {
            return type.getSimpleName().toString();
        } else if (tree instanceof MethodTree method) {
            return method.getName().toString();
        }
        return tree instanceof VariableTree field ? field.getName().toString() : "";
    }
}
