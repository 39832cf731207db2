package litmus.internal.export.program;

import java.util.List;
import java.util.Set;
import litmus.internal.export.text.JavaCode;
import litmus.internal.source.Edits;
import litmus.internal.source.ImplicitPermits;
import litmus.internal.source.JavaText;
import litmus.internal.source.Part;
import litmus.internal.source.Splitter;
import litmus.internal.source.Token;

/** A class or a method as the user wrote it, with the modifiers that its new place needs. */
final class DefinitionCode {
    /** A session pays no heed to these. */
    private static final Set<String> REPLACED = Set.of("public", "protected", "private", "static");

    private DefinitionCode() {}

    /**
     * @param modifiers each with a space after it
     * @param types those that may extend it, if it is sealed
     */
    static String write(Part part, String modifiers, List<Part> types) {
        List<Token> tokens = part.tokens();
        Edits edits = new Edits();
        boolean isPlaced = false;
        int at = 0;
        while (true) {
            Token token = tokens.get(at);
            if (token.is("@") && !tokens.get(at + 1).is("interface")) {
                at = JavaCode.afterAnnotation(tokens, at);
                continue;
            }
            edits.insert(token.start(), isPlaced ? "" : modifiers);
            isPlaced = true;
            if (REPLACED.contains(token.text())) {
                edits.replace(token.start(), tokens.get(at + 1).start(), "");
            } else if (!Splitter.isModifier(token.text()) && !token.is("sealed")) {
                break;
            }
            at++;
        }
        if (part.kind() == Part.Kind.TYPE) {
            ImplicitPermits.addPermits(part, types, edits);
        }
        JavaText text = new JavaText(part.source());
        edits.apply(tokens, text);
        String code = text.toString();
        return JavaCode.withPlainBlocks(
                        part.words().contains("permits") ? code : code.replaceFirst("  permits ", " permits "))
                + JavaCode.commentAfter(part);
    }
}
