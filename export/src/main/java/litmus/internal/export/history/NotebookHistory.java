package litmus.internal.export.history;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import litmus.internal.compile.Symbols;
import litmus.internal.journal.JournalEntry;
import litmus.internal.source.Part;
import litmus.internal.source.TestBlock;
import litmus.internal.source.Token;

/**
 * All that is known of one notebook before any Java is written.
 *
 * @param actions those that are to run, in order
 */
public record NotebookHistory(
        Timeline timeline, Effects effects, List<Action> actions, Versions versions, LibraryNames libraries) {

    /** What the names in a piece of code meant. {@code ids} are the notebook's definitions that it uses. */
    public Map<NamespacedName, NameTarget> meanings(String code, Set<String> ids, long moment) {
        Map<NamespacedName, Version> own = versions.bind(ids, moment);
        Map<NamespacedName, NameTarget> meanings = new LinkedHashMap<>(libraries.usedBy(code, moment));
        for (Version version : own.values()) {
            if (version.kind == Part.Kind.METHOD && !version.isFinal) {
                version.definitions.forEach(method ->
                        meanings.putAll(libraries.usedBy(timeline.part(method).text(), moment)));
            }
        }
        meanings.putAll(own);
        return meanings;
    }

    /** The version that an initializer sets. */
    public Version variableOf(Action.Plain initializer) {
        return versions.of(
                timeline.at(Symbols.variable(initializer.variable()), initializer.moment())
                        .orElseThrow(),
                initializer.moment());
    }

    /** The words of all its code. */
    public Set<String> words() {
        Set<String> words = new HashSet<>();
        parts().forEach(part -> words.addAll(part.words()));
        return words;
    }

    /** The words that may name a method. */
    public Set<String> calledWords() {
        Set<String> words = new HashSet<>();
        for (Part part : parts()) {
            List<Token> tokens = part.tokens();
            for (int at = 0; at + 1 < tokens.size(); at++) {
                if (tokens.get(at).isWord() && tokens.get(at + 1).is("(")) {
                    words.add(tokens.get(at).text());
                }
            }
        }
        return words;
    }

    private List<Part> parts() {
        List<Part> parts = new ArrayList<>();
        timeline.facts().forEach(dated -> {
            if (dated.fact() instanceof JournalEntry.Defined defined) {
                parts.add(timeline.part(defined));
            }
        });
        for (Action action : actions) {
            if (action instanceof Action.Plain plain) {
                parts.add(plain.part());
            } else if (action instanceof Action.Test test) {
                Stream.concat(test.test().block().stream(), test.test().hooks().stream())
                        .map(TestBlock::part)
                        .forEach(parts::add);
            }
        }
        return parts;
    }
}
