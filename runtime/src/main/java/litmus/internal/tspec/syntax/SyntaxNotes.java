package litmus.internal.tspec.syntax;

import java.util.ArrayList;
import java.util.List;

/** The likely causes of a line that the parser does not understand. */
public final class SyntaxNotes {
    static final String LINE_ENDS = "Save the file with LF at the end of every line.";

    private SyntaxNotes() {}

    static String useCount(Bytes payload) {
        String note = "Use " + payload.length() + "; --fix writes it for you.";
        return payload.isUtf8() && payload.text().length() != payload.length()
                ? note + " A count is in bytes, and a character outside ASCII takes more than one."
                : note;
    }

    public static String forUnknown(String line) {
        if (line.indexOf('\0') >= 0) {
            return "The line holds NUL bytes. If the file was saved as UTF-16, save it as UTF-8.";
        }
        String squeezed = line.replaceAll("\\s", "");
        for (Keyword keyword : Keyword.values()) {
            String word = keyword.word().replace(" ", "");
            boolean matches = squeezed.regionMatches(true, 0, word, 0, word.length());
            boolean longerMatches = keyword.isExact() && squeezed.startsWith(word + "_contains");
            if (matches && !longerMatches) {
                return cause(line, squeezed.startsWith(word), keyword) + " Write \"" + keyword.usage() + "\".";
            }
        }
        if (!line.startsWith(":")) {
            return "A shell command starts with \"$ \", its output stands below it, and a comment starts with #.";
        }
        List<String> words = new ArrayList<>();
        for (Keyword keyword : Keyword.values()) {
            if (keyword != Keyword.SHELL && keyword != Keyword.STDIN) {
                words.add(keyword.word());
            }
        }
        return "The directives are " + String.join(", ", words) + ".";
    }

    private static String cause(String line, boolean sameCase, Keyword keyword) {
        if (Character.isWhitespace(line.charAt(0))) {
            return "A directive starts in the first column.";
        }
        if (!sameCase) {
            return "Directives are in lower case.";
        }
        return line.startsWith(keyword.word()) || line.startsWith(keyword.word().replace(" ", ""))
                ? "The directive is missing its space."
                : "One space stands between the words of a directive.";
    }
}
