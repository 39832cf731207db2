package litmus.internal.definition;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import litmus.internal.compile.Compilation;
import litmus.internal.compile.Compiler;
import litmus.internal.compile.SessionClasses;
import litmus.internal.compile.Unit;
import litmus.internal.link.ClassPass;
import litmus.internal.link.Recompilable;
import litmus.internal.link.UserCode;
import litmus.internal.source.JavaText;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;

/** Compiles code of cells again, in wrappers that can stand in for those which the worker has. */
public abstract class RecompiledUnits implements Recompilable {
    private final Compiler compiler;

    protected RecompiledUnits(Compiler compiler) {
        this.compiler = compiler;
    }

    /** The units that hold these pieces, each with all its pieces in order. Each piece is one type or one method. */
    protected abstract Map<Unit, List<Piece>> unitsFor(Collection<Piece> chosen, Function<Piece, JavaText> texts);

    /** The name of the {@link UserCode} that runs the piece. */
    protected abstract String codeOf(Piece piece);

    /** The trees to be read in the type or method that a piece is. */
    protected List<TreePath> declarationsIn(TreePath member) {
        return List.of(member);
    }

    @Override
    public void read(List<Piece> chosen, Reader reader) {
        Map<Unit, List<Piece>> units = unitsFor(chosen, Piece::text);
        List<Unit> inOrder = List.copyOf(units.keySet());
        compiler.read(inOrder, (task, trees) -> {
            for (int index = 0; index < inOrder.size(); index++) {
                Unit unit = inOrder.get(index);
                CompilationUnitTree tree = trees.get(index);
                ClassTree wrapper = (ClassTree) tree.getTypeDecls().get(0);
                TreePath path = new TreePath(new TreePath(tree), wrapper);
                Iterator<? extends Tree> members = wrapper.getMembers().stream()
                        .filter(member -> member instanceof ClassTree
                                || (member instanceof MethodTree method && method.getReturnType() != null))
                        .iterator();
                for (Piece piece : requireNonNull(units.get(unit))) {
                    TreePath member = new TreePath(path, members.next());
                    if (chosen.contains(piece)) {
                        reader.read(
                                piece,
                                task,
                                declarationsIn(member),
                                at -> unit.spanAt(at).start());
                    }
                }
            }
        });
    }

    @Override
    public Result compile(Map<Piece, JavaText> changed) {
        Function<Piece, JavaText> texts = piece -> changed.getOrDefault(piece, piece.text());
        Map<Unit, List<Piece>> units = unitsFor(changed.keySet(), texts);
        Compilation compilation = compiler.compile(List.copyOf(units.keySet()));
        List<Rejection> rejections = new ArrayList<>();
        Map<String, String> wrappersByCode = new HashMap<>();
        units.forEach((unit, pieces) -> {
            for (Piece piece : pieces) {
                wrappersByCode.put(codeOf(piece), unit.binaryName());
                compilation.problems().stream()
                        .filter(placed -> placed.piece().equals(texts.apply(piece)))
                        .map(Unit.PieceProblem::problem)
                        .forEach(problem -> rejections.add(
                                new Rejection(piece, problem.span().start(), problem.message())));
            }
        });
        if (rejections.isEmpty() && !compilation.problems().isEmpty()) {
            String message = compilation.problems().get(0).problem().message();
            changed.keySet().forEach(piece -> rejections.add(new Rejection(piece, -1, message)));
        }
        return new Result(
                new ClassPass() {
                    @Override
                    public boolean wants(UserCode code) {
                        return wrappersByCode.containsKey(code.name());
                    }

                    @Override
                    public Map<String, byte[]> rewrite(UserCode code, Map<String, byte[]> usual) {
                        return renamed(
                                compilation.classes(),
                                requireNonNull(wrappersByCode.get(code.name())),
                                Collections.min(usual.keySet()));
                    }
                },
                rejections);
    }

    /** Code that was declared again unchanged may go on using the classes of an earlier wrapper. */
    private static Map<String, byte[]> renamed(Map<String, byte[]> classes, String wrapper, String usualWrapper) {
        Map<String, String> names = new HashMap<>();
        classes.keySet().stream()
                .filter(name -> SessionClasses.wrapperOf(name).equals(wrapper))
                .forEach(name -> names.put(name, usualWrapper + name.substring(wrapper.length())));
        Map<String, String> internalNames = new HashMap<>();
        names.forEach((from, to) -> internalNames.put(from.replace('.', '/'), to.replace('.', '/')));
        Map<String, byte[]> result = new HashMap<>();
        names.forEach((from, to) -> {
            ClassWriter writer = new ClassWriter(0);
            new ClassReader(requireNonNull(classes.get(from)))
                    .accept(new ClassRemapper(writer, new SimpleRemapper(Opcodes.ASM9, internalNames)), 0);
            result.put(to, writer.toByteArray());
        });
        return result;
    }
}
