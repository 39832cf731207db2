package litmus.internal.export.input;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import litmus.internal.build.LoadedSources;
import litmus.internal.file.TemporaryPath;
import litmus.internal.file.UserFiles;
import litmus.internal.journal.Journal;
import litmus.internal.journal.JournalCell;
import litmus.internal.journal.JournalEntry;
import litmus.internal.journal.Timeline;
import litmus.internal.maven.Coordinates;
import litmus.internal.maven.Library;
import litmus.internal.maven.MavenLine;
import litmus.internal.maven.MavenResolver;
import litmus.internal.maven.PomFragment;
import litmus.internal.project.ProjectModel;
import litmus.internal.session.MagicCall;
import org.xml.sax.SAXException;

/** What one notebook had on its class path, in Maven's terms where it came from Maven. */
public final class NotebookLibraries {
    /** The packages, and the Maven groups, of the libraries that only tests use. */
    private static final Pattern TEST_LIBRARIES = Pattern.compile(
            "(org\\.(junit|assertj|hamcrest|mockito|opentest4j|testcontainers|awaitility|xmlunit)|junit|net\\.jqwik|com\\.google\\.(common\\.)?truth)\\b.*");

    public final List<Coordinates> boms = new ArrayList<>();
    /** Those that the notebook named, each in the version that it got. */
    public final Map<String, Coordinates> dependencies = new LinkedHashMap<>();
    /** Those that it was offered in two versions, of which Maven might take the other. */
    public final Map<String, Coordinates> pinned = new LinkedHashMap<>();
    /** Jars and folders of classes. */
    public final Set<Path> files = new LinkedHashSet<>();

    /** What {@code %load} compiled, by its path from the root of a source tree. */
    public final Map<String, String> sources = new TreeMap<>();

    private final MavenResolver resolver = new MavenResolver();
    private final Map<String, Coordinates> loaded = new LinkedHashMap<>();
    private final List<Library> offered = new ArrayList<>();
    private final List<Library> offeredToTests = new ArrayList<>();
    private final LibraryClasses classes;
    private final Optional<TargetProject> project;
    private final Path folder;

    /** Resolves the notebook's Maven magics again, which finds all that they need already downloaded. */
    public NotebookLibraries(ExportInput input, Timeline timeline, ExportNotes notes)
            throws IOException, InterruptedException {
        folder = input.options().directory();
        files.addAll(input.classPath());
        classes = new LibraryClasses(input.classPath());
        project = input.project().flatMap(TargetProject::of);
        for (Path jar : input.project().map(ProjectModel::libraries).orElse(List.of())) {
            boolean isForTests =
                    project.filter(open -> open.isForTestsAlone(jar)).isPresent();
            CachedArtifacts.nameOf(jar)
                    .ifPresent(name -> offer(List.of(new Library(name, jar, true, isForTests)), Library::hasTestScope));
        }
        Map<JournalCell, List<MagicCall>> byCell = new LinkedHashMap<>();
        for (Journal.Dated dated : timeline.entries()) {
            if (dated.entry() instanceof JournalEntry.Called called
                    && timeline.returnOf(dated.moment()).isPresent()) {
                byCell.computeIfAbsent(timeline.cellAt(dated.moment()), cell -> new ArrayList<>())
                        .add(called.call());
            }
        }
        for (List<MagicCall> calls : byCell.values()) {
            boolean isTestCell = calls.stream().anyMatch(call -> call.name().equalsIgnoreCase("%%test"));
            for (MagicCall call : calls) {
                try {
                    if (MavenLine.is(call)) {
                        offer(resolve(call, MavenLine.groupOf(call, calls)), library -> isTestCell);
                    } else {
                        read(call, notes);
                    }
                } catch (IOException | SAXException e) {
                    notes.refuse(call.location(), "its libraries cannot be found again. " + e.getMessage());
                }
            }
        }
        notes.throwIfRefused();
        settleVersions();
        for (Path entry : List.copyOf(files)) {
            Map<String, String> texts = LoadedSources.in(entry);
            sources.putAll(texts);
            if (!texts.isEmpty() || !Files.exists(entry)) {
                files.remove(entry);
            }
        }
    }

    /** Whether a class, a package or a Maven group is of a well-known library for tests. */
    public static boolean isForTests(String name) {
        return TEST_LIBRARIES.matcher(name).matches();
    }

    /** Whether the notebook has the library for its tests alone. */
    public boolean hasTestScope(Coordinates name) {
        return isForTests(name.group())
                || onlyTestsGet(library -> library.coordinates().key().equals(name.key()));
    }

