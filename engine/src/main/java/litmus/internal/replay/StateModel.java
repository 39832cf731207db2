package litmus.internal.replay;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import litmus.internal.compile.Mutability;
import litmus.internal.compile.StateUse;
import litmus.internal.compile.StateUse.Trait;
import litmus.internal.replay.StepNode.Input;
import org.jspecify.annotations.Nullable;

/**
 * Follows steps one after another, and knows which of them last changed each variable and each object. Objects
 * that one step may have changed together may share parts from then on, and so count as one.
 */
final class StateModel {
    private final StepIndex steps;
    private final Map<Variable, Slot> variables = new HashMap<>();
    private final Map<Touches.Statics, ObjectGroup> statics = new HashMap<>();
    /** The last test that may have written each file. */
    private final Map<String, StepNode> writtenByTests = new HashMap<>();

    private StreamsAndThreads streamsAndThreads = new StreamsAndThreads();
    private boolean areStaticsUnknown;
    /** Stands for all the runs so far that have used the state of libraries. */
    private long libraryStamp;

    private static final class Slot {
        final ObjectGroup objects = new ObjectGroup();
        Mutability mutability = Mutability.JDK_VALUE;
        Set<String> fileNames = Set.of();
        /** Whether something that is no step may have changed it. */
        boolean isUnknown;

        @Nullable
        StepNode setBy;
    }

    /** Objects that may share parts. Groups merge as in a union-find. */
    private static final class ObjectGroup {
        @Nullable
        ObjectGroup mergedInto;

        @Nullable
        StepNode changedBy;
        /** What the code that these objects hold may touch when it runs. */
        Touches stored = Touches.NONE;

        boolean changesWhenRead;
        /** The files that they may have open for writing. Code that only reads the objects writes nothing. */
        Touches whenChanged = Touches.NONE;

        ObjectGroup root() {
            ObjectGroup root = this;
            while (root.mergedInto != null) {
                root = root.mergedInto;
            }
            if (mergedInto != null) {
                mergedInto = root;
            }
            return root;
        }
    }

    StateModel(StepIndex steps) {
        this.steps = steps;
        clear();
    }

    /** Forgets every value, as when the worker is lost. */
    void clear() {
        variables.clear();
        statics.clear();
        areStaticsUnknown = false;
        libraryStamp = 0;
        streamsAndThreads = new StreamsAndThreads();
    }

    /** For when any value may have changed outside the steps. A variable is known again once it is declared again. */
    void doubtAll() {
        variables.forEach((variable, slot) -> slot.isUnknown = !variable.isBuiltIn());
        areStaticsUnknown = true;
        libraryStamp = Stamps.of(libraryStamp, -1);
    }

    void forget(Variable variable) {
        variables.remove(variable);
    }

    /** Whether a step has used static fields, of definitions or files with such ids. */
    boolean hasUsedStatics(Predicate<String> ofId) {
        return statics.entrySet().stream()
                .anyMatch(
                        each -> ofId.test(each.getKey().id()) && each.getValue().root().changedBy != null);
    }

    /** For when the classes of the cells and of the project have been loaded anew. */
    void forgetOwnStatics() {
        statics.keySet().retainAll(Set.of(Touches.Statics.OF_LIBRARIES, Touches.Statics.OF_STREAMS));
    }

    boolean has(Variable variable) {
        return variables.containsKey(variable) || variable.isBuiltIn();
    }

    /** The runs that last changed each piece of state. */
    List<StepNode> lastChanges() {
        return Stream.concat(
                        variables.values().stream()
                                .flatMap(slot -> Stream.of(slot.setBy, slot.objects.root().changedBy)),
                        statics.values().stream().map(group -> group.root().changedBy))
                .filter(Objects::nonNull)
                .toList();
    }

    /** The variables whose value or objects this run was the last to change. */
    Set<Variable> lastChangedBy(StepNode node) {
        return variables.entrySet().stream()
                .filter(each -> node.equals(each.getValue().setBy)
                        || node.equals(each.getValue().objects.root().changedBy))
                .map(Map.Entry::getKey)
                .collect(toSet());
    }

    boolean areStreamsRedirected() {
        return streamsAndThreads.areStreamsRedirected();
    }

    /** Whether this piece of state is what the input expects. */
    boolean holds(Input input) {
        return !(input.key() instanceof Variable variable && !has(variable))
                && !isUnknown(input)
                && current(input.key(), input.isObject()).stamp() == input.stamp();
    }

    /** Of an input that this {@link #holds}: whether the run that made it also found the libraries as the input expects. */
    boolean holdsFromSameLibraries(Input input) {
        return current(input.key(), input.isObject()).libraryStamp() == input.libraryStamp();
    }

