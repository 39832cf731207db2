package litmus.export.program;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import litmus.export.story.Action;
import litmus.export.story.Story;
import litmus.export.story.Timeline;
import litmus.export.subject.Subject;
import litmus.session.Cell;

/**
 * The sources and resources of one notebook.
 *
 * @param resources by their paths among the test resources
 * @param testClasses the simple names of the classes that Surefire is to run
 */
public record Program(List<SourceFile> files, Map<String, byte[]> resources, Set<String> testClasses) {
    /** The JUnit tag of tests that run only when they are asked for. */
    public static final String HIDDEN = "on-request";

    static Program of(Story story, Subject subject, String packageName, Style style) {
        NotebookNames names = new NotebookNames(story, subject.name(), packageName);
        Fields fields = new Fields(story, style);
        Steps steps = new Steps(story, fields, names);
        OwnJUnitClasses junit = new OwnJUnitClasses(story, fields);
        List<Action> written = story.actions().stream()
                .filter(action -> action instanceof Action.Test ? !junit.runsByItself(action) : steps.isStep(action))
                .toList();
        Prose prose = new Prose(subject.cells(), firstMoments(story, written));
        Layout layout = new Layout(story, names, fields, prose);
        new TestClass(story, layout, names, steps, prose, style).write(written);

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
    private static Map<Cell, Long> firstMoments(Story story, List<Action> written) {
        Timeline timeline = story.timeline();
        List<Long> moments = new ArrayList<>();
        story.versions()
                .finals()
                .values()
                .forEach(version -> version.definitions.forEach(each -> moments.add(timeline.declared(each))));
        written.stream()
                .filter(Action::isReported)
                .forEach(test -> moments.add(((Action.Test) test).test().declared()));
        Map<Cell, Long> first = new HashMap<>();
        moments.forEach(moment -> first.merge(timeline.cellAt(moment).cell, moment, Math::min));
        written.stream()
                .filter(action -> !(action instanceof Action.Test))
                .forEach(step -> first.putIfAbsent(timeline.cellAt(step.moment()).cell, step.moment()));
        return first;
    }
}
