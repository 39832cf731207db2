package litmus.export.story;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import litmus.compile.Symbols;
import litmus.export.text.Declarator;
import litmus.journal.Fact;
import litmus.source.Part;
import litmus.source.Token;
import litmus.source.Tokens;

/** Which objects cannot change, and which code changes none. Where the text leaves a doubt, the answer is no. */
public record Mutations(Timeline timeline, Effects effects) {
    private static final Pattern VALUE_TYPE = Pattern.compile(
            "boolean|char|byte|short|int|long|float|double|String|Boolean"
                    + "|Character|Byte|Short|Integer|Long|Float|Double|BigInteger|BigDecimal|Local\\w+|Duration|Pattern");
    private static final Pattern UNMODIFIABLE = Pattern.compile("(?s)(List|Set|Map)\\.of\\(.*|.*\\.toList\\(\\)");
    /** Methods that change nothing in the JDK's classes, and the test language. */
    private static final Pattern READS = Pattern.compile(
            "get(?!And)\\w*|is[A-Z]\\w*|to[A-Z]\\w*|contains\\w*|equals\\w*"
                    + "|size|length|stream|filter|map\\w*|count|sum|min|max|sorted|(any|all|none)Match|keySet|values|entrySet|of"
                    + "|(starts|ends)With|indexOf|charAt|substring|compareTo|hashCode|println|within\\w+|[A-Z_]+|if|for|while|return");

    /** Whether the value that this declaration gives can be replaced, but not changed. */
    public boolean holdsImmutable(Action.Plain declaration) {
        String type = timeline.at(Symbols.variable(declaration.variable()), declaration.moment())
                .map(Fact.Defined::type)
                .orElse("");
        List<String> names = List.of(type.replaceAll("(\\w+\\.)+", "").split("[<>, ]+"));
        boolean isUnmodifiable = names.get(0).matches("List|Set|Map")
                && UNMODIFIABLE
                        .matcher(new Declarator(declaration.part(), declaration.variable()).initializer())
                        .matches();
        return names.stream().skip(isUnmodifiable ? 1 : 0).allMatch(name -> isValue(name, declaration.moment()));
    }

    /** Whether it leaves every object as it found it: it assigns only variables, and calls only what reads. */
    boolean onlyReads(Action action) {
        List<Part> code = effects.codeReachedBy(action);
        Set<String> own = new HashSet<>();
        for (Fact.Defined reached : effects.reach(action)) {
            Part part = timeline.part(reached);
            if (part.kind() == Part.Kind.TYPE && !isValue(part.name(), action.moment())) {
                return false;
            }
            own.add(Symbols.nameOf(reached.id()));
            own.addAll(part.kind() == Part.Kind.TYPE ? componentNames(part) : List.of());
        }
        return code.stream().allMatch(part -> onlyReads(part.tokens(), own));
    }

    /** Whether it is a variable or a class in which an object of the notebook's own classes could be kept. */
    boolean mayKeepObjects(Fact.Defined defined) {
        return timeline.is(Part.Kind.VARIABLE, defined)
                ? !VALUE_TYPE.matcher(defined.type()).matches()
                : effects.hasState(defined);
    }

    private static List<String> componentNames(Part record) {
        return record.tokens().stream()
                .takeWhile(token -> !token.is("{"))
                .map(Token::text)
                .toList();
    }

    private static boolean onlyReads(List<Token> tokens, Set<String> ownMethods) {
        for (int at = 0; at + 2 < tokens.size(); at++) {
            Token token = tokens.get(at);
            String after = tokens.get(at + 1).text() + tokens.get(at + 2).text();
            boolean isCalled = token.isWord()
                    && (after.startsWith("(")
                            || (at > 1
                                    && tokens.get(at - 1).is(":")
                                    && tokens.get(at - 2).is(":")));
            boolean isPart = token.is("]") || (at > 0 && tokens.get(at - 1).is("."));
            if ((isCalled
                            && !ownMethods.contains(token.text())
                            && !READS.matcher(token.text()).matches())
                    || (isPart && after.matches("=[^=].*|[-+*/%&|^]=|\\+\\+|--|<<|>>"))
                    || (token.isWord()
                            && at > 1
                            && (tokens.get(at - 2).text() + tokens.get(at - 1).text()).matches("\\+\\+|--"))) {
                return false;
            }
        }
        return true;
    }

    /** Whether it is one of the JDK's values, or a record or enum of the notebook's that holds only those. */
    private boolean isValue(String type, long moment) {
        Optional<Fact.Defined> own = timeline.at(Symbols.type(type), moment);
        if (own.isEmpty()) {
            return VALUE_TYPE.matcher(type).matches();
        }
        List<Token> tokens = timeline.part(own.get()).tokens();
        int name = tokens.indexOf(timeline.part(own.get()).names().get(0));
        if (tokens.get(name - 1).is("enum")) {
            return Tokens.indexOf(Tokens.inside(tokens, Tokens.indexOf(tokens, "{")), ";") < 0;
        }
        return tokens.get(name - 1).is("record")
                && !effects.hasState(own.get())
                && tokens.get(name + 1).is("(")
                && Tokens.arguments(Tokens.inside(tokens, name + 1)).stream()
                        .allMatch(part -> part.size() == 2
                                && VALUE_TYPE.matcher(part.get(0).text()).matches());
    }
}
