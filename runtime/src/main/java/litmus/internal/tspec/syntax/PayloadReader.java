package litmus.internal.tspec.syntax;

import java.util.regex.Pattern;
import litmus.internal.tspec.syntax.Directive.DirectiveSpan;

/** Reads the payload that follows a byte count. If the count is wrong or missing, works out the likely one. */
final class PayloadReader {
    private static final Pattern COUNT = Pattern.compile("\\d{1,18}");
    private static final Pattern DIRECTIVE = Pattern.compile(":[A-Za-z]|\\$ ");
    /**
     * A count within this many bytes of a possible end is taken as a miscount, even if the payload then holds
     * directives.
     */
    private static final int MAX_MISCOUNT = 2;

    private final LineCursor cursor;
    private final String source;
    private final LineEnds lineEnds;
    private final SpecProblems problems;
    private boolean reportedLineEnds;

    PayloadReader(LineCursor cursor, LineEnds lineEnds, SpecProblems problems) {
        this.lineEnds = lineEnds;
        this.cursor = cursor;
        this.source = cursor.source();
        this.problems = problems;
    }

    static boolean isCount(String text) {
        return COUNT.matcher(text).matches();
    }

    /** Reads the payload at the cursor. Its count stands between the two offsets, and may be missing. */
    Directive read(Keyword keyword, Bytes path, int countStart, int countEnd, DirectiveSpan header) {
        int start = cursor.offset();
        long declared = countStart == countEnd ? -1 : Long.parseLong(source, countStart, countEnd, 10);
        int end;
        if (source.startsWith("\r\n", start - 2)) {
            reportLineEnds(header);
            end = likelyEnd(keyword, start, -1);
        } else if (declared >= 0 && endsAt(start + declared)) {
            end = (int) (start + declared);
        } else if (declared == 0 && startsDirective(start)) {
            return new Directive(keyword, path, Bytes.NONE, header);
        } else {
            end = likelyEnd(keyword, start, declared);
            reportCount(keyword, declared, new Bytes(source.substring(start, end)), header, countStart, countEnd);
        }
        cursor.moveTo(source.startsWith("\n", end) ? end + 1 : end);
        DirectiveSpan span = new DirectiveSpan(header.line(), header.start(), start, cursor.offset());
        return new Directive(keyword, path, new Bytes(source.substring(start, end)), span);
    }

    /** The start of the first line from here on that looks like a directive, or the end of the spec. */
    int nextDirective(int from) {
        int at = from;
        while (at < source.length() && !startsDirective(at)) {
            at = cursor.lineAfter(at);
        }
        return at;
    }

    private boolean startsDirective(int at) {
        return DIRECTIVE.matcher(source).region(at, source.length()).lookingAt();
    }

    /** Whether a payload can end here: at the end of a line, with no stray text after it. */
    private boolean endsAt(long end) {
        if (end >= source.length() || source.charAt((int) end) != '\n') {
            return end == source.length();
        }
        int next = (int) end;
        while (next < source.length() && Character.isWhitespace(source.charAt(next))) {
            next++;
        }
        return next == source.length() || ":$#".indexOf(source.charAt(next)) >= 0;
    }

    private int likelyEnd(Keyword keyword, int start, long declared) {
        int limit = nextDirective(start);
        boolean isText = keyword.isExact() || keyword.isSearch();
        for (int miscount = 1; isText && miscount <= MAX_MISCOUNT; miscount++) {
            for (long end : new long[] {start + declared + miscount, start + declared - miscount}) {
                if (end > limit && endsAt(end)) {
                    return (int) end;
                }
            }
        }
        int end = endOfText(start, limit);
        boolean blankLineFollows = end > start && source.startsWith("\n\n", end);
        boolean wantsNewline = keyword.isExact() || (keyword.isSearch() && start + declared > end);
        return blankLineFollows && wantsNewline ? end + 1 : end;
    }

    /** Leaves out the blank lines before the next directive, and the comments that a blank line sets apart. */
    private int endOfText(int start, int limit) {
        int end = start;
        boolean apart = false;
        for (int at = start; at < limit; at = cursor.lineAfter(at)) {
            String line = cursor.lineAt(at);
            apart = line.isEmpty() || (apart && line.startsWith("#"));
            if (!apart) {
                int next = cursor.lineAfter(at);
                end = source.charAt(next - 1) == '\n' ? next - 1 : next;
            }
        }
        return end;
    }

    private void reportCount(Keyword keyword, long declared, Bytes payload, DirectiveSpan header, int from, int to) {
        if (payload.length() == 0 && !keyword.isExact()) {
            problems.add(header.line(), keyword.word() + " has no payload. It belongs on the next line.");
            return;
        }
        String fault = declared < 0
                ? keyword.word() + " has no byte count: "
                : "wrong byte count for " + keyword.word() + ": it says " + declared + ", but ";
        String note = SyntaxNotes.useCount(payload);
        if (declared == payload.length() + 1L && !payload.endsLine()) {
            note += " The count leaves out the newline that ends the payload.";
            if (keyword.isExact() || keyword.isSearch()) {
                note += " To expect a trailing newline, keep " + declared + " and leave a blank line after it.";
            }
        }
        if (lineEnds == LineEnds.CRLF && payload.octets().contains("\n")) {
            note += " This file has CRLF line ends, and each is read and counted as one LF. To expect a carriage"
                    + " return, the file needs LF line ends.";
        }
        problems.add(header.line(), fault + Escapes.quote(payload) + " is " + Bytes.inWords(payload.length()), note);
        problems.addFix(new ByteEdit(from, to, new Bytes((declared < 0 ? " " : "") + payload.length())));
    }

    private void reportLineEnds(DirectiveSpan header) {
        if (!reportedLineEnds) {
            problems.add(
                    header.line(),
                    "this line ends in CRLF and others in LF, so it is unclear which bytes the count means",
                    SyntaxNotes.LINE_ENDS);
        }
        reportedLineEnds = true;
    }
}
