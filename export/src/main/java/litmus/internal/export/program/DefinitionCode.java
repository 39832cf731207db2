package litmus.internal.export.program;

import com.sun.source.tree.ModifiersTree;
import java.util.List;
import java.util.Set;
import litmus.internal.export.text.JavaCode;
import litmus.internal.export.text.TestSyntax;
import litmus.internal.source.Edits;
import litmus.internal.source.ImplicitPermits;
import litmus.internal.source.JavaText;
import litmus.internal.source.Part;
import litmus.internal.source.SyntaxTree;
import litmus.internal.source.Token;

/** A class or a method as the user wrote it, with the modifiers that its new place needs. */
final class DefinitionCode {
    /** A session ignores these modifiers. */
    private static final Set<String> REPLACED = Set.of("public", "protected", "private", "static");

    private DefinitionCode() {}

    /**
     * @param modifiers each with a space after it
     * @param types those that may extend it, if it is sealed
     */
    static String write(Part part, String modifiers, List<Part> types) {
        Edits edits = new Edits();
        replaceModifiers(part, modifiers, edits);
        if (part.kind() == Part.Kind.TYPE) {
            ImplicitPermits.addPermits(part, types, edits);
        }
        JavaText text = new JavaText(part.source());
        edits.apply(part.tokens(), text);
        String code = text.toString();
        return TestSyntax.withPlainBlocks(
                        part.words().contains("permits") ? code : code.replaceFirst("  permits ", " permits "))
                + JavaCode.commentAfter(part);
    }

    /** The tree says where the modifiers and annotations are, but only the tokens say where each keyword is. */
    private static void replaceModifiers(Part part, String modifiers, Edits edits) {
        SyntaxTree syntax = SyntaxTree.of(part);
        ModifiersTree old = syntax.all(ModifiersTree.class).get(0);
        List<Token> tokens = part.tokens().stream()
                .filter(token -> old.getAnnotations().stream()
                        .noneMatch(each -> syntax.start(each) <= token.start() && token.start() < syntax.end(each)))
                .toList();
        edits.insert(tokens.get(0).start(), modifiers);
        for (int at = 0; tokens.get(at).start() < syntax.end(old); at++) {
            Token keyword = tokens.get(at);
            if (REPLACED.contains(keyword.text())) {
                Token next = part.tokens().get(part.tokens().indexOf(keyword) + 1);
                edits.replace(keyword.start(), next.start(), "");
            }
        }
    }
}
