package litmus.internal.definition;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import jdk.jshell.MethodSnippet;
import jdk.jshell.PersistentSnippet;
import jdk.jshell.VarSnippet;
import litmus.internal.compile.Mutability;
import litmus.internal.compile.Symbols;
import litmus.internal.compile.Usage;
import litmus.internal.generate.GeneratedFile;
import litmus.internal.journal.JournalEntry;
import litmus.internal.journal.PartReference;
import litmus.internal.link.UserCode;
import litmus.internal.session.Definition;
import litmus.internal.source.JavaText;
import litmus.internal.source.Part;
import litmus.internal.source.Problem;
import litmus.internal.source.Tokens;
import litmus.result.Location;
import org.jspecify.annotations.Nullable;

/** A live type, method or variable. */
final class LiveDefinition {
    final PersistentSnippet snippet;

    final String key;

    Part part;
    JavaText text;

    /** Null while JShell cannot define it. */
    @Nullable
    CompiledMember member;

    /** What the worker was last sent for it. */
    @Nullable
    UserCode code;

    String id;

    /** The run of a cell that last declared it. */
    CellRunId origin;
    /** What a variable's initializer uses. It is kept here because later compilations drop the initializer. */
    Usage initializer = Usage.NONE;
    /** The class whose {@code do_it$} runs the initializer. */
    String initializerClass = "";
    /** A variable's code as it was declared. JShell leaves the initializer out when it compiles the variable again. */
    @Nullable
    UserCode declaredCode;
    /** The initializer as it was last compiled for a replay, if it has been. */
    @Nullable
    UserCode replayedCode;
    /** The mutability of the value that the initializer gives. */
    Mutability mutability = Mutability.CHANGEABLE;

    /** By simple name, its own copies of imports that have been withdrawn. */
    final Map<String, String> keptImports = new TreeMap<>();

    List<String> lacks = List.of();
    /** Why it no longer compiles, now that something it uses has changed; otherwise empty. */
    String error = "";

    /** What the session's javac said when it was declared, if it did not compile then. */
    private List<Problem> problems = List.of();

    private String firstError = "";
    String reportedError = "";
    /** Whether its cell was told that it does not compile. It is only kept in case a later declaration mends it. */
    boolean isRejected;

    Value value = Value.DEFAULT;
    /** Why its cell no longer declares it, as a clause to follow its id in a message; otherwise empty. */
    String orphanReason = "";
    /** The serial of the cell run that last declared or wrote it. {@link #changedAt} is the place. */
    int changedIn;

    Location changedAt;
    private @Nullable String version;

    /** The state of a variable. */
    enum Value {
        DEFAULT,
        SET,
        /** Its initializer reached a handout's stub. */
        UNWRITTEN,
        LOST
    }

    LiveDefinition(Part part, JavaText text, PersistentSnippet snippet, CellRunId origin) {
        this.part = part;
        this.text = text;
        this.snippet = snippet;
        this.origin = origin;
        this.key = snippet instanceof MethodSnippet method
                ? CompiledMember.methodKey(method.name(), method.parameterTypes())
                : snippet instanceof VarSnippet ? Symbols.variable(snippet.name()) : Symbols.type(snippet.name());
        this.id = key;
        this.changedIn = origin.serial();
        this.changedAt = part.location();
    }

    String name() {
        return snippet.name();
    }

    Part.Kind kind() {
        return part.kind();
    }

    /** Whether an annotation processor wrote it. */
    boolean isGenerated() {
        return GeneratedFile.holds(part);
    }

    String wrapper() {
        return member == null ? "" : member.wrapper();
    }

    /** The ids of what it uses, in its initializer too. */
    Stream<String> allUses() {
        return Stream.concat(usage().uses().stream(), initializer.uses().stream());
    }

    Usage usage() {
        return member == null ? Usage.NONE : member.usage();
    }

    /**
     * Changes whenever the values that it produces may change. A replaced class counts, even if its text is the same.
     */
    String version() {
        if (version == null) {
            version = kind() == Part.Kind.TYPE
                    ? wrapper()
                    : Tokens.text(part.tokens()) + new TreeSet<>(usage().uses()) + usage().libraryHash();
        }
        return version;
    }

    void compiled(@Nullable CompiledMember newMember) {
        member = newMember;
        isRejected &= newMember == null;
        version = null;
    }

    /** Keeps those of these problems that are in its text. */
    void noteProblems(List<Problem> found) {
        firstError = error;
        problems =
                found.stream().filter(problem -> Prospect.isIn(problem, part)).toList();
    }

    /** The names that it still lacks and that look like slips, each at its first use. */
    List<Problem> slips() {
        Set<String> open = lacks.stream().map(Symbols::nameOf).collect(toSet());
        return problems.stream()
                .filter(problem -> problem.isLikelySlip()
                        && open.remove(Symbols.nameOf(problem.missing()).replaceFirst(".*\\.", "")))
                .toList();
    }

    /** The problem with advice that goes with {@link #error}, if that has been its error from the start. */
    Optional<Problem> advisedError() {
        return problems.stream()
                .filter(problem -> !error.isEmpty()
                        && error.equals(firstError)
                        && problem.missing().isEmpty())
                .findFirst();
    }

    /** The type of a variable, even one declared with {@code var}; empty for other definitions. */
    String typeName() {
        return snippet instanceof VarSnippet variable ? variable.typeName() : "";
    }

    JournalEntry toJournalEntry() {
        return new JournalEntry.Defined(
                id,
                PartReference.of(part),
                wrapper(),
                usage(),
                typeName(),
                lacks.isEmpty() ? error : "it needs " + String.join(", ", lacks),
                member == null ? Mutability.CHANGEABLE : member.mutability());
    }

    /** Whether declaring this type anew would change nothing, not even a line in a trace. */
    boolean isUnchangedBy(Part newPart, JavaText newText) {
        return member != null
                && !member.hasState()
                && keptImports.isEmpty()
                && lacks.isEmpty()
                && error.isEmpty()
                && part.location().line() == newPart.location().line()
                && part.source().packageName().equals(newPart.source().packageName())
                && text.toString().equals(newText.toString());
    }

    Definition describe() {
        if (snippet instanceof MethodSnippet method) {
            String result = method.signature().substring(method.signature().lastIndexOf(')') + 1);
            return describe(Definition.Kind.METHOD, result + " " + name() + "(" + method.parameterTypes() + ")");
        }
        if (snippet instanceof VarSnippet variable) {
            return describe(Definition.Kind.VARIABLE, variable.typeName() + " " + name());
        }
        String keyword = part.tokens()
                .get(part.tokens().indexOf(part.names().get(0)) - 1)
                .text();
        return describe(Definition.Kind.TYPE, keyword + " " + name());
    }

    private Definition describe(Definition.Kind kind, String signature) {
        return new Definition(
                kind,
                name(),
                signature,
                part.text(),
                part.location(),
                lacks,
                slips().stream().map(Problem::briefAdvice).toList());
    }
}
