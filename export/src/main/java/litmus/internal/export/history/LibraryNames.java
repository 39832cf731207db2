package litmus.internal.export.history;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import litmus.internal.compile.DefaultImports;
import litmus.internal.export.text.JavaCode;
import litmus.internal.source.Part.Kind;
import litmus.internal.source.Token;
import litmus.internal.source.Tokens;

/** Finds the single imports that a piece of code needs, in place of the notebook's own and the default ones. */
public final class LibraryNames {
    private static final List<String> DEFAULTS = Stream.of(
                    List.of("java.lang.*"),
                    DefaultImports.CLASSIC,
                    DefaultImports.YIELDING,
                    List.of(
                            "litmus.check.ExoBody",
                            "litmus.check.LitmusScope",
                            "litmus.junit.CompileChecks",
                            "litmus.junit.NotebookCells",
                            "litmus.platform.JUnitTests"))
            .flatMap(List::stream)
            .toList();
    private static final List<String> BLOCKS = List.of("static litmus.junit.Blocks.*");
    private static final Set<String> BEFORE_A_CALL = Set.of("return", "else", "throw", "case", "assert", "yield", "do");

    private final Timeline timeline;
    private final Elements elements;
    private final Map<String, Set<NamespacedName>> members = new HashMap<>();

    LibraryNames(Timeline timeline, Elements elements) {
        this.timeline = timeline;
        this.elements = elements;
    }

    public Map<NamespacedName, NameTarget.Imported> usedBy(String code, long moment) {
        List<Token> tokens = JavaCode.tokens(code);
        Map<NamespacedName, NameTarget.Imported> found = new LinkedHashMap<>();
        Set<NamespacedName> declared = new HashSet<>();
        for (int at = 0; at < tokens.size(); at++) {
            String word = tokens.get(at).text();
            String before = text(tokens, at - 1);
            boolean isMember = before.equals(".") && !text(tokens, at - 2).equals(".");
            if (!tokens.get(at).isWord() || isMember || SourceVersion.isKeyword(word)) {
                continue;
            }
            if (before.matches("class|interface|enum|record")) {
                declared.add(new NamespacedName(Kind.TYPE, word));
            } else if (!text(tokens, at + 1).equals("(") || before.equals("new") || before.equals("@")) {
                add(new NamespacedName(Kind.TYPE, word), moment, DEFAULTS, found);
                add(new NamespacedName(Kind.VARIABLE, word), moment, DEFAULTS, found);
            } else if (followsType(tokens, at)) {
                declared.add(new NamespacedName(Kind.METHOD, word));
            } else if (before.equals("(") && text(tokens, at - 2).equals("if") && offers(BLOCKS.get(0), method(word))) {
                // Under a name of its own, as the form with a lambda is another import of the same name.
                found.put(method("if " + word), imported(method(word), BLOCKS).orElseThrow());
            } else {
                add(method(word), moment, DEFAULTS, found);
            }
        }
        found.keySet().removeAll(declared);
        return found;
    }

    /** The class that a simple name meant, unless the notebook defines it. */
    public Optional<String> typeNamed(String name, long moment) {
        Map<NamespacedName, NameTarget.Imported> found = new HashMap<>();
        add(new NamespacedName(Kind.TYPE, name), moment, DEFAULTS, found);
        return found.values().stream().map(each -> each.texts().get(0)).findFirst();
    }

    private void add(
            NamespacedName slot, long moment, List<String> defaults, Map<NamespacedName, NameTarget.Imported> found) {
        if (found.containsKey(slot)
                || timeline.named(slot.name(), moment).stream().anyMatch(own -> timeline.is(slot.kind(), own))) {
            return;
        }
        List<String> own = new ArrayList<>(timeline.importsAt(moment));
        // A single import hides those on demand.
        own.sort((first, second) -> Boolean.compare(first.endsWith("*"), second.endsWith("*")));
        imported(slot, own).or(() -> imported(slot, defaults)).ifPresent(meaning -> found.put(slot, meaning));
    }

    private Optional<NameTarget.Imported> imported(NamespacedName slot, List<String> imports) {
        List<String> texts = imports.stream()
                .filter(text -> offers(text, slot))
                .map(text -> text.replace("*", slot.name()))
                .distinct()
                .limit(slot.kind() == Kind.METHOD ? imports.size() : 1)
                .toList();
        return texts.isEmpty() ? Optional.empty() : Optional.of(new NameTarget.Imported(texts));
    }

    private boolean offers(String text, NamespacedName slot) {
        if (!text.endsWith(".*") && !text.endsWith("." + slot.name())) {
            return false;
        }
        String owner = text.substring(0, text.lastIndexOf('.'));
        return members.computeIfAbsent(owner, this::membersOf).contains(slot);
    }

    private Set<NamespacedName> membersOf(String owner) {
        boolean isStatic = owner.startsWith("static ");
        String name = owner.replaceFirst("^static ", "");
        TypeElement type = elements.getTypeElement(name);
        List<Element> all = new ArrayList<>();
        if (type != null) {
            all.addAll(elements.getAllMembers(type));
        } else {
            elements.getAllPackageElements(name).forEach(each -> all.addAll(each.getEnclosedElements()));
        }
        Set<NamespacedName> slots = new HashSet<>();
        for (Element member : all) {
            Kind kind = member instanceof TypeElement
                    ? Kind.TYPE
                    : member.getKind() == ElementKind.METHOD ? Kind.METHOD : Kind.VARIABLE;
            if (member.getModifiers().contains(Modifier.PUBLIC)
                    && (isStatic ? member.getModifiers().contains(Modifier.STATIC) : kind == Kind.TYPE)) {
                slots.add(new NamespacedName(kind, member.getSimpleName().toString()));
            }
        }
        return slots;
    }

    /** Whether the name at this index is that of a method being declared. */
    private static boolean followsType(List<Token> tokens, int at) {
        String before = text(tokens, at - 1);
        if (before.equals(">") || before.equals("]")) {
            int after = at + Tokens.inside(tokens, at + 1).size() + 3;
            return !text(tokens, at - 2).equals("-") && text(tokens, after).matches("\\{|throws");
        }
        return at > 0 && tokens.get(at - 1).isWord() && !BEFORE_A_CALL.contains(before);
    }

    private static NamespacedName method(String name) {
        return new NamespacedName(Kind.METHOD, name);
    }

    private static String text(List<Token> tokens, int index) {
        return index < 0 || index >= tokens.size() ? "" : tokens.get(index).text();
    }
}
