package litmus.internal.mutant;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import litmus.result.Location;

/**
 * The outcome of mutation testing in one session.
 *
 * @param texts the cells and files that have mutants
 * @param leftOut the tests that could kill nothing
 * @param remarks a sentence on each piece of code that could not be mutated
 */
public record MutationReport(List<MutatedText> texts, List<LeftOutTest> leftOut, List<String> remarks) {
    /** A cell or a file with LF line ends, and its mutants from top to bottom. */
    public record MutatedText(Location start, String text, List<MutantResult> results) {}

    /** The reason follows the test's name, as in "writes a file". */
    public record LeftOutTest(String name, String reason) {}

    /** One report of several. A project's file that several notebooks test is in it once, with its best verdicts. */
    public static MutationReport merge(List<MutationReport> reports) {
        Map<MutatedText, Map<Mutant, MutantResult>> byText = new LinkedHashMap<>();
        for (MutationReport report : reports) {
            for (MutatedText text : report.texts) {
                Map<Mutant, MutantResult> own = byText.computeIfAbsent(
                        new MutatedText(text.start(), text.text(), List.of()), key -> new LinkedHashMap<>());
                text.results().forEach(result -> own.merge(result.mutant(), result, MutantResult::plus));
            }
        }
        List<MutatedText> texts = new ArrayList<>();
        byText.forEach((text, own) -> texts.add(new MutatedText(text.start(), text.text(), List.copyOf(own.values()))));
        return new MutationReport(
                texts,
                reports.stream()
                        .flatMap(report -> report.leftOut.stream())
                        .distinct()
                        .toList(),
                reports.stream()
                        .flatMap(report -> report.remarks.stream())
                        .distinct()
                        .toList());
    }

    /** The same, with each place named as {@code places} says. */
    public MutationReport placed(UnaryOperator<Location> places) {
        return new MutationReport(
                texts.stream()
                        .map(text -> new MutatedText(
                                places.apply(text.start()),
                                text.text(),
                                text.results().stream()
                                        .map(result -> result.at(
                                                places.apply(result.mutant().location())))
                                        .toList()))
                        .toList(),
                leftOut,
                remarks);
    }

    public List<MutantResult> results() {
        return texts.stream().flatMap(text -> text.results().stream()).toList();
    }

    public MutationScore score() {
        return MutationScore.of(results());
    }
}
