package litmus.engine;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import litmus.compile.Compilation;
import litmus.compile.Unit;
import litmus.compile.Usage;
import litmus.javac.session.LastValue;
import litmus.journal.Fact;
import litmus.journal.Passage;
import litmus.link.Linker;
import litmus.source.BlockRewriter;
import litmus.source.Edits;
import litmus.source.Expressions;
import litmus.source.JavaText;
import litmus.source.Part;
import litmus.source.Problem;
import litmus.source.Token;
import litmus.worker.CellValue;
import litmus.worker.Reply;
import litmus.worker.Request;

/** Compiles consecutive statements and expressions in one pass, each as a method, and runs them in order. */
final class Statements {
    private static final int PER_CLASS = 500;
    private static final String SET_VALUE = CellValue.class.getName() + ".set(";

    private final Workspace workspace;
    private final CellRun cell;

    private record Compiled(Part part, Unit unit, String method) {}

    Statements(CellRun cell) {
        this.cell = cell;
        this.workspace = cell.workspace();
    }

    Reply.Done run(List<Part> parts, boolean showsLast) {
        List<Unit> units = new ArrayList<>();
        List<Compiled> all = new ArrayList<>();
        for (Part part : parts) {
            if (all.size() % PER_CLASS == 0) {
                units.add(new Unit(workspace.compiler().newUnitName()));
            }
            boolean shown = showsLast && all.size() == parts.size() - 1 && hasValueToShow(part);
            String method = shown ? LastValue.METHOD : "statement$" + all.size();
            Unit unit = units.get(units.size() - 1)
                    .add(write(part, method, shown))
                    .addImports(workspace.definitions().importsFor(part.words()));
            all.add(new Compiled(part, unit, method));
        }
        Compilation compilation = workspace.compiler().compile(units);
        if (!compilation.problems().isEmpty()) {
            return runUpToFirst(compilation.firmProblems(), parts);
        }
        Map<Unit, String> owners = new HashMap<>();
        units.forEach(unit -> owners.put(unit, workspace.remote().define(Linker.link(unit, compilation))));
        List<Request.Entry> entries = all.stream()
                .map(each -> new Request.Entry(requireNonNull(owners.get(each.unit())), each.method()))
                .toList();
        Usage together = all.stream()
                .map(each -> compilation.usage(each.unit(), each.method()))
                .reduce(Usage.NONE, Usage::plus);
        workspace.definitions().variables().warnOfLost(together).ifPresent(remark -> cell.remark(List.of(remark)));
        Reply.Done done = workspace.remote().call(id -> new Request.Run(id, entries));
        for (int at = 0; at < all.size() && at <= done.completed(); at++) {
            Compiled ran = all.get(at);
            Usage usage = compilation.usage(ran.unit(), ran.method());
            // A statement that threw may have changed something, but has not finished an assignment.
            boolean whole = at < done.completed();
            workspace
                    .definitions()
                    .journal()
                    .add(new Fact.Ran(Passage.of(ran.part()), "", usage.uses(), usage.writes(), !whole));
            Usage effect = whole ? usage : new Usage(usage.uses(), usage.writes(), Set.of(), 0, usage.calls());
            workspace
                    .definitions()
                    .variables()
                    .ran(
                            effect,
                            whole && Expressions.overwrites(ran.part().bareTokens()),
                            cell.origin(),
                            ran.part().location());
        }
        return done;
    }

    /** As in JShell, the statements before one that does not compile still run. Returns only if one of them fails. */
    private Reply.Done runUpToFirst(List<Problem> problems, List<Part> parts) {
        int first = problems.stream().mapToInt(Problem::offset).min().orElseThrow();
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
        List<Token> tokens = part.bareTokens();
        return part.kind() == Part.Kind.EXPRESSION
                && !Expressions.setsVariable(tokens)
                && !(part.first().is("display")
                        && Expressions.isCall(tokens)
                        && !workspace.definitions().isDefined("display"));
    }

    private static JavaText write(Part part, String method, boolean shown) {
        int end = part.last().end() - 1;
        JavaText text = new JavaText(part.source())
                .add(
                        "public static void " + method + "() throws Throwable { ",
                        part.first().start());
        Edits edits = BlockRewriter.edits(part.tokens(), null);
        boolean isExpression = part.kind() == Part.Kind.EXPRESSION;
        if (isExpression && !Expressions.isCall(part.bareTokens()) && !Expressions.setsVariable(part.bareTokens())) {
            edits.apply(
                    part.bareTokens(), text.add("Object value$ = ", part.first().start()));
            return text.add(shown ? "; " + SET_VALUE + "value$); }" : "; }", end);
        }
        edits.apply(part.tokens(), text);
        boolean ended = part.last().is(";") || (part.last().is("}") && !isExpression);
        return text.add((ended ? "" : ";") + (shown ? " " + SET_VALUE + "null); }" : " }"), end);
    }
}
