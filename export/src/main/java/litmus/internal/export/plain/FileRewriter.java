package litmus.internal.export.plain;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.LineMap;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import litmus.internal.compile.JdkMembers;
import litmus.internal.export.input.ExportNotes;
import litmus.internal.export.program.AttributedSources;
import litmus.internal.export.program.SourceFile;
import litmus.internal.export.text.JavaCode;
import litmus.internal.export.text.JavaNames;
import litmus.internal.export.text.TextEdits;
import litmus.result.Location;

/** Rewrites one attributed source file by rules, each of which may replace any tree. It keeps the imports right. */
final class FileRewriter {
    final SourceFile file;
    final Trees trees;
    final Types types;
    final Elements elements;

    private final TreePath root;
    private final List<TreePath> classes;
    private final ExportNotes notes;
    private final List<Rule> rules = new ArrayList<>();
    private final Map<Tree, Optional<String>> replacements = new HashMap<>();
    private final Set<String> imports = new TreeSet<>();
    private final Set<String> words;
    private final Map<Tree, JavaNames> localNames = new HashMap<>();
    private final Set<String> addedMembers = new LinkedHashSet<>();
    private final Set<Element> assigned = new HashSet<>();

    /** Gives a tree's new text, which starts at the left margin. An empty text removes a statement. */
    interface Rule {
        Optional<String> rewrite(TreePath path);
    }

    FileRewriter(SourceFile file, CompilationUnitTree unit, AttributedSources sources, ExportNotes notes) {
        this.file = file;
        this.notes = notes;
        trees = sources.trees();
        types = sources.task().getTypes();
        elements = sources.task().getElements();
        root = new TreePath(unit);
        classes = sources.all(ClassTree.class);
        words = JavaCode.words(file.text());
        for (ImportTree each : unit.getImports()) {
            imports.add((each.isStatic() ? "static " : "") + each.getQualifiedIdentifier());
        }
        imports.removeIf(text -> text.matches("(static )?litmus\\..*"));
        for (TreePath path : AttributedSources.within(root, ExpressionTree.class)) {
            JavaCode.assignedBy(path.getLeaf())
                    .ifPresent(target -> assigned.add(trees.getElement(new TreePath(path, target))));
        }
    }

    SourceFile rewrite(List<Rule> chosen) {
        rules.addAll(chosen);
        TreePath type = child(root, root.getCompilationUnit().getTypeDecls().get(0));
        TextEdits edits = editsInside(type);
        if (!addedMembers.isEmpty()) {
            edits.insert(end(type) - 1, "\n" + JavaCode.indent(String.join("\n\n", addedMembers)) + "\n");
        }
        List<? extends ImportTree> old = root.getCompilationUnit().getImports();
        int bodyStart = old.isEmpty()
                ? SourceFile.head(file.packageName(), Set.of()).length()
                : end(child(root, old.get(old.size() - 1))) + 1;
        String body = edits.applyTo(file.text(), bodyStart, file.text().length());
        Set<String> used = JavaCode.words(body);
        imports.removeIf(text -> !used.contains(text.substring(text.lastIndexOf('.') + 1)));
        String head = SourceFile.head(file.packageName(), imports);
        NavigableMap<Long, Location> origins = new TreeMap<>();
        LineMap lines = root.getCompilationUnit().getLineMap();
        file.origins().forEach((line, location) -> {
            int start = Math.max(bodyStart, (int) lines.getStartPosition(line));
            origins.put(
                    (head + edits.applyTo(file.text(), bodyStart, start) + ".")
                            .lines()
                            .count(),
                    location);
        });
        return new SourceFile(file.packageName(), file.name(), file.isTest(), (head + body).stripLeading(), origins);
    }

    /** The tree's new text. */
    String code(TreePath path) {
        return replacement(path).orElseGet(() -> inside(path));
    }

    /** The tree's own text, with what is inside it rewritten. */
    String inside(TreePath path) {
        return JavaCode.movedLeft(
                file.text(), start(path), editsInside(path).applyTo(file.text(), start(path), end(path)));
    }

    /** As the target of a call, or as the operand of a cast or an operator. */
    String operand(TreePath path) {
        Tree tree = path.getLeaf();
        boolean isPrimary = tree instanceof IdentifierTree
                || tree instanceof MemberSelectTree
                || tree instanceof MethodInvocationTree
                || tree instanceof ArrayAccessTree
                || tree instanceof ParenthesizedTree
                || tree instanceof NewClassTree
                || (tree instanceof LiteralTree && !code(path).contains("\n"));
        return isPrimary ? code(path) : "(" + code(path) + ")";
    }

    /** The new text of a block's statements, at the left margin. */
    String statements(TreePath block) {
        String text = code(block);
        return JavaCode.unindent(text.substring(1, text.length() - 1));
    }

