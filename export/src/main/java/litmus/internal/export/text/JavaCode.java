package litmus.internal.export.text;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import litmus.internal.source.Part;
import litmus.internal.source.Source;
import litmus.internal.source.SyntaxTree;
import litmus.internal.source.Token;
import litmus.internal.source.Tokens;
import litmus.result.Location;

/** Cuts and lays out Java text. Lines are only ever shifted together, which leaves text blocks as they are. */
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
        return withLineEnd(part.source()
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

    public static SyntaxTree parseStatements(String code) {
        return SyntaxTree.ofStatements(new Source(code, Location.UNKNOWN), 0, code.length());
    }

    /** Starts a new line after each statement that ends in a semicolon, if they all stand on one. */
    public static String spread(String statements) {
        if (statements.contains("\n")) {
            return statements;
        }
        SyntaxTree syntax = parseStatements(statements);
        StringBuilder text = new StringBuilder();
        int copied = 0;
        for (int index = 0; index < syntax.roots().size() - 1; index++) {
            int end = syntax.end(syntax.roots().get(index));
            if (end > copied && statements.charAt(end - 1) == ';') {
                text.append(statements, copied, end).append('\n');
                copied = statements.startsWith(" ", end) ? end + 1 : end;
            }
        }
        return text.append(statements, copied, statements.length()).toString();
    }

    /** What an assignment, an increment or a decrement changes. */
    public static Optional<ExpressionTree> assignedBy(Tree tree) {
        ExpressionTree target = tree instanceof AssignmentTree plain
                ? plain.getVariable()
                : tree instanceof CompoundAssignmentTree compound
                        ? compound.getVariable()
                        : tree instanceof UnaryTree step
                                        && tree.getKind().name().endsWith("CREMENT")
                                ? step.getExpression()
                                : null;
        return Optional.ofNullable(target).map(JavaCode::withoutParentheses);
    }

    public static ExpressionTree withoutParentheses(ExpressionTree tree) {
        return tree instanceof ParenthesizedTree outer ? withoutParentheses(outer.getExpression()) : tree;
    }

    /** Whether a semicolon makes a statement of this expression. */
    public static boolean isStatement(Tree expression) {
        return expression instanceof MethodInvocationTree
                || expression instanceof NewClassTree
                || assignedBy(expression).isPresent();
    }

    /** Every word, also those in comments and strings. */
    public static Set<String> words(String code) {
        return new HashSet<>(List.of(code.split("[^\\p{javaJavaIdentifierPart}]+")));
    }

    /** With its later lines indented as the line of {@code text} is that holds {@code offset}. */
    public static String alignedAt(String text, int offset, String code) {
        return code.replaceAll("\\n(?!\\n)", "\n" + marginAt(text, offset));
    }

    /** The reverse of {@link #alignedAt}. */
    public static String movedLeft(String text, int offset, String code) {
        return code.replaceAll("\\n[ \\t]{0," + marginAt(text, offset).length() + "}", "\n");
    }

    /** The indentation of the line that holds this offset. */
    public static String marginAt(String text, int offset) {
        String line = text.substring(text.lastIndexOf('\n', offset - 1) + 1, offset);
        return line.substring(0, line.length() - line.stripLeading().length());
    }

    /** Whether {@code inner} is {@code outer}, or starts inside it. */
    public static boolean holds(SyntaxTree syntax, Tree outer, Tree inner) {
        return syntax.start(outer) <= syntax.start(inner) && syntax.start(inner) < syntax.end(outer);
    }

    /** A string literal with the escapes that people write. */
    public static String quote(String value) {
        Map<String, String> named = Map.of("012", "n", "011", "t", "015", "r");
        return Pattern.compile("\\\\(\\d{3}|.)")
                .matcher(Tokens.quote(value))
                .replaceAll(escape ->
                        Matcher.quoteReplacement("\\" + named.getOrDefault(escape.group(1), escape.group(1))));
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

    public static String withLineEnd(String text) {
        return text.isEmpty() || text.endsWith("\n") ? text : text + "\n";
    }
}
