package litmus.internal.replay;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import litmus.internal.build.ProjectGraph;
import litmus.internal.compile.JvmState;
import litmus.internal.compile.JvmUse;
import litmus.internal.compile.StateUse;
import litmus.internal.compile.StateUse.Trait;
import litmus.internal.compile.Symbols;
import litmus.internal.compile.Usage;
import litmus.internal.definition.DependencyGraph;
import litmus.internal.definition.Reach;
import litmus.result.Status;

/** Works out the {@link Footprint} of a step from the definitions that it reaches. */
final class Footprints {

    private final DependencyGraph graph;
    private final StepIndex steps;
    private final ClassPathState libraries;
    /** The plain steps whose footprints rest on each id or simple name. */
    private final Map<String, Set<PlainStep>> dependents = new HashMap<>();

    private final BooleanSupplier mayStartJvm;
    /** Until the session's code changes one of these, no step rests on it. */
    private final Set<JvmState> changedInJvm = EnumSet.noneOf(JvmState.class);

    private boolean isLocaleSet;

    Footprints(DependencyGraph graph, StepIndex steps, ClassPathState libraries, BooleanSupplier mayStartJvm) {
        this.mayStartJvm = mayStartJvm;
        this.graph = graph;
        this.steps = steps;
        this.libraries = libraries;
    }

    Footprint of(NotebookStep step) {
        if (step.footprint == null) {
            step.footprint = find(step, false);
            if (step instanceof PlainStep plain) {
                Stream.of(step.words, step.footprint.ids())
                        .flatMap(Set::stream)
                        .forEach(key -> dependents
                                .computeIfAbsent(key, unused -> new HashSet<>())
                                .add(plain));
            }
        }
        return step.footprint;
    }

    /**
     * True if this is the session's first code that changes some state of the JVM or of a jar, such as the default locale. From
     * then on, code that only formats a number rests on it, so the footprints that are known are out of date.
     */
    boolean noteChangesToJvm(Usage usage) {
        boolean isFirst = !isLocaleSet && usage.state().has(Trait.CHANGES_LOCALE);
        isLocaleSet |= isFirst;
        JvmUse jvm = usage.state().jvm();
        if (!jvm.isEmpty()) {
            isFirst |= mayStartJvm.getAsBoolean() && changedInJvm.addAll(jvm.changes());
            isFirst |= libraries.noteChangesThrough(jvm.changedLibraries());
        }
        return isFirst;
    }

    /** Of plain code that has just run in the user's session, where each name means its newest declaration. */
    Footprint asItRan(PlainStep step) {
        Footprint inPlace = of(step);
        return areNamesTodays(step) ? inPlace : find(step, true);
    }

    /** Whether each variable that the step names has the same type at the step's place as in its newest declaration. */
    boolean areNamesTodays(PlainStep step) {
        return step.usage.uses().stream()
                .filter(Symbols::isVariable)
                .allMatch(id -> today(id).equals(asNamedBy(step, id)));
    }

    /** The steps whose footprints rest on this id or name. Those that {@code forgets} accepts lose theirs. */
    List<PlainStep> forget(String key, Predicate<PlainStep> forgets) {
        List<PlainStep> forgotten = new ArrayList<>();
        dependents.getOrDefault(key, new HashSet<>()).removeIf(step -> {
            boolean isGone = step.footprint == null || !steps.contains(step);
            return isGone || (forgets.test(step) && forgotten.add(step));
        });
        forgotten.forEach(step -> step.footprint = null);
        return forgotten;
    }

    /** Lets go of a step that is no longer in the notebook. */
    void remove(PlainStep step) {
        Stream.of(step.words, step.footprint == null ? Set.<String>of() : step.footprint.ids())
                .flatMap(Set::stream)
                .forEach(key -> dependents.getOrDefault(key, new HashSet<>()).remove(step));
    }

