package litmus.internal.engine;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import litmus.internal.javac.session.AnchoredNames;
import litmus.internal.journal.Journal;
import litmus.internal.journal.JournalEntry;
import litmus.internal.replay.NotebookState;
import litmus.internal.session.Cell;
import litmus.internal.session.Evaluation;
import litmus.internal.session.HostTest;
import litmus.internal.session.Magic;
import litmus.internal.session.MagicCall;
import litmus.internal.session.MagicContext;
import litmus.internal.session.ProjectControl;
import litmus.internal.session.Session;
import litmus.internal.session.SessionControl;
import litmus.internal.session.TestQuery;
import litmus.internal.session.TraceControl;
import litmus.internal.source.Part;
import litmus.internal.source.Token;
import litmus.internal.source.Tokens;
import litmus.internal.tspec.CommandListener;
import litmus.internal.workerclient.Isolation;
import litmus.result.Location;
import litmus.result.TestResult;
import litmus.session.Event;
import litmus.session.SessionOptions;
import org.jspecify.annotations.Nullable;

/** One call of a magic, and what the magic sees of its cell. */
final class MagicRun implements MagicContext {
    private final CellRun run;
    private final Engine engine;
    private @Nullable List<String> yielded;

    MagicRun(CellRun run) {
        this.run = run;
        this.engine = run.engine();
    }

    void run(Part part) {
        MagicCall call = part.magic().orElseThrow();
        boolean listing = options().mode() == SessionOptions.Mode.LIST;
        Optional<Magic> magic = engine.magics().find(call.name());
        if (listing
                && magic.filter(found -> found.declaresTests() || found.findsTestsInProject())
                        .isEmpty()) {
            return;
        }
        Magic known = magic.orElseThrow(() -> call.failure(engine.magics().unknown(call.name())));
        Optional<Isolation> isolation = engine.workspace().workerClient().isolation();
        if (isolation.isPresent() && !isolation.get().allows(known)) {
            throw call.failure(call.name() + " is left out when a submission is graded.");
        }
        if (known.effect() == Magic.Effect.FILES) {
            commandListener().beforeCommand(call.arguments() + "\n" + call.body(), Optional.empty());
        }
        Journal journal = engine.workspace().definitions().journal();
        String target = Tokens.text(part.tokens().subList(0, part.tokens().size() - 1));
        long called = journal.add(new JournalEntry.Called(
                call, target, engine.workspace().state().outline().position()));

        if (call.location().sourceName().equals(run.cell().start().sourceName())) {
            NotebookState state = engine.workspace().state();
            state.classPath()
                    .beginMagic(state.outline().position(), call.location().line());
        }
        takeInSaves();
        try {
            engine.cancellation().interruptibly(() -> {
                known.run(call, this);
                return call;
            });
        } catch (IOException | InterruptedException | UncheckedIOException e) {
            engine.cancellation().check(call.location());
            throw call.failure(call.name() + " failed: " + e);
        } finally {
            if (known.effect() == Magic.Effect.FILES) {
                engine.workspace().state().recorder().magicWithEffects(call);
            }
        }
        engine.cancellation().check(call.location());
        if (known.effect() == Magic.Effect.FILES) {
            takeInSaves();
        }
        if (part.tokens().size() > 1) {
            assignYielded(part.tokens().subList(0, part.tokens().size() - 1), call);
        }
        journal.add(new JournalEntry.Returned(called));
    }

    /** For a magic that only watches its cell, and so has no place in the journal. */
    void runUnrecorded(MagicCall call) {
        try {
            engine.magics()
                    .find(call.name())
                    .orElseThrow(() -> call.failure(engine.magics().unknown(call.name())))
                    .run(call, this);
        } catch (IOException | InterruptedException e) {
            throw call.failure(call.name() + " failed: " + e);
        }
    }

    private void takeInSaves() {
        engine.cancellation().withoutInterrupts(() -> engine.project().takeInSaves(run));
    }

    private void assignYielded(List<Token> target, MagicCall call) {
        List<String> strings = yielded;
        if (strings == null) {
            throw call.failure(call.name() + " has no value to assign. Put it on a line of its own.");
        }
        boolean undeclared = target.size() == 2
                && !engine.workspace().definitions().isDefined(target.get(0).text());
        // The plain name is the better one in an export, but a variable "java" would hide its package.
        String list = engine.workspace().definitions().isDefined("java")
                ? AnchoredNames.anchored(List.class)
                : List.class.getName();
        String value =
                strings.stream().map(Tokens::quote).collect(joining(", ", " " + list + ".<java.lang.String>of(", ");"));
        evaluate((undeclared ? "var " : "") + Tokens.text(target) + value, call.location());
    }

    @Override
    public Session session() {
        return engine;
    }

    @Override
    public SessionControl control() {
        return new CellControl(run);
    }

    @Override
    public ProjectControl project() {
        return new CellProjectControl(run, engine.project());
    }

    @Override
    public TraceControl traces() {
        return run.traces();
    }

    @Override
    public SessionOptions options() {
        return engine.options();
    }

    @Override
    public Cell cell() {
        return run.cell();
    }

    @Override
    public List<Magic> magics() {
        return engine.magics().all();
    }

    @Override
    public List<Evaluation> history() {
        return engine.runner().history();
    }

    @Override
    public void show(Event event) {
        run.show(event);
    }

    @Override
    public void evaluate(String text, Location start) {
        run.evaluate(text, start);
    }

    @Override
    public void yieldStrings(List<String> strings) {
        yielded = List.copyOf(strings);
    }

    @Override
    public List<Path> classPath() {
        return engine.classPath();
    }

    @Override
    public void addToClassPath(List<Path> entries) {
        engine.workspace()
                .state()
                .addedToClassPath(
                        entries.stream().map(options().directory()::resolve).toList());
        engine.cancellation().withoutInterrupts(() -> engine.libraries().add(entries));
    }

    @Override
    public Set<Path> usedClassPath() {
        return engine.workspace().workerClient().usedClassPath();
    }

    @Override
    public void removeFromClassPath(List<Path> unused) {
        engine.cancellation().withoutInterrupts(() -> engine.libraries().remove(unused));
    }

    @Override
    public void declare(List<HostTest> tests) {
        tests.forEach(test -> engine.workspace().suite().declarer().add(test, run.group()));
        engine.cancellation().withoutInterrupts(() -> engine.workspace().suite().runNew(run.group()));
    }

    @Override
    public void showResults(List<TestResult> results) {
        run.showResults(results);
    }

    @Override
    public void showResults(List<TestResult> results, TestQuery query) {
        run.showResults(results, query);
    }

    @Override
    public CommandListener commandListener() {
        return engine.workspace()
                .workerClient()
                .isolation()
                .<CommandListener>map(graded -> graded::beforeCommand)
                .orElse(CommandListener.NONE);
    }

    @Override
    public void onClose(Runnable action) {
        engine.onClose(action);
    }
}
