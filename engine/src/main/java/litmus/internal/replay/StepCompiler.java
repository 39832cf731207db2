package litmus.internal.replay;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import litmus.internal.compile.Compilation;
import litmus.internal.compile.Compiler;
import litmus.internal.compile.StateUse;
import litmus.internal.compile.Symbols;
import litmus.internal.compile.Unit;
import litmus.internal.compile.Usage;
import litmus.internal.definition.CompiledDefinition;
import litmus.internal.definition.Definitions;
import litmus.internal.definition.DependencyGraph;
import litmus.internal.link.LinkedClasses;
import litmus.internal.link.Linker;
import litmus.internal.link.UserCode;
import litmus.internal.source.JavaText;
import litmus.internal.source.Part;
import litmus.internal.source.PlainCodeText;
import litmus.internal.worker.Request;
import litmus.internal.workerclient.WorkerClient;

/** Compiles plain steps again for replay, where a name in them has come to mean another class, method or variable. */
final class StepCompiler {
    private static final String METHOD = "step$";

    private final Compiler compiler;
    private final Definitions definitions;
    private final WorkerClient workerClient;
    private final StepIndex steps;
    /** The classes made to hold variables of an earlier type, by the variable and the imports that its type needs. */
    private final Map<List<Object>, String> holders = new HashMap<>();

    StepCompiler(Compiler compiler, Definitions definitions, WorkerClient workerClient, StepIndex steps) {
        this.compiler = compiler;
        this.definitions = definitions;
        this.workerClient = workerClient;
        this.steps = steps;
    }

    /** The imports that decide what a step's names mean. Its code is good for as long as these stay the same. */
    static Set<String> bindingsOf(PlainStep step, Definitions definitions, Map<String, String> holders) {
        Set<String> names =
                step.usage.uses().stream().map(Symbols::nameOf).collect(Collectors.toCollection(HashSet::new));
        if (step.declares != null) {
            names.add(step.declares.name());
        }
        Set<String> bindings = new HashSet<>(step.imports);
        bindings.addAll(definitions.wrapperImportsFor(names, holders));
        return bindings;
    }

    /** For each variable that had another type at this step than it has today, a class with a field of that type. */
    Map<String, String> holdersFor(NotebookStep step) {
        Map<String, String> found = new HashMap<>();
        for (String word : step.words) {
            steps.declarationFor(word, step).ifPresent(declaration -> {
                Variable variable = requireNonNull(declaration.declares).variable();
                Optional<DependencyGraph.Compiled> today = definitions.graph().compiled(Symbols.variable(word));
                // A test of a variable that has been dropped waits for it.
                if (today.map(current -> !current.type().equals(variable.type()))
                        .orElse(step instanceof PlainStep)) {
                    holderOf(variable, declaration).ifPresent(holder -> found.put(word, holder));
                }
            });
        }
        return found;
    }

    /** The wrappers that the steps run, and that hold their variables. */
    Stream<String> wrappers() {
        return Stream.concat(
                holders.values().stream(),
                steps.plainBetween(0, Long.MAX_VALUE)
                        .filter(step -> step.generation != PlainStep.NO_WORKER)
                        .flatMap(step -> Stream.of(step.firstHolder, step.code == null ? "" : step.code.owner())));
    }

    /** Brings the code of these steps up to date, or notes why it does not compile. */
    void compile(Collection<PlainStep> wanted) {
        compile(wanted, false);
    }

    /** As {@link #compile}, and also for a step whose class the worker no longer has. */
    void compileToRun(Collection<PlainStep> wanted) {
        compile(wanted, true);
    }

