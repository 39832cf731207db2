package litmus.internal.export.history;

import java.util.List;
import litmus.internal.compile.Symbols;
import litmus.internal.export.text.NamespacedName;
import litmus.internal.journal.JournalEntry;
import litmus.internal.source.Part;

/** What a name of the notebook meant for a while: a class, a variable, or the overloads of a method. Compare by identity. */
public final class Version implements NameTarget {
    public final Part.Kind kind;
    /** One, unless they are overloads. */
    public final List<JournalEntry.Defined> definitions;
    /** The moment at which the names in its own text are looked up. */
    public final long codeMoment;
    /** Whether it is what the name means at the end. */
    public final boolean isFinal;

    Version(Part.Kind kind, List<JournalEntry.Defined> definitions, long codeMoment, boolean isFinal) {
        this.kind = kind;
        this.definitions = definitions;
        this.codeMoment = codeMoment;
        this.isFinal = isFinal;
    }

    public JournalEntry.Defined first() {
        return definitions.get(0);
    }

    public String name() {
        return Symbols.nameOf(first().id());
    }

    public NamespacedName namespacedName() {
        return new NamespacedName(kind, name());
    }
}
