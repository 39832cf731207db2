package litmus.internal.replay;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import litmus.internal.compile.Mutability;
import litmus.internal.compile.StateUse;
import litmus.internal.compile.StateUse.Trait;
import litmus.internal.compile.Symbols;
import litmus.internal.compile.Usage;
import litmus.internal.definition.Definitions;
import litmus.internal.definition.DependencyGraph;
import litmus.internal.definition.PlainStatement;
import litmus.internal.definition.Variables;
import litmus.internal.journal.JournalEntry;
import litmus.internal.journal.PartReference;
import litmus.internal.session.MagicCall;
import litmus.internal.source.Expressions;
import litmus.internal.source.Part;
import litmus.internal.worker.Reply;
import litmus.internal.worker.Request;
import litmus.internal.workerclient.WorkerClient;

/** Makes a step of each piece of plain code, and of each magic that may write a file, as it runs in the user's session. */
public final class StepRecorder {
    private static final Pattern WORD = Pattern.compile("\\p{javaJavaIdentifierPart}+");

    private static final Pattern SHELL_SEPARATOR = Pattern.compile("[\\s<>|;&=\"']+");
    private static final Pattern SHELL_WORD_WITH_SPACES =
            Pattern.compile("\"[^\"\\n]*+\"|'[^'\\n]*+'|(?<![^\\s<>|;&=])(?:[^\\s<>|;&=\\\\]++\\\\ )++[^\\s<>|;&=]++");
    private static final Pattern APPENDS = Pattern.compile("\\s>>|^\\S+ (-a|--append)\\b");
    private static final Pattern PATH_TYPE = Pattern.compile("(java\\.[a-z.]+)?(Path|File)");

    private final Definitions definitions;
    private final WorkerClient workerClient;
    private final Outline outline;
    private final StepIndex steps;
    private final LiveState session;
    private final Consumer<Long> onChange;
    private final Consumer<PlainStep> onOutdated;
    private final Consumer<Usage> onUsage;
    private long count;

    /** {@code onChange} is given the position from which a fresh run may now differ. */
    StepRecorder(
            Definitions definitions,
            WorkerClient workerClient,
            Outline outline,
            StepIndex steps,
            LiveState session,
            Consumer<Long> onChange,
            Consumer<PlainStep> onOutdated,
            Consumer<Usage> onUsage) {
        this.onUsage = onUsage;
        this.onOutdated = onOutdated;
        this.definitions = definitions;
        this.workerClient = workerClient;
        this.outline = outline;
        this.steps = steps;
        this.session = session;
        this.onChange = onChange;
    }

    /** Returns its moment in the journal. */
    public long statement(
            Part part, Usage usage, Request.EntryPoint code, double seconds, Optional<Reply.CodeFault> fault) {
        long position = outline.next();
        long moment = note(part, "", Mutability.JDK_VALUE, usage, fault);
        if (!usage.uses().isEmpty()
                || !usage.libraries().isEmpty()
                || !onlyPrints(usage.state())
                || fault.isPresent()) {
            PlainStep step = new PlainStep(position, outline.running(), ++count, part, null);
            step.overwrites = fault.isEmpty() && Expressions.overwrites(part.bareTokens())
                    ? part.first().text()
                    : "";
            step.code = code;
            step.seconds = seconds;
            step.moment = moment;
            add(step, part, usage, fault);
        }
        return moment;
    }

    /** The notebook's statements, less those that only wrote variables which have started afresh below them. */
    public List<PlainStatement> statements() {
        List<PlainStatement> found = new ArrayList<>();
        Set<String> renewed = new HashSet<>();
        for (NotebookStep each : steps.all.descendingMap().values()) {
            if (each instanceof PlainStep step) {
                Set<String> written = step.usage.state().writes();
                if (step.declares == null && (written.isEmpty() || !renewed.containsAll(written))) {
                    found.add(new PlainStatement(step.passage, step.words, step.usage));
                }
                renewed.add(Symbols.variable(step.declares == null ? step.overwrites : step.declares.name()));
            }
        }
        return found;
    }

    /** A step for a result, which is not among the notebook's yet. */
    PlainStep stepFor(NamedResult result) {
        Variables.Initialized variable = result.variable();
        PlainStep step = new PlainStep(
                result.position(),
                result.cell(),
                ++count,
                result.declaration(),
                new PlainStep.Declaration(variable.name(), variable.type(), variable.mutability()));
        step.usage = result.usage();
        step.imports = definitions.usersImportsFor(StepCompiler.wordsOf(step));
        step.moment = result.moment();
        step.seconds = result.seconds();
        step.cellNumber = result.number();
        return step;
    }

    public void declaration(Part part, Variables.Initialized variable) {
        PlainStep step = new PlainStep(
                outline.next(),
                outline.running(),
                ++count,
                part,
                new PlainStep.Declaration(variable.name(), variable.type(), variable.mutability()));
        Optional<Reply.CodeFault> fault = variable.done().flatMap(Reply.Done::fault);
        step.moment = note(part, variable.name(), variable.mutability(), variable.usage(), fault);
        variable.done().ifPresent(done -> {
            step.code = variable.initializer();
            step.seconds = done.seconds().stream().findFirst().orElse(0.0);
        });
        step.firstHolder = definitions
                .graph()
                .compiled(Symbols.variable(variable.name()))
                .map(DependencyGraph.Compiled::wrapper)
                .orElse("");
        // Tests above a new declaration may reach the variable through a method.
        steps.declarationsOf(variable.name()).keySet().stream().findFirst().ifPresent(onChange);
        add(step, part, variable.usage(), fault);
    }

