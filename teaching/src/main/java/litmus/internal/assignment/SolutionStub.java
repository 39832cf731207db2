package litmus.internal.assignment;

import static litmus.internal.assignment.StubText.PROMPT;
import static litmus.internal.assignment.StubText.THROW;
import static litmus.internal.assignment.StubText.VALUE;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import litmus.internal.source.CodeExcerpt;
import litmus.internal.source.Declarations;
import litmus.internal.source.Part;
import litmus.internal.source.SyntaxTree;

/**
 * The Java that takes one solution's place, chosen so that the code around it still compiles. The syntax tree tells what
 * surrounds the solution and what it holds. Its markers may cut anywhere, so the signs at its two edges count as well.
 */
final class SolutionStub {
    private static final Set<String> JUMPS = Set.of("return", "throw", "yield");
    private static final Pattern DECLARED_WITHOUT_VALUE = Pattern.compile("[\\w\\]>] (\\w+) ?[;,]");

    private final Part part;
    private final SyntaxTree syntax;
    private final CodeExcerpt before;
    private final CodeExcerpt solution;
    private final CodeExcerpt after;
    private final Surroundings surroundings;

    /** For a solution that is only a piece of its part. */
    private SolutionStub(Part part, CodeExcerpt solution) {
        this.part = part;
        this.syntax = SyntaxTree.of(part);
        this.before = part.code().between(0, solution.start());
        this.solution = solution;
        this.after = part.code().between(solution.end(), Integer.MAX_VALUE);
        this.surroundings = Surroundings.of(syntax, solution.start());
    }

    /** Its lines, without the region's indentation. */
    static List<String> of(CellCode cell, Region region, DeclarationStubs declarations) {
        int start = cell.startOfLine(region.begin() + 1);
        int end = cell.startOfLine(region.end());
        List<Part> whole = new ArrayList<>();
        for (Part part : cell.parts()) {
            CodeExcerpt solution = part.code().between(start, end);
            if (solution.contains(part.code())) {
                whole.add(part);
            } else if (!solution.isEmpty()) {
                return new SolutionStub(part, solution).lines(declarations);
            }
        }
        return ofWholeParts(cell, whole, declarations);
    }

    private static List<String> ofWholeParts(CellCode cell, List<Part> parts, DeclarationStubs declarations) {
        List<String> lines = new ArrayList<>();
        for (Part part : parts) {
            List<String> stub = switch (part.kind()) {
                case TYPE, METHOD, VARIABLE -> declarations.topLevel(part);
                case PACKAGE -> List.of(part.code().oneLine());
                case IMPORT -> {
                    String imported = part.code().withoutFinal(";").last();
                    boolean isNeeded =
                            imported.equals("*") || declarations.needed().needsImportOf(imported);
                    yield isNeeded ? List.of(part.code().oneLine()) : List.of();
                }
                case MAGIC ->
                    part.magic().filter(LibraryMagics::addsLibraries).stream()
                            .map(call -> call.name() + " " + call.arguments())
                            .toList();
                default -> List.of();
            };
            StubText.append(lines, stub);
        }
        boolean hasStatements = parts.stream()
                .anyMatch(part -> part.kind() == Part.Kind.STATEMENT || part.kind() == Part.Kind.EXPRESSION);
        if ((lines.isEmpty() && hasStatements) || cell.isOneTest()) {
            lines.add(VALUE + ";");
        }
        return StubText.withPrompt(lines);
    }

    private List<String> lines(DeclarationStubs declarations) {
        if (!solution.isBalanced()) {
            return List.of(PROMPT);
        }
        String previous = before.isEmpty() ? ";" : before.last();
        boolean startsStatement = previous.matches("[{};:]") && surroundings.kind() != Surroundings.Kind.VALUES;
        boolean endsStatement = solution.last().matches("[;}]");
        if (startsStatement && surroundings.tree().orElse(null) instanceof ClassTree owner) {
            return StubText.withPrompt(declarations.members(part, syntax, owner, solution));
        }
        if (startsStatement && endsStatement) {
            return StubText.withPrompt(
                    solution.first().matches("case|default") ? cases() : statements(declarations.constructorCalls()));
        }
        boolean isArrayValue = previous.matches("[=,\\]{]");
        if (solution.first().equals("{") && !isArrayValue) {
            return StubText.block("", List.of(PROMPT, THROW));
        }
        boolean continuesExpression = solution.first().equals(".") && previous.matches("[\\w)]+");
        if (endsStatement && previous.matches("\\)|else") && !continuesExpression) {
            // The body of an if, an else or a loop that has no braces.
            return List.of(PROMPT, JUMPS.contains(solution.first()) ? THROW : VALUE + ";");
        }
        String end = solution.last().matches("[;,]") ? solution.last() : "";
        if (surroundings.tree().orElse(null) instanceof MethodInvocationTree call
                && ConstructorCalls.isConstructorCall(call)
                && surroundings.member().orElse(null) instanceof MethodTree constructor
                && previous.matches("[(,]")) {
            List<? extends Tree> arguments = call.getArguments().stream()
                    .filter(argument -> solution.contains(syntax.code(argument)))
                    .toList();
            if (!arguments.isEmpty()) {
                return List.of(PROMPT, ConstructorCalls.arguments(syntax, constructor, arguments) + end);
            }
        }
        int count = previous.equals("(") && end.isEmpty() ? countArguments() : 1;
        String values = (continuesExpression ? "" : StubText.values(count)) + end;
        return values.isEmpty() ? List.of(PROMPT) : List.of(PROMPT, values);
    }

