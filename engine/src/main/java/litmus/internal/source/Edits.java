package litmus.internal.source;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Changes to a stretch of the user's text, none of which adds or removes a line. */
public final class Edits {
    private final List<Edit> edits = new ArrayList<>();

    private record Edit(int start, int end, String text) {}

    /** Insertions at one offset keep their order. */
    public void insert(int offset, String text) {
        edits.add(new Edit(offset, offset, text));
    }

    public void replace(int start, int end, String text) {
        edits.add(new Edit(start, end, text));
    }

    public void replace(Token token, String text) {
        replace(token.start(), token.end(), text);
    }

    /** Copies the tokens to {@code out} with the edits made. An edit inside an earlier one is left out. */
    public void apply(List<Token> tokens, JavaText out) {
        if (tokens.isEmpty()) {
            return;
        }
        edits.sort(Comparator.comparingInt(Edit::start).thenComparingInt(Edit::end));
        int at = tokens.get(0).start();
        for (Edit edit : edits) {
            if (edit.start() >= at) {
                out.copy(at, edit.start()).add(edit.text(), edit.start());
                for (int gone = edit.start(); gone < edit.end(); gone++) {
                    if (out.source().text().charAt(gone) == '\n') {
                        out.copy(gone, gone + 1);
                    }
                }
                at = edit.end();
            }
        }
        out.copy(at, tokens.get(tokens.size() - 1).end());
    }
}
