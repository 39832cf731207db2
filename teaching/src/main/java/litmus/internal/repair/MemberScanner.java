package litmus.internal.repair;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import litmus.internal.advice.syntax.CellTokens;
import litmus.internal.language.Construct;
import litmus.internal.repair.Member.Kind;
import litmus.internal.source.Source;

/** Finds the {@link Member}s of a cell that need not parse. Where the braces do not tell, the indentation does. */
final class MemberScanner {
    private static final String MODIFIER =
            "public|protected|private|static|final|abstract|native|synchronized|transient|volatile|strictfp|default|sealed";
    private static final String TYPE_HEADER = "class|interface|enum|record NAME";
    private static final String IN_HEADER = "extends|implements|permits|,|<|(";
    private static final Owner CELL = new Owner("", "", -1, false);

    /** Odd text can take quadratic time, and this runs outside the sandbox. */
    private static final int MAX_LOOKS = 2_000_000;

    private final CellTokens tokens;
    private final List<Member> members = new ArrayList<>();

    /** How many more opening than closing braces there are, not counting the faults that have been placed. */
    private int surplus;

    private int looks;

    /** The type whose body is being read. {@code start} is the index of its first token. */
    private record Owner(String keyword, String name, int start, boolean isNested) {
        boolean isType() {
            return start >= 0;
        }

        String header() {
            return isType() ? keyword + " " + name : "";
        }
    }

    private MemberScanner(Source source) {
        tokens = new CellTokens(new Source(OpenQuotes.blanked(source.text()), source.locate(0)));
        surplus = tokens.surplus("{", "}");
    }

    /** In the order in which they start. None if the text is too long or too odd to read. */
    static List<Member> scan(Source source) {
        MemberScanner scanner = new MemberScanner(source);
        scanner.readMembers(0, CELL);
        return scanner.looks > MAX_LOOKS ? List.of() : scanner.members;
    }

    /** As {@link CellTokens#is}. Once the limit is reached nothing matches, which soon ends every loop. */
    private boolean is(int at, String pattern) {
        return looks <= MAX_LOOKS && ++looks <= MAX_LOOKS && tokens.is(at, pattern);
    }

    /** Like each method that reads, it returns the index of the token after what it read. */
    private int readMembers(int first, Owner owner) {
        boolean isIndented = owner.isType() && tokens.startsLine(first) && isDeeper(first, owner.start());
        int at = first;
        while (at < tokens.size() && !(isIndented && lacksItsBraceBefore(at, owner))) {
            if (!is(at, "}")) {
                at = is(at, ";") ? at + 1 : readMember(at, owner);
            } else if (owner.isType()) {
                return at + 1;
            } else {
                addStray(at++);
            }
        }
        if (owner.isType()) {
            addMissing("}", at, owner);
        }
        return at;
    }

    private boolean lacksItsBraceBefore(int at, Owner owner) {
        return surplus > 0
                && tokens.startsLine(at)
                && (is(at, "}") ? isDeeper(owner.start(), at) : !isDeeper(at, owner.start()));
    }

    private void addMissing(String sign, int before, Owner owner) {
        int offset = tokens.end(before - 1);
        members.add(new Member(Kind.SIGN, sign, owner.header(), false, offset, offset, offset));
        surplus += sign.equals("{") ? 1 : sign.equals("}") ? -1 : 0;
    }

    private void addStray(int brace) {
        members.add(new Member(Kind.SIGN, "", "", false, tokens.start(brace), tokens.start(brace), tokens.end(brace)));
        surplus -= balance(brace, brace + 1);
    }

    private int balance(int start, int end) {
        return IntStream.range(start, end)
                .map(at -> is(at, "{") ? 1 : is(at, "}") ? -1 : 0)
                .sum();
    }

