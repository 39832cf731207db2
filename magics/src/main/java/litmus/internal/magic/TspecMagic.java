package litmus.internal.magic;

import java.util.List;
import litmus.internal.session.CellFailure;
import litmus.internal.session.HostTest;
import litmus.internal.session.Magic;
import litmus.internal.session.MagicCall;
import litmus.internal.session.MagicContext;
import litmus.internal.tspec.CommandSettings;
import litmus.internal.tspec.CommandTest;
import litmus.internal.tspec.Recording;
import litmus.internal.tspec.Spec;
import litmus.internal.tspec.SpecException;
import litmus.internal.tspec.SpecRunner;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.CellError;
import litmus.session.Event;
import litmus.session.SessionOptions;
import litmus.session.SessionOptions.Audience;
import litmus.session.SessionOptions.Mode;
import org.jspecify.annotations.Nullable;

final class TspecMagic implements Magic {
    private @Nullable SpecRunner runner;
    private boolean isInCell;

    @Override
    public List<String> names() {
        return List.of("%%tspec");
    }

    @Override
    public String help() {
        return """
                Runs commands, and checks what they print, return and write.

                %%tspec
                :test sorts its input
                $ printf 'pear\\napple\\n' | sort
                apple
                pear
                $ ls nothing-here
                *No such file* (glob)
                [2]

                Commands write to .side_effects, which is emptied first unless --keep is given.
                --record rewrites the expectations from what happens, and --fix rewrites byte counts.""";
    }

    @Override
    public boolean declaresTests() {
        return true;
    }

    @Override
    public Effect effect() {
        return Effect.NONE;
    }

    @Override
    public void run(MagicCall call, MagicContext context) throws InterruptedException {
        TspecCell cell = new TspecCell("", " " + call.arguments(), call.body());
        cell.misuse().ifPresent(message -> {
            throw call.failure(message);
        });
        boolean isHeadless = context.options().audience() == Audience.HEADLESS;
        if (cell.has(TspecCell.FIX) && !isHeadless) {
            cell = cell.fixed();
            context.show(new Event.ReplaceCell(wholeCell(call, context).fixed().text()));
        }
        Spec spec = parse(cell, call);
        isInCell = true;
        try {
            if (cell.has(TspecCell.RECORD) && context.options().mode() != Mode.LIST) {
                record(spec, cell, call, context);
            } else {
                List<CommandTest> tests = runner(context).tests(spec, cell.has(TspecCell.KEEP));
                if (!cell.has(TspecCell.KEEP) && context.options().mode() == Mode.EAGER) {
                    runner(context).emptyNow();
                }
                context.declare(
                        tests.stream().map(test -> hosted(test, context)).toList());
            }
        } finally {
            isInCell = false;
            unlockFolderIfIdle(context);
        }
    }

    private static Spec parse(TspecCell cell, MagicCall call) {
        Spec spec;
        try {
            spec = cell.parse(call.location());
        } catch (SpecException e) {
            int count = e.problems().size();
            throw new CellFailure(new CellError(
                    CellError.Kind.USAGE,
                    "SpecError",
                    count == 1 ? "the spec has a mistake" : "the spec has " + count + " mistakes",
                    e.problems().get(0).location(),
                    String.valueOf(e.getMessage()).lines().toList()));
        }
        if (spec.tests().isEmpty()) {
            throw call.failure("This %%tspec cell has no command. Start one with \"$ \", as in: $ echo hello");
        }
        return spec;
    }

    /** The running cell, which must be this magic and nothing else for its text to be replaced. */
    private static TspecCell wholeCell(MagicCall call, MagicContext context) {
        return TspecCell.of(context.cell().text())
                .filter(cell -> cell.body().strip().equals(call.body().strip()))
                .orElseThrow(() -> call.failure("--record and --fix rewrite the cell, so it must start with %%tspec."));
    }

    /**
     * Records the cell and replaces its text. Jupyter applies a replacement only if the cell succeeds, so with a front
     * end that sends cell ids it succeeds, without a verdict. Any other front end may leave {@code --record} in the
     * cell, so there the new text is printed and the cell fails.
     */
    private void record(Spec spec, TspecCell cell, MagicCall call, MagicContext context) throws InterruptedException {
        if (context.options().audience() == Audience.HEADLESS) {
            throw call.failure(TspecCell.STILL_RECORDS);
        }
        TspecCell whole = wholeCell(call, context);
        Recording recording = runner(context).record(spec, cell.has(TspecCell.KEEP), true);
        List<TestResult> errors = recording.results().stream()
                .filter(result -> result.status() == Status.ERROR)
                .toList();
        if (!errors.isEmpty()) {
            context.show(new Event.Notice("Nothing was recorded."));
            context.showResults(errors);
            return;
        }
        String text = whole.fixed().recorded(recording).text();
        context.show(new Event.ReplaceCell(text));
        if (context.cell().id().isEmpty()) {
            context.show(new Event.Notice(text));
            throw call.failure("A recording is never a pass. Read the text above, and run it in this cell's place.");
        }
        context.show(new Event.Notice("Recorded, and not yet tested. Read the cell's new text, then run it again."));
    }

    private HostTest hosted(CommandTest test, MagicContext context) {
        return new HostTest() {
            @Override
            public TestInfo info() {
                return test.info();
            }

            @Override
            public TestResult run() throws InterruptedException {
                try {
                    return test.run();
                } finally {
                    unlockFolderIfIdle(context);
                }
            }
        };
    }

    /**
     * A headless run holds the folder's lock to its end. A live notebook may sit idle for days, so it unlocks after
     * each cell.
     */
    private void unlockFolderIfIdle(MagicContext context) {
        if (runner != null && !isInCell && context.options().audience() != Audience.HEADLESS) {
            runner.unlockFolder();
        }
    }

    private SpecRunner runner(MagicContext context) {
        if (runner == null) {
            SessionOptions options = context.options();
            CommandSettings settings = CommandSettings.in(options.directory())
                    .withEnvironment(options.environment())
                    .withTimeout(options.testTimeout())
                    .withListener(context.commandListener());
            runner = new SpecRunner(settings, () -> {
                if (options.audience() != Audience.HEADLESS) {
                    context.show(new Event.Notice("Waiting for another run of command tests in this folder."));
                }
            });
            context.onClose(runner::close);
        }
        return runner;
    }
}
