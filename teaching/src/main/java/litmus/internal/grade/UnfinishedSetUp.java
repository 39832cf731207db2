package litmus.internal.grade;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import litmus.internal.run.NotWrittenYet;
import litmus.internal.source.Part;
import litmus.result.Failure;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.CellError;
import org.jspecify.annotations.Nullable;

/**
 * The master's variables whose set-up was cut short by a stub. A test that uses one has reached that stub, and could
 * otherwise pass by chance, as when it expects an exception from a list that was never filled.
 */
final class UnfinishedSetUp {
    private static final Pattern CONSTANT = Pattern.compile("^[^=]*= ?(List|Set|Map)\\.of\\(");

    private final List<GradingStep> steps;
    private final Set<String> studentsNames;
    private final Map<Part, CellError> variables = new LinkedHashMap<>();
    private @Nullable List<Part> declarations;

    UnfinishedSetUp(List<GradingStep> steps, Set<String> studentsNames) {
        this.studentsNames = studentsNames;
        this.steps = steps;
    }

    void note(GradingStep step, CellError error) {
        if (error.name().equals(NotWrittenYet.class.getName())) {
            // In tree.addAll(numbers) it is the tree that is left unfinished, and other tests may use the numbers.
            List<Part> named = variablesOf(step)
                    .filter(variable ->
                            !CONSTANT.matcher(variable.code().oneLine()).find())
                    .toList();
            List<Part> students = named.stream()
                    .filter(variable -> !Collections.disjoint(variable.words(), studentsNames))
                    .toList();
            (students.isEmpty() ? named : students).forEach(variable -> variables.putIfAbsent(variable, error));
        }
    }

    /** The result of a test in this step, if it rests on such a variable. */
    Optional<TestResult> resultOf(GradingStep step, TestInfo test) {
        return (variables.isEmpty() ? Stream.<Part>empty() : variablesOf(step))
                .flatMap(variable -> Stream.ofNullable(variables.get(variable)))
                .findFirst()
                .map(error -> TestResult.error(test, List.of(Failure.of("TODO", error.message(), error.location()))));
    }

    private Stream<Part> variablesOf(GradingStep step) {
        if (declarations == null) {
            declarations = steps.stream()
                    .flatMap(each -> Parts.of(each.cell()).stream())
                    .filter(Parts::isDeclaration)
                    .toList();
        }
        return Parts.reachable(Parts.of(step.cell()), declarations, Parts::nonLocalNames).stream()
                .filter(part -> part.kind() == Part.Kind.VARIABLE)
                .sorted(Comparator.comparingInt(declarations::indexOf));
    }
}