    /** A magic such as {@code %%writefile} or {@code !make} that has just run, and is never run again unasked. */
    public void magicWithEffects(MagicCall call) {
        String text = call.name() + " " + call.arguments() + "\n" + call.body();
        long position = outline.next();
        steps.fileWriters.put(position, Stamps.of(text));
        Set<String> names = Stream.concat(
                        SHELL_SEPARATOR.splitAsStream(text),
                        SHELL_WORD_WITH_SPACES
                                .matcher(text)
                                .results()
                                .map(found -> found.group().replaceAll("^[\"']|[\"']$|\\\\(?= )", "")))
                .filter(StateUse.FILE_NAME.asMatchPredicate())
                .collect(toSet());
        // A script may compute the names of the files that it writes.
        steps.files.written(
                StateUse.union(names, steps.files.changedUnnoticed()),
                new WritingStep(
                        position,
                        outline.running(),
                        false,
                        APPENDS.matcher(text).find()));
        workerClient.usedFiles().watch();
        onChange.accept(position);
    }

    private boolean onlyPrints(StateUse state) {
        return Set.of(
                                Trait.USES_STREAMS,
                                Trait.USES_LOCALE,
                                Trait.REFLECTS,
                                Trait.NAMES_CLASSES,
                                Trait.DESCRIBES_OBJECTS)
                        .containsAll(state.traits())
                && !session.model().areStreamsRedirected();
    }

    private long note(Part part, String variable, Mutability mutability, Usage usage, Optional<Reply.CodeFault> fault) {
        return definitions
                .journal()
                .add(new JournalEntry.Ran(
                        PartReference.of(part), variable, mutability, usage, fault.isPresent(), outline.position()));
    }

    private void add(PlainStep step, Part part, Usage usage, Optional<Reply.CodeFault> fault) {
        onUsage.accept(usage);
        step.usage = usage;
        step.imports = definitions.usersImportsFor(StepCompiler.wordsOf(step));
        step.bindings = StepCompiler.bindingsOf(step, definitions, Map.of());
        step.generation = workerClient.generation();
        fault.ifPresent(found -> failed(step, part, found));
        steps.add(step);
        if (step.code == null) {
            onOutdated.accept(step);
        } else {
            if (fault.isEmpty()) {
                askWorkerAbout(step);
            }
            StepNode node = session.ran(step);
            step.liveStamp = node.stamp;
            definitions.journal().noteSetUp(step.moment, node.sourceMoments);

            step.changedState = node.changesState || node.touches.writesFiles() || node.touches.usesLibraryState();
            fault.ifPresent(found -> step.threw(node.stamp, found));
            if (node.touches.writesFiles()) {
                steps.fileWriters.put(step.position, node.stamp);
                steps.files.written(StateUse.union(node.fileNames, step.fileNames), WritingStep.of(node));
            }
            if (!session.ranOnItsOwnVariables(step)) {
                onOutdated.accept(step);
            }
        }
        onChange.accept(step.position);
    }

    /** Finds out what the step's text cannot tell: where it left the streams, which files it used, and which its variable names. */
    private void askWorkerAbout(PlainStep step) {
        if (session.traitsOf(step).contains(Trait.READS_FILES)
                || session.traitsOf(step).contains(Trait.WRITES_FILES)) {
            step.usedFiles = workerClient.usedFiles().of(requireNonNull(step.code));
        }
        step.sawOtherName = workerClient.seenNames().sawOtherName(requireNonNull(step.code));
        step.setStreams = session.traitsOf(step).contains(Trait.REDIRECTS_STREAMS);
        step.leftStreamsRedirected = step.setStreams
                && workerClient
                        .call(id -> new Request.LeftStreamsRedirected(id, requireNonNull(step.code)))
                        .value()
                        .containsValue("true");
        // A class of the user's may be called Path too, and its toString must not be run.
        if (step.declares != null
                && step.declares.mutability() == Mutability.JDK_VALUE
                && PATH_TYPE.matcher(step.declares.type()).matches()) {
            String name = step.declares.name();
            step.fileNames = Set.copyOf(workerClient
                    .call(id -> new Request.ShowVariable(id, step.firstHolder, name))
                    .value()
                    .values());
        }
    }

    private void failed(PlainStep step, Part part, Reply.CodeFault fault) {
        step.ending = fault.cause() == Reply.FaultCause.STOPPED ? PlainStep.Ending.CUT_SHORT : PlainStep.Ending.THREW;
        if (step.declares == null || !fault.reachedStub()) {
            Set<String> words = WORD.matcher(
                            part.source().text().substring(part.last().end()))
                    .results()
                    .map(MatchResult::group)
                    .collect(toSet());
            step.skipsCode = !words.isEmpty();
            step.skippedIds = words.stream()
                    .flatMap(word -> definitions.graph().idsNamed(word).stream())
                    .collect(toSet());
        }
    }
}
