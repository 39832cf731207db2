package litmus.internal.repair;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import litmus.internal.advice.syntax.CellTokens;
import litmus.internal.repair.Member.Kind;
import litmus.internal.source.Source;

/** Finds the {@link Member}s of a cell that need not parse. Where the braces do not tell, the indentation does. */
final class MemberScanner {
    private static final String IN_HEADER = "extends|implements|permits|,|<|(";
    private static final Owner CELL = new Owner("", "", -1, false);

    private final CellTokens tokens;
    private final TokenShapes shapes;
    private final List<Member> members = new ArrayList<>();

    /** How many more opening than closing braces there are, not counting the faults that have been placed. */
    private int surplus;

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
        shapes = new TokenShapes(tokens);
        surplus = tokens.surplus("{", "}");
    }

    /** In the order in which they start. None if the text is too long or too odd to read. */
    static List<Member> scan(Source source) {
        MemberScanner scanner = new MemberScanner(source);
        scanner.readMembers(0, CELL);
        return scanner.shapes.hasGivenUp() ? List.of() : scanner.members;
    }

    private boolean is(int at, String pattern) {
        return shapes.is(at, pattern);
    }

    /** Like each method that reads, it returns the index of the token after what it read. */
    private int readMembers(int first, Owner owner) {
        boolean isIndented = owner.isType() && tokens.startsLine(first) && shapes.isDeeper(first, owner.start());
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
                && (is(at, "}") ? shapes.isDeeper(owner.start(), at) : !shapes.isDeeper(at, owner.start()));
    }

    private void addMissing(String sign, int before, Owner owner) {
        int offset = tokens.end(before - 1);
        members.add(new Member(Kind.SIGN, sign, owner.header(), false, offset, offset, offset));
        surplus += sign.equals("{") ? 1 : sign.equals("}") ? -1 : 0;
    }

    private void addStray(int brace) {
        members.add(new Member(Kind.SIGN, "", "", false, tokens.start(brace), tokens.start(brace), tokens.end(brace)));
        surplus -= shapes.balance(brace, brace + 1);
    }

    private int readMember(int start, Owner owner) {
        int head = shapes.afterModifiers(start);
        if (is(head, TokenShapes.TYPE_HEADER)) {
            return readType(start, head, owner);
        }
        if (owner.isType() && is(head, "{")) {
            return readBody(Kind.INITIALIZER, "", start, head, owner);
        }
        if (!owner.isType() && shapes.isTest(head)) {
            int open = shapes.afterParameters(head + 1);
            return is(open, "{") ? readBody(Kind.TEST, "", start, open, owner) : readOther(start, owner);
        }
        boolean isConstructor = shapes.isConstructor(head, owner.name());
        int name = isConstructor ? shapes.afterTypeArguments(head) : shapes.methodName(head);
        if (name < 0) {
            return readOther(start, owner);
        }
        Kind kind = isConstructor ? Kind.CONSTRUCTOR : Kind.METHOD;
        int open = is(name + 1, "{") ? name + 1 : shapes.afterParameters(name + 1);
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
            open = shapes.after(open);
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
        while (at < tokens.size() && !is(at, ";|}") && !shapes.startsDeclaration(at)) {
            at = is(at, "{") ? readMembers(at + 1, new Owner("class", type.name(), at, true)) : shapes.after(at);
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
            if (name.isEmpty()
                    && (at > start || owner.isType())
                    && (is(at, "NAME (|=|;|,") || is(at - 1, TokenShapes.TYPE_HEADER))) {
                name = tokens.text(at);
            }
            value = value < 0 && is(at, "=") ? at + 1 : value;
            if (surplus > 0 && is(at, "{") && !shapes.linesUp(at, start)) {
                int end = nextMember(at, tokens.partner(at) < 0 ? tokens.size() : shapes.after(at), start, owner, true);
                if (shapes.balance(at, end) > 0) {
                    surplus -= shapes.balance(at, end);
                    at = end;
                    break;
                }
            }
            at = shapes.after(at);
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
                        && next > shapes.afterModifiers(start)
                        && is(next - 1, "VALUE|)|]|*")
                        && (shapes.startsDeclaration(next) || shapes.isTest(next) || is(next, "import"));
    }

    /** {@code open} is where the opening brace is, or ought to be. */
    private int readBody(Kind kind, String name, int start, int open, Owner owner) {
        int brace = is(open, "; {") ? open + 1 : open;
        int close = is(brace, "{") ? tokens.partner(brace) : -1;
        int end;
        if (close < 0 || isFollowedByMoreOfIt(close, start, owner)) {
            end = nextMember(brace, tokens.size(), start, owner, true);
        } else {
            end = nextMember(brace, close + 1, start, owner, surplus > 0 && !shapes.linesUp(brace, start));
            // Where the braces are in order, the student has declared a method inside this one.
            if (surplus <= 0
                    && shapes.linesUp(brace, start)
                    && (shapes.isDeeper(end, start) || !tokens.startsLine(end))) {
                end = close + 1;
            }
        }
        surplus -= shapes.balance(open, end);
        return add(kind, name, owner, start, open, end);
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
            return !shapes.startsMember(next, owner.name())
                    && (!tokens.startsLine(next) || shapes.isDeeper(next, start));
        }
        if (!owner.isType() || shapes.isDeeper(next, owner.start())) {
            return true;
        }
        // Where nothing is indented, a method after the end of a class is taken to belong in it.
        boolean isOnOneLine = tokens.line(next) == tokens.line(owner.start());
        return !owner.isNested()
                && shapes.startsMember(next + 1, owner.name())
                && !is(shapes.afterModifiers(next + 1), TokenShapes.TYPE_HEADER)
                && (isOnOneLine ? !tokens.startsLine(next + 1) : !shapes.isDeeper(start, next + 1));
    }

    /** The first token before {@code limit} that cannot be part of the body that starts at {@code open}, or else the limit. */
    private int nextMember(int open, int limit, int start, Owner owner, boolean trustsIndentation) {
        boolean isLaidOut = !tokens.startsLine(open + 1) || shapes.isDeeper(open + 1, start);
        for (int at = open + 1; at < limit; at = shapes.opensLocalClass(at) ? tokens.partner(at) + 1 : at + 1) {
            boolean isOutdented =
                    trustsIndentation && isLaidOut && tokens.startsLine(at) && !shapes.isDeeper(at, start);
            if (is(at, "}")) {
                if (isOutdented && shapes.isDeeper(start, at)) {
                    return at;
                }
            } else if ((is(at - 1, ";|{|}") || tokens.startsLine(at))
                    && ((shapes.startsMember(at, owner.name())
                                    && !is(shapes.afterModifiers(at), TokenShapes.TYPE_HEADER)
                                    && !(tokens.startsLine(open + 1) && shapes.isDeeper(at, open + 1)))
                            || (isOutdented && (!owner.isType() || shapes.startsDeclaration(at))))) {
                return at;
            }
        }
        boolean endsWithOwnersBrace =
                limit == tokens.size() && owner.isType() && is(limit - 2, "} }") && tokens.partner(open) != limit - 1;
        return endsWithOwnersBrace ? limit - 1 : limit;
    }

    private int add(Kind kind, String name, Owner owner, int start, int body, int end) {
        int last = tokens.end(Math.min(end, tokens.size()) - 1);
        boolean isStatic = owner.keyword().equals("interface")
                || IntStream.range(start, shapes.afterModifiers(start)).anyMatch(at -> is(at, "static"));
        members.add(new Member(
                kind, name, owner.header(), isStatic, tokens.start(start), Math.min(tokens.start(body), last), last));
        return end;
    }
}
