package litmus.internal.assist;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import jdk.jshell.JShell;
import jdk.jshell.SourceCodeAnalysis;
import jdk.jshell.VarSnippet;
import litmus.internal.compile.CellPackages;
import litmus.internal.session.Completions;
import litmus.internal.session.Magic;
import litmus.internal.source.PackageLines;

/** Completes and explains what stands at a cursor, which is an offset in UTF-16 units. */
public final class Assistant {
    private static final Pattern INHERITED_BY_WRAPPER =
            Pattern.compile("(clone|equals|finalize|getClass|hashCode|notify|notifyAll|toString|wait)\\(\\)?");

    private final Supplier<JShell> shell;
    private final Supplier<CellPackages> packages;
    private final Supplier<List<Magic>> magics;

    /**
     * Calls {@code shell} at each use. JShell's analysis indexes the class path, so it starts only at the first use.
     */
    public Assistant(Supplier<JShell> shell, Supplier<CellPackages> packages, Supplier<List<Magic>> magics) {
        this.packages = packages;
        this.shell = shell;
        this.magics = magics;
    }

    public Completions complete(String text, int cursor) {
        return inPackageOf(text, () -> completeAt(text, cursor));
    }

    /** A text is taken to be in the package of the last cell that ran, unless it names its own. */
    private <T> T inPackageOf(String text, Supplier<T> query) {
        CellPackages known = packages.get();
        String usual = known.current();
        PackageLines.inDraft(text).ifPresent(known::setCurrent);
        try {
            return query.get();
        } finally {
            known.setCurrent(usual);
        }
    }

    private Completions completeAt(String text, int cursor) {
        int end = Math.max(0, Math.min(cursor, text.length()));
        Draft draft = Draft.of(text.substring(0, end));
        return switch (draft.place()) {
            case PROSE -> new Completions(List.of(), end, end);
            case MAGIC ->
                MagicCompleter.complete(
                        draft.current(),
                        end,
                        magics.get(),
                        () -> shell.get().variables().map(VarSnippet::name));
            case JAVA -> completeJava(draft, end);
        };
    }

    /** How many levels to indent the line after this text: none inside a comment or a text block. */
    public static int openBraces(String text) {
        Draft draft = Draft.of(text + "\n");
        return Math.max(
                0,
                draft.current()
                        .chars()
                        .map(each -> each == '{' ? 1 : each == '}' ? -1 : 0)
                        .sum());
    }

    public Optional<String> inspect(String text, int cursor) {
        return inPackageOf(text, () -> inspectAt(text, cursor));
    }

    private Optional<String> inspectAt(String text, int cursor) {
        int end = Math.max(0, Math.min(cursor, text.length()));
        while (end < text.length() && (Character.isJavaIdentifierPart(text.charAt(end)) || startsMagic(text, end))) {
            end++;
        }
        Draft draft = Draft.of(text.substring(0, end));
        String current = draft.current();
        return switch (draft.place()) {
            case PROSE -> Optional.empty();
            case MAGIC -> MagicTopics.explain(current.startsWith("!") ? "!" : current.split("\\s")[0], magics.get());
            case JAVA -> {
                String call = text.startsWith("(", end) && !lastWord(current).isEmpty() ? "(" : "";
                yield TestLanguage.explain(lastWord(current))
                        .or(() -> TestLanguage.explain(enclosingCall(current + call))
                                .filter(unused -> lastWord(current).isEmpty()))
                        .or(() -> ownType(lastName(current + call)))
                        .or(() -> document(DraftSnippet.of(draft) + call))
                        .or(() -> document(DraftSnippet.of(draft) + "("))
                        .or(() -> variable(current))
                        .or(() -> type(draft));
            }
        };
    }

