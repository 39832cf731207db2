package litmus.journal;

import litmus.source.Part;
import litmus.source.Source;
import litmus.source.Splitter;

/** Where a part of Java stands. It holds no tokens, which a long session would pile up. */
public record Passage(Source source, int leadStart) {
    public static Passage of(Part part) {
        return new Passage(part.source(), part.leadStart());
    }

    public Part read() {
        return Splitter.partAt(source, leadStart);
    }
}