    private TextEdits editsInside(TreePath outer) {
        TextEdits edits = new TextEdits();
        String text = file.text();
        AttributedSources.walk(outer, path -> {
            Optional<String> replacement =
                    path.getLeaf().equals(outer.getLeaf()) ? Optional.empty() : replacement(path);
            replacement.ifPresent(code -> edits.replace(
                    code.isEmpty() ? endOfCodeBefore(start(path)) : start(path),
                    end(path),
                    JavaCode.alignedAt(text, start(path), code)));
            return replacement.isEmpty();
        });
        return edits;
    }

    private int endOfCodeBefore(int offset) {
        int end = offset;
        while (Character.isWhitespace(file.text().charAt(end - 1))) {
            end--;
        }
        return end;
    }

    private Optional<String> replacement(TreePath path) {
        Optional<String> known = replacements.get(path.getLeaf());
        if (known == null) {
            known = Optional.empty();
            // javac adds trees of its own, which have no text.
            for (int index = 0;
                    index < rules.size() && known.isEmpty() && start(path) >= 0 && end(path) > start(path);
                    index++) {
                known = rules.get(index).rewrite(path);
            }
            replacements.put(path.getLeaf(), known);
        }
        return known;
    }

    void refuse(TreePath path, String reason) {
        notes.refuse(file.originOf(root.getCompilationUnit().getLineMap().getLineNumber(start(path))), reason);
    }

    /** Adds a member to the end of the file's class, once. */
    void addMember(String text) {
        addedMembers.add(text);
    }

    /** A name that nothing in the file has, nor another that was made up for the same method. */
    String newName(String wanted, TreePath place) {
        Tree method = outer(place, MethodTree.class)
                .reduce((inner, outer) -> outer)
                .orElse(root)
                .getLeaf();
        return localNames.computeIfAbsent(method, key -> new JavaNames(words)).take(wanted, "");
    }

    /** A name for a member, which is the same each time. */
    String memberName(String wanted) {
        return new JavaNames(words).take(wanted, "");
    }

    /** How the file can name a top-level class, which is imported if need be. */
    String className(String full) {
        String simple = full.substring(full.lastIndexOf('.') + 1);
        boolean isRivalled = imports.stream().anyMatch(text -> text.endsWith("." + simple) && !text.equals(full));
        String neighbour = file.packageName().isEmpty() ? simple : file.packageName() + "." + simple;
        if (imports.contains(full) || (full.equals(neighbour) && !isRivalled)) {
            return simple;
        } else if (isRivalled
                || elements.getTypeElement(neighbour) != null
                || declares(ClassTree.class, ClassTree::getSimpleName, simple)) {
            return full;
        } else if (!full.equals("java.lang." + simple)) {
            imports.add(full);
        }
        return simple;
    }

    /** How the file can name a static method, which is imported if no other has its name. */
    String staticName(String owner, String method) {
        String wanted = "static " + owner + "." + method;
        if (imports.stream().anyMatch(text -> text.endsWith("." + method) && !text.equals(wanted))
                || declares(MethodTree.class, MethodTree::getName, method)) {
            return className(owner) + "." + method;
        }
        imports.add(wanted);
        return method;
    }

    private <T extends Tree> boolean declares(Class<T> kind, Function<T, CharSequence> nameOf, String name) {
        return words.contains(name)
                && AttributedSources.within(root, kind).stream()
                        .anyMatch(path -> name.contentEquals(nameOf.apply(kind.cast(path.getLeaf()))));
    }

    /** The nearest type that can be written down. */
    String typeName(TypeMirror type) {
        if (type instanceof ArrayType array) {
            return typeName(array.getComponentType()) + "[]";
        } else if (type instanceof WildcardType wildcard) {
            return wildcard.getExtendsBound() != null
                    ? "? extends " + typeName(wildcard.getExtendsBound())
                    : wildcard.getSuperBound() != null ? "? super " + typeName(wildcard.getSuperBound()) : "?";
        } else if (type instanceof IntersectionType both) {
            return typeName(both.getBounds().get(0));
        } else if (type instanceof TypeVariable variable && !SourceVersion.isIdentifier(variable.toString())) {
            return typeName(variable.getUpperBound());
        } else if (!(type instanceof DeclaredType)) {
            return type.getKind().isPrimitive() ? type.getKind().name().toLowerCase(Locale.ROOT) : type.toString();
        }
        DeclaredType declared = (DeclaredType) type;
        TypeElement element = (TypeElement) declared.asElement();
        if (element.getNestingKind() == NestingKind.ANONYMOUS) {
            return typeName(
                    element.getInterfaces().isEmpty()
                            ? element.getSuperclass()
                            : element.getInterfaces().get(0));
        }
        String name =
                switch (element.getNestingKind()) {
                    case TOP_LEVEL -> className(element.getQualifiedName().toString());
                    case MEMBER ->
                        typeName(types.erasure(requireNonNull(element.getEnclosingElement())
                                        .asType())) + "." + element.getSimpleName();
                    default -> element.getSimpleName().toString();
                };
        return declared.getTypeArguments().isEmpty()
                ? name
                : name
                        + declared.getTypeArguments().stream()
                                .map(this::typeName)
                                .collect(joining(", ", "<", ">"));
    }

