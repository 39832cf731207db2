package litmus.internal.replay;

import static java.util.stream.Collectors.toSet;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.lang.model.SourceVersion;
import litmus.internal.compile.LibraryJars;
import litmus.internal.compile.StateUse.Trait;
import litmus.internal.compile.Usage;

/** What is known of the classes on the user's class path: which keep static state, and whether any has changed on disk. */
public final class ClassPathState {
    private final Supplier<List<Path>> entries;
    private final Map<String, Boolean> stateful = new HashMap<>();
    /** The size and date of each jar and class file, from when the session first used one. */
    private final Map<Path, List<Object>> seen = new LinkedHashMap<>();

    private final Set<Path> seenEntries = new HashSet<>();
    /** The entries that each cell added when it last ran, by its start. */
    private final Map<Long, Set<Path>> addedBy = new HashMap<>();

    /** The jars and folders that each magic supplied, a project's too, by the start of its cell plus its line. */
    private final NavigableMap<Long, Set<Path>> suppliedAt = new TreeMap<>();
    /** The entries that were on the class path already when a magic last added them. */
    private final Set<Path> addedAgain = new HashSet<>();

    private long lastMagic;

    private final Set<String> used = new HashSet<>();
    private final Set<Path> everAdded = new LinkedHashSet<>();

    /** The jars whose static state the session's code changes, so that any of their classes may depend on it. */
    private final Set<Path> changedJars = new HashSet<>();

    private final Map<Path, Set<String>> packagesOfJars = new HashMap<>();

    private final LibraryJars jars = new LibraryJars();

    ClassPathState(Supplier<List<Path>> entries) {
        this.entries = entries;
    }

    /** Call this for code that uses a library. From now on the worker and javac may keep what they have read. */
    void noteUse() {
        entries.get().stream().filter(seenEntries::add).forEach(this::addFiles);
    }

    /** For a magic that is about to run, and stands in the text of the cell that has this position. */
    public void beginMagic(long position, int line) {
        lastMagic = Outline.startOfCell(position) + line;
    }

    void addedBy(long cell, List<Path> added) {
        addedBy.computeIfAbsent(cell, key -> new HashSet<>()).addAll(added);
        added.stream().filter(entry -> !everAdded.add(entry)).forEach(addedAgain::add);
        suppliedBy(cell, added);
    }

    /** For classes that the running magic makes usable. */
    public void suppliedBy(long position, List<Path> supplied) {
        suppliedAt
                .computeIfAbsent(
                        Outline.startOfCell(lastMagic) == Outline.startOfCell(position)
                                ? lastMagic
                                : Outline.startOfCell(position),
                        key -> new HashSet<>())
                .addAll(supplied);
    }

    void follow(Relocation relocation) {
        relocation.moveKeys(addedBy);
        relocation.moveKeys(suppliedAt);
    }

    void clearCell(long start) {
        addedBy.remove(start);
        suppliedAt.subMap(start, Outline.endOfCell(start)).clear();
    }

    /** The entries that no cell adds any longer. A JVM cannot let go of them. */
    Set<Path> withdrawn() {
        Set<Path> left = new LinkedHashSet<>(everAdded);
        addedBy.values().forEach(left::removeAll);
        left.retainAll(entries.get());
        return left;
    }

    /** Why the classes that the session uses are not those that a fresh run would, as a phrase. */
    Optional<String> change() {
        return seen.keySet().stream()
                .filter(file -> !version(file).equals(seen.get(file)))
                .findFirst()
                .map(file -> file.getFileName() + " has changed on the class path")
                .or(() -> withdrawn().stream()
                        .filter(this::holdsUsedClass)
                        .findFirst()
                        .map(entry -> "no cell adds " + entry.getFileName() + " to the class path any longer"));
    }

    /** Takes note of code that changes static state through these classes. True if that is news of their jars. */
    boolean noteChangesThrough(Set<String> binaryNames) {
        return changedJars.addAll(entries.get().stream()
                .filter(entry ->
                        Files.isRegularFile(entry) && binaryNames.stream().anyMatch(name -> mayHold(entry, name)))
                .toList());
    }