    private int readMember(int start, Owner owner) {
        int head = afterModifiers(start);
        if (is(head, TYPE_HEADER)) {
            return readType(start, head, owner);
        }
        if (owner.isType() && is(head, "{")) {
            return readBody(Kind.INITIALIZER, "", start, head, owner);
        }
        if (!owner.isType() && isTest(head)) {
            int open = afterParameters(head + 1);
            return is(open, "{") ? readBody(Kind.TEST, "", start, open, owner) : readOther(start, owner);
        }
        boolean isConstructor = isConstructor(head, owner);
        int name = isConstructor ? afterTypeArguments(head) : methodName(head);
        if (name < 0) {
            return readOther(start, owner);
        }
        Kind kind = isConstructor ? Kind.CONSTRUCTOR : Kind.METHOD;
        int open = is(name + 1, "{") ? name + 1 : afterParameters(name + 1);
        if (is(open, "default")) {
            return readOther(start, owner);
        }
        return is(open, ";") && !is(open + 1, "{")
                ? add(kind, tokens.text(name), owner, start, open, open + 1)
                : readBody(kind, tokens.text(name), start, open, owner);
    }

    private int readType(int start, int keyword, Owner outer) {
        Owner type = new Owner(tokens.text(keyword), tokens.text(keyword + 1), start, outer.isType());
        int open = keyword + 2;
        while (open < tokens.size()
                && !is(open, "{|}|;")
                && (!tokens.startsLine(open) || is(open, IN_HEADER) || is(open - 1, IN_HEADER))) {
            open = after(open);
        }
        int place = members.size();
        boolean hasBrace = is(open, "{");
        if (!hasBrace) {
            addMissing("{", open, type);
        }
        int first = hasBrace ? open + 1 : open;
        if (surplus > 0 && is(open, "{ {") && !tokens.startsLine(first)) {
            addStray(first++);
        }
        int end = readMembers(type.keyword().equals("enum") ? readConstants(first, type) : first, type);
        add(Kind.TYPE, type.name(), outer, start, open, end);
        members.add(place, members.remove(members.size() - 1));
        return end;
    }

    private int readConstants(int first, Owner type) {
        int at = first;
        while (at < tokens.size() && !is(at, ";|}") && !startsDeclaration(at)) {
            at = is(at, "{") ? readMembers(at + 1, new Owner("class", type.name(), at, true)) : after(at);
        }
        if (at < tokens.size() && !is(at, ";|}") && !lacksItsBraceBefore(at, type)) {
            addMissing(";", at, type);
        }
        return at;
    }

    private int readOther(int start, Owner owner) {
        int value = -1;
        String name = "";
        int at = start;
        do {
            if (name.isEmpty() && (at > start || owner.isType()) && (is(at, "NAME (|=|;|,") || is(at - 1, TYPE_HEADER))) {
                name = tokens.text(at);
            }
            value = value < 0 && is(at, "=") ? at + 1 : value;
            if (surplus > 0 && is(at, "{") && !linesUp(at, start)) {
                int end = nextMember(at, tokens.partner(at) < 0 ? tokens.size() : after(at), start, owner, true);
                if (balance(at, end) > 0) {
                    surplus -= balance(at, end);
                    at = end;
                    break;
                }
            }
            at = after(at);
        } while (at < tokens.size() && !endsOther(start, at));
        return add(Kind.OTHER, name, owner, start, value < 0 ? at : value, at);
    }

    private boolean endsOther(int start, int next) {
        if (is(next, "else|catch|finally") || (is(start, "do") && is(next, "while"))) {
            return false;
        }
        if (is(next - 1, ";") || is(next, "}")) {
            return true;
        }
        return is(next - 1, "}")
                ? is(next, "NAME|KEYWORD|@") && !is(next, "instanceof")
                : tokens.startsLine(next)
                        && next > afterModifiers(start)
                        && is(next - 1, "VALUE|)|]|*")
                        && (startsDeclaration(next) || isTest(next) || is(next, "import"));
    }

