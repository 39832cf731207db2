package litmus.internal.run;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import litmus.internal.value.Traces;
import litmus.result.Location;
import litmus.result.SectionResult;
import litmus.result.Status;
import org.jspecify.annotations.Nullable;

/** A section that some pass entered, or the test itself at the root. */
final class SectionNode {
    private final @Nullable SectionNode parent;
    private final String name;
    private final Location location;
    private final Map<String, SectionNode> children = new LinkedHashMap<>();
    private final Map<String, Integer> timesSeen = new LinkedHashMap<>();
    private Status status = Status.PASSED;
    private int seenInThisPass;
    private int fewestSeen = Integer.MAX_VALUE;
    private int mostSeen;

    SectionNode(@Nullable SectionNode parent, String name, Location location) {
        this.parent = parent;
        this.name = name;
        this.location = location;
    }

    /** Takes note of a section directly inside this one that a pass has come to, whether or not it enters it. */
    void saw(String childName) {
        timesSeen.merge(childName, 1, Integer::sum);
        seenInThisPass++;
    }

    /** Call this when a pass leaves the section. If it left early, it may not have come to every section inside. */
    void endPass(boolean reachedEnd) {
        if (reachedEnd) {
            fewestSeen = Math.min(fewestSeen, seenInThisPass);
        }
        mostSeen = Math.max(mostSeen, seenInThisPass);
        seenInThisPass = 0;
    }

    /**
     * The path of a section that some pass reached and none entered. A name seen only once is ignored if every pass
     * reached the same number of sections, because it may be a computed name that differs in each pass.
     */
    Optional<List<String>> neverEntered() {
        Set<String> entered =
                children.values().stream().map(child -> child.name).collect(toSet());
        for (Map.Entry<String, Integer> seen : timesSeen.entrySet()) {
            if (!entered.contains(seen.getKey()) && (seen.getValue() > 1 || fewestSeen < mostSeen)) {
                List<String> path = path();
                path.add(seen.getKey());
                return Optional.of(path);
            }
        }
        return children.values().stream()
                .flatMap(child -> child.neverEntered().stream())
                .findFirst();
    }

    SectionNode child(int position, String childName) {
        return children.computeIfAbsent(
                position + ":" + childName, key -> new SectionNode(this, childName, Traces.caller()));
    }

    /** Adds sections that ran elsewhere. */
    void adopt(List<SectionResult> sections) {
        for (SectionResult each : sections) {
            SectionNode adopted = child(children.size(), each.name());
            adopted.mark(each.status());
            adopted.adopt(each.children());
        }
    }

    SectionNode parent() {
        return parent == null ? this : parent;
    }

    /** A red status spreads to the sections around this one, and the first red one stays. */
    void mark(Status found) {
        if (!status.isRed()) {
            status = found;
        }
        if (parent != null && found.isRed()) {
            parent.mark(found);
        }
    }

    List<String> path() {
        if (parent == null) {
            return new ArrayList<>();
        }
        List<String> path = parent.path();
        path.add(name);
        return path;
    }

    List<SectionResult> results() {
        List<SectionResult> results = new ArrayList<>();
        for (SectionNode child : children.values()) {
            results.add(new SectionResult(child.name, child.location, child.status, child.results()));
        }
        return results;
    }
}