    /** The run that the step would be, if it came next. */
    StepNode peek(NotebookStep step, Footprint footprint) {
        Touches touches = withStoredCode(footprint.touches());
        if (step instanceof PlainStep plain) {
            touches = withStoredCode(streamsAndThreads.widen(plain, touches));
        }
        touches = changedBy(touches).stream().map(group -> group.whenChanged).reduce(touches, Touches::plus);
        Variable replaced = replacedBy(step, touches);
        List<Input> inputs = new ArrayList<>();
        for (Variable variable : touches.reads()) {
            if (has(variable) && !(variable.equals(replaced) && isOverwritten(step))) {
                inputs.add(current(variable, false));
                if (slot(variable).mutability == Mutability.CHANGEABLE) {
                    inputs.add(current(variable, true));
                }
            }
        }
        touches.statics().forEach(each -> inputs.add(current(each, true)));
        // What a test has used is known only after it has run, and must not change its stamp.
        Set<String> fileNames =
                StateUse.union(fileNames(touches), step instanceof PlainStep ? step.usedFiles : Set.of());
        long found = 0;
        boolean writesFiles = touches.writesFiles();
        List<StepNode> fileWriters = List.of();
        if (touches.readsFiles() || (touches.writesFiles() && step instanceof TestStep)) {
            fileWriters = fileNames.stream()
                    .flatMap(name -> Stream.ofNullable(writtenByTests.get(name)))
                    .filter(test -> !makesAnew(step, writesFiles, test))
                    .toList();
            found = steps.filesAt(step.position)
                    + fileWriters.stream().mapToLong(test -> test.stamp).sum();
        }
        // A step comes to read a built-in variable once any code changes that. Above the change, it must keep its
        // stamp.
        List<Input> stamped = new ArrayList<>(inputs);
        boolean readsUnchanged = stamped.removeIf(input -> input.isBuiltIn() && input.from() == null);
        boolean readsChanged = stamped.stream().anyMatch(Input::isBuiltIn);
        if ((readsUnchanged || readsChanged) && !touches.reads().contains(Variable.SETTINGS)) {
            // System properties configure the JDK and libraries too.
            Input settings = current(Variable.SETTINGS, false);
            inputs.add(settings);
            if (readsChanged) {
                stamped.add(settings);
            }
        }
        for (Input input : stamped) {
            String name =
                    input.key() instanceof Variable variable ? variable.name() : ((Touches.Statics) input.key()).id();
            found += Stamps.of(
                    Stamps.of(name) + (input.isObject() ? 1 : 0), isUnknown(input) ? ~input.stamp() : input.stamp());
        }
        boolean changesState = replaced != null
                || !touches.assigns().isEmpty()
                || !changedBy(touches).isEmpty();
        StepNode node = new StepNode(
                step, Stamps.of(Stamps.of(step.identity, footprint.version()), found), touches, changesState);
        node.inputs = inputs;
        node.fileNames = fileNames;
        node.fileWriters = fileWriters;
        node.libraryStamp = touches.usesLibraryState() ? libraryStamp : 0;
        for (Input input : stamped) {
            node.libraryStamp += input.libraryStamp() == 0 ? 0 : Stamps.of(input.libraryStamp(), 0);
        }
        return node;
    }

    /** Takes a node that {@link #peek} has just given as having run. */
    void apply(StepNode node, Footprint footprint) {
        Touches touches = node.touches;
        Touches stored = footprint.stored();
        if (touches.usesLibraryState()) {
            libraryStamp = Stamps.of(node.stamp, node.libraryStamp);
            stored = stored.plus(Touches.LIBRARY_STATE);
        }
        if (node.step instanceof PlainStep plain) {
            streamsAndThreads.ran(plain, touches);
            node.fileNames.forEach(name -> writtenByTests.computeIfPresent(
                    name, (key, test) -> makesAnew(plain, touches.writesFiles(), test) ? null : test));
        } else if (touches.writesFiles()) {
            node.fileNames.forEach(name -> writtenByTests.put(name, node));
        }
        boolean changesWhenRead = footprint.traits().contains(Trait.CHANGES_WHEN_READ);
        for (Variable variable : touches.reads()) {
            stored = has(variable) ? stored.plus(slot(variable).objects.root().stored) : stored;
        }
        for (Variable variable : touches.assigns()) {
            // What is assigned need not be as fixed as the first value, such as a List.of, was.
            if (has(variable) && touches.exposes().contains(variable)) {
                slot(variable).mutability = Mutability.CHANGEABLE;
            }
        }
        Variable replaced = replacedBy(node.step, touches);
        if (replaced != null
                && isOverwritten(node.step)
                && has(replaced)
                && slot(replaced).mutability == Mutability.CHANGEABLE) {
            // Its old object may live on in other variables, and is not changed by this.
            variables.put(replaced, new Slot());
            slot(replaced).mutability = Mutability.CHANGEABLE;
        }
        List<ObjectGroup> changed = changedBy(touches);
        touches.assigns().stream().filter(this::has).forEach(variable -> slot(variable).setBy = node);
        if (node.step instanceof PlainStep plain && plain.declares != null) {
            Slot slot = new Slot();
            slot.setBy = node;
            slot.mutability = plain.mutability(footprint.version());
            slot.fileNames = plain.declares.type().equals("String") ? touches.fileNames() : plain.fileNames;
            variables.put(plain.declares.variable(), slot);
            if (slot.mutability == Mutability.CHANGEABLE) {
                changed.add(slot.objects);
            } else if (slot.mutability == Mutability.OWN_VALUE) {
                slot.objects.stored = stored;
            }
        }
        if (!changed.isEmpty()) {
            ObjectGroup merged = merge(changed);
            merged.changedBy = node;
            merged.stored = merged.stored.plus(stored);
            merged.changesWhenRead |= changesWhenRead;
            if (touches.writesFiles()) {
                merged.whenChanged = merged.whenChanged.plus(Touches.writing(node.fileNames));
            }
        }
    }

