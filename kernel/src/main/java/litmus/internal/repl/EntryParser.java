package litmus.internal.repl;

import java.util.List;
import litmus.internal.assist.Assistant;
import litmus.internal.session.Completeness;
import litmus.internal.session.Completions;
import litmus.internal.session.Session;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/** Tells JLine when an entry is complete, and what may be typed next. Nothing is quoted or escaped. */
final class EntryParser implements Parser, Completer {
    private final Session session;

    private record Parsed(String line, int cursor, String word, List<String> choices) implements CompletingParsedLine {
        @Override
        public int wordCursor() {
            return word.length();
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word);
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return candidate;
        }

        @Override
        public int rawWordCursor() {
            return word.length();
        }

        @Override
        public int rawWordLength() {
            return word.length();
        }
    }

    EntryParser(Session session) {
        this.session = session;
    }

    /** In UTF-16 units, where JLine counts code points. */
    static int cursor(LineReader reader) {
        return reader.getBuffer().upToCursor().length();
    }

    @Override
    public ParsedLine parse(String line, int codePoints, ParseContext context) {
        if (context != ParseContext.COMPLETE && context != ParseContext.ACCEPT_LINE) {
            return parseAlone(line, codePoints, context);
        }
        // A file that is saved meanwhile has another thread use the session.
        synchronized (session) {
            return parseAlone(line, codePoints, context);
        }
    }

    private ParsedLine parseAlone(String line, int codePoints, ParseContext context) {
        int cursor = line.offsetByCodePoints(0, Math.min(codePoints, line.codePointCount(0, line.length())));
        if (context == ParseContext.COMPLETE) {
            Completions found = session.complete(line, cursor);
            return new Parsed(line, cursor, line.substring(found.start(), cursor), found.choices());
        }
        if (context == ParseContext.ACCEPT_LINE && session.completeness(line) == Completeness.INCOMPLETE) {
            throw new EOFError(-1, -1, "incomplete", "", Assistant.openBraces(line.substring(0, cursor)), null);
        }
        return new Parsed(line, cursor, "", List.of());
    }

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        if (line instanceof Parsed parsed) {
            parsed.choices()
                    .forEach(choice -> candidates.add(new Candidate(choice, choice, null, null, null, null, false)));
        }
    }

    @Override
    public boolean isEscapeChar(char character) {
        return false;
    }
}
