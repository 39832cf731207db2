package litmus.internal.tspec.syntax;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A replacement for the bytes from {@code start} up to {@code end}. */
public record Edit(int start, int end, Bytes replacement) {
    /** The edits must not overlap. Insertions at one place keep their order. */
    static Bytes apply(Bytes source, List<Edit> edits) {
        List<Edit> ordered = new ArrayList<>(edits);
        ordered.sort(Comparator.comparingInt(Edit::start).thenComparingInt(Edit::end));
        StringBuilder result = new StringBuilder();
        int next = 0;
        for (Edit edit : ordered) {
            result.append(source.octets(), next, edit.start).append(edit.replacement.octets());
            next = edit.end;
        }
        return new Bytes(result.append(source.octets(), next, source.length()).toString());
    }
}
