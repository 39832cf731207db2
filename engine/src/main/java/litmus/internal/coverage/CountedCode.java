package litmus.internal.coverage;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import litmus.result.Location;

/**
 * One definition or one file of a project. Compare by identity.
 */
public final class CountedCode {
    /** As in a test's reach. */
    final String id;

    final String name;
    final Location start;
    final Optional<Path> file;
    final List<String> text;
    final List<CountedMethod> methods = new ArrayList<>();
    /** A check is part of a test wherever it stands, and Litmus generates most of its code. */
    final Set<Integer> linesOfChecks = new HashSet<>();

    CountedCode(String id, String name, Location start, Optional<Path> file, List<String> text) {
        this.id = id;
        this.name = name;
        this.start = start;
        this.file = file;
        this.text = text;
    }

    /** A definition's; empty for a file. */
    public String name() {
        return name;
    }

    /** Its first line, as the session names it. */
    public Location start() {
        return start;
    }

    /** Present for a file of a project. */
    public Optional<Path> file() {
        return file;
    }
}
