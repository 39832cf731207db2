package litmus.internal.engine;

import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import litmus.session.SessionOptions;

/** A session's class path, without the classes that it compiles from files. Most of it outlasts a reset. */
final class SessionLibraries {
    private final SessionOptions options;
    private final Consumer<List<Path>> onChange;
    private final Set<Path> entries;
    private final Set<Path> untilReset = new HashSet<>();

    SessionLibraries(SessionOptions options, Consumer<List<Path>> onChange) {
        this.options = options;
        this.onChange = onChange;
        this.entries = new LinkedHashSet<>(options.classPath());
    }

    List<Path> entries() {
        return List.copyOf(entries);
    }

    void add(List<Path> added) {
        if (entries.addAll(added.stream().map(options.directory()::resolve).toList())) {
            onChange.accept(entries());
        }
    }

    /** An entry that is already there stays after the reset. */
    void addUntilReset(List<Path> added) {
        added.stream().filter(entry -> !entries.contains(entry)).forEach(untilReset::add);
        add(added);
    }

    void remove(List<Path> unused) {
        entries.removeAll(unused);
        onChange.accept(entries());
    }

    /** @param withdrawn the entries that no cell adds any more */
    void followReset(Collection<Path> withdrawn) {
        entries.removeAll(untilReset);
        untilReset.clear();
        entries.removeAll(withdrawn);
        entries.addAll(options.classPath());
    }
}
