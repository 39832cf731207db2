package litmus.internal.javac;

import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.code.TypeTag;
import com.sun.tools.javac.code.Types;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCArrayAccess;
import com.sun.tools.javac.tree.JCTree.JCAssign;
import com.sun.tools.javac.tree.JCTree.JCAssignOp;
import com.sun.tools.javac.tree.JCTree.JCBinary;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCConditional;
import com.sun.tools.javac.tree.JCTree.JCExpression;
import com.sun.tools.javac.tree.JCTree.JCExpressionStatement;
import com.sun.tools.javac.tree.JCTree.JCFieldAccess;
import com.sun.tools.javac.tree.JCTree.JCFunctionalExpression;
import com.sun.tools.javac.tree.JCTree.JCIdent;
import com.sun.tools.javac.tree.JCTree.JCInstanceOf;
import com.sun.tools.javac.tree.JCTree.JCLiteral;
import com.sun.tools.javac.tree.JCTree.JCMethodInvocation;
import com.sun.tools.javac.tree.JCTree.JCNewClass;
import com.sun.tools.javac.tree.JCTree.JCParens;
import com.sun.tools.javac.tree.JCTree.JCTypeCast;
import com.sun.tools.javac.tree.JCTree.JCUnary;
import com.sun.tools.javac.tree.TreeInfo;
import com.sun.tools.javac.tree.TreeMaker;
import com.sun.tools.javac.tree.TreeScanner;
import com.sun.tools.javac.util.List;
import com.sun.tools.javac.util.ListBuffer;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.BaseStream;
import litmus.check.CheckForm;
import litmus.check.Site;
import litmus.internal.value.Values;
import org.jspecify.annotations.Nullable;

/** Wraps the attributed operands of one check in calls of {@link Recorder}, each keeping its node's type. */
final class OperandWrapper {
    private static final Pattern NO_VALUE = Pattern.compile("this|super|class|litmus\\$\\d+");

    private static final Pattern MATCH = Pattern.compile("(all|any|none)Match");
    private static final Pattern PREDICATE = Pattern.compile("java\\.util\\.function\\.(Int|Long|Double)?Predicate");

    private final UnitTrees trees;
    private final TreeMaker make;
    private final Types types;
    private final ExpandedCheck check;

    private OperandWrapper(UnitTrees trees, ExpandedCheck check) {
        this.trees = trees;
        this.make = trees.make;
        this.types = Types.instance(trees.context);
        this.check = check;
    }

    static void wrapAll(JCClassDecl type, UnitTrees trees, Map<JCTree, ExpandedCheck> probes) {
        new TreeScanner() {
            @Override
            public void visitApply(JCMethodInvocation call) {
                super.visitApply(call);
                ExpandedCheck check = probes.remove(call);
                if (check != null) {
                    new OperandWrapper(trees, check).wrapArguments(call);
                }
            }

            @Override
            public void visitExec(JCExpressionStatement statement) {
                super.visitExec(statement);
                ExpandedCheck check = probes.remove(statement);
                if (check != null) {
                    new OperandWrapper(trees, check).wrapInside(statement.expr);
                }
            }
        }.scan(type);
    }

    private void wrapArguments(JCMethodInvocation verdict) {
        JCExpression first = verdict.args.head;
        if (CheckForm.named(check.name()).filter(CheckForm::needsConstant).isPresent() && !isConstant(first)) {
            trees.error(
                    first,
                    check.name() + " needs a constant expression: literals, constant fields and operators on them");
            return;
        }
        if (check.name().startsWith("CONSTEXPR")) {
            unfold(first);
        } else if (!check.sides().isEmpty()) {
            // Stops constant folding, which would remove the two sides before their values are noted.
            for (JCExpression node = first; ; node = ((JCParens) node).expr) {
                node.type = node.type.baseType();
                if (!(node instanceof JCParens)) {
                    break;
                }
            }
        }
        ListBuffer<JCExpression> wrapped = new ListBuffer<>();
        for (JCExpression argument : verdict.args) {
            wrapped.add(wrapped.size() < check.operands() ? wrap(argument, true) : argument);
        }
        verdict.args = wrapped.toList();
    }

