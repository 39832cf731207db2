package litmus.internal.javac;

import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.tools.javac.api.JavacTrees;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.TypeTag;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCBlock;
import com.sun.tools.javac.tree.JCTree.JCCatch;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.tree.JCTree.JCExpression;
import com.sun.tools.javac.tree.JCTree.JCFieldAccess;
import com.sun.tools.javac.tree.JCTree.JCLiteral;
import com.sun.tools.javac.tree.JCTree.JCMethodInvocation;
import com.sun.tools.javac.tree.JCTree.JCPackageDecl;
import com.sun.tools.javac.tree.JCTree.JCStatement;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
import com.sun.tools.javac.tree.TreeInfo;
import com.sun.tools.javac.tree.TreeMaker;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.JCDiagnostic;
import com.sun.tools.javac.util.List;
import com.sun.tools.javac.util.Log;
import com.sun.tools.javac.util.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.lang.model.util.Elements;
import javax.tools.JavaFileObject;
import litmus.internal.value.Values;
import org.jspecify.annotations.Nullable;

/** Reads and builds the trees of one compilation unit, by means that are the same from JDK 17 to 25. */
public final class UnitTrees {
    final Context context;
    final JCCompilationUnit unit;
    final TreeMaker make;
    final Names names;
    final RuntimeTypeNames types = new RuntimeTypeNames(this);
    private final SourcePositions positions;
    private final Elements elements;
    private @Nullable CharSequence text;
    private int variables;

    public UnitTrees(Context context, JavacTask task, JCCompilationUnit unit) {
        this.context = context;
        this.positions = JavacTrees.instance(context).getSourcePositions();
        this.elements = task.getElements();
        this.unit = unit;
        this.make = TreeMaker.instance(context).forToplevel(unit);
        this.names = Names.instance(context);
    }

    /** Adds an import such as {@code java.util.*} ahead of the unit's own. */
    public void addImport(String name, boolean isStatic) {
        make.at(0);
        JCTree declaration;
        try {
            // The type of this method's first parameter differs between JDKs.
            Class<?> parameter = Runtime.version().feature() >= 21 ? JCFieldAccess.class : JCTree.class;
            declaration = (JCTree) TreeMaker.class
                    .getMethod("Import", parameter, boolean.class)
                    .invoke(make, name(name), isStatic);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
        boolean packaged = unit.defs.nonEmpty() && unit.defs.head instanceof JCPackageDecl;
        unit.defs =
                packaged ? unit.defs.tail.prepend(declaration).prepend(unit.defs.head) : unit.defs.prepend(declaration);
    }

    /** Call it after javac has entered the unit. */
    @Nullable
    Symbol classNamed(String qualifiedName) {
        return (Symbol) elements.getTypeElement(unit.modle, qualifiedName);
    }

    public int end(JCTree tree) {
        return (int) positions.getEndPosition(unit, tree);
    }

    /** The tree as the user wrote it. */
    public String source(JCTree tree) {
        try {
            if (text == null) {
                text = unit.sourcefile.getCharContent(true);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        int start = TreeInfo.getStartPos(tree);
        int end = end(tree);
        return start < 0 || end < start
                ? ""
                : Values.cut(text.subSequence(start, end).toString());
    }

    void error(JCTree tree, String message) {
        Log log = Log.instance(context);
        JavaFileObject before = log.useSource(unit.sourcefile);
        log.error(tree.pos(), new JCDiagnostic.Error("compiler", "proc.messager", message));
        log.useSource(before);
    }

    JCExpression name(String qualified) {
        int dot = qualified.lastIndexOf('.');
        return dot < 0
                ? make.Ident(names.fromString(qualified))
                : select(name(qualified.substring(0, dot)), qualified.substring(dot + 1));
    }

    JCFieldAccess select(JCExpression target, String member) {
        return make.Select(target, names.fromString(member));
    }

    JCLiteral literal(String value) {
        return make.Literal(TypeTag.CLASS, value);
    }

    JCFieldAccess select(Class<?> type, String member) {
        return select(types.reference(type), member);
    }

    JCMethodInvocation call(Class<?> type, String method, List<JCExpression> arguments) {
        return make.Apply(List.nil(), select(type, method), arguments);
    }

    JCMethodInvocation call(JCVariableDecl target, String method, List<JCExpression> arguments) {
        return make.Apply(List.nil(), select(make.Ident(target.name), method), arguments);
    }

    JCStatement callStatement(JCVariableDecl target, String method, JCExpression... arguments) {
        return make.Exec(call(target, method, List.from(arguments)));
    }

    /** Declares a variable with a unique name. */
    JCVariableDecl variable(Class<?> type, @Nullable JCExpression value) {
        return make.VarDef(make.Modifiers(0), names.fromString("litmus$" + variables++), types.reference(type), value);
    }

    JCBlock block(JCStatement... statements) {
        return make.Block(0, List.from(statements));
    }

    /** A catch of everything that hands it to {@code target.threw}. */
    List<JCCatch> catchFor(JCVariableDecl target, boolean rethrow) {
        JCVariableDecl thrown = variable(Throwable.class, null);
        JCStatement report = callStatement(target, "threw", make.Ident(thrown.name));
        return List.of(
                make.Catch(thrown, rethrow ? block(report, make.Throw(make.Ident(thrown.name))) : block(report)));
    }
}
