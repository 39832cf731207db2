package litmus.result;

import java.util.List;

/** A section that ran. It is failed if anything in it, or in a section inside it, failed. */
public record SectionResult(String name, Location location, Status status, List<SectionResult> children) {
    public SectionResult {
        children = List.copyOf(children);
    }
}
