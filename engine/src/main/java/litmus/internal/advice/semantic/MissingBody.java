package litmus.internal.advice.semantic;

import java.util.Optional;
import litmus.internal.source.Problem;

/** A semicolon after a method's header. */
final class MissingBody {

    private MissingBody() {}

    static Optional<Problem> explain(SemanticError error) {
        if (error.is(
                "intf.abstract.meths.cant.have.body", "intf.meth.cant.have.body", "abstract.meth.cant.have.body")) {
            return error.advise(
                    "An abstract method, as in an interface, has only a header and a ;. Move this body to a class that implements it.");
        }
        return error.is("missing.meth.body.or.decl.abstract")
                ? error.advise("The ; after the header ends " + error.code.name()
                        + " before it has a body. Remove it, and put the body in braces straight after the ).")
                : Optional.empty();
    }
}
