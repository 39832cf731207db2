package litmus.internal.export.program;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import litmus.internal.export.history.NameTarget;
import litmus.internal.export.history.NamespacedName;
import litmus.internal.export.history.NotebookHistory;
import litmus.internal.export.text.JavaNames;
import litmus.internal.source.Part;

/** The names that an export makes up for one notebook, none of which its own code uses. */
final class NotebookNames {
    private static final List<String> ANNOTATIONS = List.of(
            "litmus.junit.LitmusTests",
            "litmus.junit.Step",
            "litmus.junit.TestOptions",
            "org.junit.jupiter.api.Disabled",
            "org.junit.jupiter.api.DisplayName",
            "org.junit.jupiter.api.Order",
            "org.junit.jupiter.api.Tag",
            "org.junit.jupiter.api.Test");
    private static final List<String> OF_OBJECT =
            List.of("clone", "equals", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait");

    final String file;
    final String packageName;
    final String mainClass;
    final String testClass;
    final JavaNames classes;
    final JavaNames methods;
    private final Map<NamespacedName, NameTarget> annotations = new HashMap<>();

    NotebookNames(NotebookHistory history, String file, String packageName) {
        this.file = file.replaceFirst("^.*/", "");
        this.packageName = packageName;
        Set<String> words = history.words();
        for (String annotation : ANNOTATIONS) {
            String name = simple(annotation);
            boolean meansTheSame = history.libraries()
                    .typeNamed(name, history.timeline().end())
                    .equals(Optional.of(annotation));
            if (!words.contains(name) || meansTheSame) {
                annotations.put(new NamespacedName(Part.Kind.TYPE, name), new NameTarget.Imported(List.of(annotation)));
            }
        }
        Set<String> taken = new HashSet<>(words);
        ANNOTATIONS.forEach(annotation -> taken.add(simple(annotation)));
        taken.addAll(List.of("Object", "String", "Exception", "Throwable", "System", "AutoCloseable"));
        classes = new JavaNames(taken);
        String base = JavaNames.ofFile(file);
        mainClass = classes.take(base, "Notebook");
        testClass = classes.take((taken.contains(base + "Test") ? base + "Notebook" : base) + "Test", "");
        Set<String> called = history.calledWords();
        called.addAll(OF_OBJECT);
        methods = new JavaNames(called);
    }

    /** The simple names that the test class keeps for annotations. */
    Map<NamespacedName, NameTarget> annotations() {
        return annotations;
    }

    /** Such as {@code @Order}, or its full name where the notebook has an {@code Order} of its own. */
    String annotation(String name, ClassDraft home) {
        String full = ANNOTATIONS.stream()
                .filter(each -> simple(each).equals(name))
                .findFirst()
                .orElseThrow();
        if (!annotations.containsKey(new NamespacedName(Part.Kind.TYPE, name))) {
            return "@" + full;
        }
        home.addImport(full);
        return "@" + name;
    }

    private static String simple(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }
}
