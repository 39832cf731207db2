package litmus.internal.replay;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import litmus.internal.compile.Mutability;
import litmus.internal.compile.Symbols;
import litmus.internal.journal.ReplayRecord;
import litmus.internal.journal.TestRecord;
import litmus.result.TestInfo;
import org.jspecify.annotations.Nullable;

/** Writes down the fresh runs of some tests as a {@link ReplayRecord}. */
final class ReplayRecording {
    private final StepIndex steps;
    private final FreshRuns freshRuns;
    private final Footprints footprints;
    private final List<ReplayRecord.Run> runs = new ArrayList<>();
    private final Set<Long> replaced = new HashSet<>();
    private final List<TestInfo> unrepeatable = new ArrayList<>();

    /** The steps with the moments in {@code obsolete} are left out in any case. */
    ReplayRecording(StepIndex steps, FreshRuns freshRuns, Footprints footprints, Set<Long> obsolete) {
        this.steps = steps;
        replaced.addAll(obsolete);
        this.freshRuns = freshRuns;
        this.footprints = footprints;
    }

    /** {@code tests} has every test with state, also those that have run only as set-up or not at all. */
    ReplayRecord of(Map<TestStep, TestRecord> tests) {
        Map<NotebookView, Map<StepNode, Long>> judged =
                new LinkedHashMap<>(Map.of(NotebookView.PLAIN, new HashMap<>()));
        tests.forEach((test, record) -> {
            if (!record.runs().isEmpty()) {
                long lastRun = record.runs().get(record.runs().size() - 1).moment();
                freshRuns
                        .place(test, false)
                        .ifPresent(placed -> judged.computeIfAbsent(placed.view(), view -> new HashMap<>())
                                .put(placed.node(), lastRun));
            }
        });
        int pass = 0;
        for (Map.Entry<NotebookView, Map<StepNode, Long>> view : judged.entrySet()) {
            add(pass++, view.getKey(), view.getValue(), tests);
        }
        return new ReplayRecord(runs, replaced, unrepeatable);
    }

    /** Any view but the plain one runs after everything else, and begins by declaring its variables again. */
    private void add(int pass, NotebookView view, Map<StepNode, Long> lastRuns, Map<TestStep, TestRecord> tests) {
        List<StepNode> needed = StepNode.withAncestors(lastRuns.keySet(), input -> true);
        Map<StepNode, Long> codeMoments = new HashMap<>(lastRuns);
        for (int at = needed.size() - 1; at >= 0; at--) {
            long codeMoment = requireNonNull(codeMoments.get(needed.get(at)));
            needed.get(at).inputs.stream()
                    .map(StepNode.Input::from)
                    .filter(Objects::nonNull)
                    .forEach(earlier -> codeMoments.merge(earlier, codeMoment, Math::max));
        }
        boolean isPlain = view.equals(NotebookView.PLAIN);
        for (StepNode node : needed) {
            long position = isPlain ? node.place : Long.MAX_VALUE;
            long codeMoment = lastRuns.getOrDefault(node, requireNonNull(codeMoments.get(node)));
            if (node.step instanceof PlainStep step) {
                runs.add(new ReplayRecord.Run(
                        step.moment,
                        pass,
                        position,
                        hasNewCode(step) ? codeMoment : step.moment,
                        step.usage,
                        step.declares == null
                                ? Mutability.JDK_VALUE
                                : step.mutability(footprints.of(step).version()),
                        declarationsFor(step),
                        false));
            } else {
                long declared = requireNonNull(tests.get(node.step)).declared();
                runs.add(new ReplayRecord.Run(
                        declared,
                        pass,
                        position,
                        codeMoment,
                        node.step.usage,
                        Mutability.JDK_VALUE,
                        declarationsFor(node.step),
                        lastRuns.containsKey(node)));
            }
        }
        if (isPlain) {
            noteReplaced(new HashSet<>(needed));
        } else if (needed.stream().anyMatch(node -> !node.touches.statics().isEmpty())) {
            lastRuns.keySet()
                    .forEach(node -> unrepeatable.add(
                            requireNonNull(tests.get(node.step)).info()));
        }
    }

    /** A step that no test needs runs as it first did, unless that was on objects of classes which have been replaced. */
    private void noteReplaced(Set<StepNode> needed) {
        Set<StepNode> renewed = new HashSet<>();
        Set<StepNode> leftOut = new HashSet<>();
        for (StepNode node : freshRuns.of(NotebookView.PLAIN).nodes()) {
            boolean isOnRenewed = node.inputs.stream()
                    .anyMatch(input -> renewed.contains(input.from()) || ranLater(input.from(), node));
            boolean hasNewCode = node.step instanceof PlainStep step && hasNewCode(step);
            if (needed.contains(node)) {
                if (isOnRenewed || hasNewCode) {
                    renewed.add(node);
                }
            } else if ((isOnRenewed
                            && (hasNewCode || (node.step instanceof PlainStep plain && !plain.problem.isEmpty())))
                    || node.inputs.stream().anyMatch(input -> leftOut.contains(input.from()))) {
                leftOut.add(node);
            }
            if (node.step instanceof PlainStep step && (needed.contains(node) || leftOut.contains(node))) {
                replaced.add(step.moment);
            }
        }
    }

    private static boolean ranLater(@Nullable StepNode input, StepNode user) {
        return input != null
                && input.step instanceof PlainStep first
                && user.step instanceof PlainStep second
                && first.moment > second.moment;
    }

    private Map<String, Long> declarationsFor(NotebookStep step) {
        Map<String, Long> moments = new HashMap<>();
        step.words.forEach(word ->
                steps.declarationFor(word, step).ifPresent(found -> moments.put(Symbols.variable(word), found.moment)));
        return moments;
    }

    private boolean hasNewCode(PlainStep step) {
        return footprints.of(step).version() != step.liveVersion;
    }
}
