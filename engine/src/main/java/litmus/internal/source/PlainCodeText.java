package litmus.internal.source;

import static litmus.internal.javac.session.AnchoredNames.THROWS;
import static litmus.internal.javac.session.AnchoredNames.anchored;

import java.util.List;
import java.util.regex.Pattern;
import litmus.internal.worker.CellValue;

/** Writes a statement, an expression or a variable's initializer as a static method. */
public final class PlainCodeText {
    private static final String SET_VALUE = anchored(CellValue.class) + ".set(";
    private static final String OBJECT = anchored(Object.class);
    private static final Pattern NUMBER_TYPE = Pattern.compile("byte|short|char|int|long|float|double");

    private PlainCodeText() {}

    /**
     * If it is {@code shown}, the method leaves the expression's value with {@link CellValue}. A switch statement that is
     * shown is taken as an expression.
     */
    public static JavaText statement(Part part, String method, boolean shown) {
        return addAndClose(part, shown, open(part, method));
    }

    /** Statements and variables as one method, in which the variables are local. */
    public static JavaText together(List<Part> parts, String method) {
        JavaText text = open(parts.get(0), method);
        for (Part part : parts) {
            if (part.kind() == Part.Kind.VARIABLE) {
                Edits edits = BlockRewriter.edits(part.tokens(), null);
                Modifiers.removeIgnored(part, edits);
                edits.apply(part.bareTokens(), text);
                text.add("; ", part.last().end() - 1);
            } else {
                addAndClose(part, false, text.add("{ ", part.first().start()));
            }
        }
        return text.add("}", parts.get(parts.size() - 1).last().end() - 1);
    }

    /** Adds a statement, and the brace that ends its block. */
    private static JavaText addAndClose(Part part, boolean shown, JavaText text) {
        int end = part.last().end() - 1;
        Edits edits = BlockRewriter.edits(part.tokens(), null);
        boolean isExpression = shown || part.kind() == Part.Kind.EXPRESSION;
        if (isExpression && !Expressions.isCall(part.bareTokens()) && !Expressions.setsVariable(part.bareTokens())) {
            // Without the cast, each arm of a switch would be boxed as it is, and 1 would not widen to 1.0.
            boolean isCast = part.words().contains("switch");
            edits.apply(
                    part.bareTokens(),
                    text.add(
                            OBJECT + " value$ = " + (isCast ? "(" + OBJECT + ") (" : ""),
                            part.first().start()));
            return text.add((isCast ? ")" : "") + (shown ? "; " + SET_VALUE + "value$); }" : "; }"), end);
        }
        edits.apply(part.tokens(), text);
        boolean ended = part.last().is(";") || (part.last().is("}") && !isExpression);
        return text.add((ended ? "" : ";") + (shown ? " " + SET_VALUE + "null); }" : " }"), end);
    }

    /** Assigns to one of the variables that {@code part} declares the value that its declaration gives it. */
    public static JavaText initializer(Part part, String name, String type, String method) {
        List<Token> tokens = part.bareTokens();
        int first = tokens.indexOf(part.names().get(0));
        List<Token> declarator = Tokens.arguments(tokens.subList(first, tokens.size())).stream()
                .filter(each -> !each.isEmpty() && each.get(0).is(name))
                .findFirst()
                .orElseThrow();
        List<Token> value = declarator.subList(Tokens.indexOf(declarator, "=") + 1, declarator.size());
        int end = part.last().end() - 1;
        JavaText text = open(part, method);
        if (value.size() == declarator.size()) {
            String zero =
                    type.equals("boolean") ? "false" : NUMBER_TYPE.matcher(type).matches() ? "0" : "null";
            return text.add(name + " = " + zero + "; }", end);
        }
        boolean isInferred = tokens.get(first - 1).is("var");
        text.add((isInferred ? "var" : type) + " new$ = ", value.get(0).start());
        BlockRewriter.edits(value, null).apply(value, text);
        // If the value now has another type, so would the variable in a fresh run. Assigning both ways finds that out.
        String sameType = isInferred && !type.contains("&") ? " new$ = " + name + ";" : "";
        return text.add("; " + name + " = new$;" + sameType + " }", end);
    }

    private static JavaText open(Part part, String method) {
        return new JavaText(part.source())
                .add(
                        "public static void " + method + "()" + THROWS + " { ",
                        part.first().start());
    }
}
