package litmus.internal.export.program;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import litmus.internal.export.history.NotebookHistory;
import litmus.internal.export.input.ExportInput;
import litmus.internal.export.input.NotebookLibraries;
import litmus.internal.journal.Action;
import litmus.internal.journal.Timeline;
import litmus.internal.session.Cell;

/**
 * The sources and resources of one notebook.
 *
 * @param resources by their paths among the test resources
 * @param testClasses the simple names of the classes that Surefire is to run
 */
public record Program(List<SourceFile> files, Map<String, byte[]> resources, Set<String> testClasses) {
    /** The JUnit tag of tests that run only when they are asked for. */
    public static final String HIDDEN = "on-request";

    static Program of(
            NotebookHistory history,
            ExportInput input,
            String packageName,
            CodeStyle style,
            NotebookLibraries libraries) {
        GeneratedNames names = new GeneratedNames(history, input.name(), packageName, TestClassWriter.ANNOTATIONS);
        FieldInitializers fields = new FieldInitializers(history, style);
        StepWriter steps = new StepWriter(history, fields, names);
        StandaloneJUnitClasses junit = new StandaloneJUnitClasses(history, fields);
        List<Action> written = history.actions().stream()
                .filter(action -> action instanceof Action.Test ? !junit.runsByItself(action) : steps.isStep(action))
                .toList();
        ProseComments prose = new ProseComments(input.cells(), firstMoments(history, written));
        SourceSetChooser sourceSets =
                new SourceSetChooser(history, fields, libraries::isTestClass, libraries::isProjectClass);
        ClassLayout layout =
                new ClassLayout(history, names, fields, prose, version -> Optional.of(sourceSets.placeOf(version)));
        new TestClassWriter(history, layout, names, steps, prose, style).write(written);

        List<SourceFile> files = new ArrayList<>(layout.files());
        if (!prose.ofPackage().isEmpty()) {
            String text = prose.ofPackage() + "package " + packageName + ";\n";
            files.add(new SourceFile(packageName, "package-info", false, text, new TreeMap<>()));
        }
        Set<String> testClasses = new TreeSet<>(junit.names());
        if (!written.isEmpty()) {
            testClasses.add(names.testClass);
        }
        return new Program(files, steps.resources(), testClasses);
    }

    /** The simple names of the other classes among the tests. */
    public Stream<String> helperClasses() {
        return files.stream()
                .filter(file -> file.isTest() && !testClasses.contains(file.name()))
                .map(SourceFile::name)
                .sorted();
    }

    /** Prose goes to a cell's first final definition or test or, failing those, to its first step. */
    static Map<Cell, Long> firstMoments(NotebookHistory history, List<Action> written) {
        Timeline timeline = history.timeline();
        List<Long> moments = new ArrayList<>();
        history.versions()
                .finals()
                .values()
                .forEach(version -> version.definitions.forEach(each -> moments.add(timeline.declared(each))));
        written.stream()
                .filter(Action::isReported)
                .forEach(test -> moments.add(((Action.Test) test).test().declared()));
        Map<Cell, Long> first = new HashMap<>();
        moments.forEach(moment -> first.merge(timeline.cellAt(moment).cell(), moment, Math::min));
        written.stream()
                .filter(action -> !(action instanceof Action.Test))
                .forEach(
                        step -> first.putIfAbsent(timeline.cellAt(step.moment()).cell(), step.moment()));
        return first;
    }
}
