package litmus.run;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import litmus.result.Location;
import litmus.result.SectionResult;
import litmus.result.Status;
import litmus.value.Traces;
import org.jspecify.annotations.Nullable;

/** A section that some pass entered, or the test itself at the root. */
final class SectionNode {
    private final @Nullable SectionNode parent;
    private final String name;
    private final Location location;
    private final Map<String, SectionNode> children = new LinkedHashMap<>();
    private Status status = Status.PASSED;

    SectionNode(@Nullable SectionNode parent, String name, Location location) {
        this.parent = parent;
        this.name = name;
        this.location = location;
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
