package litmus.internal.export.plain;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import litmus.internal.export.program.AttributedSources;
import litmus.internal.export.program.SourceFile;
import litmus.internal.export.text.JavaCode;

/** The imports of a file that is being rewritten, and the names that they let it use. */
final class FileImports {
    private final TreePath root;
    private final SourceFile file;
    private final Types types;
    private final Elements elements;
    private final Set<String> words;
    private final Set<String> imports = new TreeSet<>();

    FileImports(SourceFile file, TreePath root, AttributedSources sources) {
        this.file = file;
        this.root = root;
        types = sources.task().getTypes();
        elements = sources.task().getElements();
        words = JavaCode.words(file.text());
        for (ImportTree each : root.getCompilationUnit().getImports()) {
            imports.add((each.isStatic() ? "static " : "") + each.getQualifiedIdentifier());
        }
        imports.removeIf(text -> text.matches("(static )?litmus\\..*"));
    }

    /** The lines of the package, and of the imports that this text needs. */
    String headFor(String body) {
        Set<String> used = JavaCode.words(body);
        imports.removeIf(text -> !used.contains(text.substring(text.lastIndexOf('.') + 1)));
        return SourceFile.head(file.packageName(), imports);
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
}
