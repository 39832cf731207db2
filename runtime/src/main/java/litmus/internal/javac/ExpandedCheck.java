package litmus.internal.javac;

import com.sun.tools.javac.tree.JCTree.JCExpression;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
import java.util.List;

/**
 * A check that {@link CheckExpansion} has expanded, with what {@link OperandWrapper} later needs to wrap its operands.
 *
 * @param start the offset of the check's source in its file
 * @param sides the two sides of its comparison, or none
 * @param operands how many of the call's arguments to show, from the first
 */
record ExpandedCheck(String name, JCVariableDecl probe, int start, List<JCExpression> sides, int operands) {}
