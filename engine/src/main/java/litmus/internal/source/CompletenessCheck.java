package litmus.internal.source;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import litmus.internal.language.Construct;
import litmus.internal.session.Completeness;
import litmus.internal.session.MagicCall;
import litmus.result.Location;

/** Whether a prompt should evaluate a text or read on. */
public final class CompletenessCheck {
    private static final Pattern DANGLING =
            Pattern.compile("(?s).*([-+*/%=&|^<>,.?:]|\\b(new|else|instanceof|throw|import))");

    private CompletenessCheck() {}

    public static Completeness of(String text, Predicate<String> isDefined) {
        Source source = new Source(text, Location.UNKNOWN);
        List<Part> parts;
        try {
            parts = Splitter.split(source, isDefined);
        } catch (SourceFault fault) {
            return fault.isUnfinished() ? Completeness.INCOMPLETE : Completeness.INVALID;
        }
        boolean awaitsMore = TraceLine.endIn(source.text()) > 0 && !endsInBlankLine(source);
        return !awaitsMore && (parts.isEmpty() || isFinished(parts.get(parts.size() - 1)))
                ? Completeness.COMPLETE
                : Completeness.INCOMPLETE;
    }

    /** Nothing in a cell magic's body says that it is over, so a blank line does, unless it is in the middle of Java. */
    private static boolean isFinished(Part last) {
        if (last.magic().isPresent()) {
            MagicCall call = last.magic().get();
            return !call.name().startsWith("%%")
                    || (endsInBlankLine(last.source())
                            && !(call.name().matches("(?i)%%(test|time)")
                                    && of(call.body(), name -> false) == Completeness.INCOMPLETE));
        }
        List<Token> tokens = last.tokens();
        if (last.kind() == Part.Kind.TEST) {
            boolean takesBlock = Construct.is(last.first().text, Construct.Kind.CASE);
            return !takesBlock
                    || last.last().is("}")
                    || tokens.get(tokens.size() - 2).is("}");
        }
        if (last.first().is("try") && !last.hasOutsideBrackets("(") && !last.hasOutsideBrackets("finally")) {
            return false;
        }
        String ending = Tokens.text(tokens.subList(Math.max(0, tokens.size() - 2), tokens.size()));
        return ending.matches("\\+\\+|--|\\.\\*") || !DANGLING.matcher(ending).matches();
    }

    private static boolean endsInBlankLine(Source source) {
        return source.text().matches("(?s).*\\n[ \\t]*(\\n\\s*)?");
    }
}
