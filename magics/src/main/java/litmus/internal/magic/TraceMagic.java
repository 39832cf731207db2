package litmus.internal.magic;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import litmus.internal.html.TraceHtml;
import litmus.internal.picture.StepDisplay;
import litmus.internal.session.Magic;
import litmus.internal.session.MagicCall;
import litmus.internal.session.MagicContext;
import litmus.internal.session.SideRun;
import litmus.internal.session.TraceControl;
import litmus.internal.trace.Trace;
import litmus.internal.traceview.SourceLines;
import litmus.internal.traceview.TraceText;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.Event;

/** {@code %%trace} and {@code %trace}. */
final class TraceMagic implements Magic {
    private static final String DRAW = "--draw";
    private static final Pattern DRAW_OPTION = Pattern.compile("^" + DRAW + "(\\s+|$)|\\s+" + DRAW + "$");
    private static final int NAMES_SUGGESTED = 5;

    @Override
    public List<String> names() {
        return List.of("%trace", "%%trace");
    }

    @Override
    public String help() {
        return """
                Shows the calls that a cell or a test makes, each with a table of its lines and variables.

                    %%trace
                    factorial(3)

                %trace "leap years" runs that test aside, and opens at the calls of the check that fails.
                With --draw, either one steps through pictures of the stack and the heap.""";
    }

    @Override
    public Effect effect() {
        return Effect.NONE;
    }

    @Override
    public void run(MagicCall call, MagicContext context) throws InterruptedException {
        Matcher option = DRAW_OPTION.matcher(call.arguments());
        boolean draws = option.find();
        MagicCall rest = new MagicCall(call.name(), option.replaceAll(""), "", call.location());
        if (!context.traces().isPossible()) {
            context.show(new Event.Notice(call.name() + " is left out when a submission is graded."));
        } else if (!call.name().startsWith("%%")) {
            traceTest(chooseTest(rest, context), draws, call, context);
        } else if (!call.body().isEmpty()) {
            throw call.failure("%%trace stands once, at the top of its cell.");
        } else if (rest.arguments().isEmpty() || rest.arguments().startsWith("//")) {
            context.traces()
                    .traceCell(
                            draws,
                            trace -> show(
                                    trace,
                                    draws,
                                    context,
                                    "This cell ran no code, so there is no trace. Call a method below %%trace, or name a test with %trace."));
        } else {
            throw call.failure("%%trace takes only " + DRAW
                    + " on its line. Put the code on the lines below, or write %trace with the name of a test.");
        }
    }

    private static void traceTest(TestInfo test, boolean draws, MagicCall call, MagicContext context)
            throws InterruptedException {
        TraceControl.TracedTest traced = context.traces().traceTest(test, draws);
        TestResult result = traced.outcome().result();
        if (traced.outcome().kind() == SideRun.Outcome.Kind.LEFT_OUT) {
            throw call.failure("\"" + test.name() + "\" cannot be traced aside: " + result.reason() + "."
                    + (test.location().file().endsWith(".java")
                            ? ""
                            : " With %%trace at the top of its cell, it is traced whenever that cell runs it."));
        }
        display(Map.of("text/plain", TraceText.verdict(result), "text/html", TraceHtml.verdict(result)), context);
        show(traced.trace(), draws, context, "None of its code ran, so there is no trace.");
    }

    /** A part of a name will do, if only one test has it. Of several with one name, the last counts. */
    private static TestInfo chooseTest(MagicCall call, MagicContext context) {
        if (call.arguments().isEmpty()) {
            throw call.failure(
                    "%trace needs the name of a test, as in %trace \"leap years\". To trace other code, put it below %%trace.");
        }
        String name = call.argumentAsName();
        Map<String, TestInfo> byName = new LinkedHashMap<>();
        context.session().tests().forEach(test -> byName.put(test.name(), test));
        List<String> fitting = Stream.of(name, call.arguments())
                .filter(byName::containsKey)
                .limit(1)
                .toList();
        if (fitting.isEmpty()) {
            fitting = byName.keySet().stream()
                    .filter(each -> each.toLowerCase(Locale.ROOT).contains(name.toLowerCase(Locale.ROOT)))
                    .toList();
        }
        if (fitting.isEmpty()) {
            throw call.failure(
                    "There is no test \"" + name + "\". %tests lists them. To trace other code, put it below %%trace.");
        } else if (fitting.size() > 1) {
            throw call.failure(fitting.size() + " tests have \"" + name + "\" in their names. Choose one, such as "
                    + fitting.stream()
                            .limit(NAMES_SUGGESTED)
                            .map(each -> "\"" + each + "\"")
                            .collect(joining(" or ")) + ".");
        }
        return requireNonNull(byName.get(fitting.get(0)));
    }

    private static void show(Optional<Trace> recorded, boolean draws, MagicContext context, String ifEmpty) {
        if (recorded.isEmpty() || recorded.get().isEmpty()) {
            context.show(new Event.Notice(
                    recorded.isEmpty() ? "The trace was lost with the JVM that ran the code." : ifEmpty));
            return;
        }
        Trace trace = recorded.get();
        if (draws) {
            display(StepDisplay.of(trace.steps(), !trace.note().isEmpty(), context.traces()::textAround), context);
        } else {
            SourceLines sources = new SourceLines(context.traces()::textAround);
            display(
                    Map.of(
                            "text/plain",
                            TraceText.of(trace.calls(), sources),
                            "text/html",
                            TraceHtml.of(trace.calls(), sources)),
                    context);
            if (!trace.note().isEmpty()) {
                context.show(new Event.Notice(trace.note()));
            }
        }
    }

    private static void display(Map<String, String> data, MagicContext context) {
        context.show(new Event.Display("trace-" + Long.toHexString(System.nanoTime()), data, false));
    }
}
