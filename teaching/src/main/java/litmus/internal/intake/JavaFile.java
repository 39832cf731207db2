package litmus.internal.intake;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import litmus.internal.notebook.UnreadableFile;

/**
 * What a glance at a {@code .java} file shows, even if it does not compile.
 *
 * @param packageName empty if it has none
 * @param type the type that it is named for, or else its first; empty if it has none
 * @param isTest whether it uses JUnit
 */
record JavaFile(Upload upload, String packageName, String type, boolean isTest) {
    private static final Pattern PACKAGE = Pattern.compile("(?mU)^\\h*+package\\s++([\\w.$]++)\\s*+;");
    private static final Pattern TYPE = Pattern.compile(
            "(?mU)(?:^|;)\\h*+(?:(?:public|final|abstract|sealed|non-sealed|@\\w++)\\s++){0,5}(?:class|@?interface|enum|record)\\s++([\\w$]++)");
    private static final Pattern METHOD = Pattern.compile("\\b(\\w++)\\s*+\\([^(){};]*+\\)\\s*+(?:\\{|throws)");
    private static final Pattern JUNIT = Pattern.compile("(?m)^\\h*+import\\s++(static\\s++)?(org\\.)?junit\\.");

    static JavaFile of(Upload upload) {
        String text = textOf(upload);
        List<String> types = typesIn(text).toList();
        String type = types.contains(stem(upload))
                ? stem(upload)
                : types.stream().findFirst().orElse("");
        String packageName = PACKAGE.matcher(text)
                .results()
                .map(found -> found.group(1))
                .findFirst()
                .orElse("");
        boolean isTest = JUNIT.matcher(text).find() && upload.path().matches("(?s).*(/tests?/.*|Test[^/]*)");
        return new JavaFile(upload, packageName, type, isTest);
    }

    static Stream<String> typesIn(String text) {
        return TYPE.matcher(text).results().map(found -> found.group(1));
    }

    /** Without the mark of a copy, as in {@code Tree-1.java} and {@code Tree (2).java}. */
    private static String stem(Upload upload) {
        return upload.ownName().replaceFirst("[-. ].*", "");
    }

    /** Its type, and with a parenthesis after each, the methods that it seems to declare. */
    Set<String> names() {
        Set<String> names = new HashSet<>(Set.of(type));
        METHOD.matcher(textOf(upload)).results().forEach(found -> names.add(found.group(1) + "("));
        return names;
    }

    private static String textOf(Upload upload) {
        try {
            return upload.text();
        } catch (UnreadableFile reportedWhenGraded) {
            return "";
        }
    }

    boolean isNamedForItsType() {
        return type.equals(stem(upload));
    }

    /** Two files that agree in this are versions of one another. */
    String identity() {
        return packageName + "." + (type.isEmpty() ? stem(upload) : type);
    }

    /** The folder of its project, with the final slash: above its package's folders, and above {@code src}. */
    String project() {
        String packagePath = Pattern.quote(packageName.replace('.', '/') + "/");
        return upload.folder()
                .replaceFirst("(?<=^|/)" + packagePath + "$", "")
                .replaceFirst("(?i)(?<=^|/)(src/((main|test)/(java/)?)?|tests?/)$", "");
    }
}
