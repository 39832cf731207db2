package litmus.internal.tspec.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import litmus.internal.tspec.syntax.Directive.Place;
import litmus.internal.tspec.syntax.Keyword.Form;

/** Splits a spec into directives. Strings here hold a byte in each {@code char}, as in {@link Bytes}. */
final class DirectiveLexer {
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,9}");
    private static final Pattern PATH = Pattern.compile("(\\d{1,9}) (.+)", Pattern.DOTALL);

    private final Cursor cursor;
    private final Problems problems;
    private final Payloads payloads;
    private final List<Directive> directives = new ArrayList<>();
    private boolean lostDirective;

    DirectiveLexer(Bytes source, LineEnds lineEnds, Problems problems) {
        this.cursor = new Cursor(source);
        this.problems = problems;
        this.payloads = new Payloads(cursor, lineEnds, problems);
    }

    List<Directive> read() {
        while (!cursor.atEnd()) {
            int line = cursor.line();
            int start = cursor.offset();
            String text = cursor.take();
            if (!text.isBlank() && !text.stripLeading().startsWith("#")) {
                readDirective(text, new Place(line, start, cursor.offset(), cursor.offset()));
            }
        }
        return directives;
    }

    /** Whether a line was not understood, so that any fault in the order of the rest may only follow from that. */
    boolean lostDirective() {
        return lostDirective;
    }

    private void readDirective(String text, Place place) {
        Keyword keyword = Keyword.starting(text).orElse(null);
        String rest = keyword == null ? "" : text.substring(keyword.word().length());
        if (keyword == null || (!rest.isEmpty() && !rest.startsWith(" "))) {
            String message = "expected a directive or \"$ COMMAND\", found " + Escapes.quote(new Bytes(text));
            skip(place, message, SyntaxNotes.forUnknown(text));
        } else if (text.indexOf('\r') >= 0) {
            skip(place, "a carriage return stands inside this line", SyntaxNotes.LINE_ENDS);
        } else if (keyword.form() == Form.SHORTHAND) {
            readShorthand(rest.isEmpty() ? "" : rest.substring(1), place);
        } else {
            readOperands(keyword, text, rest.strip(), place);
        }
    }

    private void readOperands(Keyword keyword, String text, String operands, Place place) {
        int end = place.start() + text.stripTrailing().length();
        int start = end - operands.length();
        Matcher path = PATH.matcher(operands);
        if (keyword.form() == Form.BLOB && (operands.isEmpty() || Payloads.isCount(operands))) {
            directives.add(payloads.read(keyword, Bytes.NONE, start, end, place));
        } else if (keyword.checksFile() && path.matches()) {
            readPath(keyword, path, start, end, place);
        } else if ((keyword.form() == Form.NAME && !operands.isEmpty())
                || (keyword.form() == Form.NUMBER && NUMBER.matcher(operands).matches())) {
            directives.add(new Directive(keyword, new Bytes(operands), Bytes.NONE, place));
        } else {
            skip(place, "expected \"" + keyword.usage() + "\", found " + Escapes.quote(new Bytes(text)));
        }
    }

    private void readPath(Keyword keyword, Matcher operands, int start, int end, Place place) {
        int declared = Integer.parseInt(operands.group(1));
        String path = operands.group(2);
        String count = "";
        int space = path.lastIndexOf(' ');
        if (keyword.form() == Form.PATH_AND_BLOB && space > 0 && Payloads.isCount(path.substring(space + 1))) {
            count = path.substring(space + 1);
            path = path.substring(0, space);
        }
        Bytes name = new Bytes(path);
        if (declared != name.length()) {
            problems.add(
                    place.line(),
                    "wrong path length for " + keyword.word() + ": it says " + declared + ", but " + Escapes.quote(name)
                            + " is " + Bytes.inWords(name.length()),
                    SyntaxNotes.useCount(name));
            problems.addFix(new Edit(start, start + operands.end(1), new Bytes(Integer.toString(name.length()))));
        }
        directives.add(
                keyword.form() == Form.PATH
                        ? new Directive(keyword, name, Bytes.NONE, place)
                        : payloads.read(keyword, name, end - count.length(), end, place));
    }

    private void readShorthand(String firstLine, Place place) {
        StringBuilder script = new StringBuilder(firstLine);
        while (Transcript.continuesCommand(cursor.peek())) {
            String line = cursor.take();
            script.append('\n').append(line, Math.min(2, line.length()), line.length());
        }
        int outputStart = cursor.offset();
        StringBuilder output = new StringBuilder();
        while (!cursor.atEnd() && !Transcript.endsOutput(cursor.peek())) {
            output.append(cursor.take()).append('\n');
        }
        Place whole = new Place(place.line(), place.start(), outputStart, cursor.offset());
        directives.add(new Directive(Keyword.SHELL, new Bytes(script.toString()), new Bytes(output.toString()), whole));
    }

    /** Reports a line, and passes over whatever may have been its payload. */
    private void skip(Place place, String message, String... notes) {
        problems.add(place.line(), message, notes);
        lostDirective = true;
        cursor.moveTo(payloads.nextDirective(cursor.offset()));
    }
}
