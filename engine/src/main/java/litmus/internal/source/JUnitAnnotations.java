package litmus.internal.source;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.Tree;
import java.util.List;
import java.util.regex.Pattern;
import litmus.result.Tags;

/** Reads the annotations of a test class and its members, by their simple names. */
final class JUnitAnnotations {
    /** These say nothing about tests. */
    private static final Pattern OF_THE_JDK =
            Pattern.compile("Override|Deprecated|SuppressWarnings|SafeVarargs|FunctionalInterface");

    private JUnitAnnotations() {}

    static List<String> names(Tree declaration) {
        return Declarations.annotations(declaration).stream()
                .map(JUnitAnnotations::name)
                .toList();
    }

    /** The arguments of the annotations with this name, where they are plain string literals. */
    static List<String> texts(Tree declaration, String name) {
        return Declarations.annotations(declaration).stream()
                .filter(annotation -> name(annotation).equals(name))
                .flatMap(annotation -> annotation.getArguments().stream())
                .filter(argument -> argument.getKind() == Tree.Kind.STRING_LITERAL)
                .map(argument -> (String) ((LiteralTree) argument).getValue())
                .toList();
    }

    static Tags tags(Tree declaration) {
        return new Tags(texts(declaration, "Tag").stream()
                .filter(tag -> tag.matches("[^!.\\[\\]][^\\[\\]]*"))
                .toList());
    }

    /** Whether the declaration, or a member at any depth, has an annotation that could be a test engine's. */
    static boolean hasAny(Tree declaration) {
        return !names(declaration).stream().allMatch(OF_THE_JDK.asMatchPredicate())
                || (declaration instanceof ClassTree type
                        && type.getMembers().stream().anyMatch(JUnitAnnotations::hasAny));
    }

    /** False only if {@link #hasAny} would be. It spares an ordinary class the parse. */
    static boolean mayHaveAny(Part type) {
        List<Token> tokens = type.tokens();
        for (int at = 0; at + 1 < tokens.size(); at++) {
            if (tokens.get(at).is("@")
                    && !OF_THE_JDK.matcher(tokens.get(at + 1).text).matches()) {
                return true;
            }
        }
        return false;
    }

    private static String name(AnnotationTree annotation) {
        return Declarations.simpleName(annotation.getAnnotationType());
    }
}