    /** Whether the class of this binary name is in such a library, or among the tests of the notebook's project. */
    public boolean isTestClass(String name) {
        return project.filter(open -> open.isTestClass(name)).isPresent()
                || (!offeredToTests.isEmpty()
                        && classes.entryOf(name)
                                .filter(jar ->
                                        onlyTestsGet(library -> library.file().equals(jar)))
                                .isPresent());
    }

    /** Whether it is one of the sources of the notebook's project. */
    public boolean isProjectClass(String name) {
        return project.flatMap(open -> open.sourceOf(name)).isPresent();
    }

    /** Whether a source file that the session only loaded names such a library. */
    public boolean isTestSource(String text) {
        return Pattern.compile("\\b([a-z]\\w*\\.)+[A-Z]\\w*")
                .matcher(text)
                .results()
                .anyMatch(name -> isForTests(name.group()) || isTestClass(name.group()));
    }

    /** Empty for a file that did not come from Maven. */
    public Optional<Coordinates> nameOf(Path file) {
        return offered.stream()
                .filter(library -> library.file().equals(file))
                .map(Library::coordinates)
                .findFirst();
    }

    private boolean onlyTestsGet(Predicate<Library> isMeant) {
        long offers = offered.stream().filter(isMeant).count();
        return offers > 0 && offers == offeredToTests.stream().filter(isMeant).count();
    }

    private void offer(List<Library> libraries, Predicate<Library> isForTests) {
        offered.addAll(libraries);
        libraries.stream().filter(isForTests).forEach(offeredToTests::add);
    }

    /** The URLs of the repositories, by their ids. */
    public Map<String, String> repositories() {
        return resolver.repositories();
    }

    /** Every library that was loaded, whether the notebook named it or another library needed it. */
    public Map<String, Coordinates> loaded() {
        return loaded;
    }

    private void read(MagicCall call, ExportNotes notes) throws IOException, InterruptedException, SAXException {
        List<String> words = call.words();
        switch (call.name().toLowerCase(Locale.ROOT)) {
            case "%mavenrepo", "%addmavenrepo" -> {
                String place = words.get(1);
                String url = place.matches("(?i)(https?://|file:).+")
                        ? place
                        : UserFiles.resolve(folder, place).toUri().toString();
                resolver.addRepository(words.get(0), url);
                if (url.regionMatches(true, 0, "file:", 0, "file:".length())) {
                    notes.note(
                            call.location(), "pom.xml names the folder " + place + ", which other machines may lack.");
                }
            }
            case "%loadfrompom" -> {
                Path pom = UserFiles.resolve(folder, words.get(0));
                offer(
                        resolver.resolvePom(
                                pom, pom.resolveSibling(""), Set.copyOf(words.subList(1, words.size())), file -> {}),
                        Library::hasTestScope);
            }
            case "%%loadfrompom" -> {
                try (TemporaryPath scratch = TemporaryPath.folder()) {
                    Path pom = scratch.path().resolve("cell.pom");
                    PomFragment.write(call.body(), pom);
                    offer(resolver.resolvePom(pom, folder, Set.copyOf(words), file -> {}), Library::hasTestScope);
                }
            }
            default -> {}
        }
    }

    private List<Library> resolve(MagicCall call, List<MagicCall> group) throws IOException, InterruptedException {
        List<Coordinates> wanted = MavenLine.libraries(call);
        List<Coordinates> together = group.stream()
                .flatMap(line -> MavenLine.libraries(line).stream())
                .toList();
        List<Library> found = new ArrayList<>(resolver.resolve(wanted, together, file -> {}));
        for (Coordinates pom : wanted.stream().filter(Coordinates::isPom).toList()) {
            boms.add(pom);
            if (resolver.resolve(List.of(pom), file -> {}).size() == 1) {
                found.removeIf(library -> library.coordinates().equals(pom));
            }
        }
        return found;
    }

    /** Of several versions of a library, takes the one that the session had on its class path. */
    private void settleVersions() {
        offered.stream()
                .filter(library -> files.contains(library.file()))
                .forEach(library -> loaded.putIfAbsent(library.coordinates().key(), library.coordinates()));
        for (Library library : offered) {
            files.remove(library.file());
            String key = library.coordinates().key();
            Coordinates used = loaded.computeIfAbsent(key, unused -> library.coordinates());
            if (library.requested()) {
                dependencies.put(key, used);
            } else if (!used.equals(library.coordinates()) && !used.isPom()) {
                pinned.put(key, used);
            }
        }
    }
}
