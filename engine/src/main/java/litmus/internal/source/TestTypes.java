package litmus.internal.source;

import java.util.List;
import java.util.Map;

/** Puts a template test's type where its body says {@code TestType}. */
public final class TestTypes {
    private static final Map<String, String> BOXES = Map.ofEntries(
            Map.entry("boolean", "Boolean"),
            Map.entry("char", "Character"),
            Map.entry("byte", "Byte"),
            Map.entry("short", "Short"),
            Map.entry("int", "Integer"),
            Map.entry("long", "Long"),
            Map.entry("float", "Float"),
            Map.entry("double", "Double"));

    private TestTypes() {}

    public static String boxed(String type) {
        return BOXES.getOrDefault(type, type);
    }

    /** A primitive is boxed where Java needs a class, and a generic type is raw where Java needs it to be. */
    public static void substitute(List<Token> tokens, String type, Edits edits) {
        String raw = type.replaceAll("<.*>", "");
        for (int at = 0; at < tokens.size() && !type.isEmpty(); at++) {
            Token token = tokens.get(at);
            if (!token.is("TestType")) {
                continue;
            }
            String before = text(tokens, at - 1);
            String after = text(tokens, at + 1);
            if (before.equals("new") && after.equals("(") && BOXES.containsKey(type)) {
                List<Token> value = Tokens.inside(tokens, at + 1);
                String zero = type.equals("boolean") ? "false" : "0";
                edits.replace(
                        tokens.get(at - 1).start,
                        tokens.get(at + 1).end(),
                        "((" + type + ") (" + (value.isEmpty() ? zero : ""));
                edits.insert(tokens.get(at + 2 + value.size()).end(), ")");
            } else if (after.equals(".")) {
                edits.replace(token, text(tokens, at + 2).equals("class") ? raw : boxed(raw));
            } else if (before.equals("new") && after.equals("[")) {
                edits.replace(token, raw);
            } else {
                boolean needsClass = after.equals(">")
                        || after.equals(":")
                        || before.equals("instanceof")
                        || (after.equals(",") && before.matches("[<,]"));
                edits.replace(token, needsClass ? boxed(type) : type);
            }
        }
    }

    private static String text(List<Token> tokens, int index) {
        return index < 0 || index >= tokens.size() ? "" : tokens.get(index).text;
    }
}
