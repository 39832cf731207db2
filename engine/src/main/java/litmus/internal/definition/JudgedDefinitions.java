package litmus.internal.definition;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import litmus.internal.code.CodeFacts;
import litmus.internal.code.CodeName;
import litmus.internal.compile.Compiler;
import litmus.internal.compile.Overflow;
import litmus.internal.compile.Symbols;
import litmus.internal.compile.Unit;
import litmus.internal.compile.Usage;
import litmus.internal.run.Misuse;
import litmus.internal.source.BlockRewriter;
import litmus.internal.source.Edits;
import litmus.internal.source.JavaText;
import litmus.internal.source.Modifiers;
import litmus.internal.source.Part;
import litmus.internal.source.Token;
import litmus.internal.value.Names;
import litmus.internal.worker.Request;
import litmus.result.Status;

/** Answers {@code CHECK_CODE}, by compiling the definitions that a name leads to again, all from their source. */
public final class JudgedDefinitions {
    private final Compiler compiler;
    private final DefinitionRegistry registry;
    private final DependencyGraph graph;
    private final Map<String, Answer> answers = new HashMap<>();

    /** It holds while {@code basis} is the same. */
    private record Answer(List<Object> basis, CodeFacts facts) {}

    public JudgedDefinitions(Compiler compiler, DependencyGraph graph) {
        this.compiler = compiler;
        this.registry = graph.registry;
        this.graph = graph;
    }

    /** The definitions of this name and all that they use, with the initializers of variables and with subtypes. */
    static Set<String> idsFor(String name, DefinitionRegistry registry) {
        return idsFrom(registry.named(name), registry);
    }

    private static Set<String> idsFrom(List<LiveDefinition> roots, DefinitionRegistry registry) {
        Set<String> ids = new TreeSet<>();
        Deque<LiveDefinition> waiting = new ArrayDeque<>(roots);
        while (!waiting.isEmpty()) {
            LiveDefinition declared = waiting.removeFirst();
            if (ids.add(declared.id)) {
                waiting.addAll(withIds(declared.allUses(), registry));
                if (declared.kind() == Part.Kind.TYPE) {
                    registry.all().stream()
                            .filter(other -> other.kind() == Part.Kind.TYPE
                                    && other.lacks.isEmpty()
                                    && other.error.isEmpty()
                                    && other.usage().uses().contains(declared.id)
                                    && declaresSubtype(other.part, declared))
                            .forEach(waiting::add);
                }
            }
        }
        return ids;
    }

    private static List<LiveDefinition> withIds(Stream<String> ids, DefinitionRegistry registry) {
        return ids.flatMap(id -> Stream.ofNullable(registry.withId(id))).toList();
    }

    /** By words: whether some header in the part extends a name that the other definition has in it. */
    private static boolean declaresSubtype(Part part, LiveDefinition parent) {
        boolean inHeader = false;
        for (Token token : part.tokens()) {
            inHeader = token.is("extends") || token.is("implements") || (inHeader && !token.is("{") && !token.is(";"));
            if (inHeader && token.is(parent.name())) {
                return true;
            }
        }
        return false;
    }

    public Request.CodeRead read(String text) {
        CodeName name = new CodeName(text);
        Set<String> judged = idsFor(name.first(), registry);
        List<LiveDefinition> needed = withIds(judged.stream(), registry);
        StoringCode storing = StoringCode.of(judged, graph);
        List<LiveDefinition> roots = new ArrayList<>(needed);
        roots.addAll(storing.definitions());
        storing.statements().forEach(each -> roots.addAll(withIds(each.usage().uses().stream(), registry)));
        List<LiveDefinition> compiled = withIds(idsFrom(roots, registry).stream(), registry);
        List<String> knownTypes = Stream.concat(
                        registry.all().stream().map(LiveDefinition::name),
                        registry.imports.values().stream().map(DefinitionRegistry.Import::name))
                .toList();
        List<Object> basis = List.of(
                compiled.stream().map(declared -> declared.part).toList(),
                compiled.stream().map(LiveDefinition::version).toList(),
                storing.version(),
                knownTypes);
        try {
            if (needed.isEmpty()) {
                throw name.undefined();
            }
            for (LiveDefinition declared : needed) {
                Optional<Reach.Obstacle> obstacle = graph.obstacle(declared.id);
                if (obstacle.isPresent() && declared.kind() != Part.Kind.VARIABLE) {
                    throw name.cannotJudge((obstacle.get().status() == Status.ERROR ? "The " : "It ")
                            + obstacle.get().reason() + ".");
                }
            }
            Answer answer = answers.get(text);
            boolean mustCompile = answer == null || !answer.basis().equals(basis);
            if (answer == null || mustCompile) {
                answer = new Answer(basis, compile(name, compiled, storing.statements(), knownTypes));
                answers.put(text, answer);
            }
            return new Request.CodeRead(Optional.of(answer.facts()), "", mustCompile);
        } catch (Misuse e) {
            return refusal(e);
        } catch (RuntimeException | VirtualMachineError e) {
            // The worker waits for an answer, whatever went wrong.
            String why = Overflow.caused(e) ? "It is too large, or nested too deeply." : "The compiler failed: " + e;
            return refusal(name.cannotJudge(why));
        }
    }

