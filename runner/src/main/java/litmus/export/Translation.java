package litmus.export;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import litmus.result.Location;
import litmus.session.Cell;
import litmus.source.SourceFault;

/** One notebook as Java that is known to compile. */
final class Translation {
    final Subject subject;
    final String packageName;
    final Remarks remarks;
    final Libraries libraries;
    final List<SourceFile> files = new ArrayList<>();
    final Map<String, byte[]> resources = new TreeMap<>();
    /** The simple names of the classes that Surefire is to run, and of the other classes among the tests. */
    final Set<String> testClasses = new TreeSet<>();

    final Set<String> helperClasses = new TreeSet<>();
    /** The oldest Java that takes it. */
    int release;

    final int tests;

    Translation(Subject subject, String packageName) throws IOException, InterruptedException {
        this.subject = subject;
        this.packageName = packageName;
        remarks = new Remarks(subject.name());
        Timeline timeline = new Timeline(subject.journal());
        Plot plot = new Plot(subject, timeline, remarks);
        subject.data().report(remarks);
        // Their values may be secrets, so they stay out of the project.
        subject.options().environment().keySet().stream()
                .sorted()
                .forEach(name -> remarks.note(Location.UNKNOWN, "set " + name + " where mvn test runs."));
        remarks.throwIfRefused();
        libraries = new Libraries(subject, plot.otherMagics(), remarks);
        try (Javac javac = new Javac(subject)) {
            Effects effects = new Effects(timeline);
            List<Action> actions = Slice.of(plot.actions(), timeline, effects);
            Versions versions = new Versions(timeline, effects, actions, remarks);
            Story story = new Story(timeline, effects, actions, versions, new LibraryNames(timeline, javac.elements()));
            new Obstacles(story, subject, remarks).report();
            remarks.throwIfRefused();
            tests = (int) actions.stream()
                    .filter(action -> action instanceof Action.Test test && test.isReported())
                    .count();
            long rehearsals = actions.stream()
                    .filter(action -> action instanceof Action.Test test && !test.isReported())
                    .count();
            if (rehearsals > 0 && subject.isLive()) {
                remarks.note(
                        Location.UNKNOWN,
                        "earlier runs of tests are replayed, as they may have changed a variable or a file."
                                + " For a project without them, restart, run all cells, and export again.");
            }
            translate(story, javac);
        }
    }

    private void translate(Story story, Javac javac) throws IOException {
        List<Javac.Fault> errors = attempt(story, Style.TIDY, javac);
        List<Location> places = errors.stream().map(Javac.Fault::place).toList();
        Style careful = Style.TIDY.withoutInitializersAt(places::contains);
        for (Style style : List.of(careful, careful.throwingAnything(), Style.PLAIN)) {
            errors = errors.isEmpty() ? errors : attempt(story, style, javac);
        }
        errors.forEach(
                error -> remarks.refuse(error.place(), "this does not compile outside a session: " + error.message()));
        remarks.throwIfRefused();
    }

    private List<Javac.Fault> attempt(Story story, Style style, Javac javac) {
        try {
            write(story, style);
        } catch (SourceFault malformed) {
            return List.of(new Javac.Fault(Location.UNKNOWN, "a hidden test is malformed. " + malformed.getMessage()));
        }
        List<Javac.Fault> errors = List.of();
        for (int candidate : javac.releases()) {
            release = candidate;
            errors = javac.errorsIn(files, release);
            if (errors.isEmpty()) {
                break;
            }
        }
        return errors;
    }

    private void write(Story story, Style style) {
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

        files.clear();
        files.addAll(layout.files());
        helperClasses.clear();
        files.stream().filter(SourceFile::isTest).map(SourceFile::name).forEach(helperClasses::add);
        testClasses.clear();
        testClasses.addAll(junit.names());
        if (!written.isEmpty()) {
            testClasses.add(names.testClass);
        }
        helperClasses.removeAll(testClasses);
        if (!prose.ofPackage().isEmpty()) {
            String text = prose.ofPackage() + "package " + packageName + ";\n";
            files.add(new SourceFile(packageName, "package-info", false, text, new TreeMap<>()));
        }
        resources.putAll(steps.resources());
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
                .filter(action -> action instanceof Action.Test test && test.isReported())
                .forEach(test -> moments.add(((Action.Test) test).test().declared()));
        Map<Cell, Long> first = new HashMap<>();
        moments.forEach(moment -> first.merge(timeline.cellAt(moment).cell, moment, Math::min));
        written.stream()
                .filter(action -> !(action instanceof Action.Test))
                .forEach(step -> first.putIfAbsent(timeline.cellAt(step.moment()).cell, step.moment()));
        return first;
    }
}
