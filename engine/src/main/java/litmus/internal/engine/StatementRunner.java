package litmus.internal.engine;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import litmus.internal.compile.Compilation;
import litmus.internal.compile.Unit;
import litmus.internal.compile.Usage;
import litmus.internal.javac.session.LastValue;
import litmus.internal.link.Linker;
import litmus.internal.link.UserCode;
import litmus.internal.source.Expressions;
import litmus.internal.source.Part;
import litmus.internal.source.PlainCodeText;
import litmus.internal.source.Problem;
import litmus.internal.source.SwitchExpressions;
import litmus.internal.source.Token;
import litmus.internal.worker.Reply;
import litmus.internal.worker.Request;

/** Compiles consecutive statements and expressions in one pass, each as a method, and runs them in order. */
final class StatementRunner {
    private static final int PER_CLASS = 500;

    private final Workspace workspace;
    private final CellRun cell;

    private record Compiled(Part part, Unit unit, String method) {}

    StatementRunner(CellRun cell) {
        this.cell = cell;
        this.workspace = cell.workspace();
    }

    Reply.Done run(List<Part> parts, boolean endsText) {
        return runShowing(parts, endsText && hasValueToShow(parts.get(parts.size() - 1)));
    }

    private Reply.Done runShowing(List<Part> parts, boolean showsLast) {
        List<Unit> units = new ArrayList<>();
        List<Compiled> all = new ArrayList<>();
        for (Part part : parts) {
            if (all.size() % PER_CLASS == 0) {
                units.add(new Unit(workspace.compiler().newUnitName()));
            }
            boolean shown = showsLast && all.size() == parts.size() - 1;
            String method = shown ? LastValue.METHOD : "statement$" + all.size();
            Unit unit = units.get(units.size() - 1)
                    .add(PlainCodeText.statement(part, method, shown))
                    .addImports(workspace.definitions().importsFor(part.words(), Map.of()));
            all.add(new Compiled(part, unit, method));
        }
        Compilation compilation = workspace.compiler().compile(units);
        if (!compilation.problems().isEmpty()) {
            boolean triedSwitchAsValue =
                    showsLast && parts.get(parts.size() - 1).kind() == Part.Kind.STATEMENT;
            return triedSwitchAsValue ? runShowing(parts, false) : runUpToFirst(compilation.reliableProblems(), parts);
        }
        // Before it runs, as a loop with an empty body may never end.
        cell.remarkOnCode();
        Map<Unit, String> owners = new HashMap<>();
        units.forEach(unit -> owners.put(
                unit,
                workspace.workerClient().classes().define(Linker.link(unit, compilation, UserCode.Kind.STATEMENTS))));
        List<Request.EntryPoint> entries = all.stream()
                .map(each -> new Request.EntryPoint(requireNonNull(owners.get(each.unit())), each.method()))
                .toList();
        Usage together = all.stream()
                .map(each -> compilation.usage(each.unit(), each.method()))
                .reduce(Usage.NONE, Usage::plus);
        if (cell.cell().isStrict()) {
            workspace
                    .definitions()
                    .variables()
                    .requireValues(together, parts.get(0).location());
        }
        workspace
                .definitions()
                .variables()
                .lostValuesWarning(together)
                .ifPresent(remark -> cell.remark(List.of(remark)));
        workspace.suite().absorbChanges();
        workspace.workerClient().usedFiles().watchFor(together);
        return workspace.workerClient().run(entries, done -> {
            // When the worker is lost, nothing says how far it got.
            int begun = done.id() == 0
                    ? all.size()
                    : Math.min(all.size(), done.seconds().size() + 1);
            for (int at = 0; at < begun; at++) {
                Part part = all.get(at).part();
                Usage usage = compilation.usage(all.get(at).unit(), all.get(at).method());
                boolean isWhole = at < done.seconds().size();
                long moment = workspace
                        .state()
                        .recorder()
                        .statement(
                                part,
                                usage,
                                entries.get(at),
                                isWhole ? done.seconds().get(at) : 0,
                                isWhole ? Optional.empty() : done.fault());
                if (isWhole
                        && showsLast
                        && at == all.size() - 1
                        && !compilation.valueType().isEmpty()) {
                    workspace
                            .results()
                            .keep(
                                    cell,
                                    moment,
                                    compilation.valueType(),
                                    done.seconds().get(at));
                }
                if (isWhole) {
                    workspace.definitions().variables().ran(part, usage, cell.origin());
                }
            }
        });
    }

    /** As in JShell, the statements before one that does not compile still run. Returns only if one of them fails. */
    private Reply.Done runUpToFirst(List<Problem> problems, List<Part> parts) {
        int first = problems.stream()
                .mapToInt(problem -> problem.span().start())
                .min()
                .orElseThrow();
        List<Part> sound = parts.subList(0, parts.size() - 1).stream()
                .takeWhile(part -> part.last().end() <= first)
                .toList();
        if (!sound.isEmpty()) {
            Reply.Done done = run(sound, false);
            if (done.fault().isPresent()) {
                return done;
            }
        }
        throw Problem.failure(problems);
    }

    /** {@code display} returns an id for {@code updateDisplay}, which nobody wants to see. */
    private boolean hasValueToShow(Part part) {
        if (SwitchExpressions.mayHaveValue(part)) {
            return true;
        }
        List<Token> tokens = part.bareTokens();
        return part.kind() == Part.Kind.EXPRESSION
                && !Expressions.setsVariable(tokens)
                && !(part.first().is("display")
                        && Expressions.isCall(tokens)
                        && !workspace.definitions().isDefined("display"));
    }
}