    private static Request.CodeRead refusal(Misuse why) {
        return new Request.CodeRead(Optional.empty(), String.valueOf(why.getMessage()), false);
    }

    /** As in the session, each name has a class of its own, which imports the others. */
    private CodeFacts compile(
            CodeName name, List<LiveDefinition> needed, List<PlainStatement> statements, List<String> knownTypes) {
        Map<String, Unit> units = new LinkedHashMap<>();
        Map<String, List<Unit>> holders = new HashMap<>();
        for (LiveDefinition declared : needed) {
            Unit unit = units.computeIfAbsent(groupOf(declared), key -> {
                Unit created = new Unit(compiler.newUnitName());
                holders.computeIfAbsent(declared.name(), same -> new ArrayList<>())
                        .add(created);
                return created;
            });
            write(declared, unit);
        }
        for (LiveDefinition declared : needed) {
            addImports(requireNonNull(units.get(groupOf(declared))), declared.part.words(), declared.usage(), holders);
        }
        List<Unit> all = new ArrayList<>(units.values());
        for (PlainStatement statement : statements) {
            Unit unit = new Unit(compiler.newUnitName())
                    .add(asBlock(statement.passage().read()));
            addImports(unit, statement.words(), statement.usage(), holders);
            all.add(unit);
        }
        return compiler.readCode(name, all, holders.getOrDefault(name.first(), List.of()), knownTypes);
    }

    private void addImports(Unit unit, Set<String> written, Usage usage, Map<String, List<Unit>> holders) {
        Set<String> words = new HashSet<>(written);
        usage.uses().forEach(id -> words.add(Symbols.nameOf(id)));
        unit.addImports(registry.usersImportsFor(words));
        for (String word : words) {
            holders.getOrDefault(word, List.of())
                    .forEach(holder -> unit.addImports(List.of("static " + holder.binaryName() + "." + word)));
        }
    }

    /** Not every expression is a statement, but a call on it is. If its type does not allow one, it is read all the same. */
    private static JavaText asBlock(Part statement) {
        boolean isValue = statement.kind() == Part.Kind.EXPRESSION;
        JavaText block = new JavaText(statement.source())
                .add(isValue ? "static { (" : "static { ", statement.first().start());
        BlockRewriter.edits(statement.tokens(), null).apply(statement.bareTokens(), block);
        return block.add(isValue ? ").hashCode(); }" : "; }", statement.last().end() - 1);
    }

    private static String groupOf(LiveDefinition declared) {
        return declared.kind() + " " + declared.name();
    }

    /** A variable becomes a field. Its initializer may be wrong for one, as by throwing, and is read all the same. */
    private static void write(LiveDefinition declared, Unit unit) {
        Part part = declared.part;
        JavaText text =
                new JavaText(part.source()).add("public static ", part.first().start());
        if (declared.kind() != Part.Kind.VARIABLE) {
            unit.add(text).add(declared.text);
            return;
        }
        Edits edits = BlockRewriter.edits(part.tokens(), null);
        Modifiers.removeIgnored(part, edits);
        Token type = part.tokens().get(part.tokens().indexOf(part.names().get(0)) - 1);
        if (type.is("var")) {
            String inferred = Names.clean(declared.typeName());
            edits.replace(type, inferred.matches(".*(<anonymous|&).*") ? "Object" : inferred);
        }
        edits.apply(part.bareTokens(), text);
        unit.add(text.add(";", part.last().end() - 1));
    }
}
