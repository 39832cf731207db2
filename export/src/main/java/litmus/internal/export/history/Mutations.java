package litmus.internal.export.history;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import litmus.internal.compile.Symbols;
import litmus.internal.export.text.Declarator;
import litmus.internal.journal.JournalEntry;
import litmus.internal.source.Part;
import litmus.internal.source.Token;
import litmus.internal.source.Tokens;

/** Which objects cannot change. Where the text leaves a doubt, the answer is no. */
public record Mutations(Timeline timeline, Effects effects) {
    private static final Pattern VALUE_TYPE = Pattern.compile(
            "boolean|char|byte|short|int|long|float|double|String|Boolean"
                    + "|Character|Byte|Short|Integer|Long|Float|Double|BigInteger|BigDecimal|Local\\w+|Duration|Pattern");
    private static final Pattern UNMODIFIABLE = Pattern.compile("(?s)(List|Set|Map)\\.of\\(.*|.*\\.toList\\(\\)");

    /** Whether the value that this declaration gives can be replaced, but not changed. */
    public boolean holdsImmutable(Action.Plain declaration) {
        String type = timeline.at(Symbols.variable(declaration.variable()), declaration.moment())
                .map(JournalEntry.Defined::type)
                .orElse("");
        List<String> names = List.of(type.replaceAll("(\\w+\\.)+", "").split("[<>, ]+"));
        boolean isUnmodifiable = names.get(0).matches("List|Set|Map")
                && UNMODIFIABLE
                        .matcher(new Declarator(declaration.part(), declaration.variable()).initializer())
                        .matches();
        return names.stream().skip(isUnmodifiable ? 1 : 0).allMatch(name -> isValue(name, declaration.moment()));
    }

    /** Whether it is a variable or a class in which an object of the notebook's own classes could be kept. */
    boolean mayKeepObjects(JournalEntry.Defined defined) {
        return timeline.is(Part.Kind.VARIABLE, defined)
                ? !VALUE_TYPE.matcher(defined.type()).matches()
                : effects.hasState(defined);
    }

    /** Whether it is one of the JDK's values, or a record or enum of the notebook's that holds only those. */
    private boolean isValue(String type, long moment) {
        Optional<JournalEntry.Defined> own = timeline.at(Symbols.type(type), moment);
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
