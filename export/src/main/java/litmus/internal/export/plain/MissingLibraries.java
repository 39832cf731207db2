package litmus.internal.export.plain;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.util.TreePath;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import litmus.internal.export.input.ExportInput;
import litmus.internal.export.input.LibraryClasses;
import litmus.internal.export.input.NotebookLibraries;
import litmus.internal.export.input.TargetProject;
import litmus.internal.export.program.AttributedSources;
import litmus.internal.export.program.PlainProgram;
import litmus.internal.maven.Coordinates;

/** Names the libraries that a notebook had, and that a project's build lacks. */
final class MissingLibraries {
    private MissingLibraries() {}

    /** A sentence for each. */
    static List<String> of(
            PlainProgram program, ExportInput input, NotebookLibraries libraries, TargetProject project) {
        LibraryClasses notebook = new LibraryClasses(input.classPath());
        Map<Path, Boolean> neededByMain = new LinkedHashMap<>();
        Map<Path, String> firstClass = new HashMap<>();
        for (int index = 0; index < program.files().size(); index++) {
            boolean isMain = !program.files().get(index).isTest();
            for (String name : classesNamedIn(program.sources(), index)) {
                if (project.sourceOf(name).isEmpty()
                        && !project.hasLibraryClass(name)
                        && !(project.missingJUnit().isPresent() && name.startsWith("org.junit.jupiter."))) {
                    notebook.entryOf(name).ifPresent(entry -> {
                        neededByMain.merge(entry, isMain, Boolean::logicalOr);
                        firstClass.putIfAbsent(entry, name);
                    });
                }
            }
        }
        List<String> missing = new ArrayList<>();
        project.missingJUnit()
                .ifPresent(junit -> missing.add(sentence(text(junit), false)
                        + " Maven needs Surefire 3 to run it, and Gradle useJUnitPlatform()."));
        neededByMain.forEach((entry, isMain) -> {
            if (libraries.nameOf(entry).isPresent() || libraries.files.contains(entry)) {
                String classes = Files.isDirectory(entry) ? "the class " + firstClass.get(entry) : entry.toString();
                missing.add(sentence(
                        libraries.nameOf(entry).map(MissingLibraries::text).orElse(classes), isMain));
            }
        });
        // A driver or a provider is used without being named.
        for (Coordinates asked : libraries.dependencies.values()) {
            boolean isNamed = neededByMain.keySet().stream()
                    .anyMatch(entry -> libraries.nameOf(entry).equals(Optional.of(asked)));
            boolean isThere = project.classPath().stream()
                    .anyMatch(jar ->
                            String.valueOf(jar.getFileName()).matches(Pattern.quote(asked.artifact()) + "-\\d.*"));
            boolean isOfItsProject = input.project().stream()
                    .flatMap(open -> open.libraries().stream())
                    .anyMatch(jar -> libraries.nameOf(jar).equals(Optional.of(asked)));
            if (!isNamed
                    && !isThere
                    && !isOfItsProject
                    && !asked.isPom()
                    && !asked.group().startsWith("org.junit")) {
                missing.add("The notebook also had " + text(asked)
                        + ", which no exported code names. Add it if it is needed at run time.");
            }
        }
        return missing;
    }

    private static Set<String> classesNamedIn(AttributedSources sources, int file) {
        Set<String> names = new TreeSet<>();
        for (TreePath path :
                AttributedSources.within(new TreePath(sources.units().get(file)), ExpressionTree.class)) {
            Element element = sources.trees().getElement(path);
            if ((element == null || element instanceof TypeElement ? element : element.getEnclosingElement())
                            instanceof TypeElement type
                    && sources.trees().getPath(type) == null) {
                names.add(sources.task().getElements().getBinaryName(type).toString());
            }
        }
        names.removeIf(name -> name.matches("(java|litmus)\\..*"));
        return names;
    }

    private static String sentence(String library, boolean isForMain) {
        return "Missing dependency: " + library + (isForMain ? ", for the main sources." : ", with the scope test.");
    }

    private static String text(Coordinates library) {
        return library.key() + ":" + library.version();
    }
}
