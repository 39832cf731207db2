package litmus.internal.code;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import litmus.internal.code.CodeFacts.Finding;
import litmus.result.Location;

/** Reads the {@link CodeFacts} of one name from attributed trees. */
public final class CodeReader {
    private final CodeName name;
    private final OwnDeclarations own;
    private final BiFunction<CompilationUnitTree, Integer, Location> places;
    private final Set<Element> roots = new LinkedHashSet<>();
    /** All that the roots lead to, nearest first. */
    private final Map<Element, MemberBody> bodies = new LinkedHashMap<>();

    private final Map<Element, Element> reachedFrom = new HashMap<>();

    /** {@code places} gives the user's line for an offset in a unit. */
    public CodeReader(
            CodeName name,
            JavacTask task,
            List<CompilationUnitTree> units,
            BiFunction<CompilationUnitTree, Integer, Location> places) {
        this.name = name;
        this.own = new OwnDeclarations(task, units);
        this.places = places;
    }

    /**
     * Throws {@link litmus.internal.run.Misuse} if the name means nothing, or if the code cannot be read.
     *
     * @param firsts the declarations that have the name's first part
     * @param otherTypes the simple names of the user's classes and imports that the units do not declare
     */
    public CodeFacts read(List<? extends Element> firsts, Collection<String> otherTypes) {
        List<Element> named = name.resolve(firsts, own);
        named.forEach(this::addRoot);
        follow();
        List<Finding> loops = new ArrayList<>();
        List<CodeFacts.Use> uses = new ArrayList<>();
        bodies.forEach((member, body) -> {
            for (TreePath at : body.unresolved) {
                throw name.cannotJudge(
                        "The compiler cannot tell what " + at.getLeaf() + " means at " + locate(at) + ".");
            }
            String subject = routeTo(member);
            body.loops.forEach(loop -> loops.add(new Finding(subject + " has " + loop.kind(), locate(loop.at()))));
            body.mentions.forEach(mention -> uses.add(new CodeFacts.Use(
                    mention.names(),
                    new Finding(subject + " uses " + mention.names().get(0), locate(mention.at())))));
        });
        List<TypeElement> classes = ElementFilter.typesIn(named);
        return new CodeFacts(
                name.text(),
                locate(pathOf(named.get(0))),
                !classes.isEmpty(),
                stub(),
                recursion(),
                loops,
                uses,
                classes.stream().flatMap(this::openFields).distinct().toList(),
                Stream.concat(otherTypes.stream(), own.classes().stream().map(OwnDeclarations::ownNameOf))
                        .toList());
    }

    /** A class stands for all that it has, and an abstract method for those that implement it. */
    private void addRoot(Element element) {
        if (!roots.add(element)) {
            return;
        }
        if (element instanceof TypeElement type) {
            own.membersOf(type).forEach(this::addRoot);
        } else if (element instanceof ExecutableElement method && isAbstract(method)) {
            roots.addAll(own.implementations(method, (TypeElement) requireNonNull(method.getEnclosingElement())));
        }
    }

    private void follow() {
        Deque<Element> waiting = new ArrayDeque<>(roots);
        while (!waiting.isEmpty()) {
            Element member = waiting.removeFirst();
            MemberBody body = new MemberBody(pathOf(member), own);
            bodies.put(member, body);
            body.links.forEach(link -> reach(link.target(), member, waiting));
            if (waiting.isEmpty()) {
                followOpenCalls(waiting);
            }
        }
    }

    /** A call of {@code Runnable.run} leads only to those of the user's classes of which this code makes objects. */
    private void followOpenCalls(Deque<Element> waiting) {
        Set<TypeElement> created = new LinkedHashSet<>();
        bodies.values().forEach(body -> created.addAll(body.created));
        bodies.forEach((member, body) -> {
            for (MemberBody.OpenCall call : body.openCalls) {
                // Any value may be an Object, so that says nothing of whose method runs.
                if (!call.receiver().getQualifiedName().contentEquals("java.lang.Object")) {
                    created.stream()
                            .filter(type -> own.supertypesOf(type).contains(call.receiver()))
                            .map(type -> own.implementation(call.method(), type))
                            .filter(own::isOwn)
                            .forEach(method -> reach(method, member, waiting));
                }
            }
        });
    }

    private void reach(Element target, Element from, Deque<Element> waiting) {
        if (!roots.contains(target) && reachedFrom.putIfAbsent(target, from) == null) {
            waiting.add(target);
        }
    }

    /** Such as {@code sum calls add, which}, to go before a verb. */
    private String routeTo(Element member) {
        Element from = reachedFrom.get(member);
        if (from == null) {
            return OwnDeclarations.nameOf(member);
        } else if (OwnDeclarations.ownNameOf(member).isEmpty()) {
            return routeTo(from);
        }
        String verb = member instanceof ExecutableElement ? " calls " : " uses ";
        return routeTo(from) + verb + OwnDeclarations.nameOf(member) + ", which";
    }