    /**
     * Stops constant folding, so that the operators are evaluated at run time. Strings stay folded, because {@code ==}
     * on them depends on it.
     */
    private static void unfold(JCExpression constant) {
        new TreeScanner() {
            @Override
            public void scan(@Nullable JCTree node) {
                if ((node instanceof JCBinary || node instanceof JCUnary || node instanceof JCParens)
                        && node.type.isPrimitive()) {
                    node.type = node.type.baseType();
                    super.scan(node);
                }
            }
        }.scan(constant);
    }

    /**
     * Wraps an operand in a call that notes its value. A wrapped constant is no longer constant, so
     * {@code evenConstant} must be false where narrowing or flow analysis relies on that.
     */
    private JCExpression wrap(JCExpression node, boolean evenConstant) {
        int flags = 0;
        for (int side = 0; side < check.sides().size(); side++) {
            flags |= check.sides().get(side).equals(node) ? (side == 0 ? Site.LEFT : Site.RIGHT) : 0;
        }
        JCExpression bare = TreeInfo.skipParens(node);
        int start = TreeInfo.getStartPos(bare) - check.start();
        int end = trees.end(bare) - check.start();
        int anchor = anchor(bare) - check.start();
        if (!isConstant(bare)) {
            wrapInside(bare);
        } else if (bare instanceof JCLiteral || (bare instanceof JCUnary sign && sign.arg instanceof JCLiteral)) {
            flags |= Site.LITERAL;
        }
        boolean placed = start >= 0 && start < end && end <= Values.LIMIT;
        boolean isSide = (flags & (Site.LEFT | Site.RIGHT)) != 0;
        boolean worthShowing =
                placed && flags != Site.LITERAL && (evenConstant || !isConstant(bare)) && !affectsFlowAnalysis(bare);
        if (!(isSide || worthShowing) || !isValue(bare)) {
            return node;
        }
        return note(
                node,
                placed ? Site.of(start, end, Math.max(start, anchor), flags) : Site.of(0, 0, 0, flags | Site.LITERAL));
    }

    private void wrapInside(JCExpression node) {
        if (node instanceof JCBinary binary) {
            boolean arithmetic = !affectsFlowAnalysis(binary);
            binary.lhs = wrap(binary.lhs, arithmetic);
            binary.rhs = wrap(binary.rhs, arithmetic);
        } else if (node instanceof JCUnary unary && !unary.getTag().isIncOrDecUnaryOp()) {
            unary.arg = wrap(unary.arg, false);
        } else if (node instanceof JCConditional conditional) {
            conditional.cond = wrap(conditional.cond, false);
            conditional.truepart = wrap(conditional.truepart, false);
            conditional.falsepart = wrap(conditional.falsepart, false);
        } else if (node instanceof JCMethodInvocation call) {
            if (call.meth instanceof JCFieldAccess method && isMatchOfStream(method)) {
                wrapMatch(call, method);
                return;
            } else if (call.meth instanceof JCFieldAccess method) {
                method.selected = wrap(method.selected, true);
            }
            call.args = wrapEach(call.args);
        } else if (node instanceof JCNewClass creation) {
            creation.args = wrapEach(creation.args);
        } else if (node instanceof JCFieldAccess field) {
            field.selected = isValue(field) ? wrap(field.selected, false) : field.selected;
        } else if (node instanceof JCArrayAccess element) {
            element.indexed = wrap(element.indexed, false);
            element.index = wrap(element.index, true);
        } else if (node instanceof JCTypeCast cast && cast.type.isPrimitive() == cast.expr.type.isPrimitive()) {
            cast.expr = wrap(cast.expr, false);
        } else if (node instanceof JCInstanceOf test) {
            test.expr = wrap(test.expr, false);
        } else if (node instanceof JCAssign assignment) {
            assignment.rhs = wrap(assignment.rhs, false);
        } else if (node instanceof JCAssignOp assignment) {
            assignment.rhs = wrap(assignment.rhs, false);
        }
    }

    private boolean isMatchOfStream(JCFieldAccess method) {
        return MATCH.matcher(method.name).matches()
                && method.sym instanceof Symbol.MethodSymbol called
                && isValue(method.selected)
                && called.type.getParameterTypes().size() == 1
                && PREDICATE
                        .matcher(called.type.getParameterTypes().head.tsym.getQualifiedName())
                        .matches()
                && types.closure(called.owner.type).stream()
                        .anyMatch(type -> type.tsym.getQualifiedName().contentEquals(BaseStream.class.getName()));
    }

