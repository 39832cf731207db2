package litmus.internal.definition;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import litmus.internal.compile.Compiler;
import litmus.internal.compile.Symbols;
import litmus.internal.compile.Unit;
import litmus.internal.javac.session.AnchoredNames;
import litmus.internal.source.BlockRewriter;
import litmus.internal.source.Edits;
import litmus.internal.source.ImplicitPermits;
import litmus.internal.source.JavaText;
import litmus.internal.source.Modifiers;
import litmus.internal.source.Part;
import litmus.internal.source.Problem;
import litmus.internal.source.Source;
import litmus.internal.source.Token;

/**
 * Compiles declarations without declaring them. JShell forgets the old definition before it looks at the new one, so a
 * redefinition is tried here first.
 */
final class DryRunCompiler {
    private final Compiler compiler;
    private final DefinitionRegistry registry;

    DryRunCompiler(Compiler compiler, DefinitionRegistry registry) {
        this.compiler = compiler;
        this.registry = registry;
    }

    /** The problems of types and methods that are declared together. */
    List<Problem> ofCode(List<Part> parts, List<Part> cell) {
        Map<String, List<Part>> groups = new LinkedHashMap<>();
        parts.forEach(part -> groups.computeIfAbsent(part.kind() + " " + part.name(), key -> new ArrayList<>())
                .add(part));
        Map<Unit, List<Part>> units = new LinkedHashMap<>();
        groups.values().forEach(group -> units.put(new Unit(wrapperFor(group.get(0))), group));
        units.forEach((unit, group) -> {
            Set<String> words = new HashSet<>();
            for (Part part : group) {
                unit.add(asMember(part, cell));
                words.addAll(part.words());
                ImplicitPermits.impliedSubtypes(part, cell).forEach(subtype -> words.add(subtype.split("\\.")[0]));
            }
            unit.addImports(registry.importsFor(
                    words, old -> old.kind() == Part.Kind.TYPE && groups.containsKey(old.kind() + " " + old.name())));
            units.forEach((other, members) -> {
                if (!other.equals(unit) && words.contains(members.get(0).name())) {
                    unit.addImports(List.of("static " + other.binaryName() + "."
                            + members.get(0).name()));
                }
            });
        });
        return compiler.check(List.copyOf(units.keySet())).reliableProblems();
    }

    /** Compiles the variable as a local one under another name, so that its initializer still sees the old variable. */
    List<Problem> ofVariable(Part part) {
        Edits edits = BlockRewriter.edits(part.tokens(), null);
        Modifiers.removeAll(part, edits);
        Set<String> earlier = new HashSet<>();
        for (Token name : part.names()) {
            // Once a later initializer names it, it has to keep its name.
            boolean usedLater = part.names().size() > 1
                    && part.tokens().stream().anyMatch(token -> token.start() > name.start() && token.is(name.text()));
            if (!usedLater && registry.withKey(Symbols.variable(name.text())) != null && earlier.add(name.text())) {
                edits.insert(name.end(), "$");
            }
        }
        JavaText text = new JavaText(part.source())
                .add(
                        "static void trial()" + AnchoredNames.THROWS + " { ",
                        part.first().start());
        edits.apply(part.bareTokens(), text);
        text.add("; }", part.last().end() - 1);
        return compiler.check(List.of(new Unit(compiler.newUnitName())
                        .add(text)
                        .addImports(registry.importsFor(part.words(), old -> false))))
                .reliableProblems();
    }

    List<Problem> ofImport(Part part) {
        return ofImport(part, part.source());
    }

    /** Whether the import names something that only the code of its own package can use. */
    boolean isLocalImport(Part part) {
        String own = part.source().packageName();
        return !own.isEmpty()
                && Imports.textOf(part).replaceFirst("^static ", "").startsWith(own + ".")
                && !ofImport(part, part.source().inPackage("")).isEmpty()
                && ofImport(part).isEmpty();
    }

    private List<Problem> ofImport(Part part, Source source) {
        JavaText errorPosition = new JavaText(source).add("", part.first().start());
        return compiler.check(List.of(
                        new Unit(compiler.newUnitName()).add(errorPosition).addImports(List.of(Imports.textOf(part)))))
                .reliableProblems();
    }

    /** A redefined type is compiled in its old wrapper, so that classes compiled against the old type still fit it. */
    private String wrapperFor(Part part) {
        LiveDefinition old = part.kind() == Part.Kind.TYPE ? registry.withKey(Symbols.type(part.name())) : null;
        return old == null || old.member == null
                ? compiler.newUnitName()
                : old.wrapper().substring(old.wrapper().indexOf('.') + 1);
    }

    private static JavaText asMember(Part part, List<Part> cell) {
        Edits edits = Definitions.editsOf(part, cell);

        boolean isAbstractMethod = part.kind() == Part.Kind.METHOD && part.hasOutsideBrackets("abstract");
        JavaText text = new JavaText(part.source())
                .add(isAbstractMethod ? "" : "public static ", part.first().start());
        edits.apply(isAbstractMethod ? List.of() : part.tokens(), text);
        return text;
    }
}
