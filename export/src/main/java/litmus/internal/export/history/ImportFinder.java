package litmus.internal.export.history;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import litmus.internal.compile.DefaultImports;
import litmus.internal.compile.FallbackImports;
import litmus.internal.compile.ImportedNames;
import litmus.internal.export.text.NamespacedName;
import litmus.internal.export.text.SimpleNames;
import litmus.internal.journal.Timeline;
import litmus.internal.language.Construct;
import litmus.internal.source.Part.Kind;

/**
 * Finds the single imports that a piece of code needs, in place of the notebook's own and the default ones. It asks the
 * class path, as the session never resolved some of the code: hidden tests, compile checks, and what export writes.
 */
public final class ImportFinder {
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
    private static final String BLOCKS = "static litmus.junit.Blocks.*";

    private final Timeline timeline;
    private final Elements elements;
    private final String ownPackage;
    private final Map<String, Set<NamespacedName>> members = new HashMap<>();

    private final Map<String, Set<String>> moduleNames = new HashMap<>();

    ImportFinder(Timeline timeline, Elements elements, String ownPackage) {
        this.ownPackage = ownPackage;
        this.timeline = timeline;
        this.elements = elements;
    }

    public Map<NamespacedName, NameTarget.Imported> neededBy(SimpleNames code, long moment) {
        Map<NamespacedName, NameTarget.Imported> found = new HashMap<>();
        code.names().forEach(name -> lookUp(name, moment).ifPresent(target -> found.put(name, target)));
        for (String condition : code.conditions()) {
            NamespacedName name = new NamespacedName(Kind.METHOD, condition);
            // A block gets a key of its own, as its form with a lambda is another import of the same name.
            imported(name, List.of(BLOCKS))
                    .ifPresentOrElse(
                            block -> found.put(new NamespacedName(Kind.METHOD, "if " + condition), block),
                            () -> lookUp(name, moment).ifPresent(target -> found.put(name, target)));
            if (Construct.is(condition, Construct.Kind.PROPERTY)) {
                imported(new NamespacedName(Kind.METHOD, "DRAW"), List.of(BLOCKS))
                        .ifPresent(parameter -> found.put(new NamespacedName(Kind.METHOD, "if DRAW"), parameter));
            }
        }
        return found;
    }

    /** The class that a simple name meant, unless the notebook defines it. */
    public Optional<String> typeNamed(String name, long moment) {
        return lookUp(new NamespacedName(Kind.TYPE, name), moment)
                .map(type -> type.texts().get(0));
    }

    private Optional<NameTarget.Imported> lookUp(NamespacedName name, long moment) {
        if (timeline.named(name.name(), moment).stream().anyMatch(own -> timeline.is(name.kind(), own))) {
            return Optional.empty();
        }
        List<String> own = new ArrayList<>(timeline.importsAt(moment));
        if (name.kind() == Kind.TYPE
                && !ownPackage.isEmpty()
                && own.stream().noneMatch(text -> text.endsWith("." + name.name()))
                && elements.getTypeElement(ownPackage + "." + name.name()) != null) {
            return Optional.of(new NameTarget.Imported(List.of(ownPackage + "." + name.name())));
        }
        // A single import hides those on demand.
        own.sort(Comparator.comparing(text -> text.endsWith("*")));
        return imported(name, own)
                .or(() -> imported(name, DEFAULTS))
                // An imported module is imported by every file, and may supply the name.
                .or(() -> modulesSupply(name, own)
                        ? Optional.empty()
                        : imported(name, FallbackImports.classesNamed(name.name())));
    }

    private Optional<NameTarget.Imported> imported(NamespacedName name, List<String> imports) {
        List<String> texts = imports.stream()
                .filter(text -> offers(text, name))
                .map(text -> text.replace("*", name.name()))
                .distinct()
                .limit(name.kind() == Kind.METHOD ? imports.size() : 1)
                .toList();
        return texts.isEmpty() ? Optional.empty() : Optional.of(new NameTarget.Imported(texts));
    }

    private boolean modulesSupply(NamespacedName name, List<String> imports) {
        return imports.stream()
                .filter(text -> text.startsWith("module "))
                .anyMatch(text -> moduleNames
                        .computeIfAbsent(
                                text, key -> ImportedNames.of(text, elements).keySet())
                        .contains(name.name()));
    }

    private boolean offers(String text, NamespacedName name) {
        if (!text.endsWith(".*") && !text.endsWith("." + name.name())) {
            return false;
        }
        String owner = text.substring(0, text.lastIndexOf('.'));
        return members.computeIfAbsent(owner, this::membersOf).contains(name);
    }

    private Set<NamespacedName> membersOf(String owner) {
        boolean isStatic = owner.startsWith("static ");
        String qualified = owner.replaceFirst("^static ", "");
        TypeElement type = elements.getTypeElement(qualified);
        List<Element> all = new ArrayList<>();
        if (type != null) {
            all.addAll(elements.getAllMembers(type));
        } else {
            elements.getAllPackageElements(qualified).forEach(each -> all.addAll(each.getEnclosedElements()));
        }
        Set<NamespacedName> names = new HashSet<>();
        for (Element member : all) {
            Kind kind = member instanceof TypeElement
                    ? Kind.TYPE
                    : member.getKind() == ElementKind.METHOD ? Kind.METHOD : Kind.VARIABLE;
            if (member.getModifiers().contains(Modifier.PUBLIC)
                    && (isStatic ? member.getModifiers().contains(Modifier.STATIC) : kind == Kind.TYPE)) {
                names.add(new NamespacedName(kind, member.getSimpleName().toString()));
            }
        }
        return names;
    }
}
