package litmus.internal.code;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Finds the lambdas, method references and objects that a variable may hold, whichever code has put them there. */
final class StoredCode {
    private final OwnDeclarations own;
    private final ValueFlow flow;

    /** What is put inside the object that a variable holds. */
    private final Map<Element, List<TreePath>> contents = new HashMap<>();

    StoredCode(OwnDeclarations own, ValueFlow flow) {
        this.own = own;
        this.flow = flow;
        List<ValueFlow.Store> waiting = new ArrayList<>(flow.stores);
        waiting.removeIf(store -> !mayHoldCode(store.value()));
        // One setter may pass its argument on to another, so this goes on until no more are found to keep theirs.
        for (int before = -1; before != waiting.size(); ) {
            before = waiting.size();
            Set<Element> kept = keptInFields();
            Predicate<ValueFlow.Store> counts = store -> store.parameter() == null || kept.contains(store.parameter());
            waiting.stream().filter(counts).forEach(this::add);
            waiting.removeIf(counts);
        }
    }

    /** Each lambda, method reference and {@code new} whose result may be in the variable, or inside its object. */
    List<TreePath> in(Element variable) {
        Search search = new Search(true);
        search.enter(variable);
        return search.finish().code.stream()
                .filter(code -> !(code.getLeaf() instanceof NewClassTree)
                        || own.isOwn(own.trees.getElement(code))
                        || flow.valuesOf(variable).contains(code))
                .toList();
    }

    /** Each {@code new} that may have made this very object. */
    List<TreePath> creationsOf(TreePath value) {
        return origins(value).code.stream()
                .filter(code -> code.getLeaf() instanceof NewClassTree)
                .toList();
    }

    private Search origins(TreePath value) {
        Search search = new Search(false);
        search.waiting.add(value);
        return search.finish();
    }

    private void add(ValueFlow.Store store) {
        origins(store.container()).holders.stream()
                .filter(VariableElement.class::isInstance)
                .forEach(variable -> contents.computeIfAbsent(variable, key -> new ArrayList<>())
                        .add(store.value()));
    }

    /** The variables, parameters among them, whose values may end up in a field of an object. */
    private Set<Element> keptInFields() {
        Search search = new Search(true);
        own.classes().stream()
                .flatMap(type -> ElementFilter.fieldsIn(type.getEnclosedElements()).stream())
                .forEach(search::enter);
        return search.finish().holders;
    }

    /** False for a number or a text, whatever it was computed from. */
    private boolean mayHoldCode(TreePath value) {
        TypeMirror type = own.trees.getTypeMirror(value);
        TypeElement named = own.classOf(type);
        return named == null
                ? type == null || !type.getKind().isPrimitive()
                : own.isOwn(named)
                        || !named.getModifiers().contains(Modifier.FINAL)
                        || !named.getTypeParameters().isEmpty();
    }

    /** Goes back from some values to where they may have come from. */
    private final class Search {
        final Set<Element> holders = new HashSet<>();
        final List<TreePath> code = new ArrayList<>();
        final Deque<TreePath> waiting = new ArrayDeque<>();
        private final Set<Tree> seen = new HashSet<>();

        /** Whether what is inside an object counts too. Otherwise only the object does, and any that it was taken out of. */
        private final boolean looksInside;

        Search(boolean looksInside) {
            this.looksInside = looksInside;
        }

        void enter(@Nullable Element holder) {
            if (holder != null && holders.add(holder)) {
                waiting.addAll(flow.valuesOf(holder));
                waiting.addAll(looksInside ? contents.getOrDefault(holder, List.of()) : List.of());
            }
        }

        Search finish() {
            while (!waiting.isEmpty()) {
                TreePath value = waiting.removeFirst();
                if (seen.add(value.getLeaf()) && mayHoldCode(value)) {
                    follow(value);
                }
            }
            return this;
        }

        private void follow(TreePath path) {
            Tree tree = path.getLeaf();
            if (tree instanceof LambdaExpressionTree
                    || tree instanceof MemberReferenceTree
                    || tree instanceof NewClassTree) {
                code.add(path);
                if (looksInside && !(tree instanceof NewClassTree creation && creation.getClassBody() == null)) {
                    enterCapturedVariables(path);
                }
            }
            if (tree instanceof MethodInvocationTree || tree instanceof NewClassTree) {
                Call.at(path, own).ifPresent(this::follow);
            } else if (tree instanceof IdentifierTree) {
                enter(own.trees.getElement(path));
            } else if (tree instanceof MemberSelectTree select) {
                enter(own.trees.getElement(path));
                if (looksInside) {
                    waiting.add(new TreePath(path, select.getExpression()));
                }
            } else {
                operandsOf(tree).forEach(operand -> waiting.add(new TreePath(path, operand)));
                waiting.addAll(flow.valuesOf(tree));
            }
        }

        private void follow(Call call) {
            enter(call.method());
            if (call.receiver() != null && (looksInside || !own.isOwn(call.method()))) {
                waiting.add(call.receiver());
            }
            // A callback is over when its call is, unless a new object or another function is made from it.
            boolean keepsCallbacks = call.path().getLeaf() instanceof NewClassTree
                    || own.isFunctional(own.trees.getTypeMirror(call.path()));
            for (Call.Argument argument : looksInside ? call.arguments() : List.<Call.Argument>of()) {
                if (keepsCallbacks || !own.isFunctional(argument.parameter().asType())) {
                    waiting.add(argument.value());
                } else if (argument.value().getLeaf() instanceof LambdaExpressionTree lambda) {
                    waiting.add(new TreePath(argument.value(), lambda.getBody()));
                }
            }
        }

        private List<? extends Tree> operandsOf(Tree tree) {
            if (tree instanceof ConditionalExpressionTree choice) {
                return List.of(choice.getTrueExpression(), choice.getFalseExpression());
            } else if (tree instanceof ParenthesizedTree parentheses) {
                return List.of(parentheses.getExpression());
            } else if (tree instanceof TypeCastTree cast) {
                return List.of(cast.getExpression());
            } else if (tree instanceof AssignmentTree assignment) {
                return List.of(assignment.getExpression());
            } else if (tree instanceof ArrayAccessTree element) {
                return List.of(element.getExpression());
            }
            return looksInside && tree instanceof NewArrayTree array && array.getInitializers() != null
                    ? array.getInitializers()
                    : List.of();
        }

        private void enterCapturedVariables(TreePath function) {
            new TreePathScanner<@Nullable Void, @Nullable Void>() {
                @Override
                public @Nullable Void visitIdentifier(IdentifierTree name, @Nullable Void unused) {
                    if (own.trees.getElement(getCurrentPath()) instanceof VariableElement variable
                            && !variable.getKind().isField()) {
                        enter(variable);
                    }
                    return null;
                }
            }.scan(function, null);
        }
    }
}