    /** Those of the jars of these classes whose static state the session's code changes. */
    Stream<Path> changedJarsOf(Set<String> binaryNames) {
        return changedJars.stream().filter(jar -> binaryNames.stream().anyMatch(name -> mayHold(jar, name)));
    }

    /** Whether a magic below this place supplies classes. A place is the start of a cell plus a line. */
    public boolean growsBelow(long place) {
        return suppliedAt.higherKey(place) != null;
    }

    /** Whether the magic at this place added only what an earlier run had. */
    public boolean onlyRepeats(long place) {
        return addedAgain.containsAll(suppliedAt.getOrDefault(place, Set.of()));
    }

    /** The place of the first magic that supplies the package of this class; 0 if it needs none, or none has it. */
    public long suppliedFrom(String className) {
        boolean needsNone = entries.get().stream()
                .anyMatch(entry -> !everAdded.contains(entry)
                        && suppliedAt.values().stream().noneMatch(supplied -> supplied.contains(entry))
                        && mayHold(entry, className));
        return needsNone
                ? 0
                : suppliedAt.entrySet().stream()
                        .filter(magic -> magic.getValue().stream().anyMatch(entry -> mayHold(entry, className)))
                        .mapToLong(Map.Entry::getKey)
                        .findFirst()
                        .orElse(0);
    }

    /** The places of the magics that supply only entries of which the session's code names no class, as is usual for a driver. */
    public List<Long> placesOfUnnamedEntries() {
        return suppliedAt.entrySet().stream()
                .filter(magic -> magic.getValue().stream().noneMatch(this::holdsUsedClass))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Whether the entry has the package of this class. */
    private boolean mayHold(Path entry, String className) {
        String folder = className.substring(0, className.lastIndexOf('.') + 1).replace('.', '/');
        return Files.isDirectory(entry)
                ? new File(entry.toFile(), folder.isEmpty() ? className + ".class" : folder).exists()
                : packagesOfJars
                        .computeIfAbsent(entry, ClassPathState::packagesOf)
                        .contains(folder);
    }

    private static Set<String> packagesOf(Path jar) {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.endsWith(".class") && !name.endsWith("-info.class"))
                    .map(name -> name.substring(0, name.lastIndexOf('/') + 1))
                    .collect(toSet());
        } catch (IOException notAJar) {
            return Set.of();
        }
    }

    /** Of classes that the session's code names. */
    boolean anyHasState(Set<String> binaryNames) {
        used.addAll(binaryNames);
        return binaryNames.stream().anyMatch(this::hasState);
    }

    /** Whether a library may keep something of what this code does, although none of the classes that it names has state. */
    boolean mayKeepStateFor(Usage usage) {
        boolean callsOne = usage.state().has(Trait.FINDS_CLASSES)
                || usage.state().has(Trait.USES_LIBRARY_STATE)
                || usage.libraries().stream()
                        .filter(LibraryJars::mayLeadToState)
                        .anyMatch(name -> entries.get().stream().anyMatch(entry -> mayHold(entry, name)));
        return callsOne && jars.anyKeepsState(entries.get());
    }

    boolean hasNativeCode() {
        return jars.anyHasNativeCode(entries.get());
    }

    private boolean holdsUsedClass(Path entry) {
        try (URLClassLoader loader = new URLClassLoader(new URL[] {entry.toUri().toURL()}, null)) {
            return used.stream().anyMatch(name -> loader.findResource(name.replace('.', '/') + ".class") != null);
        } catch (IOException unreadable) {
            return true;
        }
    }

    private boolean hasState(String binaryName) {
        return stateful.computeIfAbsent(binaryName, name -> new LibraryStatics(entries.get()).areIn(name));
    }

    private void addFiles(Path entry) {
        String[] names = entry.toFile().list();
        if (names == null) {
            seen.put(entry, version(entry));
            return;
        }
        for (String name : names) {
            Path child = entry.resolve(name);
            boolean isPackage = SourceVersion.isIdentifier(name) && Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS);
            if (isPackage || name.endsWith(".class")) {
                addFiles(child);
            }
        }
    }

    private static List<Object> version(Path file) {
        return List.of(file.toFile().length(), file.toFile().lastModified());
    }
}
