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
        Set<String> ids = new TreeSet<>();
        Deque<LiveDefinition> waiting = new ArrayDeque<>(registry.named(name));
        while (!waiting.isEmpty()) {
            LiveDefinition declared = waiting.removeFirst();
            if (ids.add(declared.id)) {
                Stream.of(
                                declared.usage().uses().stream(),
                                declared.initializer.uses().stream(),
                                declared.usesOfAssignments())
                        .flatMap(uses -> uses)
                        .flatMap(id -> Stream.ofNullable(registry.withId(id)))
                        .forEach(waiting::add);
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
        List<LiveDefinition> needed = idsFor(name.first(), registry).stream()
                .flatMap(id -> Stream.ofNullable(registry.withId(id)))
                .toList();
        List<String> knownTypes = Stream.concat(
                        registry.all().stream().map(LiveDefinition::name),
                        registry.imports.values().stream().map(DefinitionRegistry.Import::name))
                .toList();
        List<Object> basis = List.of(
                needed.stream().map(declared -> declared.part).toList(),
                needed.stream().map(LiveDefinition::version).toList(),
                needed.stream()
                        .flatMap(declared -> declared.assignments.keySet().stream())
                        .toList(),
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
                answer = new Answer(basis, compile(name, needed, knownTypes));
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
    private CodeFacts compile(CodeName name, List<LiveDefinition> needed, List<String> knownTypes) {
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
            Set<String> words = new HashSet<>(declared.part.words());
            declared.assignments.keySet().forEach(statement -> words.addAll(statement.words()));
            declared.usage().uses().forEach(id -> words.add(Symbols.nameOf(id)));
            Unit unit = requireNonNull(units.get(groupOf(declared))).addImports(registry.usersImportsFor(words));
            for (String word : words) {
                holders.getOrDefault(word, List.of())
                        .forEach(holder -> unit.addImports(List.of("static " + holder.binaryName() + "." + word)));
            }
        }
        return compiler.readCode(
                name, List.copyOf(units.values()), holders.getOrDefault(name.first(), List.of()), knownTypes);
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
        for (Part statement : declared.assignments.keySet()) {
            JavaText block = new JavaText(statement.source())
                    .add("static { ", statement.first().start());
            BlockRewriter.edits(statement.tokens(), null).apply(statement.bareTokens(), block);
            unit.add(block.add("; }", statement.last().end() - 1));
        }
    }
}