    /** Has the probe watch the predicate. The stream is noted and not shown, as its text says nothing. */
    private void wrapMatch(JCMethodInvocation call, JCFieldAccess method) {
        int start = TreeInfo.getStartPos(call) - check.start();
        int end = trees.end(call) - check.start();
        long site = start >= 0 && start < end && end <= Values.LIMIT ? Site.of(start, end, start, 0) : 0;
        wrapInside(TreeInfo.skipParens(method.selected));
        method.selected = note(method.selected, Site.of(0, 0, 0, Site.MATCHED_STREAM | Site.LITERAL));
        Type predicate = types.erasure(method.sym.type.getParameterTypes().head);
        make.at(call.pos);
        List<JCExpression> arguments =
                List.of(wrap(call.args.head, true), make.Literal(method.name.toString()), make.Literal(site));
        call.args = List.of(callRecorder("watch", result -> result.tsym.equals(predicate.tsym), arguments)
                .setType(predicate));
    }

    private List<JCExpression> wrapEach(List<JCExpression> arguments) {
        return arguments.map(argument -> wrap(argument, true));
    }

    private static boolean isConstant(JCExpression node) {
        return node.type != null && node.type.constValue() != null;
    }

    /** Pattern bindings and definite assignment pass through these nodes, and would not pass through a call. */
    private static boolean affectsFlowAnalysis(JCExpression node) {
        return switch (node.getTag()) {
            case AND, OR, NOT, TYPETEST -> true;
            case CONDEXPR, SWITCH_EXPRESSION -> node.type.hasTag(TypeTag.BOOLEAN);
            default -> false;
        };
    }

    private boolean isValue(JCExpression node) {
        if (node instanceof JCFunctionalExpression
                || node.type == null
                || node.type.hasTag(TypeTag.BOT)
                || node.type.hasTag(TypeTag.VOID)) {
            return false;
        }
        if (node instanceof JCIdent || node instanceof JCFieldAccess) {
            String name = TreeInfo.name(node).toString();
            if (!(TreeInfo.symbol(node) instanceof Symbol.VarSymbol)
                    || NO_VALUE.matcher(name).matches()) {
                return false;
            }
        }
        return node.type.isPrimitive() || canCastTo(types.erasure(node.type));
    }

    private boolean canCastTo(Type type) {
        if (type instanceof Type.ArrayType array) {
            return array.elemtype.isPrimitive() || canCastTo(array.elemtype);
        }
        for (Symbol owner = type.tsym; owner instanceof Symbol.ClassSymbol; owner = owner.owner) {
            boolean hidden = (owner.flags() & Flags.PRIVATE) != 0
                    ? !owner.outermostClass().equals(check.probe().sym.outermostClass())
                    : (owner.flags() & Flags.PUBLIC) == 0 && !owner.packge().equals(trees.unit.packge);
            if (hidden) {
                return false;
            }
        }
        return true;
    }

    private static int anchor(JCExpression node) {
        if (node instanceof JCMethodInvocation call) {
            return anchor(call.meth);
        }
        return node instanceof JCFieldAccess ? node.pos + 1 : node.pos;
    }

    private JCExpression note(JCExpression node, long site) {
        TypeTag tag = node.type.isPrimitive() ? node.type.getTag() : TypeTag.CLASS;
        make.at(node.pos);
        return callRecorder("note", result -> result.hasTag(tag), List.of(node, make.Literal(site)))
                .setType(node.type.baseType());
    }

    /** A call of the overload that has such a result. */
    private JCMethodInvocation callRecorder(String name, Predicate<Type> isResult, List<JCExpression> arguments) {
        Symbol.VarSymbol probe = check.probe().sym;
        Symbol called = types.supertype(probe.type)
                .tsym
                .members()
                .findFirst(trees.names.fromString(name), method -> isResult.test(method.type.getReturnType()));
        // The overload of Select that takes a symbol has another return type on later JDKs, and would not link there.
        JCFieldAccess method = make.Select(make.Ident(probe), called.name);
        method.sym = called;
        method.type = types.erasure(called.type);
        return make.Apply(List.nil(), method, arguments);
    }
}
