package litmus.internal.advice.semantic;

import java.util.Optional;
import javax.lang.model.element.Element;
import litmus.internal.source.Problem;

/** A variable that is read before it is set, or set when it may not be. */
final class BadAssignment {

    private BadAssignment() {}

    static Optional<Problem> explain(SemanticError error) {
        String name = error.message.all(Element.class).stream()
                .findFirst()
                .map(variable -> variable.getSimpleName().toString())
                .orElse("This");
        if (error.is("var.might.not.have.been.initialized", "var.not.initialized.in.default.constructor")) {
            return error.advise(
                    error.message.all(Element.class).stream()
                                    .anyMatch(variable -> variable.getKind().isField())
                            ? name + " is final, so it must get a value where it is declared, or in every constructor."
                            : name + " may have no value yet when this line runs. Give it one where it is declared.");
        }
        if (error.is(
                "cant.assign.val.to.final.var",
                "cant.assign.val.to.var",
                "var.might.already.be.assigned",
                "final.parameter.may.not.be.assigned")) {
            return error.advise(
                    name.equals("length")
                            ? "An array keeps its length for good. Make a new array, or use a List."
                            : name
                                    + " is final, so it cannot change once it is set. Use another variable, or declare it so that it can change.");
        }
        if (error.is("cant.ref.non.effectively.final.var")) {
            return error.advise("A lambda or an inner class can use a local variable only if that never changes, and "
                    + name + " does. Copy it into a new variable first, or use a plain loop.");
        }
        return error.is("unexpected.type")
                ? error.advise(
                        "Only a variable can be given a value. It goes on the left of the =, and the value on the right.")
                : Optional.empty();
    }
}