    private Footprint find(NotebookStep step, boolean namesAreTodays) {
        // A step that threw stands for the rest of its cell, which would run if it stopped throwing.
        Usage usage = step instanceof PlainStep plain ? plain.usage.plus(Usage.ofAnyUse(plain.skippedIds)) : step.usage;
        Reach reach = step instanceof TestStep test ? test.reach : graph.reach(graph.usesOf(usage));
        Map<String, DependencyGraph.Compiled> code = codeAmong(reach.ids());
        Touches own = touches(
                usage,
                id -> namesAreTodays ? today(id) : asNamedBy(step, id),
                false,
                new Touches.Statics("a step", Long.toString(step.identity)));
        Touches touches = own.plus(touches(code));
        Set<Trait> traits = EnumSet.noneOf(Trait.class);
        traits.addAll(usage.state().traits());
        boolean usesLibraries = !usage.libraries().isEmpty();
        boolean storesLambdas = usage.state().has(Trait.STORES_CODE);
        for (Map.Entry<String, DependencyGraph.Compiled> each : code.entrySet()) {
            Usage used = each.getValue().usage();
            traits.addAll(used.state().traits());
            usesLibraries |= !used.libraries().isEmpty();
            storesLambdas |= !Symbols.isType(each.getKey()) && used.state().has(Trait.STORES_CODE);
        }
        usesLibraries |= traits.contains(Trait.FINDS_CLASSES);
        if (usesLibraries) {
            libraries.noteUse();
            traits.add(Trait.CHANGES_WHEN_READ);
        } else if (step instanceof TestStep && !touches.isStateful()) {
            return new Footprint(Touches.NONE, Touches.NONE, reach.ids(), 0, Optional.empty(), traits, false);
        }
        Touches stored = storesLambdas
                ? touches
                : touches(codeAmong(graph.reach(code.keySet().stream()
                                .filter(Footprints::holdsClasses)
                                .collect(toSet()))
                        .ids()));
        Optional<Reach.Obstacle> stale = code.keySet().stream()
                .sorted()
                .flatMap(id -> graph.obstacle(id).stream())
                .filter(obstacle -> obstacle.status() == Status.STALE)
                .findFirst();
        return new Footprint(touches, stored, reach.ids(), version(step, code), stale, traits, usesLibraries);
    }

    private static boolean holdsClasses(String id) {
        return Symbols.isType(id) || ProjectGraph.owns(id);
    }

    private Map<String, DependencyGraph.Compiled> codeAmong(Set<String> ids) {
        Map<String, DependencyGraph.Compiled> code = new HashMap<>();
        ids.stream()
                .filter(id -> !Symbols.isVariable(id))
                .forEach(id -> graph.compiled(id).ifPresent(found -> code.put(id, found)));
        return code;
    }

    private static long version(NotebookStep step, Map<String, DependencyGraph.Compiled> code) {
        long version = 0;
        for (Map.Entry<String, DependencyGraph.Compiled> each : code.entrySet()) {
            version += Stamps.of(
                    Stamps.of(each.getKey()), Stamps.of(each.getValue().version()));
        }
        return version
                + (step instanceof PlainStep plain
                        ? Stream.concat(
                                        plain.imports.stream().filter(text -> !text.endsWith("*")),
                                        plain.lostImports.stream()
                                                .filter(text -> !plain.imports.contains(text))
                                                .map(text -> "without " + text))
                                .mapToLong(Stamps::of)
                                .sum()
                        : step.usage.libraryHash());
    }

    private Touches touches(Map<String, DependencyGraph.Compiled> code) {
        Touches all = Touches.NONE;
        for (Map.Entry<String, DependencyGraph.Compiled> each : code.entrySet()) {
            DependencyGraph.Compiled compiled = each.getValue();
            Touches.Statics statics = new Touches.Statics(
                    each.getKey(), holdsClasses(each.getKey()) ? compiled.wrapper() : compiled.version());
            all = all.plus(touches(compiled.usage(), this::today, true, statics));
        }
        return all;
    }

