package litmus.internal.mutation;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import litmus.internal.mutant.Mutant;
import litmus.internal.mutant.MutantResult;
import litmus.internal.mutant.MutationReport;
import litmus.internal.mutant.MutationReport.MutatedText;
import litmus.internal.mutant.MutationScore;
import litmus.internal.report.Visible;
import litmus.result.Location;

/** The words of a mutation report, and the whole of it as plain text. */
public final class MutationText {
    /** More than anyone reads before they write the next test. A report in a file has them all. */
    public static final int MAX_SHOWN = 30;

    public static final String UNDECIDED = "These changes have no verdict, and do not count";

    private static final int MAX_QUOTE = 30;

    /** Lines of one method that no test runs. */
    public record Gap(String place, String owner, int mutants) {
        @Override
        public String toString() {
            return place + ", in " + owner + ": " + count(mutants);
        }
    }

    private MutationText() {}

    public static String of(MutationReport report) {
        List<String> lines = new ArrayList<>(List.of(headline(report.score())));
        int survivors = 0;
        for (MutatedText text : report.texts()) {
            for (MutantResult result : text.results()) {
                if (result.status() == MutantResult.Status.SURVIVED && survivors++ < MAX_SHOWN) {
                    Mutant mutant = result.mutant();
                    ChangedLines changed = ChangedLines.of(mutant, text.text());
                    lines.add("");
                    lines.add("Survived at " + place(mutant.location()) + ", in " + mutant.owner() + ": "
                            + change(mutant));
                    changed.asWritten().lines().forEach(line -> lines.add("  - " + line));
                    changed.asChanged().lines().forEach(line -> lines.add("  + " + line));
                    lines.add("  " + advice(result));
                }
            }
        }
        if (survivors > MAX_SHOWN) {
            Collections.addAll(lines, "", more(survivors - MAX_SHOWN));
        }
        addList("No test runs these lines:", gaps(report), lines);
        addList(UNDECIDED + ":", undecided(report), lines);
        addList("These tests were left out:", leftOut(report), lines);
        addList("These changes were not tried:", report.remarks(), lines);
        return lines.stream().map(Visible::line).collect(joining("\n"));
    }

    /** As in "Tests caught 7 of 9 mutants (77.7%): 6 killed, 1 timed out, 2 survived." */
    public static String headline(MutationScore score) {
        if (score.total() == 0) {
            return score.undecided() > 0
                    ? "No mutant has a verdict."
                    : "There is nothing to mutate: the code has no condition, calculation, call or result to change.";
        }
        return "Tests caught " + score.caught() + " of " + count(score.total()) + " (" + score.percent() + "): "
                + counts(score) + ".";
    }

    public static String counts(MutationScore score) {
        return Stream.of(
                        score.killed() + " killed",
                        score.timedOut() + " timed out",
                        score.survived() + " survived",
                        score.uncovered() + " uncovered")
                .filter(part -> !part.startsWith("0 "))
                .collect(joining(", "));
    }

    /** The lines of a Jupyter notebook are counted from the top of each cell, and those of any other file from its own. */
    public static String place(Location place) {
        return isInJupyterFile(place)
                ? place.file() + ", " + Location.inCell(place.cell(), place.line())
                : place.toString();
    }

    static boolean isInJupyterFile(Location place) {
        return place.cell() > 0 && place.file().toLowerCase(Locale.ROOT).endsWith(".ipynb");
    }

    /** As in "`<` to `<=`". */
    public static String change(Mutant mutant) {
        return mutant.operator() == Mutant.Operator.REMOVED_CALL
                ? quote(mutant.original()) + " removed"
                : quote(mutant.original()) + " to " + quote(mutant.replacement());
    }

    /** What test is missing, for a mutant that was not caught. */
    public static String advice(MutantResult result) {
        return !result.reason().isEmpty()
                ? result.reason()
                : result.status() == MutantResult.Status.UNCOVERED
                        ? "No test runs this code."
                        : result.mutant().missingTest();
    }

    public static String more(int survivors) {
        return "… and " + survivors + " more survived. Name a method or a class to see only its mutants.";
    }

    public static List<String> undecided(MutationReport report) {
        return report.results().stream()
                .filter(result -> result.status() == MutantResult.Status.UNDECIDED)
                .map(result -> place(result.mutant().location()) + ", in "
                        + result.mutant().owner() + ": " + change(result.mutant()) + ". " + result.reason())
                .toList();
    }

    public static List<String> leftOut(MutationReport report) {
        return report.leftOut().stream()
                .map(test -> test.name() + ": " + test.reason())
                .toList();
    }

    /** Each run of uncovered mutants in one method. */
    public static List<Gap> gaps(MutationReport report) {
        List<Gap> gaps = new ArrayList<>();
        for (MutatedText text : report.texts()) {
            List<Mutant> run = new ArrayList<>();
            for (MutantResult result : text.results()) {
                boolean isUncovered = result.status() == MutantResult.Status.UNCOVERED;
                if (!run.isEmpty()
                        && !(isUncovered
                                && run.get(0).owner().equals(result.mutant().owner()))) {
                    gaps.add(gapOf(run));
                    run.clear();
                }
                if (isUncovered) {
                    run.add(result.mutant());
                }
            }
            if (!run.isEmpty()) {
                gaps.add(gapOf(run));
            }
        }
        return gaps;
    }

    /** The first of these, and then how many more there are. */
    public static List<String> shortened(List<?> items) {
        List<String> shown = new ArrayList<>(
                items.stream().limit(MAX_SHOWN).map(String::valueOf).toList());
        if (items.size() > MAX_SHOWN) {
            shown.add("… and " + (items.size() - MAX_SHOWN) + " more");
        }
        return shown;
    }

    private static Gap gapOf(List<Mutant> run) {
        Location first = run.get(0).location();
        int lastLine = run.get(run.size() - 1).location().line();
        return new Gap(
                place(first) + (lastLine > first.line() ? " to " + lastLine : ""),
                run.get(0).owner(),
                run.size());
    }

    private static void addList(String heading, List<?> items, List<String> lines) {
        if (!items.isEmpty()) {
            Collections.addAll(lines, "", heading);
            shortened(items).forEach(item -> lines.add("  " + item));
        }
    }

    private static String quote(String code) {
        String line = code.strip().replaceAll("\\s*\\n\\s*", " ").replace('`', '\'');
        return "`" + (line.length() > MAX_QUOTE ? line.substring(0, MAX_QUOTE - 1) + "…" : line) + "`";
    }

    private static String count(int mutants) {
        return mutants + (mutants == 1 ? " mutant" : " mutants");
    }
}
