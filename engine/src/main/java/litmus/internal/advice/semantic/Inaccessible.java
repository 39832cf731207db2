package litmus.internal.advice.semantic;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.IdentifierTree;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import litmus.internal.advice.TypedCode;
import litmus.internal.javac.session.JavacMessage;
import litmus.internal.source.PackageLines;
import litmus.internal.source.Problem;

/** A member or class that exists, but is private or not public. */
final class Inaccessible {

    private Inaccessible() {}

    static Optional<Problem> explain(SemanticError error) {
        TypedCode code = error.code;
        if (error.is("report.access")) {
            return error.advise(error.message.all(Element.class).stream()
                    .findFirst()
                    .map(member -> {
                        String owner = requireNonNull(member.getEnclosingElement())
                                .getSimpleName()
                                .toString();
                        if (member.getKind().isField()
                                && requireNonNull(member.getEnclosingElement()).getKind() == ElementKind.RECORD) {
                            return "A record gives its values through methods. Write " + member
                                    + "(), with parentheses.";
                        }
                        return (member.getKind() == ElementKind.CONSTRUCTOR
                                        ? "This constructor"
                                        : member.getSimpleName())
                                + " is "
                                + (member.getModifiers().contains(Modifier.PRIVATE)
                                        ? "private, so only code inside " + owner
                                        : "protected, so only " + owner + " and its subclasses")
                                + " can use it. Use one of the public methods of " + owner + ", or add one.";
                    })
                    .orElse(""));
        }
        Optional<JavacMessage> refusal = error.message.find("not.def.public.cant.access", "not.def.public");
        if (refusal.isPresent()) {
            Optional<Element> member = refusal.get().all(Element.class).stream().findFirst();
            String name = member.map(each -> each.getSimpleName().toString())
                    .filter(simple -> !simple.equals("<init>"))
                    .orElse("This constructor");
            return error.advise(notPublic(name, member, error));
        }
        if (!error.isUnknownName() || !(code.tree() instanceof IdentifierTree) || code.isCallee()) {
            return Optional.empty();
        }
        TypeElement homeless = code.name().isEmpty() ? null : error.elements.getTypeElement(code.name());
        if (homeless != null && error.elements.getPackageOf(homeless).isUnnamed()) {
            return error.suspect(
                    "The " + code.name() + " on the class path is "
                            + (homeless.getModifiers().contains(Modifier.PUBLIC) ? "" : "not public and is ")
                            + "in no package, so a cell cannot name it. It must be a public class of a package, or be declared in a cell.");
        }
        // An import with a star leaves out what is not public, so javac says only that there is no such name.
        return Stream.concat(
                        Stream.of("java.lang.*"),
                        code.path().getCompilationUnit().getImports().stream()
                                .map(each -> each.getQualifiedIdentifier().toString()))
                .filter(each -> each.endsWith(".*"))
                .flatMap(each -> Stream.ofNullable(error.elements.getTypeElement(each.replace("*", code.name()))))
                .filter(type -> !type.getModifiers().contains(Modifier.PUBLIC))
                // The JDK hides classes with names such as Node, which the user may be about to write.
                .filter(type -> error.elements.getModuleOf(type).isUnnamed()
                        || code.name().matches("(\\p{Lu}\\p{Ll}+){3,}"))
                .findFirst()
                .flatMap(type -> error.reject(notPublic(type.getQualifiedName().toString(), Optional.of(type), error)));
    }

    private static String notPublic(String name, Optional<Element> member, SemanticError error) {
        // No code can join a package of the JDK.
        String remedy = member.filter(each -> error.elements.getModuleOf(each).isUnnamed())
                .map(each ->
                        error.elements.getPackageOf(each).getQualifiedName().toString())
                .map(home ->
                        "Put the cell there with " + PackageLines.lineFor(home) + ", or use something that is public.")
                .orElse("Make it public, or use something that is.");
        return name + " is not public, so only code in its own package can use it, and a cell is outside that. "
                + remedy;
    }
}
