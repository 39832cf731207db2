package litmus.internal.grade;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import litmus.internal.notebook.UnreadableFile;
import litmus.internal.processor.AnnotationProcessors;
import litmus.internal.sandbox.SandboxSettings;
import litmus.internal.session.Cell;
import litmus.internal.session.Magic;
import litmus.internal.session.MagicCall;
import litmus.internal.session.MagicContext;
import litmus.internal.session.Session;
import litmus.internal.setup.EnvironmentSettings;
import litmus.internal.setup.Sessions;
import litmus.session.CellError;
import litmus.session.SessionOptions;

/** Works out, outside the sandbox and from the master alone, what each session needs. */
final class SandboxPreparation {
    private static final String JUNIT_CLASS = "%%test\nclass Launch { @Test void launch() {} }";

    private static final String HEIR = "%%test\nclass Heir extends Object {}";

    private SandboxPreparation() {}

    /** The session's options, with the master's libraries fetched and on the class path. */
    static SessionOptions withLibraries(MasterTests masterTests, Path master, SessionOptions.Builder options)
            throws UnreadableFile {
        List<Cell> cells = new ArrayList<>(masterTests.dependencies());
        if (masterTests.steps().stream().anyMatch(step -> step.cell().text().contains("@"))) {
            // Declaring a JUnit class is what fetches the launcher for it.
            cells.add(Cell.of(JUNIT_CLASS, 1));
        }
        if (masterTests.steps().stream()
                .anyMatch(step -> step.cell().text().matches("(?s).*\\b(extends|implements)\\b.*"))) {
            // Beside JUnit, a class that may inherit tests needs the launcher too.
            cells.add(Cell.of(HEIR, 1));
        }
        cells.add(Cell.of(Listing.NAME, 1));
        Listing listing = new Listing();
        SessionOptions given = options.build();
        // An annotation processor is code, and would run here without a sandbox.
        SessionOptions.Builder fetching = SessionOptions.builder()
                .audience(SessionOptions.Audience.HEADLESS)
                .mode(SessionOptions.Mode.DEFERRED)
                .directory(given.directory())
                .classPath(given.classPath())
                .compilerOptions(List.of(AnnotationProcessors.OFF));
        try (Session session = Sessions.open(fetching, event -> {}, listing)) {
            for (Cell cell : cells) {
                Optional<CellError> error = session.evaluate(cell);
                if (error.filter(fault -> fault.kind() == CellError.Kind.USAGE).isPresent()) {
                    throw new UnreadableFile(
                            master, String.join("\n", error.orElseThrow().lines()));
                }
            }
        }
        options.audience(SessionOptions.Audience.HEADLESS).mode(SessionOptions.Mode.DEFERRED);
        EnvironmentSettings.fromEnvironment().applyTo(options);
        listing.classPath.removeAll(options.build().classPath());
        return options.classPath(listing.classPath).build();
    }

    /** Data keeps its place relative to the master. What lies elsewhere keeps only its name. */
    static SortedMap<String, Path> placed(List<Path> data, Path masterFolder) throws IOException {
        SortedMap<String, Path> placed = new TreeMap<>();
        Path folder = masterFolder.normalize();
        for (Path item : data) {
            if (!Files.exists(item)) {
                throw new UnreadableFile(item, "no such file or folder.");
            }
            Path absolute = item.toAbsolutePath().normalize();
            String place =
                    String.valueOf(absolute.startsWith(folder) ? folder.relativize(absolute) : absolute.getFileName());
            Path earlier = placed.put(place, item.toRealPath());
            if (earlier != null && !Files.isSameFile(earlier, item)) {
                throw new UnreadableFile(item, earlier + " has the same name, and one would replace the other.");
            }
        }
        return placed;
    }

    /** Refuses a library or data folder that would show the students' code any of the {@code secrets}. */
    static void requireUnseen(SandboxSettings setup, List<Path> secrets) throws IOException {
        List<Path> shown = new ArrayList<>(setup.inputs());
        setup.bubblewrap().ifPresent(sandbox -> shown.addAll(sandbox.alwaysVisible()));
        Set<Path> real = new HashSet<>();
        for (Path path : shown) {
            real.add(path.toRealPath());
        }
        for (Path secret : secrets) {
            for (Path place = realPlace(secret); place != null; place = place.getParent()) {
                if (real.contains(place)) {
                    throw new UnreadableFile(
                            secret,
                            "students' code could read this, as it is shown " + place
                                    + ". Keep data and libraries in folders of their own, or name single files.");
                }
            }
        }
    }

    /** It need not exist yet. */
    private static Path realPlace(Path path) throws IOException {
        Path absolute = path.toAbsolutePath();
        return Files.exists(absolute)
                ? absolute.toRealPath()
                : realPlace(requireNonNull(absolute.getParent())).resolve(absolute.getFileName());
    }

    /** Only a magic is told a session's class path. */
    private static final class Listing implements Magic {
        static final String NAME = "%libraries";

        final List<Path> classPath = new ArrayList<>();

        @Override
        public List<String> names() {
            return List.of(NAME);
        }

        @Override
        public String help() {
            return "Notes the class path.";
        }

        @Override
        public void run(MagicCall call, MagicContext context) {
            context.classPath().forEach(entry -> classPath.add(entry.normalize()));
        }
    }
}