    /** A call that leads back to its caller, in what the roots call. */
    private Optional<Finding> recursion() {
        Set<Element> seen = new HashSet<>();
        return roots.stream()
                .flatMap(root -> cycleFrom(root, new HashSet<>(), seen).stream())
                .findFirst();
    }

    private Optional<Finding> cycleFrom(Element member, Set<Element> callers, Set<Element> seen) {
        if (!seen.add(member)) {
            return Optional.empty();
        }
        callers.add(member);
        for (MemberBody.Link link : requireNonNull(bodies.get(member)).links) {
            if (link.isCall()) {
                String callee =
                        link.target().equals(member) ? "itself" : OwnDeclarations.nameOf(link.target()) + " again";
                Optional<Finding> found = callers.contains(link.target())
                        ? Optional.of(new Finding(routeTo(member) + " calls " + callee, locate(link.at())))
                        : cycleFrom(link.target(), callers, seen);
                if (found.isPresent()) {
                    return found;
                }
            }
        }
        callers.remove(member);
        return Optional.empty();
    }

    /** A handout's stub anywhere, or methods of which none has been given code. */
    private Optional<Location> stub() {
        List<ExecutableElement> methods = List.copyOf(ElementFilter.methodsIn(roots));
        boolean isUnwritten = !methods.isEmpty()
                && methods.stream().allMatch(method -> isAbstract(method) || isPlaceholder(pathOf(method)))
                && !(methods.stream().allMatch(CodeReader::isAbstract) && roots.size() > methods.size());
        return bodies.values().stream()
                .flatMap(body -> body.stubs.stream())
                .findFirst()
                .or(() -> isUnwritten ? Optional.of(pathOf(methods.get(0))) : Optional.empty())
                .map(this::locate);
    }

    /** What nbgrader and editors leave in a method that is yet to be written. */
    private boolean isPlaceholder(TreePath path) {
        MethodTree method = (MethodTree) path.getLeaf();
        if (method.getBody() == null || method.getBody().getStatements().size() > 1) {
            return false;
        } else if (method.getBody().getStatements().isEmpty()) {
            return textOf(path).contains("YOUR CODE HERE");
        }
        return method.getBody().getStatements().get(0) instanceof ThrowTree thrown
                && thrown.getExpression() instanceof NewClassTree creation
                && (creation.getIdentifier().toString().endsWith("UnsupportedOperationException")
                        || textOf(path).contains("YOUR CODE HERE"));
    }

    private static boolean isAbstract(Element method) {
        return method.getModifiers().contains(Modifier.ABSTRACT);
    }

    /** With those that it inherits, and those of nested classes. The fields of a private class are its own affair. */
    private Stream<Finding> openFields(TypeElement type) {
        return own.membersOf(type).stream()
                .filter(member -> !member.getModifiers().contains(Modifier.PRIVATE))
                .flatMap(member -> {
                    if (member instanceof TypeElement nested) {
                        return type.equals(nested.getEnclosingElement()) ? openFields(nested) : Stream.empty();
                    }
                    boolean isOpen = member.getKind() == ElementKind.FIELD
                            && !member.getModifiers().containsAll(Set.of(Modifier.STATIC, Modifier.FINAL));
                    String text = "the field " + OwnDeclarations.nameOf(member) + " is not private";
                    return isOpen ? Stream.of(new Finding(text, locate(pathOf(member)))) : Stream.empty();
                });
    }

    private TreePath pathOf(Element member) {
        return requireNonNull(own.pathOf(member));
    }

    private String textOf(TreePath path) {
        CompilationUnitTree unit = path.getCompilationUnit();
        SourcePositions positions = own.trees.getSourcePositions();
        int end = (int) positions.getEndPosition(unit, path.getLeaf());
        try {
            return end < 0
                    ? ""
                    : unit.getSourceFile()
                            .getCharContent(true)
                            .subSequence((int) positions.getStartPosition(unit, path.getLeaf()), end)
                            .toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** In a chain of calls over several lines, each is on the line of its own name. */
    private Location locate(TreePath path) {
        CompilationUnitTree unit = path.getCompilationUnit();
        SourcePositions positions = own.trees.getSourcePositions();
        long offset = path.getLeaf() instanceof MemberSelectTree
                ? positions.getEndPosition(unit, path.getLeaf()) - 1
                : positions.getStartPosition(unit, path.getLeaf());
        return offset < 0 ? locate(path.getParentPath()) : places.apply(unit, (int) offset);
    }
}
