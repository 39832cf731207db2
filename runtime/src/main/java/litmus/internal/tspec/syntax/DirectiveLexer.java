package litmus.internal.tspec.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import litmus.internal.tspec.syntax.Directive.DirectiveSpan;
import litmus.internal.tspec.syntax.Keyword.DirectiveForm;

/** Splits a spec into directives. Strings here hold a byte in each {@code char}, as in {@link Bytes}. */
final class DirectiveLexer {
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,9}");
    private static final Pattern PATH = Pattern.compile("(\\d{1,9}) (.+)", Pattern.DOTALL);

    private final LineCursor cursor;
    private final SpecProblems problems;
    private final PayloadReader payloads;
    private final List<Directive> directives = new ArrayList<>();
    private boolean skippedDirective;

    DirectiveLexer(Bytes source, LineEnds lineEnds, SpecProblems problems) {
        this.cursor = new LineCursor(source);
        this.problems = problems;
        this.payloads = new PayloadReader(cursor, lineEnds, problems);
    }

    List<Directive> read() {
        while (!cursor.atEnd()) {
            int line = cursor.line();
            int start = cursor.offset();
            String text = cursor.take();
            if (!text.isBlank() && !text.stripLeading().startsWith("#")) {
                readDirective(text, new DirectiveSpan(line, start, cursor.offset(), cursor.offset()));
            }
        }
        return directives;
    }

    /**
     * Whether a malformed line was skipped. The rest is then not parsed, since further errors might only be caused by
     * that.
     */
    boolean skippedDirective() {
        return skippedDirective;
    }

    private void readDirective(String text, DirectiveSpan span) {
        Keyword keyword = Keyword.starting(text).orElse(null);
        String rest = keyword == null ? "" : text.substring(keyword.word().length());
        if (keyword == null || (!rest.isEmpty() && !rest.startsWith(" "))) {
            String message = "expected a directive or \"$ COMMAND\", found " + Escapes.quote(new Bytes(text));
            skip(span, message, SyntaxNotes.forUnknown(text));
        } else if (text.indexOf('\r') >= 0) {
            skip(span, "a carriage return stands inside this line", SyntaxNotes.LINE_ENDS);
        } else if (keyword.form() == DirectiveForm.SHORTHAND) {
            readShorthand(rest.isEmpty() ? "" : rest.substring(1), span);
        } else {
            readOperands(keyword, text, rest.strip(), span);
        }
    }

    private void readOperands(Keyword keyword, String text, String operands, DirectiveSpan span) {
        int end = span.start() + text.stripTrailing().length();
        int start = end - operands.length();
        Matcher path = PATH.matcher(operands);
        if (keyword.form() == DirectiveForm.BLOB && (operands.isEmpty() || PayloadReader.isCount(operands))) {
            directives.add(payloads.read(keyword, Bytes.NONE, start, end, span));
        } else if (keyword.checksFile() && path.matches()) {
            readPath(keyword, path, start, end, span);
        } else if ((keyword.form() == DirectiveForm.NAME && !operands.isEmpty())
                || (keyword.form() == DirectiveForm.NUMBER
                        && NUMBER.matcher(operands).matches())) {
            directives.add(new Directive(keyword, new Bytes(operands), Bytes.NONE, span));
        } else {
            skip(span, "expected \"" + keyword.usage() + "\", found " + Escapes.quote(new Bytes(text)));
        }
    }

    private void readPath(Keyword keyword, Matcher operands, int start, int end, DirectiveSpan span) {
        int declared = Integer.parseInt(operands.group(1));
        String path = operands.group(2);
        String count = "";
        int space = path.lastIndexOf(' ');
        if (keyword.form() == DirectiveForm.PATH_AND_BLOB
                && space > 0
                && PayloadReader.isCount(path.substring(space + 1))) {
            count = path.substring(space + 1);
            path = path.substring(0, space);
        }
        Bytes name = new Bytes(path);
        if (declared != name.length()) {
            problems.add(
                    span.line(),
                    "wrong path length for " + keyword.word() + ": it says " + declared + ", but " + Escapes.quote(name)
                            + " is " + Bytes.inWords(name.length()),
                    SyntaxNotes.useCount(name));
            problems.addFix(new ByteEdit(start, start + operands.end(1), new Bytes(Integer.toString(name.length()))));
        }
        directives.add(
                keyword.form() == DirectiveForm.PATH
                        ? new Directive(keyword, name, Bytes.NONE, span)
                        : payloads.read(keyword, name, end - count.length(), end, span));
    }

    private void readShorthand(String firstLine, DirectiveSpan span) {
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
        DirectiveSpan whole = new DirectiveSpan(span.line(), span.start(), outputStart, cursor.offset());
        directives.add(new Directive(Keyword.SHELL, new Bytes(script.toString()), new Bytes(output.toString()), whole));
    }

    /** Reports a line, and passes over whatever may have been its payload. */
    private void skip(DirectiveSpan span, String message, String... notes) {
        problems.add(span.line(), message, notes);
        skippedDirective = true;
        cursor.moveTo(payloads.nextDirective(cursor.offset()));
    }
}
