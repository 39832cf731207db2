package litmus.internal.export.text;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import litmus.internal.source.BlockRewriter;
import litmus.internal.source.Edits;
import litmus.internal.source.JavaText;
import litmus.internal.source.Part;
import litmus.internal.source.Source;
import litmus.internal.source.Splitter;
import litmus.internal.source.Token;
import litmus.internal.source.Tokens;
import litmus.result.Location;

/** Cuts, rewrites and lays out Java text. Lines are only ever shifted together, which leaves text blocks as they are. */
public final class JavaCode {
    private static final String INDENT = "    ";

    /** A constant holds 65,535 bytes, and a character takes up to three. */
    private static final int MAX_LITERAL = 20_000;

    /** Whole lines where they fit. The pattern counts a pair of surrogates as one. */
    private static final Pattern PIECE = Pattern.compile("(?s).{0,9999}\\n|.{1,10000}");

    private JavaCode() {}

    /** The user's text from the first of these tokens to the last. */
    public static String of(Part part, List<Token> tokens) {
        return tokens.isEmpty()
                ? ""
                : part.source()
                        .text()
                        .substring(
                                tokens.get(0).start(),
                                tokens.get(tokens.size() - 1).end());
    }

    /** The comments above a part, with a line end after them. */
    public static String commentsAbove(Part part) {
        return ended(part.source()
                .text()
                .substring(part.leadStart(), part.first().start())
                .strip());
    }

    /** The comment that ends a part's last line, with a space before it. */
    public static String commentAfter(Part part) {
        String text = part.source().text();
        int lineEnd = text.indexOf('\n', part.last().end());
        String rest = text.substring(part.last().end(), lineEnd < 0 ? text.length() : lineEnd);
        return rest.strip().startsWith("//") ? " " + rest.strip() : "";
    }

    public static List<Token> tokens(String code) {
        return Splitter.body(new Source(code, Location.UNKNOWN))
                .map(Part::tokens)
                .orElse(List.of());
    }

    /** Makes the edits that a function finds for the tokens of {@code code}. */
    public static String rewrite(String code, Function<List<Token>, Edits> edits) {
        List<Token> tokens = tokens(code);
        if (tokens.isEmpty()) {
            return code;
        }
        JavaText text = new JavaText(new Source(code, Location.UNKNOWN));
        edits.apply(tokens).apply(tokens, text);
        return code.substring(0, tokens.get(0).start())
                + text
                + code.substring(tokens.get(tokens.size() - 1).end());
    }

    /** With {@code SECTION("name") { … }} and its like in the forms that javac can parse. */
    public static String withPlainBlocks(String code) {
        return rewrite(rewrite(code, JavaCode::classLiterals), tokens -> BlockRewriter.edits(tokens, null));
    }

    /** The plugin takes {@code CHECK_THROWS_AS(call(), IOException)} too, but an editor would not. */
    private static Edits classLiterals(List<Token> tokens) {
        Edits edits = new Edits();
        for (int at = 0; at + 1 < tokens.size(); at++) {
            if (tokens.get(at).text().matches("(CHECK|REQUIRE)_THROWS_(AS|MATCHES)")
                    && tokens.get(at + 1).is("(")) {
                Tokens.arguments(Tokens.inside(tokens, at + 1)).stream()
                        .skip(1)
                        .limit(1)
                        .filter(type -> Tokens.text(type).matches("([\\w$]+\\.)*\\p{Lu}[\\w$]*\\p{Ll}[\\w$]*"))
                        .forEach(type -> edits.insert(type.get(type.size() - 1).end(), ".class"));
            }
        }
        return edits;
    }

    /** Gives each statement a line, if they all stand on one. */
    public static String spread(String statements) {
        List<Token> tokens = statements.contains("\n") ? List.of() : tokens(statements);
        StringBuilder text = new StringBuilder();
        int copied = 0;
        int first = 0;
        for (int end = Tokens.indexOf(tokens, ";");
                end >= 0 && first + end + 1 < tokens.size();
                end = Tokens.indexOf(tokens.subList(first, tokens.size()), ";")) {
            text.append(statements, copied, tokens.get(first + end).end()).append('\n');
            copied = tokens.get(first + end).end()
                    + (statements.charAt(tokens.get(first + end).end()) == ' ' ? 1 : 0);
            first += end + 1;
        }
        return text.append(statements, copied, statements.length()).toString();
    }

    /** The index after the annotation whose {@code @} is at {@code start}. */
    public static int afterAnnotation(List<Token> tokens, int start) {
        int at = start + 2;
        while (tokens.get(at).is(".")) {
            at += 2;
        }
        return tokens.get(at).is("(") ? at + Tokens.inside(tokens, at).size() + 2 : at;
    }

    /** A header, and a body between braces. */
    public static String block(String header, String body) {
        return header + (body.isBlank() ? " {}" : " {\n" + indent(body) + "\n}");
    }

    public static String indent(String code) {
        return code.lines().map(line -> line.isBlank() ? "" : INDENT + line).collect(Collectors.joining("\n"));
    }

    /** What stood between two braces, moved to the left margin. */
    public static String unindent(String inside) {
        List<String> lines = new ArrayList<>(inside.stripTrailing().lines().toList());
        String first = lines.isEmpty() ? "" : lines.remove(0).strip();
        int margin = lines.stream()
                .filter(line -> !line.isBlank())
                .mapToInt(line -> line.length() - line.stripLeading().length())
                .min()
                .orElse(0);
        lines.replaceAll(line -> line.isBlank() ? "" : line.substring(margin));
        lines.add(0, first);
        return String.join("\n", lines).replaceFirst("^\n+", "");
    }

    /** A text block where that is easier to read and means the same. */
    public static String literal(String value) {
        if (value.length() > MAX_LITERAL) {
            return inPieces(value);
        }
        boolean isPlain = value.chars().allMatch(c -> c == '\n' || c == ' ' || !(c < ' ' || Character.isWhitespace(c)));
        if (!isPlain || !value.endsWith("\n") || value.lines().count() < 2) {
            return Tokens.quote(value);
        }
        String escaped =
                value.replace("\\", "\\\\").replace("\"\"\"", "\"\"\\\"").replace(" \n", "\\s\n");
        return "\"\"\"\n" + indent(indent(escaped + "\"\"\""));
    }

    /** Not with {@code +}, which javac would fold into one constant again. */
    private static String inPieces(String value) {
        return PIECE.matcher(value)
                .results()
                .map(piece -> literal(piece.group()))
                .collect(Collectors.joining(", ", "String.join(\"\", ", ")"));
    }

    public static String ended(String text) {
        return text.isEmpty() || text.endsWith("\n") ? text : text + "\n";
    }
}
