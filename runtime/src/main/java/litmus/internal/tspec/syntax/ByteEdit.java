package litmus.internal.tspec.syntax;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A replacement for the bytes from {@code start} up to {@code end}. */
public record ByteEdit(int start, int end, Bytes replacement) {
    /** The edits must not overlap. Insertions at one place keep their order. */
    static Bytes apply(Bytes source, List<ByteEdit> edits) {
        List<ByteEdit> ordered = new ArrayList<>(edits);
        ordered.sort(Comparator.comparingInt(ByteEdit::start).thenComparingInt(ByteEdit::end));
        StringBuilder result = new StringBuilder();
        int next = 0;
        for (ByteEdit edit : ordered) {
            result.append(source.octets(), next, edit.start).append(edit.replacement.octets());
            next = edit.end;
        }
        return new Bytes(result.append(source.octets(), next, source.length()).toString());
    }
}
