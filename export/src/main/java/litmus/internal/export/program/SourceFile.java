package litmus.internal.export.program;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import litmus.internal.export.text.JavaCode;
import litmus.result.Location;

/**
 * A finished Java file.
 *
 * @param origins by the line on which each member starts, the user's text that it was made from
 */
public record SourceFile(
        String packageName, String name, boolean isTest, String text, NavigableMap<Long, Location> origins) {
    static SourceFile of(String packageName, ClassDraft draft, Set<String> imports) {
        StringBuilder text = new StringBuilder(head(packageName, imports));
        boolean wraps = !draft.header.isEmpty();
        text.append(wraps ? "\n" + draft.header + " {" : "");
        NavigableMap<Long, Location> origins = new TreeMap<>();
        long line = lineEnds(text) + 1;
        boolean followsPlainField = false;
        for (ClassDraft.Member member : draft.members()) {
            boolean isPlainField = member.kind() == ClassDraft.MemberKind.FIELD
                    && !member.text().contains("\n");
            String piece = (followsPlainField && isPlainField ? "" : "\n")
                    + (wraps ? JavaCode.indent(member.text()) : member.text()) + "\n";
            origins.put(line, member.location());
            line += lineEnds(piece);
            text.append(piece);
            followsPlainField = isPlainField;
        }
        return new SourceFile(packageName, draft.name, draft.isTest, text + (wraps ? "}\n" : ""), origins);
    }

    /** One that the user wrote, by its class's full name. */
    public static SourceFile ofText(String className, boolean isTest, String text) {
        int dot = className.lastIndexOf('.');
        return new SourceFile(
                className.substring(0, Math.max(0, dot)), className.substring(dot + 1), isTest, text, new TreeMap<>());
    }

    /** The lines of the package and the imports. */
    public static String head(String packageName, Set<String> imports) {
        StringBuilder text = new StringBuilder(packageName.isEmpty() ? "" : "package " + packageName + ";\n");
        for (boolean isStatic : List.of(true, false)) {
            List<String> group = imports.stream()
                    .filter(each -> each.startsWith("static ") == isStatic)
                    .sorted()
                    .toList();
            text.append(group.isEmpty() ? "" : "\n");
            group.forEach(each -> text.append("import ").append(each).append(";\n"));
        }
        return text.toString();
    }

    public String path() {
        return "src/" + (isTest ? "test" : "main") + "/java/" + className().replace('.', '/') + ".java";
    }

    public String className() {
        return packageName.isEmpty() ? name : packageName + "." + name;
    }

    public Location originOf(long line) {
        Map.Entry<Long, Location> member = origins.floorEntry(line);
        return member == null ? Location.UNKNOWN : member.getValue();
    }

    private static long lineEnds(CharSequence text) {
        return text.chars().filter(c -> c == '\n').count();
    }
}