    /** Set-up that runs again makes its files anew, whatever a test below it has written to them. */
    private static boolean makesAnew(NotebookStep step, boolean writesFiles, StepNode writer) {
        return step instanceof PlainStep && writesFiles && writer.step.position > step.position;
    }

    private Set<String> fileNames(Touches touches) {
        return !touches.usesFiles()
                ? Set.of()
                : touches.reads().stream()
                        .filter(this::has)
                        .map(variable -> slot(variable).fileNames)
                        .reduce(touches.fileNames(), StateUse::union);
    }

    /** What the code touches, together with what may be touched by the code that its objects hold. */
    private Touches withStoredCode(Touches own) {
        Touches all = own;
        for (Touches before = null; before == null || !all.isWithin(before); ) {
            before = all;
            for (Variable variable : before.reads()) {
                all = has(variable) ? all.plus(slot(variable).objects.root().stored) : all;
            }
            for (Touches.Statics each : before.statics()) {
                all = all.plus(groupOf(each).stored);
            }
        }
        return all;
    }

    private List<ObjectGroup> changedBy(Touches touches) {
        List<ObjectGroup> groups = new ArrayList<>();
        for (Variable variable : touches.reads()) {
            Slot slot = variables.get(variable);
            if (slot != null
                    && slot.mutability == Mutability.CHANGEABLE
                    && (touches.exposes().contains(variable) || slot.objects.root().changesWhenRead)) {
                groups.add(slot.objects.root());
            }
        }
        touches.statics().forEach(each -> groups.add(groupOf(each)));
        return groups;
    }

    private static ObjectGroup merge(List<ObjectGroup> groups) {
        ObjectGroup merged = groups.get(0).root();
        for (ObjectGroup group : groups) {
            ObjectGroup other = group.root();
            if (!other.equals(merged)) {
                other.mergedInto = merged;
                merged.stored = merged.stored.plus(other.stored);
                merged.changesWhenRead |= other.changesWhenRead;
                merged.whenChanged = merged.whenChanged.plus(other.whenChanged);
            }
        }
        return merged;
    }

    private static boolean isOverwritten(NotebookStep step) {
        return step instanceof PlainStep plain && plain.declares == null;
    }

    /** The variable to which the step gives a value that owes nothing to the old one. */
    private static @Nullable Variable replacedBy(NotebookStep step, Touches touches) {
        if (!(step instanceof PlainStep plain)) {
            return null;
        }
        return plain.declares != null
                ? plain.declares.variable()
                : touches.assigns().stream()
                        .filter(variable -> variable.name().equals(plain.overwrites)
                                && !touches.viaCode().contains(variable))
                        .findFirst()
                        .orElse(null);
    }

    private Input current(Object key, boolean isObject) {
        if (!(key instanceof Variable variable)) {
            return new Input(key, true, groupOf((Touches.Statics) key).changedBy, false);
        }
        Slot slot = slot(variable);
        boolean isJdkValue = slot.mutability == Mutability.JDK_VALUE && !variable.isBuiltIn();
        return new Input(key, isObject, isObject ? slot.objects.root().changedBy : slot.setBy, isJdkValue);
    }

    private boolean isUnknown(Input input) {
        return input.key() instanceof Variable variable ? slot(variable).isUnknown : areStaticsUnknown;
    }

    private Slot slot(Variable variable) {
        return variable.isBuiltIn()
                ? variables.computeIfAbsent(variable, unused -> new Slot())
                : requireNonNull(variables.get(variable));
    }

    private ObjectGroup groupOf(Touches.Statics key) {
        return statics.computeIfAbsent(key, unused -> new ObjectGroup()).root();
    }
}
