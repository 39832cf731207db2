package litmus.internal.journal;

import litmus.internal.source.Part;
import litmus.internal.source.Source;
import litmus.internal.source.Splitter;

/** Where a part of Java stands. It holds no tokens, which a long session would pile up. */
public record PartReference(Source source, int leadStart) {
    public static PartReference of(Part part) {
        return new PartReference(part.source(), part.leadStart());
    }

    public Part read() {
        return Splitter.partAt(source, leadStart);
    }
}
