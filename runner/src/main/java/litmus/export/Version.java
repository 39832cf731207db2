package litmus.export;

import java.util.List;
import litmus.compile.Symbols;
import litmus.journal.Fact;
import litmus.source.Part;

/** What a name of the notebook meant for a while: a class, a variable, or the overloads of a method. Compare by identity. */
final class Version implements Meaning {
    final Part.Kind kind;
    /** One, unless they are overloads. */
    final List<Fact.Defined> definitions;
    /** The moment whose names its own text is bound to. */
    final long view;
    /** Whether it is what the name means at the end. */
    final boolean isFinal;

    Version(Part.Kind kind, List<Fact.Defined> definitions, long view, boolean isFinal) {
        this.kind = kind;
        this.definitions = definitions;
        this.view = view;
        this.isFinal = isFinal;
    }

    Fact.Defined first() {
        return definitions.get(0);
    }

    String name() {
        return Symbols.nameOf(first().id());
    }

    Slot slot() {
        return new Slot(kind, name());
    }
}
