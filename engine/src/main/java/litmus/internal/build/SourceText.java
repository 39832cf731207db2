package litmus.internal.build;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.SimpleJavaFileObject;

/** A Java file as it was read, so that javac sees the very text that was compared with the last one. */
final class SourceText extends SimpleJavaFileObject {
    final Path path;
    final String text;
    private List<String> lines = List.of();

    SourceText(Path path, String text) {
        super(path.toUri(), Kind.SOURCE);
        this.path = path;
        this.text = text;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
    }

    /** Whether it has this name, which may also be in a comment. */
    boolean hasWord(String word) {
        for (int at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
            if (!isLetterAt(at - 1) && !isLetterAt(at + word.length())) {
                return true;
            }
        }
        return false;
    }

    /** The line that declares a class, or 0. */
    int lineOfType(String name) {
        Matcher declaration = Pattern.compile(
                        "(?m)^[^/*\n]*?\\b(class|interface|enum|record)\\s+" + Pattern.quote(name) + "\\b")
                .matcher(text);
        return declaration.find()
                ? (int) text.substring(0, declaration.end()).lines().count()
                : 0;
    }

    /** The line with the name of a method whose code starts on {@code firstLine}. */
    int lineOfMethod(String name, int firstLine) {
        if (lines.isEmpty()) {
            lines = text.lines().toList();
        }
        for (int line = Math.min(firstLine, lines.size()); line > 0; line--) {
            if (lines.get(line - 1).contains(" " + name + "(")) {
                return line;
            }
        }
        return firstLine;
    }

    private boolean isLetterAt(int index) {
        return index >= 0 && index < text.length() && Character.isJavaIdentifierPart(text.charAt(index));
    }
}