    /** How many of a call's arguments the solution has a share in. Outside a call it is one value. */
    private int countArguments() {
        Tree call = surroundings.tree().orElse(null);
        List<? extends Tree> arguments = call instanceof MethodInvocationTree method
                ? method.getArguments()
                : call instanceof NewClassTree creation ? creation.getArguments() : List.of();
        return Math.max(1, (int) arguments.stream()
                .filter(argument -> syntax.start(argument) < solution.end())
                .count());
    }

    /** One default case stands for them all, unless the switch has one outside the solution. */
    private List<String> cases() {
        Tree around = surroundings.tree().orElse(null);
        List<? extends CaseTree> cases = around instanceof SwitchTree statement
                ? statement.getCases()
                : around instanceof SwitchExpressionTree expression ? expression.getCases() : List.of();
        boolean hasDefault = cases.stream().anyMatch(each -> syntax.code(each).hasOutsideBrackets("default"));
        if (hasDefault && !solution.hasOutsideBrackets("default")) {
            return List.of();
        }
        boolean hasArrows = cases.stream().anyMatch(each -> each.getCaseKind() == CaseTree.CaseKind.RULE);
        return List.of((hasArrows ? "default -> " : "default: ") + THROW);
    }

    private List<String> statements(ConstructorCalls constructorCalls) {
        List<Tree> statements = outermostTrees();
        Optional<Tree> member = surroundings.member();
        List<String> lines = new ArrayList<>();
        if (member.orElse(null) instanceof MethodTree method) {
            surroundings
                    .owner()
                    .ifPresent(owner -> lines.addAll(constructorCalls.stub(syntax, owner, method, statements)));
        }
        // An initializer must be able to end normally.
        boolean isInitializer = member.orElse(null) instanceof BlockTree && member.equals(surroundings.tree());
        boolean endsBlock = after.isEmpty() || after.first().matches("}|case|default");
        boolean jumps = !statements.isEmpty()
                && !Collections.disjoint(
                        syntax.code(statements.get(statements.size() - 1)).words(), JUMPS);
        if (endsBlock && !isInitializer && (jumps || surroundings.kind() == Surroundings.Kind.BODY)) {
            lines.add(THROW);
            return lines;
        }
        int blockEnd = surroundings.tree().map(syntax::end).orElse(Integer.MAX_VALUE);
        Set<String> usedLater = after.between(0, blockEnd).words();
        for (Tree statement : statements) {
            if (statement instanceof VariableTree variable) {
                lines.addAll(VariableStubs.of(
                        syntax, variable, statements, each -> usedLater.contains(Declarations.name(each)), Map.of()));
            }
        }
        boolean mayAssignFields = member.filter(each -> each instanceof BlockTree || Declarations.isConstructor(each))
                .isPresent();
        if (mayAssignFields || mayAssignBlankVariable(lines)) {
            lines.add(StubText.GUARDED_THROW);
        } else if (lines.stream().noneMatch(line -> line.contains("= " + VALUE))) {
            lines.add(VALUE + ";");
        }
        return lines;
    }

    /** The trees that lie wholly in the solution, without the trees inside them. */
    private List<Tree> outermostTrees() {
        List<Tree> outermost = new ArrayList<>();
        int end = solution.start();
        for (Tree tree : syntax.all(Tree.class)) {
            // In "int a, b;" both variables start at the type, so it is a tree's end that shows it to be a new one.
            if (syntax.end(tree) > end && solution.contains(syntax.code(tree))) {
                outermost.add(tree);
                end = syntax.end(tree);
            }
        }
        return outermost;
    }

    /** Whether the solution names a variable that looks declared with no value, above it or by its stub. */
    private boolean mayAssignBlankVariable(List<String> stubs) {
        Set<String> named = solution.words();
        return DECLARED_WITHOUT_VALUE
                .matcher(before.oneLine() + " " + String.join(" ", stubs))
                .results()
                .anyMatch(declaration -> named.contains(declaration.group(1)));
    }
}
