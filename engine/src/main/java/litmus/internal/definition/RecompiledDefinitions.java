package litmus.internal.definition;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import litmus.internal.compile.Compilation;
import litmus.internal.compile.Compiler;
import litmus.internal.compile.SessionClasses;
import litmus.internal.compile.Symbols;
import litmus.internal.compile.Unit;
import litmus.internal.link.ClassPass;
import litmus.internal.link.Recompilable;
import litmus.internal.link.UserCode;
import litmus.internal.session.Definition;
import litmus.internal.source.JavaText;
import litmus.internal.source.Part;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;

/** Compiles the session's types and methods again, each in the wrapper that it has, so that all other code still fits. */
public final class RecompiledDefinitions implements Recompilable {
    private final Compiler compiler;
    private final DefinitionRegistry registry;
    private final Map<Piece, LiveDefinition> definitions = new LinkedHashMap<>();

    public RecompiledDefinitions(Compiler compiler, DependencyGraph graph) {
        this.compiler = compiler;
        this.registry = graph.registry;
        for (LiveDefinition declared : registry.all()) {
            if (declared.kind() != Part.Kind.VARIABLE
                    && declared.member != null
                    && declared.lacks.isEmpty()
                    && declared.error.isEmpty()
                    && !declared.isGenerated()) {
                definitions.put(new Piece(declared.text, declared.name(), false), declared);
            }
        }
    }

    @Override
    public List<Piece> pieces() {
        return List.copyOf(definitions.keySet());
    }

    /** Whether a piece is one of the definitions that {@code isChosen} accepts. */
    public boolean isAmong(Piece piece, Predicate<Definition> isChosen) {
        return isChosen.test(definitionOf(piece).describe());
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
                                List.of(member),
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
                wrappersByCode.put(requireNonNull(definitionOf(piece).code).name(), unit.binaryName());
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

    /** A method that was declared again unchanged may go on using the classes of an earlier wrapper. */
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

    /** Overloads share a wrapper, so each unit has all of them. */
    private Map<Unit, List<Piece>> unitsFor(Collection<Piece> chosen, Function<Piece, JavaText> texts) {
        Set<String> wrappers =
                chosen.stream().map(piece -> definitionOf(piece).wrapper()).collect(toSet());
        Map<String, List<Piece>> byWrapper = new LinkedHashMap<>();
        definitions.forEach((piece, declared) -> {
            if (wrappers.contains(declared.wrapper())) {
                byWrapper
                        .computeIfAbsent(declared.wrapper(), key -> new ArrayList<>())
                        .add(piece);
            }
        });
        Map<Unit, List<Piece>> units = new LinkedHashMap<>();
        byWrapper.forEach((wrapper, pieces) -> {
            Unit unit = new Unit(wrapper.substring(wrapper.indexOf('.') + 1));
            for (Piece piece : pieces) {
                LiveDefinition declared = definitionOf(piece);
                Set<String> words = new HashSet<>(declared.part.words());
                declared.usage().uses().forEach(id -> words.add(Symbols.nameOf(id)));
                unit.add(new JavaText(declared.part.source())
                                .add("public static ", declared.part.first().start()))
                        .add(texts.apply(piece))
                        .addImports(registry.importsFor(
                                words, other -> other.wrapper().equals(wrapper)))
                        .addImports(declared.keptImports.values());
            }
            units.put(unit, pieces);
        });
        return units;
    }

    private LiveDefinition definitionOf(Piece piece) {
        return requireNonNull(definitions.get(piece));
    }
}
