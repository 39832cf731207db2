package litmus.internal.javac;

import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCAnnotatedType;
import com.sun.tools.javac.tree.JCTree.JCArrayTypeTree;
import com.sun.tools.javac.tree.JCTree.JCExpression;
import com.sun.tools.javac.tree.JCTree.JCMethodInvocation;
import com.sun.tools.javac.tree.JCTree.JCReturn;
import com.sun.tools.javac.tree.JCTree.JCStatement;
import com.sun.tools.javac.tree.JCTree.JCTypeApply;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
import com.sun.tools.javac.tree.JCTree.JCWildcard;
import com.sun.tools.javac.tree.TreeCopier;
import com.sun.tools.javac.tree.TreeMaker;
import com.sun.tools.javac.util.List;
import litmus.check.LitmusProperty;

/** Turns one {@code FOR_ALL} into the loop that {@link LitmusProperty} documents. */
final class PropertyExpansion {
    private final UnitTrees trees;
    private final TreeMaker make;
    private final JCMethodInvocation call;
    /** Its name is also the loop's label. */
    private final JCVariableDecl property;

    PropertyExpansion(UnitTrees trees, JCMethodInvocation call) {
        this.trees = trees;
        this.make = trees.make;
        this.call = call;
        make.at(call.meth.pos);
        this.property = trees.variable(LitmusProperty.class, trees.call(LitmusProperty.class, "open", List.nil()));
    }

    /** Has {@code DRAW(generator)} show its value under this label. */
    static void labelDraw(UnitTrees trees, JCMethodInvocation draw, String label) {
        trees.make.at(draw.meth.pos);
        draw.meth = trees.select(LitmusProperty.class, "draw");
        draw.args = draw.args.prepend(trees.literal(label));
    }

    JCStatement loop(JCStatement body) {
        make.at(call.meth.pos);
        JCVariableDecl thrown = trees.variable(Throwable.class, null);
        JCStatement judge = make.If(
                trees.call(property, "threw", List.of(make.Ident(thrown.name))),
                make.Throw(make.Ident(thrown.name)),
                null);
        JCStatement oneCase = make.Try(trees.block(body), List.of(make.Catch(thrown, trees.block(judge))), null);
        JCStatement cases =
                make.Labelled(property.name, make.WhileLoop(trees.call(property, "next", List.nil()), oneCase));
        return trees.block(
                property,
                make.Try(trees.block(cases), List.nil(), trees.block(trees.callStatement(property, "close"))));
    }

    /** A plain {@code return} ends the case, as it would in a lambda. */
    JCStatement endCase(JCReturn statement) {
        return make.at(statement.pos).Continue(property.name);
    }

    /** Gives a variable whose initializer is {@code DRAW()} a value of its type. */
    void supply(JCVariableDecl parameter) {
        make.at(parameter.pos);
        if (parameter.vartype == null) {
            trees.error(parameter, "FOR_ALL makes values from their types, so write the type in place of var.");
            parameter.init = trees.literal("");
        } else {
            JCExpression name = trees.literal(parameter.name.toString());
            parameter.init = trees.call(property, "parameter", List.of(name, describe(parameter.vartype)));
        }
    }

    private JCExpression describe(JCTree type) {
        if (type instanceof JCAnnotatedType annotated) {
            return describe(annotated.underlyingType);
        } else if (type instanceof JCArrayTypeTree array) {
            return trees.call(LitmusProperty.class, "arrayOf", List.of(describe(array.elemtype)));
        } else if (type instanceof JCWildcard any) {
            return describe(any.inner == null ? trees.types.reference(Object.class) : any.inner);
        }
        JCTree raw = type instanceof JCTypeApply generic ? generic.clazz : type;
        List<JCExpression> arguments =
                type instanceof JCTypeApply generic ? generic.arguments.map(this::describe) : List.nil();
        JCExpression literal = trees.select((JCExpression) new TreeCopier<Void>(make).copy(raw), "class");
        return trees.call(LitmusProperty.class, "type", arguments.prepend(literal));
    }
}
