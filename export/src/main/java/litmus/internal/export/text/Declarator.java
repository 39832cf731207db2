package litmus.internal.export.text;

import java.util.List;
import java.util.Optional;
import litmus.internal.source.Part;
import litmus.internal.source.Splitter;
import litmus.internal.source.Token;
import litmus.internal.source.Tokens;

/** One variable of a declaration, which may have several. */
public final class Declarator {
    private final Part part;
    private final List<Token> head;
    /** From its name to the end of its initializer. */
    private final List<Token> own;

    public Declarator(Part part, String name) {
        this.part = part;
        List<Token> tokens = part.bareTokens();
        int first = tokens.indexOf(part.names().get(0));
        head = tokens.subList(0, first);
        own = Tokens.arguments(tokens.subList(first, tokens.size())).stream()
                .filter(each -> !each.isEmpty() && each.get(0).is(name))
                .findFirst()
                .orElseThrow();
    }

    public boolean has(String modifier) {
        return Tokens.indexOf(head, modifier) >= 0;
    }

    /** As it was written, with any brackets after the name; empty for {@code var}. */
    public Optional<String> type() {
        int at = 0;
        while (head.get(at).is("@") || Splitter.isModifier(head.get(at).text())) {
            at = head.get(at).is("@") ? JavaCode.afterAnnotation(head, at) : at + 1;
        }
        int sign = Tokens.indexOf(own, "=");
        String type =
                Tokens.text(head.subList(at, head.size())) + Tokens.text(own.subList(1, sign < 0 ? own.size() : sign));
        return type.equals("var") ? Optional.empty() : Optional.of(type);
    }

    /** Empty where there is none. */
    public List<Token> initializerTokens() {
        int sign = Tokens.indexOf(own, "=");
        return sign < 0 ? List.of() : own.subList(sign + 1, own.size());
    }

    public String initializer() {
        return JavaCode.of(part, initializerTokens());
    }

    /** Whether it is the first of its declaration, and so gets the comments above that. */
    public boolean isFirst() {
        return own.get(0).equals(part.names().get(0));
    }
}