    /** {@code open} is where the opening brace is, or ought to be. */
    private int readBody(Kind kind, String name, int start, int open, Owner owner) {
        int brace = is(open, "; {") ? open + 1 : open;
        int close = is(brace, "{") ? tokens.partner(brace) : -1;
        int end;
        if (close < 0 || isFollowedByMoreOfIt(close, start, owner)) {
            end = nextMember(brace, tokens.size(), start, owner, true);
        } else {
            end = nextMember(brace, close + 1, start, owner, surplus > 0 && !linesUp(brace, start));
            // Where the braces are in order, the student has declared a method inside this one.
            if (surplus <= 0 && linesUp(brace, start) && (isDeeper(end, start) || !tokens.startsLine(end))) {
                end = close + 1;
            }
        }
        surplus -= balance(open, end);
        return add(kind, name, owner, start, open, end);
    }

    /** Whether the brace's partner is on its line, or under the start of its member. */
    private boolean linesUp(int brace, int start) {
        int close = tokens.partner(brace);
        return close >= 0
                && (tokens.line(close) == tokens.line(brace)
                        || (tokens.startsLine(close) && !isDeeper(close, start) && !isDeeper(start, close)));
    }

    /** Whether a brace too many, or an opening one too few, has ended a body early. */
    private boolean isFollowedByMoreOfIt(int close, int start, Owner owner) {
        int next = close + 1;
        if (is(next, "return|else") || (owner.isType() && is(next, "if|for|while|do|try|switch|throw"))) {
            return true;
        }
        if (surplus >= 0 || next >= tokens.size()) {
            return false;
        }
        if (!is(next, "}")) {
            return !startsMember(next, owner) && (!tokens.startsLine(next) || isDeeper(next, start));
        }
        if (!owner.isType() || isDeeper(next, owner.start())) {
            return true;
        }
        // Where nothing is indented, a method after the end of a class is taken to belong in it.
        boolean isOnOneLine = tokens.line(next) == tokens.line(owner.start());
        return !owner.isNested()
                && startsMember(next + 1, owner)
                && !is(afterModifiers(next + 1), TYPE_HEADER)
                && (isOnOneLine ? !tokens.startsLine(next + 1) : !isDeeper(start, next + 1));
    }

    /** The first token before {@code limit} that cannot be part of the body that starts at {@code open}, or else the limit. */
    private int nextMember(int open, int limit, int start, Owner owner, boolean trustsIndentation) {
        boolean isLaidOut = !tokens.startsLine(open + 1) || isDeeper(open + 1, start);
        for (int at = open + 1; at < limit; at = opensLocalClass(at) ? tokens.partner(at) + 1 : at + 1) {
            boolean isOutdented = trustsIndentation && isLaidOut && tokens.startsLine(at) && !isDeeper(at, start);
            if (is(at, "}")) {
                if (isOutdented && isDeeper(start, at)) {
                    return at;
                }
            } else if ((is(at - 1, ";|{|}") || tokens.startsLine(at))
                    && ((startsMember(at, owner)
                                    && !is(afterModifiers(at), TYPE_HEADER)
                                    && !(tokens.startsLine(open + 1) && isDeeper(at, open + 1)))
                            || (isOutdented && (!owner.isType() || startsDeclaration(at))))) {
                return at;
            }
        }
        boolean endsWithOwnersBrace =
                limit == tokens.size() && owner.isType() && is(limit - 2, "} }") && tokens.partner(open) != limit - 1;
        return endsWithOwnersBrace ? limit - 1 : limit;
    }

    /** Whether it is the brace of a class inside a body, whose methods say nothing about where that body ends. */
    private boolean opensLocalClass(int brace) {
        if (!is(brace, "{") || tokens.partner(brace) < 0) {
            return false;
        }
        int at = is(brace - 1, ")") ? tokens.partner(brace - 1) - 1 : brace - 1;
        while (is(at, "NAME|.|<|>|,|?|[|]|extends|implements|)") && !is(at, TYPE_HEADER)) {
            at = is(at, ")") ? tokens.partner(at) - 1 : at - 1;
        }
        return is(at, "new") || is(at, TYPE_HEADER);
    }