    private Touches touches(
            Usage usage, Function<String, Variable> meaning, boolean isDefinition, Touches.Statics own) {
        StateUse state = usage.state();
        if (Set.of(Trait.USES_CHECKS).containsAll(state.traits())
                && state.fileNames().isEmpty()
                && state.jvm().isEmpty()
                && usage.libraries().isEmpty()
                && usage.uses().stream().noneMatch(Symbols::isVariable)) {
            return Touches.NONE;
        }
        Set<Variable> reads = variables(usage.uses().stream(), meaning);
        Set<Variable> viaCode = isDefinition ? Set.copyOf(reads) : Set.of();
        Set<Variable> assigns = variables(state.assigns().stream(), meaning);
        Stream<String> handedOver = state.handovers().stream()
                .filter(handover -> mayExpose(handover, new HashSet<>()))
                .map(StateUse.Handover::subject);
        Set<Variable> exposes = variables(Stream.concat(state.exposes().stream(), handedOver), meaning);
        Touches inJvm = touchesInJvm(usage);
        Set<Touches.Statics> statics = new HashSet<>();
        boolean restsOnOtherCode = state.has(Trait.READS_FILES)
                || !inJvm.reads().isEmpty()
                || usage.uses().stream().anyMatch(id -> !id.equals(own.id()));
        if (state.has(Trait.STATIC_STATE) || (state.has(Trait.COMPUTED_CONSTANT) && restsOnOtherCode)) {
            statics.add(own);
        }
        if (libraries.anyHasState(usage.libraries())) {
            statics.add(Touches.Statics.OF_LIBRARIES);
        }
        Touches named = new Touches(
                        reads,
                        viaCode,
                        assigns,
                        exposes,
                        statics,
                        state.traits().stream()
                                .filter(Touches.EFFECTS::contains)
                                .collect(toSet()),
                        state.fileNames())
                .plus(inJvm);
        return libraries.mayKeepStateFor(usage) && mayStartJvm.getAsBoolean()
                ? named.plus(Touches.LIBRARY_STATE)
                : named;
    }

    /** What it does with the built-in variables. */
    private Touches touchesInJvm(Usage usage) {
        StateUse state = usage.state();
        Set<Variable> reads = new HashSet<>();
        Set<Variable> assigns = new HashSet<>();
        Set<Variable> exposes = new HashSet<>();
        if (state.has(Trait.READS_SETTINGS)) {
            reads.add(Variable.SETTINGS);
        }
        if (state.has(Trait.CHANGES_SETTINGS)) {
            assigns.add(Variable.SETTINGS);
        }
        if (isLocaleSet && state.has(Trait.USES_LOCALE)) {
            reads.add(Variable.LOCALE);
        }
        if (state.has(Trait.CHANGES_LOCALE)) {
            assigns.add(Variable.LOCALE);
        }
        for (JvmState part : changedInJvm) {
            if (state.jvm().reads().contains(part)
                    || (part.mattersToLibraries() && !usage.libraries().isEmpty())) {
                (state.jvm().changes().contains(part) ? assigns : reads).add(Variable.of(part));
                if (part.callsBack()) {
                    exposes.add(Variable.of(part));
                }
            }
        }
        // A setting may be an object, which any later use of the jar may change.
        libraries.changedJarsOf(usage.libraries()).map(Variable::of).forEach(exposes::add);
        libraries
                .changedJarsOf(state.jvm().changedLibraries())
                .map(Variable::of)
                .forEach(assigns::add);
        reads.addAll(assigns);
        reads.addAll(exposes);
        return new Touches(reads, Set.of(), assigns, exposes, Set.of(), Set.of(), Set.of());
    }

    /** Whether a method may change or keep the object that it is handed, itself or through those that it hands it on to. */
    private boolean mayExpose(StateUse.Handover handover, Set<StateUse.Handover> seen) {
        if (!seen.add(handover)) {
            return false;
        }
        String parameter = StateUse.parameter(handover.index());
        return graph.compiled(handover.method())
                .map(method -> method.usage().state())
                .map(state -> state.exposes().contains(parameter)
                        || state.handovers().stream()
                                .anyMatch(next -> next.subject().equals(parameter) && mayExpose(next, seen)))
                .orElse(true);
    }

    private static Set<Variable> variables(Stream<String> ids, Function<String, Variable> meaning) {
        return ids.filter(Symbols::isVariable).map(meaning).collect(Collectors.toCollection(HashSet::new));
    }

    private Variable today(String id) {
        return new Variable(
                Symbols.nameOf(id),
                graph.compiled(id).map(DependencyGraph.Compiled::type).orElse(""));
    }

    private Variable asNamedBy(NotebookStep step, String id) {
        return steps.declarationFor(Symbols.nameOf(id), step)
                .map(declaration -> requireNonNull(declaration.declares).variable())
                .orElseGet(() -> today(id));
    }
}
