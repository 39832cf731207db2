package litmus.internal.magic;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import litmus.internal.session.Magic;
import litmus.internal.session.MagicCall;
import litmus.internal.session.MagicContext;
import litmus.internal.source.Source;
import litmus.internal.source.TimedCode;

/** {@code %timeit}. The code runs as one ordinary statement of the session, so replay knows what it may have changed. */
final class TimeitMagic implements Magic {
    private static final Pattern OPTION =
            Pattern.compile("-([nrw])(?:\\s*+(\\d[\\d_.]*+)|\\s++(?=[\\w\"]))(?:\\s++|$|(?<=\\s))");

    @Override
    public List<String> names() {
        return List.of("%timeit", "%%timeit");
    }

    @Override
    public String help() {
        return """
                Warms code up, runs it many times, and gives the median time of a run and its spread.

                %timeit fibonacci(n)
                %timeit -n 1000 -r 5 -w 0.5 fibonacci(n)

                -n is the runs in a round, -r the rounds, and -w the seconds of warming up. After %%timeit,
                the rest of the line is set-up, which runs before each round and is not timed.

                %%timeit -n 1 int[] copy = numbers.clone();
                Arrays.sort(copy);""";
    }

    @Override
    public Effect effect() {
        return Effect.JAVA;
    }

    @Override
    public void run(MagicCall call, MagicContext context) {
        Map<String, String> options = new HashMap<>(Map.of("n", "0", "r", "0", "w", "1"));
        String line = call.arguments();
        for (Matcher option = OPTION.matcher(line); option.lookingAt(); option = OPTION.matcher(line)) {
            options.put(option.group(1), checked(option.group(1), requireNonNullElse(option.group(2), ""), call));
            line = line.substring(option.end());
        }
        boolean hasBody = !call.body().isBlank();
        Source setUp = new Source(hasBody ? line : "", call.location());
        Source code =
                hasBody ? new Source(call.body(), call.location().plusLines(1)) : new Source(line, call.location());

        String statement =
                TimedCode.of(setUp, code, options.get("n") + "L, " + options.get("r") + ", " + options.get("w"));
        context.evaluate(statement, call.location());
    }

    /** As a literal of Java's. */
    private static String checked(String option, String value, MagicCall call) {
        String number = value.replace("_", "");
        if (option.equals("w") && number.matches("\\d{1,6}(\\.\\d{1,9})?")) {
            return Double.toString(Double.parseDouble(number));
        } else if (option.equals("w")) {
            throw call.failure("-w needs a number of seconds, as in -w 0.5.");
        } else if (!number.matches(option.equals("n") ? "[1-9]\\d{0,14}" : "[1-9]\\d{0,5}")) {
            throw call.failure("-" + option + " needs a whole number from 1 up, as in -" + option + " 10.");
        }
        return number;
    }
}