    /** Whether what starts here cannot be a statement. */
    private boolean startsMember(int start, Owner owner) {
        int head = afterModifiers(start);
        int name = isConstructor(head, owner) ? afterTypeArguments(head) : methodName(head);
        return is(start, "public|protected|private|static")
                || is(head, TYPE_HEADER)
                || isTest(head)
                || (name >= 0 && is(name + 1, "(") && is(afterParameters(name + 1), "{"));
    }

    private boolean startsDeclaration(int start) {
        int head = afterModifiers(start);
        int name = afterType(afterTypeArguments(head));
        return is(start, MODIFIER) || is(head, TYPE_HEADER) || (name > 0 && is(name, "NAME"));
    }

    private boolean isTest(int at) {
        return Construct.standsAtTopLevel(tokens.text(at)) && is(at + 1, "(");
    }

    private boolean isConstructor(int head, Owner owner) {
        int name = afterTypeArguments(head);
        return owner.isType() && tokens.text(name).equals(owner.name()) && is(name + 1, "(|{");
    }

    /** The index of the name if a method's header starts here, or else -1. */
    private int methodName(int head) {
        int name = afterType(afterTypeArguments(head));
        return name > 0 && is(name, "NAME (") ? name : -1;
    }

    /** The index after the parameters and the {@code throws} clause. The closing parenthesis may be missing. */
    private int afterParameters(int open) {
        int at = open + 1;
        while (at < tokens.size() && !is(at, ")|{|}|;")) {
            at = after(at);
        }
        while (is(at, ")") || is(at, "[|]")) {
            at++;
        }
        for (boolean hasMore = is(at, "throws"); hasMore; hasMore = is(at, ",|.")) {
            at += 2;
        }
        return Math.min(at, tokens.size());
    }

    private int afterModifiers(int start) {
        int at = start;
        while (true) {
            if (is(at, "@ NAME")) {
                at = afterType(at + 1);
                at = is(at, "(") ? after(at) : at;
            } else if (is(at, "non - sealed")) {
                at += 2;
            } else if (is(at, MODIFIER) || is(at, "@ interface")) {
                at++;
            } else {
                return at;
            }
        }
    }

    /** The index after a type, or -1 if none starts here. */
    private int afterType(int start) {
        if (!is(start, "NAME|TYPE|void")) {
            return -1;
        }
        int at = afterTypeArguments(start + 1);
        while (is(at, ". NAME") || is(at, "[ ]")) {
            at = afterTypeArguments(at + 2);
        }
        return at;
    }

    private int afterTypeArguments(int start) {
        int depth = 0;
        for (int at = start; is(at, depth == 0 ? "<" : "NAME|TYPE|<|>|,|.|?|&|[|]|extends|super"); at++) {
            depth += is(at, "<") ? 1 : is(at, ">") ? -1 : 0;
            if (depth == 0) {
                return at + 1;
            }
        }
        return start;
    }

    /** The index after a token, or after its partner if it opens a bracket. */
    private int after(int at) {
        return Math.max(at, tokens.partner(at)) + 1;
    }

    /** One space more or less is sloppiness, and no level. */
    private boolean isDeeper(int token, int other) {
        return tokens.indent(token) > tokens.indent(other) + 1;
    }

    private int add(Kind kind, String name, Owner owner, int start, int body, int end) {
        int last = tokens.end(Math.min(end, tokens.size()) - 1);
        boolean isStatic = owner.keyword().equals("interface")
                || IntStream.range(start, afterModifiers(start)).anyMatch(at -> is(at, "static"));
        members.add(new Member(
                kind, name, owner.header(), isStatic, tokens.start(start), Math.min(tokens.start(body), last), last));
        return end;
    }
}
