package litmus.internal.replay;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import litmus.internal.compile.StateUse;
import litmus.internal.compile.Symbols;
import litmus.internal.definition.DefinitionChanges;
import litmus.internal.definition.Definitions;
import litmus.internal.definition.DependencyGraph;

/** The plain steps in which a name may have a new meaning. They are compiled again only when a test needs to know. */
final class OutdatedSteps {
    private final Definitions definitions;
    private final Outline outline;
    private final StepIndex steps;
    private final Footprints footprints;
    private final StepCompiler compiler;
    private final LongConsumer onChange;
    private final Set<PlainStep> outdated = new HashSet<>();
    /** The moments of statements that only looked at a variable, with a class that has been replaced since. */
    final Set<Long> obsolete = new HashSet<>();

    /** {@code onChange} is given the position from which a fresh run may now differ. */
    OutdatedSteps(
            Definitions definitions,
            Outline outline,
            StepIndex steps,
            Footprints footprints,
            StepCompiler compiler,
            LongConsumer onChange) {
        this.definitions = definitions;
        this.outline = outline;
        this.steps = steps;
        this.footprints = footprints;
        this.compiler = compiler;
        this.onChange = onChange;
    }

    /** Outdates the steps that these changes concern. */
    void absorb(DefinitionChanges changes) {
        changes.withdrawnImports.forEach(this::withdraw);
        if (!changes.recompiledClasses.isEmpty()) {
            for (PlainStep step : steps.plainBetween(0, Long.MAX_VALUE).toList()) {
                if (!outline.isClosed(step.position)
                        && !Collections.disjoint(changes.recompiledClasses, step.usage.libraries())) {
                    step.code = null;
                    outdate(step);
                }
            }
        }
        if (changes.affectsImports()) {
            for (PlainStep step :
                    steps.plainBetween(outline.position(), Long.MAX_VALUE).toList()) {
                step.imports = definitions.usersImportsFor(StepCompiler.wordsOf(step));
                outdate(step);
            }
        }
        for (Set<String> ids : List.of(changes.changed, changes.touched)) {
            ids.forEach(id -> forget(id, id));
        }
        for (String name : changes.relinked) {
            definitions.graph().idsNamed(name).forEach(id -> forget(name, id));
        }
        if (!changes.declared.isEmpty()) {
            takeBack();
        }
    }

    /** A statement that was set aside is a step again once the definitions above it are back in force. */
    private void takeBack() {
        DependencyGraph graph = definitions.graph();
        for (PlainStep step :
                List.copyOf(steps.setAside.tailMap(outline.position()).values())) {
            if (graph.reach(graph.usesOf(step.usage)).ids().stream()
                    .allMatch(id -> outline.declaredAt(id) < step.position)) {
                steps.setAside.remove(step.position);
                obsolete.remove(step.moment);
                steps.add(step);
                outdate(step);
            }
        }
    }

    private void withdraw(String text, Set<String> names) {
        for (PlainStep step : steps.plainBetween(0, Long.MAX_VALUE).toList()) {
            if (step.imports.contains(text) && !Collections.disjoint(step.words, names)) {
                step.imports =
                        step.imports.stream().filter(each -> !each.equals(text)).toList();
                step.lostImports = StateUse.union(step.lostImports, Set.of(text));
                outdate(step);
            }
        }
    }

    void outdate(PlainStep step) {
        step.footprint = null;
        outdated.add(step);
        onChange.accept(step.position);
    }

    /** Compiles them again, and works out what each now touches. */
    void update() {
        if (!outdated.isEmpty()) {
            outdated.removeIf(step -> !steps.contains(step));
            compiler.compile(outdated);
            outdated.forEach(footprints::of);
            outdated.clear();
        }
    }

    /** Takes a step out of the notebook. */
    void remove(PlainStep step) {
        steps.remove(step);
        footprints.remove(step);
        outdated.remove(step);
        definitions.touch(Symbols.ANY_CODE);
    }

    /** Forgets what is known of the plain steps that rest on {@code key}, unless their chapter means something else by it. */
    private void forget(String key, String id) {
        for (PlainStep step : footprints.forget(
                key, each -> !outline.isClosed(each.position) && !outline.isOfAnotherChapter(id, each.position))) {
            outdate(step);
            // A fresh run runs such a statement on the older code too, where it changed nothing.
            if (!Symbols.isVariable(id)
                    && step.declares == null
                    && !step.changedState
                    && outline.declaredAt(id) > step.position) {
                remove(step);
                if (step.cell.id().isPresent()
                        && step.ending == PlainStep.Ending.WELL
                        && steps.cellGoesOnAfter(step, outline)) {
                    steps.setAside.put(step.position, step);
                }
                if (Symbols.isType(id) && step.usage.uses().stream().anyMatch(Symbols::isVariable)) {
                    obsolete.add(step.moment);
                }
            }
        }
    }
}
