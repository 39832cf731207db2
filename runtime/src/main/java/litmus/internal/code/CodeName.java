package litmus.internal.code;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import litmus.internal.run.Misuse;

/** The first argument of {@code CHECK_CODE}, such as {@code sum}, {@code Tree.Node.size} or {@code sum(int[], int)}. */
public record CodeName(String text) {
    /** The names between its dots. */
    public List<String> segments() {
        return List.of(text.replaceFirst("(?s)\\(.*", "").strip().split("\\.", -1));
    }

    /** The name of the top-level class, method or variable. */
    public String first() {
        return segments().get(0);
    }

    /** What it names, given the declarations that have its first name. Never empty. */
    List<Element> resolve(List<? extends Element> firsts, OwnDeclarations declarations) {
        List<String> segments = segments();
        List<Element> found = List.copyOf(firsts);
        if (found.isEmpty()) {
            throw undefined();
        }
        for (int at = 1; at < segments.size(); at++) {
            List<Element> members = new ArrayList<>();
            for (Element owner : found) {
                if (owner instanceof TypeElement type) {
                    members.addAll(declarations.membersNamed(type, segments.get(at)));
                }
            }
            if (members.isEmpty()) {
                throw cannotJudge(String.join(".", segments.subList(0, at)) + " has no method or class called "
                        + segments.get(at) + ".");
            }
            found = members;
        }
        return text.contains("(") ? overloadAmong(found) : found;
    }

    private List<Element> overloadAmong(List<Element> found) {
        String wanted = simplified(text.substring(text.indexOf('(')));
        List<String> others = new ArrayList<>();
        for (Element each : found) {
            if (each instanceof ExecutableElement method) {
                String written = method.getParameters().stream()
                        .map(parameter -> parameter.asType().toString())
                        .collect(joining(",", "(", ")"));
                if (simplified(written).equals(wanted)) {
                    return List.of(method);
                }
                others.add(OwnDeclarations.nameOf(method) + simplified(written).replace(",", ", "));
            }
        }
        throw cannotJudge(
                others.isEmpty() ? "It is not a method." : "There is only " + String.join(" and ", others) + ".");
    }

    /** Parameter types without their packages, type arguments and spaces. */
    private static String simplified(String parameters) {
        String text = parameters.replaceAll("\\s", "").replace("...", "[]").replaceAll("[^(),<>]*\\.", "");
        for (String before = ""; !before.equals(text); text = text.replaceAll("<[^<>]*>", "")) {
            before = text;
        }
        return text;
    }

    public Misuse undefined() {
        return cannotJudge("No method or class of yours is called " + first() + ".");
    }

    public Misuse cannotJudge(String why) {
        return new Misuse("CHECK_CODE cannot judge \"" + text + "\". " + why);
    }
}
