package litmus.internal.replay;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import litmus.internal.compile.Compiler;
import litmus.internal.compile.Unit;
import litmus.internal.definition.Definitions;
import litmus.internal.definition.RecompiledUnits;
import litmus.internal.source.JavaText;
import litmus.internal.source.PlainCodeText;
import litmus.internal.source.Tokens;
import org.jspecify.annotations.Nullable;

/**
 * Compiles again the initializers of variables that hold lambdas or anonymous classes. A fresh copy gets those from the
 * step that declares the variable, so it is that step's class which is replaced.
 */
final class RecompiledInitializers extends RecompiledUnits {
    private final StepCompiler steps;
    private final Definitions definitions;
    private final List<PlainStep> declarations;
    private final Map<Piece, PlainStep> byPiece = new LinkedHashMap<>();

    /** Takes the last declaration of each variable. */
    RecompiledInitializers(
            Compiler compiler, StepCompiler steps, Definitions definitions, Stream<PlainStep> declarations) {
        super(compiler);
        this.steps = steps;
        this.definitions = definitions;
        this.declarations = declarations.filter(this::holdsCode).toList();
    }

    @Override
    public List<Piece> pieces() {
        if (byPiece.isEmpty()) {
            steps.compileToRun(declarations);
            for (PlainStep step : declarations) {
                if (step.problem.isEmpty()) {
                    PlainStep.Declaration variable = requireNonNull(step.declares);
                    JavaText text = PlainCodeText.initializer(
                            step.passage.read(),
                            variable.name(),
                            variable.type(),
                            requireNonNull(step.code).method());
                    byPiece.put(new Piece(text, variable.name(), false), step);
                }
            }
        }
        return List.copyOf(byPiece.keySet());
    }

    @Override
    protected Map<Unit, List<Piece>> unitsFor(Collection<Piece> chosen, Function<Piece, JavaText> texts) {
        Map<Unit, List<Piece>> units = new LinkedHashMap<>();
        for (Piece piece : chosen) {
            PlainStep step = requireNonNull(byPiece.get(piece));
            Set<String> words = new HashSet<>(StepCompiler.wordsOf(step));
            // The first run's code is in the wrapper that holds the variable, and a later compilation has its own.
            boolean holdsVariable = !StepCompiler.isCompiledAgain(step);
            String wrapper = holdsVariable ? step.firstHolder : codeOf(piece);
            Unit unit = new Unit(wrapper.substring(wrapper.indexOf('.') + 1));
            if (holdsVariable) {
                words.remove(piece.name());
                String field = "public static " + requireNonNull(step.declares).type() + " " + piece.name() + ";";
                unit.add(new JavaText(piece.text().source())
                        .add(field, piece.text().origin(0)));
            }
            unit.add(texts.apply(piece))
                    .addImports(step.imports)
                    .addImports(definitions.wrapperImportsFor(words, steps.holdersFor(step)));
            units.put(unit, List.of(piece));
        }
        return units;
    }

    @Override
    protected String codeOf(Piece piece) {
        return requireNonNull(requireNonNull(byPiece.get(piece)).code).owner();
    }

    /** The rest of an initializer is plain code, like any statement. */
    @Override
    protected List<TreePath> declarationsIn(TreePath method) {
        List<TreePath> found = new ArrayList<>();
        new TreePathScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
                if (tree instanceof LambdaExpressionTree || tree instanceof ClassTree) {
                    found.add(new TreePath(getCurrentPath(), tree));
                    return null;
                }
                return super.scan(tree, null);
            }
        }.scan(method, null);
        return found;
    }

    /** JShell gives the anonymous class of a {@code var} a name, which no source can have again. */
    private boolean holdsCode(PlainStep step) {
        PlainStep.Declaration variable = requireNonNull(step.declares);
        return step.ending == PlainStep.Ending.WELL
                && definitions.isDefined(variable.name())
                && !variable.type().matches(".*(<anonymous|&).*")
                && Tokens.text(step.passage.read().tokens()).matches("(?s).*(->|\\)\\s*\\{).*");
    }
}
