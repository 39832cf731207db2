package litmus.internal.tspec.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The words of {@code :blob args}: split at white space, grouped by quotes, with no other special character. */
final class ArgumentSplitter {
    private ArgumentSplitter() {}

    /** Empty if a quote is not closed. */
    static Optional<List<String>> split(String text) {
        List<String> words = new ArrayList<>();
        int at = 0;
        while (at < text.length()) {
            int start = at;
            StringBuilder word = new StringBuilder();
            for (; at < text.length() && " \t\n\r".indexOf(text.charAt(at)) < 0; at++) {
                char c = text.charAt(at);
                if (c == '"' || c == '\'') {
                    int close = text.indexOf(c, at + 1);
                    if (close < 0) {
                        return Optional.empty();
                    }
                    word.append(text, at + 1, close);
                    at = close;
                } else {
                    word.append(c);
                }
            }
            if (at > start) {
                words.add(word.toString());
            }
            at++;
        }
        return Optional.of(words);
    }
}
