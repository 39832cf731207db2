package litmus.internal.advice.semantic;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ExecutableType;
import litmus.internal.advice.TypedCode;
import litmus.internal.source.Declarations;
import litmus.internal.source.Problem;
import litmus.internal.value.Names;

/** A class that does not fit what it extends or implements. */
final class BadInheritance {
    private static final Map<String, String> USUAL = Map.of(
            "List", "ArrayList", "Map", "HashMap", "Set", "HashSet", "Queue", "ArrayDeque", "Deque", "ArrayDeque");

    private BadInheritance() {}

    static Optional<Problem> explain(SemanticError error) {
        TypedCode code = error.code;
        List<Element> named = error.message.all(Element.class);
        if (error.is("does.not.override.abstract")
                && named.size() == 3
                && named.get(0) instanceof TypeElement type
                && named.get(1) instanceof ExecutableElement lacked) {
            return error.advise((type.getSimpleName().isEmpty() ? "This class" : type.getSimpleName())
                            + " must have every method that " + named.get(2).getSimpleName() + " asks for, and lacks "
                            + TypedCode.show(named.get(1))
                            + ". Add it as a public method, with exactly that name and those parameter types.")
                    .map(problem -> problem.withLackedMethod(header(lacked)));
        }
        if (error.is("override.weaker.access")) {
            return error.advise(
                    "A method cannot be less visible than the one that it replaces, and those of an interface are public. Declare it public.");
        }
        if (error.is("override.incompatible.ret")) {
            return error.advise(
                    "A method must return the same type as the one that it replaces. Change its return type, or its name.");
        }
        if (error.is("method.does.not.override.superclass")) {
            return error.advise(
                    "@Override says that this replaces an inherited method, but none has this name and these parameter types. Check both, and the extends or implements of the class.");
        }
        if (error.is("abstract.cant.be.instantiated") && !named.isEmpty()) {
            String name = named.get(0).getSimpleName().toString();
            return error.advise(name + " is " + (named.get(0).getKind().isInterface() ? "an interface" : "abstract")
                    + ", so new cannot make one. Use a class that "
                    + (named.get(0).getKind().isInterface() ? "implements" : "extends") + " it"
                    + (USUAL.containsKey(name) ? ", as in new " + USUAL.get(name) + "<>()." : "."));
        }
        if (error.is("no.intf.expected.here")) {
            return error.advise("This is an interface. Write implements in place of extends.");
        }
        if (error.is("intf.expected.here")) {
            return error.advise("This is a class, not an interface. A class takes it with extends.");
        }
        // javac blames the constructor, or the class, for the call of super() that it added itself.
        return error.is("cant.apply.symbol", "cant.apply.symbols")
                        && (code.tree() instanceof ClassTree
                                || code.tree() instanceof MethodTree
                                || (code.tree() instanceof BlockTree
                                        && Declarations.isConstructor(
                                                code.parent().tree())))
                ? error.advise(
                        "The constructor of the parent class needs values. Write a constructor whose first statement is super(…), and pass them there.")
                : Optional.empty();
    }

    /** javac has put the class's own type arguments into the method's types. */
    private static String header(ExecutableElement method) {
        ExecutableType type = (ExecutableType) method.asType();
        StringJoiner variables = new StringJoiner(", ", "<", "> ").setEmptyValue("");
        type.getTypeVariables().forEach(variable -> variables.add(variable + " extends " + variable.getUpperBound()));
        StringJoiner parameters = new StringJoiner(", ", "(", ")");
        for (int at = 0; at < type.getParameterTypes().size(); at++) {
            parameters.add(type.getParameterTypes().get(at) + " value" + at);
        }
        return Names.clean("public " + variables + type.getReturnType() + " " + method.getSimpleName() + parameters);
    }
}
