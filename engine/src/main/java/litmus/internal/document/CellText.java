package litmus.internal.document;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;
import litmus.internal.session.Magic;
import litmus.internal.session.MagicCall;
import litmus.internal.source.Part;
import litmus.internal.source.Source;
import litmus.internal.source.SourceFault;
import litmus.internal.source.Splitter;
import litmus.result.Location;

/** What can be told of a cell from its text alone, without compiling it. */
final class CellText {
    private static final Pattern WORD = Pattern.compile("\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*+");
    private static final Pattern ASSIGNED = Pattern.compile("(?<!\\p{javaJavaIdentifierPart})(" + WORD
            + ")[\\s)]*+(?:\\+\\+|--|(?:[-+*/%&|^]|<<|>>>?)?=(?!=))|(?:\\+\\+|--)[\\s(]*+(" + WORD + ")");

    final String text;
    /** The names of its methods, its classes and what it imports singly. */
    final Set<String> codeNames = new HashSet<>();

    final List<Part> types = new ArrayList<>();

    final Set<String> variables = new HashSet<>();
    /** Every name that it can refer to. */
    final Set<String> words = new HashSet<>();
    /** Those of its words that stand in statements and initializers. */
    final Set<String> plainWords = new HashSet<>();
    /** Each as the text between {@code import} and the semicolon. */
    final Set<String> imports = new HashSet<>();

    private final Map<String, Integer> lineOfImport = new HashMap<>();
    private final Map<String, Integer> lineOfCode = new HashMap<>();
    private final Map<String, Integer> lineOfPlainWord = new HashMap<>();
    /** The magics and imports on demand, which can give any name a new meaning. */
    final Set<String> directives = new HashSet<>();

    boolean hasPlainCode;
    boolean hasTests;
    boolean resets;
    boolean endsChapter;
    /** Whether it ends a chapter before it does anything else. */
    boolean startsChapter;

    CellText(String text, Function<String, Optional<Magic>> magics, Predicate<String> isDefined) {
        this.text = text;
        read(text, Location.inCell(0, 1), magics, isDefined);
    }

    boolean declares(String name) {
        return codeNames.contains(name) || variables.contains(name);
    }

    int lineOfImport(String imported) {
        return lineOfImport.getOrDefault(imported, 0);
    }

    /** The line of the last method or class with this name. */
    int lineOfCode(String name) {
        return lineOfCode.getOrDefault(name, 0);
    }

    /** The line on which the first statement or initializer with this word starts. */
    int lineOfPlainWord(String word) {
        return lineOfPlainWord.getOrDefault(word, 1);
    }

    /** The names that stand beside an assignment or an increment. */
    Set<String> assigned() {
        return ASSIGNED.matcher(text)
                .results()
                .map(found -> requireNonNullElse(found.group(1), found.group(2)))
                .collect(toSet());
    }

    private void read(
            String code, Location start, Function<String, Optional<Magic>> magics, Predicate<String> isDefined) {
        List<Part> parts;
        try {
            parts = Splitter.split(new Source(code, start), isDefined);
        } catch (SourceFault halfTyped) {
            words.addAll(wordsIn(code));
            hasTests = true;
            return;
        }
        for (Part part : parts) {
            if (part.kind() != Part.Kind.MAGIC) {
                readJava(part);
                continue;
            }
            MagicCall call = part.magic().orElseThrow();
            Optional<Magic> magic = magics.apply(call.name());
            hasTests |= magic.filter(Magic::declaresTests).isPresent();
            Magic.Effect effect = magic.map(Magic::effect).orElse(Magic.Effect.NONE);
            if (effect == Magic.Effect.JAVA) {
                boolean hadPlainCode = hasPlainCode;
                read(
                        call.body().isEmpty() ? call.arguments() : call.body(),
                        call.location().plusLines(call.body().isEmpty() ? 0 : 1),
                        magics,
                        isDefined);
                if (!call.body().isEmpty() && !hasTests) {
                    // Such as the set-up of %%timeit.
                    words.addAll(wordsIn(call.arguments()));
                    plainWords.addAll(wordsIn(call.arguments()));
                }
                // The body of a named test reads as plain code.
                hasPlainCode = (hasTests && !call.arguments().isEmpty()) ? hadPlainCode : hasPlainCode;
            } else {
                readMagic(part, call, effect);
            }
        }
    }

    private void readMagic(Part part, MagicCall call, Magic.Effect effect) {
        variables.addAll(part.words());
        switch (effect) {
            case FILES -> hasPlainCode = true;
            case RESETS -> resets = true;
            case ENDS_CHAPTER -> {
                startsChapter |= words.isEmpty();
                endsChapter = true;
            }
            case ANY -> {
                directives.add(call.name() + " " + call.arguments() + "\n" + call.body());
                // As in %drop twice.
                codeNames.addAll(SourceVersion.isIdentifier(call.arguments()) ? Set.of(call.arguments()) : Set.of());
            }
            default -> {}
        }
    }

    private void readJava(Part part) {
        Set<String> named = part.code().unqualifiedWords();
        words.addAll(named);
        if (part.kind() == Part.Kind.TYPE || part.kind() == Part.Kind.METHOD) {
            lineOfCode.put(part.name(), part.location().line());
        }
        switch (part.kind()) {
            case IMPORT -> {
                String imported = part.code().withoutFinal(";").oneLine().substring("import ".length());
                imports.add(imported);
                lineOfImport.putIfAbsent(imported, part.location().line());
                if (imported.endsWith("*") || imported.startsWith("module ")) {
                    directives.add(imported);
                } else {
                    codeNames.add(imported.substring(imported.lastIndexOf('.') + 1));
                }
            }
            case TYPE -> {
                codeNames.add(part.name());
                types.add(part);
            }
            case METHOD -> codeNames.add(part.name());
            case TEST -> hasTests = true;
            default -> {
                variables.addAll(part.kind() == Part.Kind.VARIABLE ? part.declaredNames() : List.of());
                plainWords.addAll(named);
                named.forEach(word ->
                        lineOfPlainWord.putIfAbsent(word, part.location().line()));
                hasPlainCode = true;
            }
        }
    }

    private static List<String> wordsIn(String code) {
        return WORD.matcher(code).results().map(MatchResult::group).toList();
    }
}
