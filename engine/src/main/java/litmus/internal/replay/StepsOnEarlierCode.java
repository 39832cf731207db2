package litmus.internal.replay;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import litmus.internal.compile.StateUse.Trait;
import litmus.internal.compile.Symbols;
import litmus.internal.definition.DependencyGraph;

/**
 * Follows the plain steps that a fresh run takes on a definition which is declared again further down. The session no longer has
 * that version, so they cannot be tried. All that can be told is whether the text that they rest on has changed.
 */
final class StepsOnEarlierCode {
    private final StepIndex steps;
    private final Outline outline;
    private final DependencyGraph graph;
    private Map<PlainStep, Followed> followed = Map.of();

    /** A step's stamp of text from when it was last in order, and the node that stands for it. */
    private record Followed(long stamp, StepNode node) {}

    StepsOnEarlierCode(StepIndex steps, Outline outline, DependencyGraph graph) {
        this.steps = steps;
        this.outline = outline;
        this.graph = graph;
    }

    /**
     * A node for each of these steps whose text, or that of something which it rests on, has changed since it first was among them.
     *
     * @param inDoubt those that were in doubt before they came to be among them
     */
    List<StepNode> changedAmong(List<PlainStep> all, Set<NotebookStep> inDoubt) {
        Map<PlainStep, Long> stamps =
                stampsUpTo(all.stream().mapToLong(step -> step.position).max().orElse(0));
        Map<PlainStep, Followed> before = followed;
        followed = new HashMap<>();
        List<StepNode> changed = new ArrayList<>();
        for (PlainStep step : all) {
            long stamp = stamps.getOrDefault(step, 0L);
            Followed first = before.getOrDefault(
                    step,
                    new Followed(
                            inDoubt.contains(step) ? ~stamp : stamp, new StepNode(step, stamp, Touches.NONE, false)));
            followed.put(step, first);
            if (first.stamp() != stamp) {
                changed.add(first.node());
            }
        }
        return changed;
    }

    boolean has(NotebookStep step) {
        return followed.containsKey(step);
    }

    /** Each is a hash of the step's text, of the definitions as they stand at its place, and of the steps that gave it its values. */
    private Map<PlainStep, Long> stampsUpTo(long last) {
        Map<PlainStep, Long> stamps = new HashMap<>();
        Map<String, Long> ofState = new HashMap<>();
        List<PlainStep> inOrder = Stream.concat(
                        steps.plainBetween(0, last), steps.setAside.headMap(last, true).values().stream())
                .sorted(Comparator.comparingLong(step -> step.position))
                .toList();
        for (PlainStep step : inOrder) {
            long stamp = step.textStamp();
            Set<String> written = new HashSet<>(step.usage.state().writes());
            Set<String> ids = new HashSet<>(graph.usesOf(step.usage));
            for (Deque<String> open = new ArrayDeque<>(ids); !open.isEmpty(); ) {
                String id = open.pop();
                Optional<Outline.Version> version =
                        Symbols.isVariable(id) ? Optional.empty() : versionAt(id, step.position);
                stamp += Stamps.of(version.map(Outline.Version::stamp).orElse(0L), ofState.getOrDefault(id, 0L));
                version.map(Outline.Version::usage).ifPresent(usage -> {
                    written.addAll(usage.state().writes());
                    if (usage.state().has(Trait.STATIC_STATE)) {
                        written.add(id);
                    }
                    Stream.concat(graph.usesOf(usage).stream(), graph.project().usesOf(id).stream())
                            .filter(ids::add)
                            .forEach(open::add);
                });
            }
            if (step.declares != null) {
                written.add(Symbols.variable(step.declares.name()));
            }
            for (String id : written) {
                ofState.put(id, stamp);
            }
            stamps.put(step, stamp);
        }
        return stamps;
    }

    private Optional<Outline.Version> versionAt(String id, long position) {
        return outline.versionAt(id, position)
                .or(() -> graph.compiled(id).map(code -> new Outline.Version(Stamps.of(code.version()), code.usage())));
    }
}
