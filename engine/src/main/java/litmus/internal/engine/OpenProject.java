package litmus.internal.engine;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import litmus.internal.build.ClassFacts;
import litmus.internal.build.LinkedProject;
import litmus.internal.build.ProjectBuild;
import litmus.internal.build.ProjectChange;
import litmus.internal.project.ProjectModel;
import litmus.internal.projecttest.ProjectTest;
import litmus.internal.projecttest.ProjectTests;
import litmus.internal.suite.CellTests;
import litmus.internal.suite.TestEntry;
import litmus.internal.worker.Request;
import litmus.internal.workerclient.WorkerClient;
import litmus.internal.workerclient.WorkerLost;
import litmus.session.Event;
import org.jspecify.annotations.Nullable;

/** A session's project and loaded files, until a reset. It passes each change on to the compilers, the worker and the tests. */
final class OpenProject implements AutoCloseable {
    private final Engine engine;
    private final Workspace workspace;
    private final ProjectBuild build;
    private final LinkedProject linked;
    private List<Path> libraries = List.of();
    private @Nullable ProjectTests tests;
    private int firstWorker;

    OpenProject(Engine engine) throws IOException {
        this.engine = engine;
        this.workspace = engine.workspace();
        this.build = new ProjectBuild(engine.options().directory());
        this.linked = new LinkedProject(workspace.workerClient().passes());
        this.firstWorker = workspace.workerClient().generation();
        workspace.workerClient().sendAtStart(linked::whole);
    }

    ProjectBuild build() {
        return build;
    }

    /** Its own tests, as far as they have been found. */
    List<ProjectTest> ownTests() {
        return tests == null ? List.of() : tests.all();
    }

    /** Those of its own tests that are due, a list for each class. */
    List<List<ProjectTest>> dueTestsInTurns(List<String> savedFiles) {
        return tests == null
                ? List.of()
                : tests.inTurns(
                        tests.all().stream()
                                .filter(workspace.suite().declarer().fileTests()::isDue)
                                .toList(),
                        savedFiles);
    }

    /** For when the due tests have run. Runs again, together, those of its own that turned out to share state. */
    void repeatTestsThatShareState() {
        ProjectTests own = tests;
        while (own != null
                && workspace.suite().declarer().fileTests().areDeclared()
                && !engine.cancellation().isCancelled()) {
            Set<ProjectTest> again = own.takeTestsToRepeat();
            if (again.isEmpty()) {
                return;
            }
            workspace.suite().declarer().fileTests().follow(own.all(), again, "what another test leaves");
            workspace.suite().settle(TestEntry::followsFiles);
        }
    }

    void declareTests(CellTests group, UnaryOperator<List<Path>> withLauncher) {
        if (tests == null) {
            tests = new ProjectTests(
                    build,
                    linked,
                    new ProjectTests.Surroundings(
                            engine.options(),
                            engine.output(),
                            engine.cancellation(),
                            workspace.workerClient(),
                            withLauncher));
        }
        tests.find();
        workspace.suite().declarer().fileTests().declare(tests.all(), group);
    }

    /** Compiles what has been saved, and makes due the tests that this affects. It runs none. */
    Optional<ProjectChange> takeInSaves(Predicate<String> isOutput) throws IOException {
        Optional<ProjectChange> found = build.update(this::wasAnySought, isOutput);
        if (found.isEmpty()) {
            return found;
        }
        ProjectChange change = found.get();
        Request.SetProject classes = linked.follow(change, build);
        followLibraries();
        workspace.definitions().follow(change, build.folders());
        workspace.suite().absorbChanges();
        try {
            workspace.workerClient().send(classes);
            renewSession(change);
        } finally {
            followOwnTests(change, classes);
        }
        return found;
    }

    @Override
    public void close() throws IOException {
        if (tests != null) {
            tests.close();
        }
        build.close();
    }

    /** For a close from another thread, which must leave javac's files alone. */
    void endProcesses() {
        Optional.ofNullable(tests).ifPresent(ProjectTests::close);
    }

    private void followOwnTests(ProjectChange change, Request.SetProject classes) {
        ProjectTests own = tests;
        if (own != null && !workspace.suite().declarer().fileTests().areDeclared()) {
            own.close();
            tests = null;
        } else if (own != null) {
            Set<ProjectTest> affected = Set.copyOf(own.all());
            try {
                affected = own.follow(change, classes);
            } finally {
                workspace
                        .suite()
                        .declarer()
                        .fileTests()
                        .follow(
                                own.all(),
                                affected,
                                change.saved().size() == 1 ? change.saved().get(0) : "the project");
            }
        }
    }

    /** A worker that has been replaced no longer knows, and the project's own tests are not asked. */
    private boolean wasAnySought(Set<String> resources) {
        WorkerClient worker = workspace.workerClient();
        return tests != null
                || worker.generation() != firstWorker
                || !worker.askForLines(id -> new Request.AskIfSought(id, List.copyOf(resources)))
                        .isEmpty();
    }

    private void followLibraries() {
        List<Path> now = build.model().map(ProjectModel::libraries).orElse(List.of());
        List<Path> gone = libraries.stream().filter(jar -> !now.contains(jar)).toList();
        if (!gone.isEmpty()) {
            if (!Collections.disjoint(workspace.workerClient().usedClassPath(), gone)) {
                WorkerLost lost = workspace
                        .workerClient()
                        .abandon(
                                "A library that was in use has left the project, so the JVM that runs the code was replaced.");
                engine.output()
                        .show(new Event.Notice(
                                workspace.definitions().variables().explain(lost)));
            }
            engine.libraries().remove(gone);
        }
        engine.libraries().addUntilReset(now);
        libraries = now;
    }

    private void renewSession(ProjectChange change) {
        List<String> answer = workspace
                .workerClient()
                .askForLines(id -> new Request.RenewClasses(
                        id,
                        namesOf(change.classes()),
                        namesOf(change.reshapedClasses()),
                        change.methods().stream().map(linked.numbers()::of).toList(),
                        List.copyOf(change.resources()),
                        workspace.state().hasUsedStaticFieldsOfProject(),
                        workspace.definitions().variables().held()));
        if (!answer.isEmpty()) {
            List<String> lost = answer.subList(1, answer.size());
            workspace.definitions().lose(lost);
            workspace.state().classesRenewed(lost);
        }
    }

    private static List<String> namesOf(List<ClassFacts> classes) {
        return classes.stream().map(ClassFacts::binaryName).toList();
    }
}
