package litmus.internal.assignment;

import static litmus.internal.assignment.Signatures.PROMPT;
import static litmus.internal.assignment.Signatures.THROW;
import static litmus.internal.assignment.Signatures.VALUE;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import litmus.internal.source.Part;
import litmus.internal.source.Source;
import litmus.internal.source.Splitter;
import litmus.internal.source.Token;
import litmus.internal.source.Tokens;

/** The Java that takes one solution's place, chosen so that the code around it still compiles. */
final class Stub {
    private static final Set<String> JUMPS = Set.of("return", "throw", "yield");

    private final Part part;
    private final List<Token> before;
    private final List<Token> inside;
    private final List<Token> after;
    private final Surroundings surroundings;

    private Stub(Part part, int from, int to) {
        this.part = part;
        before = part.tokens().subList(0, from);
        inside = part.tokens().subList(from, to);
        after = part.tokens().subList(to, part.tokens().size());
        surroundings = Surroundings.of(part, from);
    }

    /** Its lines, without the region's indentation. */
    static List<String> of(CellCode code, Region region, Signatures signatures) {
        List<Part> whole = new ArrayList<>();
        for (Part part : code.parts()) {
            int from = countAbove(code, part, region.begin() + 1);
            int to = countAbove(code, part, region.end());
            if (from == 0 && to == part.tokens().size()) {
                whole.add(part);
            } else if (from < to) {
                return new Stub(part, from, to).lines(signatures);
            }
        }
        return ofParts(code, whole, signatures);
    }

    private static int countAbove(CellCode code, Part part, int line) {
        return (int) part.tokens().stream()
                .takeWhile(token -> code.lineOf(token.start()) < line)
                .count();
    }

    private static List<String> ofParts(CellCode code, List<Part> parts, Signatures signatures) {
        List<String> lines = new ArrayList<>();
        for (Part part : parts) {
            List<String> stub = switch (part.kind()) {
                case TYPE, METHOD, VARIABLE -> signatures.of(Member.of(part.tokens()));
                case PACKAGE -> List.of(Tokens.text(part.tokens()));
                case IMPORT -> isNeeded(part, signatures) ? List.of(Tokens.text(part.tokens())) : List.of();
                case MAGIC ->
                    part.magic().filter(LibraryMagics::addsLibraries).stream()
                            .map(call -> call.name() + " " + call.arguments())
                            .toList();
                default -> List.of();
            };
            if (!lines.isEmpty() && stub.size() > 1) {
                lines.add("");
            }
            lines.addAll(stub);
        }
        boolean onlyActs = parts.stream()
                .anyMatch(part -> part.kind() == Part.Kind.STATEMENT || part.kind() == Part.Kind.EXPRESSION);
        if ((lines.isEmpty() && onlyActs) || code.isOneTest()) {
            lines.add(VALUE + ";");
        }
        return prompted(lines);
    }

    private static boolean isNeeded(Part anImport, Signatures signatures) {
        Token last = anImport.bareTokens().get(anImport.bareTokens().size() - 1);
        return last.is("*") || signatures.isWanted(last.text());
    }

    private static List<String> prompted(List<String> lines) {
        return String.join("\n", lines).contains(PROMPT)
                ? lines
                : Stream.concat(Stream.of(PROMPT), lines.stream()).toList();
    }

    private List<String> lines(Signatures signatures) {
        if (!isBalanced()) {
            return List.of(PROMPT);
        }
        String previous = before.isEmpty() ? ";" : before.get(before.size() - 1).text();
        boolean endsStatement = inside.get(inside.size() - 1).text().matches("[;}]");
        boolean startsStatement = previous.matches("[{};:]")
                && surroundings.kind() != Surroundings.Kind.VALUES
                && (endsStatement || surroundings.kind() == Surroundings.Kind.MEMBERS);
        if (startsStatement && surroundings.kind() == Surroundings.Kind.MEMBERS) {
            Set<String> neighbours = words(before);
            neighbours.addAll(words(after));
            return prompted(signatures.members(surroundings.header(), inside, previous.equals("{"), neighbours));
        }
        if (startsStatement) {
            return prompted(statements());
        }
        if (inside.get(0).is("{") && !previous.matches("[=,\\]{]")) {
            return Signatures.block("", List.of(PROMPT, THROW));
        }
        if (endsStatement && previous.matches("\\)|else") && !inside.get(0).is(".")) {
            return List.of(PROMPT, JUMPS.contains(inside.get(0).text()) ? THROW : VALUE + ";");
        }
        return value(previous);
    }

