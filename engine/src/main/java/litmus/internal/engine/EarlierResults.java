package litmus.internal.engine;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import litmus.internal.compile.Usage;
import litmus.internal.definition.CellRunId;
import litmus.internal.definition.Definitions;
import litmus.internal.definition.Variables;
import litmus.internal.javac.session.AnchoredNames;
import litmus.internal.journal.Journal;
import litmus.internal.journal.JournalEntry;
import litmus.internal.journal.PartReference;
import litmus.internal.replay.NamedResult;
import litmus.internal.session.Cell;
import litmus.internal.session.CellFailure;
import litmus.internal.source.JavaText;
import litmus.internal.source.Part;
import litmus.internal.source.Source;
import litmus.internal.source.Splitter;
import litmus.internal.worker.CellValue;
import litmus.internal.worker.Request;
import litmus.internal.workerclient.WorkerClient;
import litmus.session.SessionOptions;

/**
 * Makes {@code $3} a variable that holds the value of cell 3. That costs a compilation, so it is done only when code
 * first has the name. The cell's last expression then counts as the variable's declaration, in replay and in the journal.
 */
final class EarlierResults {
    private final Map<String, Result> byName = new HashMap<>();
    /** The numbers of the cells whose values have been let go for their age. */
    private final BitSet forgotten = new BitSet();

    /** @param bindings the imports of the session's classes that its type names */
    private record Result(
            int number,
            Cell cell,
            CellRunId origin,
            long moment,
            String type,
            List<String> bindings,
            double seconds,
            int worker) {}

    /** For the expression that ran at this moment, and whose value the worker has just shown. */
    void keep(CellRun run, long moment, String type, double seconds) {
        Workspace workspace = run.workspace();
        String name = "$" + run.number();
        workspace.workerClient().send(new Request.KeepValue(run.number()));
        forgotten.clear(run.number());
        byName.put(
                name,
                new Result(
                        run.number(),
                        run.cell(),
                        run.origin(),
                        moment,
                        type,
                        bindingsOf(type, workspace.definitions()),
                        seconds,
                        workspace.workerClient().generation()));
        if (run.isRefreshing() && workspace.definitions().isDefined(name)) {
            declare(name, run);
        }
    }

    /** Lets go of the values of expressions whose moments the journal no longer has. */
    void keepOnly(Set<Long> moments, WorkerClient worker) {
        List<Integer> numbers = byName.values().stream()
                .filter(result -> !moments.contains(result.moment()))
                .map(Result::number)
                .toList();
        for (int number : numbers) {
            byName.remove("$" + number);
            forgotten.set(number);
        }
        worker.sendIfRunning(new Request.ForgetValues(numbers));
    }

    /** Declares the results that these parts name. A variable of the user's own with such a name comes first. */
    void declareNamedIn(List<Part> parts, CellRun run) {
        if (parts.isEmpty() || parts.get(0).source().text().indexOf('$') < 0) {
            return;
        }
        for (Part part : parts) {
            for (String word : part.code().unqualifiedWords()) {
                if (run.workspace().definitions().isDefined(word)
                        || part.declaredNames().contains(word)) {
                    continue;
                }
                if (byName.containsKey(word)) {
                    declare(word, run);
                } else if (word.matches("\\$\\d{1,9}") && forgotten.get(Integer.parseInt(word.substring(1)))) {
                    throw CellFailure.usage(
                            word + " has been let go, as over " + Journal.RECENT_RUNS + " cells have run since.",
                            part.location());
                }
            }
        }
    }

    private void declare(String name, CellRun run) {
        Workspace workspace = run.workspace();
        Definitions definitions = workspace.definitions();
        Result result = requireNonNull(byName.get(name));
        if (result.worker() != workspace.workerClient().generation()) {
            throw CellFailure.usage(
                    name + " was lost when the JVM that runs the code was replaced.",
                    run.cell().start());
        } else if (!result.bindings().equals(bindingsOf(result.type(), definitions))) {
            throw CellFailure.usage(
                    name + " was reset, as its class has changed.", run.cell().start());
        }
        Journal journal = definitions.journal();
        JournalEntry.Ran ran = journal.ranAt(result.moment());
        Part declaration = asDeclaration(ran.part().read(), result.type() + " " + name);
        JavaText fetching = new JavaText(declaration.source())
                .add(
                        result.type() + " " + name + " = " + AnchoredNames.anchored(CellValue.class) + ".kept("
                                + result.number() + ");",
                        0);
        List<Variables.Initialized> declared = new ArrayList<>();
        definitions
                .declareVariables(declaration, fetching, result.origin(), declared::add)
                .ifPresent(fault -> {
                    definitions.drop(name);
                    throw WorkerFaults.of(fault, declaration.source(), workspace, run.cancellation());
                });
        byName.remove(name);
        workspace.suite().absorbChanges();
        Variables.Initialized variable = declared.get(0);
        Usage usage = ran.usage().plus(variable.usage());
        boolean isHeld = !journal.isSuperseded(result.moment());
        if (isHeld) {
            journal.makeDeclaration(
                    result.moment(),
                    new JournalEntry.Ran(
                            PartReference.of(declaration), name, variable.mutability(), usage, false, ran.position()));
        } else {
            definitions.orphanVariable(
                    name, "the value of a run of its cell that has been replaced: give that value a name of its own");
        }
        boolean canReplay = !workspace
                .state()
                .oldSteps()
                .haveTakenSetUpOf(
                        result.moment(),
                        definitions.graph().reach(ran.usage().uses()).ids());
        if (isHeld && !canReplay) {
            definitions.orphanVariable(
                    name,
                    "a value from variables as they were long ago: compute it again, and give it a name of its own");
        }
        boolean isRenumbered = run.options().audience() == SessionOptions.Audience.NOTEBOOK;
        workspace
                .state()
                .nameResult(
                        new NamedResult(
                                declaration,
                                variable,
                                usage,
                                result.cell(),
                                ran.position(),
                                result.moment(),
                                result.seconds(),
                                isRenumbered ? result.number() : 0),
                        isHeld && canReplay);
    }

    private static Part asDeclaration(Part expression, String typeAndName) {
        String text = expression
                .source()
                .text()
                .substring(
                        expression.first().start(),
                        expression.code().withoutFinal(";").end());
        return Splitter.partAt(
                new Source(
                        typeAndName + " = " + text + ";",
                        expression.location(),
                        expression.source().packageName()),
                0);
    }

    private static List<String> bindingsOf(String type, Definitions definitions) {
        return definitions.wrapperImportsFor(
                new TreeSet<>(List.of(type.split("[^\\p{javaJavaIdentifierPart}]"))), Map.of());
    }
}