    private Completions completeJava(Draft draft, int end) {
        String word = lastWord(draft.current());
        String before = draft.current().substring(0, draft.current().length() - word.length());
        boolean isQualified = before.matches("(?s)import\\b.*|.*(\\.|::)\\s*");
        String snippet = DraftSnippet.of(draft);
        String head = snippet.substring(0, snippet.length() - word.length());
        List<String> snippets = new ArrayList<>(List.of(snippet));
        // JShell offers a block's own variables only inside an expression, and inherited members only after a dot.
        if (before.matches("(?s)(.*[;{}])?\\s*")) {
            snippets.add(head + "Object $ = " + word);
        }
        if (!isQualified && before.contains("TEST_CASE_METHOD")) {
            snippets.add(head + "this." + word);
        }
        Set<String> choices = new LinkedHashSet<>();
        snippets.stream()
                .flatMap(code ->
                        analyse(analysis -> analysis.completionSuggestions(code, code.length(), new int[1])).stream())
                .sorted(Comparator.comparing((SourceCodeAnalysis.Suggestion suggestion) -> !suggestion.matchesType())
                        .thenComparing(SourceCodeAnalysis.Suggestion::continuation))
                .map(SourceCodeAnalysis.Suggestion::continuation)
                .filter(choice -> choice.startsWith(word) && !choice.startsWith("$") && !choice.startsWith("REPL"))
                .forEach(choices::add);
        if (!isQualified) {
            choices.removeIf(INHERITED_BY_WRAPPER.asMatchPredicate());
            TestLanguage.names().stream()
                    .filter(name -> name.startsWith(word))
                    .forEach(name -> choices.add(name + "("));
        }
        return new Completions(List.copyOf(choices), end - word.length(), end);
    }

    private Optional<String> ownType(String name) {
        return shell.get()
                .types()
                .filter(type -> type.name().equals(name))
                .map(type -> type.source().strip())
                .findFirst();
    }

    /** JShell takes a lone name for a variable, so the name is put where only a type can stand. */
    private Optional<String> type(Draft draft) {
        String name = lastName(draft.current());
        String snippet =
                DraftSnippet.of(new Draft(draft.earlier(), "Object $ = null instanceof " + name + ";", draft.place()));
        return name.isEmpty() ? Optional.empty() : document(snippet, snippet.length() - 1);
    }

    private Optional<String> document(String snippet) {
        return document(snippet, snippet.length());
    }

    private Optional<String> document(String snippet, int cursor) {
        String text = analyse(analysis -> analysis.documentation(snippet, cursor, true)).stream()
                .map(Assistant::describe)
                .distinct()
                .collect(joining("\n"));
        return Optional.of(text.strip()).filter(found -> !found.isEmpty());
    }

    private Optional<String> variable(String code) {
        String name = lastWord(code);
        return shell.get()
                .variables()
                .filter(variable -> variable.name().equals(name) && !code.endsWith("." + name))
                .map(variable -> variable.typeName() + " " + name)
                .findFirst();
    }

    private static String describe(SourceCodeAnalysis.Documentation found) {
        String signature = found.signature().replace(DraftSnippet.WRAPPER + ".", "");
        return found.javadoc() == null ? signature : signature + "\n\n" + Javadoc.toText(found.javadoc()) + "\n";
    }

    /** javac is not built for half-written code, and at times throws or overflows its stack on it. */
    private <T> List<T> analyse(Function<SourceCodeAnalysis, List<T>> query) {
        try {
            return query.apply(shell.get().sourceCodeAnalysis());
        } catch (RuntimeException | AssertionError | VirtualMachineError e) {
            return List.of();
        }
    }

    private static boolean startsMagic(String text, int offset) {
        int lineStart = text.lastIndexOf('\n', offset) + 1;
        return lineStart <= offset && text.substring(lineStart, offset + 1).matches("%%?|[/!]");
    }

    private static String lastWord(String code) {
        int start = code.length();
        while (start > 0 && Character.isJavaIdentifierPart(code.charAt(start - 1))) {
            start--;
        }
        return code.substring(start);
    }

    /** The last word with the words and dots that qualify it. */
    private static String lastName(String code) {
        int start = code.length();
        while (start > 0 && (Character.isJavaIdentifierPart(code.charAt(start - 1)) || code.charAt(start - 1) == '.')) {
            start--;
        }
        return code.substring(start);
    }

    /** The name before the innermost parenthesis that is still open. */
    private static String enclosingCall(String code) {
        int depth = 0;
        for (int at = code.length() - 1; at >= 0; at--) {
            depth += code.charAt(at) == ')' ? 1 : code.charAt(at) == '(' ? -1 : 0;
            if (depth < 0) {
                return lastWord(code.substring(0, at));
            }
        }
        return "";
    }
}