    private List<String> value(String previous) {
        String end = inside.get(inside.size() - 1).text().matches("[;,]")
                ? inside.get(inside.size() - 1).text()
                : "";
        boolean continues = inside.get(0).is(".") && previous.matches("[\\w)]+");
        int count =
                previous.equals("(") && end.isEmpty() ? Tokens.arguments(inside).size() : 1;
        String values = continues ? "" : String.join(", ", Collections.nCopies(count, VALUE));
        return (values + end).isEmpty() ? List.of(PROMPT) : List.of(PROMPT, values + end);
    }

    private List<String> statements() {
        if (inside.get(0).text().matches("case|default")) {
            boolean hasDefault = Tokens.indexOf(Tokens.inside(part.tokens(), surroundings.opener()), "default") >= 0
                    && Tokens.indexOf(inside, "default") < 0;
            boolean hasArrows = Tokens.text(inside).matches("(?s)[^:]*->.*");
            return hasDefault ? List.of() : List.of((hasArrows ? "default -> " : "default: ") + THROW);
        }
        List<String> lines = new ArrayList<>(Signatures.constructorCall(inside));
        List<Part> statements = Splitter.split(new Source(Tokens.text(inside), part.location()), name -> true);
        boolean isLast = after.isEmpty() || after.get(0).text().matches("}|case|default");
        boolean jumps = !statements.isEmpty()
                && !Collections.disjoint(statements.get(statements.size() - 1).words(), JUMPS);
        if (isLast && (jumps || surroundings.kind() == Surroundings.Kind.BODY)) {
            lines.add(THROW);
            return lines;
        }
        Set<String> later = words(after.subList(0, blockEnd()));
        for (Part statement : statements) {
            if (statement.kind() == Part.Kind.VARIABLE) {
                lines.addAll(Signatures.variables(statement.tokens(), later::contains, Map.of()));
            }
        }
        if (assignsBlankVariable(lines)) {
            // Only after a throw does Java count every variable as assigned, and only an if lets code follow it.
            lines.add("if (true) " + THROW);
        } else if (lines.stream().noneMatch(line -> line.contains("= " + VALUE))) {
            lines.add(VALUE + ";");
        }
        return lines;
    }

    /** Whether the solution names a variable that is declared with no value, above it or by its stub. */
    private boolean assignsBlankVariable(List<String> stubs) {
        Set<String> named = words(inside);
        return Pattern.compile("[\\w\\]>] (\\w+) ?[;,]")
                .matcher(Tokens.text(before) + " " + String.join(" ", stubs))
                .results()
                .anyMatch(declaration -> named.contains(declaration.group(1)));
    }

    /** How many of the tokens after the solution are still in its block. */
    private int blockEnd() {
        int at = 0;
        while (at < after.size() && !after.get(at).is("}")) {
            at = Member.after(after, at);
        }
        return at;
    }

    private boolean isBalanced() {
        int depth = 0;
        for (Token token : inside) {
            depth += Member.opens(token) ? 1 : token.text().matches("[})\\]]") ? -1 : 0;
            if (depth < 0) {
                return false;
            }
        }
        return depth == 0;
    }

    private static Set<String> words(List<Token> tokens) {
        return tokens.stream().filter(Token::isWord).map(Token::text).collect(Collectors.toCollection(HashSet::new));
    }
}
