package litmus.internal.export.history;

import java.util.List;

/** What a simple name stands for. */
public sealed interface NameTarget permits Version, NameTarget.Imported {
    /** Something of a library's. Each text is what stands between {@code import} and the semicolon. */
    record Imported(List<String> texts) implements NameTarget {}
}
