package litmus.match;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import litmus.internal.code.CodeFacts;
import litmus.internal.code.CodeFacts.Finding;
import litmus.internal.code.NamePattern;
import litmus.internal.run.Misuse;

/** The rules of {@code CHECK_CODE}. Each looks for one thing, and either wants it or forbids it. */
final class CodeRules {
    private CodeRules() {}

    static ValueMatcher<JudgedCode> recursive() {
        return new Search(CodeFacts::recursion, "is not recursive");
    }

    static ValueMatcher<JudgedCode> loop() {
        return new Search(facts -> facts.loops().stream().findFirst(), "has no loop");
    }

    static ValueMatcher<JudgedCode> openField() {
        return new Search(
                facts -> {
                    if (!facts.isClass()) {
                        throw new Misuse("hasOnlyPrivateFields() judges a class, and " + facts.name() + " is not one.");
                    }
                    return facts.openFields().stream().findFirst();
                },
                "has only private fields");
    }

    static ValueMatcher<JudgedCode> useOfEach(String... names) {
        return patterns(names).stream()
                .map(pattern -> useOfAny(List.of(pattern)))
                .reduce(Matchers::and)
                .orElseThrow();
    }

    static ValueMatcher<JudgedCode> useOfAny(String... names) {
        return useOfAny(patterns(names));
    }

    private static ValueMatcher<JudgedCode> useOfAny(List<NamePattern> patterns) {
        return new Search(
                facts -> {
                    patterns.forEach(pattern -> pattern.requireKnown(facts));
                    return facts.uses().stream()
                            .filter(use -> patterns.stream().anyMatch(pattern -> pattern.matches(use)))
                            .map(CodeFacts.Use::finding)
                            .findFirst();
                },
                "does not use " + patterns.stream().map(NamePattern::toString).collect(joining(" or ")));
    }

    private static List<NamePattern> patterns(String... names) {
        if (names.length == 0) {
            throw new Misuse("This rule takes at least one name, as in doesNotUse(\"java.util.ArrayList\").");
        }
        return Arrays.stream(names).map(NamePattern::new).toList();
    }

    /** Matches if something is found. {@code otherwise} follows the code's name when nothing is. */
    private record Search(Function<CodeFacts, Optional<Finding>> finder, String otherwise)
            implements ValueMatcher<JudgedCode> {
        @Override
        public boolean match(JudgedCode code) {
            return finder.apply(code.facts).isPresent();
        }

        @Override
        public String describe(JudgedCode code, boolean matched) {
            return finder.apply(code.facts).map(code::blame).orElse(code + " " + otherwise);
        }
    }
}
