package litmus.internal.magic;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import litmus.internal.maven.Coordinates;
import litmus.internal.maven.Library;
import litmus.internal.maven.MavenResolver;
import litmus.internal.project.ProjectFault;
import litmus.internal.project.ProjectFinder;
import litmus.internal.project.ProjectModel;
import litmus.internal.session.CellFailure;
import litmus.internal.session.Magic;
import litmus.internal.session.MagicCall;
import litmus.internal.session.MagicContext;
import litmus.internal.session.ProjectControl;
import litmus.session.Event;
import litmus.session.SessionOptions;

/** {@code %project}. */
final class ProjectMagic implements Magic {
    private static final String TESTS = "--tests";

    private final MavenResolver resolver;
    /** What an earlier call would have opened, in a session that only lists tests. */
    private Optional<Path> passedOver = Optional.empty();

    ProjectMagic(MavenResolver resolver) {
        this.resolver = resolver;
    }

    @Override
    public List<String> names() {
        return List.of("%project");
    }

    @Override
    public String help() {
        return """
                Opens a Maven or Gradle project, or a folder of sources. Saving a file then runs the tests that it affects.

                %project
                %project ../shop --tests

                Without a folder, it takes the nearest project above the notebook. With --tests, the project's own JUnit tests get rows too.""";
    }

    @Override
    public boolean findsTestsInProject() {
        return true;
    }

    @Override
    public void run(MagicCall call, MagicContext context) throws IOException {
        List<String> words = new ArrayList<>(call.words());
        boolean withTests = words.removeIf(TESTS::equals);
        if (words.size() > 1 || words.stream().anyMatch(word -> word.startsWith("--"))) {
            throw call.failure("%project takes one folder and " + TESTS + ", as in %project ../shop " + TESTS);
        }
        if (context.options().mode() == SessionOptions.Mode.LIST && !withTests) {
            passedOver = words.stream()
                    .findFirst()
                    .map(word -> UserPath.resolve(word, call, context))
                    .map(ProjectMagic::folderOf)
                    .or(() -> passedOver);
            return;
        }
        ProjectControl project = context.project();
        Path folder = words.isEmpty()
                ? project.directory().or(() -> passedOver).orElseGet(() -> nearest(call, context))
                : named(words.get(0), call, context);
        Supplier<ProjectModel> reader =
                () -> ProjectFinder.read(folder, sentence -> context.show(new Event.Notice(sentence)));
        ProjectModel model;
        try {
            model = reader.get();
        } catch (ProjectFault unreadable) {
            throw call.failure(String.valueOf(unreadable.getMessage()));
        }
        if (withTests && !model.modules().isEmpty()) {
            throw call.failure("This folder only gathers modules. For its tests, open one of them: "
                    + model.modules().stream()
                            .map(module -> context.options()
                                    .directory()
                                    .relativize(module)
                                    .toString())
                            .collect(joining(", ")));
        }
        project.directory().filter(open -> !open.equals(model.directory())).ifPresent(open -> {
            throw call.failure("The project in " + open + " is open, and a session has only one. Run %reset first.");
        });
        project.open(model, reader);
        if (withTests) {
            project.declareTests(coordinates -> fetch(coordinates, call));
        }
        project.error().ifPresent(error -> {
            throw new CellFailure(error.withNote("The project is open, and Litmus compiles it again when you save."));
        });
    }

    private static Path nearest(MagicCall call, MagicContext context) {
        Path start = context.options().directory();
        return ProjectFinder.nearest(start)
                .orElseThrow(() -> call.failure("There is no pom.xml, Gradle build or src folder in " + start
                        + " or above it. For a plain folder of sources, name it, as in %project ."));
    }

    private static Path named(String word, MagicCall call, MagicContext context) {
        Path path = UserPath.resolve(word, call, context);
        if (!Files.exists(path)) {
            throw call.failure("There is no folder " + path + ".");
        }
        return folderOf(path);
    }

    /** A build file stands for its folder. */
    private static Path folderOf(Path path) {
        return Files.isRegularFile(path) ? requireNonNull(path.getParent()) : path;
    }

    private List<Path> fetch(List<String> coordinates, MagicCall call) {
        try {
            return resolver.resolve(coordinates.stream().map(Coordinates::parse).toList(), file -> {}).stream()
                    .map(Library::file)
                    .toList();
        } catch (IOException | InterruptedException e) {
            throw call.failure("Cannot fetch JUnit's launcher. " + e.getMessage());
        }
    }
}