    /** Whether it means the same as the body of a lambda, which may use only local variables that never change. */
    boolean fitsInLambda(TreePath code) {
        Set<Element> own = AttributedSources.within(code, VariableTree.class).stream()
                .map(trees::getElement)
                .collect(toSet());
        return AttributedSources.within(code, IdentifierTree.class).stream()
                .map(trees::getElement)
                .noneMatch(name -> name instanceof VariableElement
                        && !name.getKind().isField()
                        && !own.contains(name)
                        && assigned.contains(name));
    }

    /** Whether it is a literal, or a variable that never changes. */
    boolean isSteady(TreePath value) {
        return value.getLeaf() instanceof LiteralTree
                || (value.getLeaf() instanceof IdentifierTree
                        && trees.getElement(value) instanceof VariableElement variable
                        && !assigned.contains(variable)
                        && (!variable.getKind().isField()
                                || !Collections.disjoint(
                                        variable.getModifiers(), Set.of(Modifier.FINAL, Modifier.PRIVATE))));
    }

    /** Whether it is a class that none of the notebook's extends. */
    boolean isLeafClass(TypeElement type) {
        return type.getKind() == ElementKind.CLASS
                && !type.getModifiers().contains(Modifier.ABSTRACT)
                && !type.toString().startsWith("java.")
                && classes.stream()
                        .map(trees::getElement)
                        .noneMatch(other ->
                                other instanceof TypeElement own && type.equals(types.asElement(own.getSuperclass())));
    }

    /** Whether it is a constructor that is not known to use a variable or a static field. */
    boolean isValueConstructor(ExecutableElement method) {
        TreePath type = trees.getPath(method.getEnclosingElement());
        return method.getKind() == ElementKind.CONSTRUCTOR
                && (type == null
                        || AttributedSources.within(type, ExpressionTree.class).stream()
                                .map(trees::getElement)
                                .noneMatch(used -> used instanceof VariableElement field
                                        && field.getModifiers().contains(Modifier.STATIC)
                                        && !field.getModifiers().contains(Modifier.FINAL)));
    }

    TypeMirror typeOf(TreePath path) {
        return trees.getTypeMirror(path);
    }

    boolean isA(TypeMirror type, String className) {
        return type.getKind() != TypeKind.NULL
                && types.isSubtype(
                        types.erasure(type),
                        types.erasure(elements.getTypeElement(className).asType()));
    }

    /** Of a primitive or its box; otherwise {@code NONE}. */
    TypeKind primitiveOf(TypeMirror type) {
        return type.getKind().isPrimitive()
                ? type.getKind()
                : Stream.of(TypeKind.values())
                        .filter(kind -> kind.isPrimitive()
                                && isA(
                                        type,
                                        types.boxedClass(types.getPrimitiveType(kind))
                                                .toString()))
                        .findFirst()
                        .orElse(TypeKind.NONE);
    }

    /** The method that it calls, as in {@code java.util.List.of}. Empty if it is no call. */
    String calledBy(TreePath path) {
        return path.getLeaf() instanceof MethodInvocationTree
                        && trees.getElement(path) instanceof ExecutableElement method
                ? JdkMembers.nameOf(method)
                : "";
    }

    /** The simple name of the method that it calls, if that is one of Litmus's. Otherwise empty. */
    String wordOf(TreePath path) {
        String name = calledBy(path);
        return name.startsWith("litmus.") ? name.substring(name.lastIndexOf('.') + 1) : "";
    }

    String text(TreePath path) {
        return file.text().substring(start(path), end(path));
    }

    int start(TreePath path) {
        return (int) trees.getSourcePositions().getStartPosition(root.getCompilationUnit(), path.getLeaf());
    }

    int end(TreePath path) {
        return (int) trees.getSourcePositions().getEndPosition(root.getCompilationUnit(), path.getLeaf());
    }

    /** Without any parentheses around it. */
    static TreePath child(TreePath parent, Tree tree) {
        TreePath path = new TreePath(parent, tree);
        return tree instanceof ParenthesizedTree outer ? child(path, outer.getExpression()) : path;
    }

    static List<TreePath> arguments(TreePath call) {
        return ((MethodInvocationTree) call.getLeaf())
                .getArguments().stream().map(argument -> child(call, argument)).toList();
    }

    /** What stands before the dot of a call. */
    static Optional<TreePath> target(TreePath call) {
        return call.getLeaf() instanceof MethodInvocationTree invocation
                        && invocation.getMethodSelect() instanceof MemberSelectTree select
                ? Optional.of(child(new TreePath(call, select), select.getExpression()))
                : Optional.empty();
    }

    /** The trees of this type around it, innermost first. */
    static Stream<TreePath> outer(TreePath path, Class<? extends Tree> type) {
        return Stream.iterate(path.getParentPath(), Objects::nonNull, TreePath::getParentPath)
                .filter(each -> type.isInstance(each.getLeaf()));
    }
}
