package litmus.internal.export.program;

import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import litmus.internal.export.history.NameTarget;
import litmus.internal.export.history.NotebookHistory;
import litmus.internal.export.text.JavaNames;
import litmus.internal.export.text.NamespacedName;
import litmus.internal.source.Part;
import litmus.internal.source.Token;

/** The names that an export makes up for one notebook, none of which its own code uses. */
final class GeneratedNames {

    private static final List<String> OBJECT_METHODS =
            List.of("clone", "equals", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait");

    final String file;
    final String packageName;
    final String mainClass;
    final String testClass;
    final JavaNames classes;
    final JavaNames methods;
    private final NotebookHistory history;
    private final List<String> annotationTypes;
    private final Map<NamespacedName, NameTarget> annotations = new HashMap<>();

    /** @param annotationTypes the full names of those that the test class may need */
    GeneratedNames(NotebookHistory history, String file, String packageName, List<String> annotationTypes) {
        this.annotationTypes = annotationTypes;
        this.file = file.replaceFirst("^.*/", "");
        this.packageName = packageName;
        this.history = history;
        Set<Part> parts = history.parts();
        Set<String> words =
                parts.stream().flatMap(part -> part.words().stream()).collect(toSet());
        for (String annotation : annotationTypes) {
            String name = simple(annotation);
            boolean meansTheSame =
                    history.imports().typeNamed(name, history.timeline().end()).equals(Optional.of(annotation));
            if (!words.contains(name) || meansTheSame) {
                annotations.put(new NamespacedName(Part.Kind.TYPE, name), new NameTarget.Imported(List.of(annotation)));
            }
        }
        Set<String> taken = new HashSet<>(words);
        annotationTypes.forEach(annotation -> taken.add(simple(annotation)));
        taken.addAll(List.of("Object", "String", "Exception", "Throwable", "System", "AutoCloseable"));
        classes = new JavaNames(taken);
        String base = JavaNames.ofFile(file);
        mainClass = classes.take(base, "Notebook");
        testClass = classes.take((taken.contains(base + "Test") ? base + "Notebook" : base) + "Test", "");
        Set<String> called = new HashSet<>(OBJECT_METHODS);
        parts.forEach(part -> called.addAll(calledWords(part)));
        methods = new JavaNames(called);
    }

    /** A class of {@code java.lang}, by its full name if the notebook gives the simple one another meaning. */
    String ofJavaLang(String name) {
        String full = "java.lang." + name;
        return history.imports().typeNamed(name, history.timeline().end()).equals(Optional.of(full)) ? name : full;
    }

    /** With a space before it. */
    String throwsClause(CodeStyle style) {
        return " throws " + ofJavaLang(style.thrown());
    }

    /** The simple names that the test class keeps for annotations. */
    Map<NamespacedName, NameTarget> annotations() {
        return annotations;
    }

    /** Such as {@code @Order}, or its full name where the notebook has an {@code Order} of its own. */
    String annotation(String name, ClassDraft draft) {
        String full = annotationTypes.stream()
                .filter(each -> simple(each).equals(name))
                .findFirst()
                .orElseThrow();
        if (!annotations.containsKey(new NamespacedName(Part.Kind.TYPE, name))) {
            return "@" + full;
        }
        draft.addImport(full);
        return "@" + name;
    }

    /** The words that may name a method. A test's header is not Java, so this goes by the tokens. */
    private static List<String> calledWords(Part part) {
        List<Token> tokens = part.tokens();
        return IntStream.range(1, tokens.size())
                .filter(at -> tokens.get(at).is("("))
                .mapToObj(at -> tokens.get(at - 1).text())
                .toList();
    }

    private static String simple(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }
}