    private void compile(Collection<PlainStep> wanted, boolean isToRun) {
        Map<Unit, PlainStep> units = new LinkedHashMap<>();

        for (PlainStep step : new LinkedHashSet<>(wanted)) {
            Map<String, String> holders = holdersFor(step);
            step.problem = "";
            boolean isLasting = step.code != null && !isCompiledAgain(step) && step.declares != null;
            if (step.code == null
                    || !step.bindings.equals(bindingsOf(step, definitions, holders))
                    || (isToRun && !isLasting && step.generation != workerClient.generation())) {
                units.put(
                        new Unit(compiler.newUnitName())
                                .add(write(step))
                                .addImports(step.imports)
                                .addImports(definitions.wrapperImportsFor(wordsOf(step), holders)),
                        step);
            }
        }

        while (!units.isEmpty()) {
            Compilation compilation = compiler.compile(List.copyOf(units.keySet()));
            if (compilation.problems().isEmpty()) {
                units.forEach((unit, step) -> {
                    LinkedClasses linked = Linker.link(unit, compilation, UserCode.Kind.STATEMENTS);
                    step.code = new Request.EntryPoint(workerClient.classes().define(linked), METHOD);
                    if (step.declares != null) {
                        CompiledDefinition.noteReplay(
                                definitions.graph(), step.declares.name(), step.passage, linked.origin());
                    }
                    step.usage = usageOf(step, compilation.usage(unit, METHOD));
                    step.bindings = bindingsOf(step, definitions, holdersFor(step));
                    step.generation = workerClient.generation();
                });
                break;
            }
            for (Unit.PieceProblem placed : compilation.problems()) {
                for (Unit unit : units.keySet().stream()
                        .filter(each -> each.holds(placed.piece()))
                        .toList()) {
                    requireNonNull(units.remove(unit)).problem =
                            placed.problem().message().lines().findFirst().orElseThrow();
                }
            }
        }
    }

    /** Whether its code is no longer that of its first run. */
    static boolean isCompiledAgain(PlainStep step) {
        return requireNonNull(step.code).method().contains(METHOD);
    }

    /** A declaration's type may name classes that its text does not, as with {@code var}. */
    static Set<String> wordsOf(PlainStep step) {
        return step.declares == null ? step.words : StateUse.union(step.words, wordsOf(step.declares.type()));
    }

    private static Set<String> wordsOf(String type) {
        return Set.copyOf(List.of(type.split("[^\\p{javaJavaIdentifierPart}]+")));
    }

    /** The assignment that stands in for a declaration is no use of the variable's old value. */
    private static Usage usageOf(PlainStep step, Usage compiled) {
        if (step.declares == null) {
            return compiled;
        }
        String id = Symbols.variable(step.declares.name());
        Usage ofItsType = Usage.ofAnyUse(
                step.usage.uses().stream().filter(Symbols::isType).collect(toSet()));
        return (step.usage.uses().contains(id) ? compiled : compiled.without(id)).plus(ofItsType);
    }

    private static JavaText write(PlainStep step) {
        Part part = step.passage.read();
        return step.declares == null
                ? PlainCodeText.statement(part, METHOD, false)
                : PlainCodeText.initializer(part, step.declares.name(), step.declares.type(), METHOD);
    }

    private Optional<String> holderOf(Variable variable, PlainStep declaration) {
        List<String> imports = new ArrayList<>(declaration.imports);
        imports.addAll(definitions.wrapperImportsFor(wordsOf(variable.type()), Map.of()));
        String holder = holders.computeIfAbsent(List.of(variable, Set.copyOf(imports)), key -> {
            // With this prefix, its field counts as one of the session's variables.
            Unit unit = new Unit("$JShell$held" + holders.size());
            String field = "public static " + variable.type() + " " + variable.name() + ";";
            unit.add(new JavaText(declaration.passage.source()).add(field, 0)).addImports(imports);
            Compilation compilation = compiler.compile(List.of(unit));
            if (!compilation.problems().isEmpty()) {
                // An anonymous class has no name to write, but the wrapper that first held the variable is still there.
                return declaration.firstHolder;
            }
            compilation.classes().forEach(compiler.classes()::put);
            workerClient
                    .classes()
                    .definePermanently(
                            Linker.linkGenerated(compilation.classes(), unit.binaryName(), "", UserCode.Kind.VARIABLE),
                            List.of());
            return unit.binaryName();
        });
        return Optional.of(holder).filter(name -> !name.isEmpty());
    }
}
