package litmus.internal.magic;

import java.util.List;
import java.util.Map;
import litmus.internal.html.MutationHtml;
import litmus.internal.mutant.MutationReport;
import litmus.internal.mutation.MutationText;
import litmus.internal.select.Selection;
import litmus.internal.session.Magic;
import litmus.internal.session.MagicCall;
import litmus.internal.session.MagicContext;
import litmus.internal.session.MutationTesting;
import litmus.session.Event;

/** {@code %mutate}: which small faults in the code the tests would let through. */
final class MutateMagic implements Magic {

    @Override
    public List<String> names() {
        return List.of("%mutate");
    }

    @Override
    public String help() {
        return """
                Makes small faults in the named methods or classes, or in all the code, and shows those that no test notices.

                %mutate isLeap Cart.total""";
    }

    @Override
    public Effect effect() {
        return Effect.NONE;
    }

    @Override
    public void run(MagicCall call, MagicContext context) throws InterruptedException {
        for (String word : call.words()) {
            if (word.startsWith("-")) {
                throw call.failure("%mutate takes only names, as in %mutate isLeap. It has no option " + word + ".");
            }
        }
        MutationReport report = MutationTesting.of(context.session())
                .mutate(call.words(), Selection.DEFAULT, call.location(), new MutationTesting.Listener() {
                    @Override
                    public void progress(Event.Progress progress) {
                        context.show(progress);
                    }

                    @Override
                    public void interrupted(MutationReport soFar, int total) {
                        if (!soFar.texts().isEmpty()) {
                            context.show(new Event.Notice(
                                    "Only " + soFar.results().size() + " of " + total + " mutants were tried."));
                            show(soFar, context);
                        }
                    }
                });
        show(report, context);
    }

    private static void show(MutationReport report, MagicContext context) {
        context.show(new Event.Display(
                "mutants-" + Long.toHexString(System.nanoTime()),
                Map.of("text/plain", MutationText.of(report), "text/html", MutationHtml.of(report)),
                false));
    }
}
