package litmus.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import litmus.internal.session.Magic;
import litmus.internal.session.MagicCall;
import litmus.internal.session.MagicContext;
import litmus.internal.trace.Trace;
import litmus.internal.trace.TracedCall;
import litmus.session.SessionOptions;
import org.junit.jupiter.api.Test;

/** Traced and untraced runs of generated programs must agree, and the trace must agree with what the program says of itself. */
class RandomTraceTest {
    private final List<Trace> traces = new ArrayList<>();

    @Test
    void tracingChangesNothing() {
        try (SessionDriver plain = new SessionDriver();
                SessionDriver traced = new SessionDriver(SessionOptions.builder(), List.of(new Collecting()))) {
            plain.run("int total;").ok();
            traced.run("int total;").ok();
            for (int seed = 0; seed < 4 * Integer.getInteger("litmus.seeds", 1); seed++) {
                // Types of other names start with static fields of their own.
                String program = RandomProgram.of(seed).replaceAll("\\b(Log|Late|Base|Box|Bag)\\b", "$1" + seed);
                boolean draws = seed % 4 == 3;
                SessionDriver.Ran expected = plain.run("\n" + program);
                SessionDriver.Ran ran = traced.run("%%trace" + (draws ? " --draw\n" : "\n") + program);

                assertThat(ran.value()).as(program).isEqualTo(expected.value());
                assertThat(ran.output()).as(program).isEqualTo(expected.output());
                Trace trace = traces.get(seed);
                if (draws) {
                    assertThat(trace.steps()).hasSizeGreaterThan(10);
                } else {
                    TracedCall cell = trace.calls().get(0);
                    assertThat(trace.note()).isEmpty();
                    assertThat(cell.callCount()).as(program).isEqualTo(Long.parseLong(expected.output()));
                    assertThat(lastValueOf("total", cell))
                            .as(program)
                            .isEqualTo(plain.session.valueOf("total").orElseThrow());
                }
                plain.run("total = 0;").ok();
                traced.run("total = 0;").ok();
            }
        }
    }

    private static String lastValueOf(String variable, TracedCall call) {
        return call.lines().stream()
                .flatMap(line -> Stream.ofNullable(line.changes().get(variable)))
                .reduce("0", (earlier, later) -> later);
    }

    private final class Collecting implements Magic {
        @Override
        public List<String> names() {
            return List.of("%%trace");
        }

        @Override
        public String help() {
            return "Keeps the cell's trace.";
        }

        @Override
        public void run(MagicCall call, MagicContext context) {
            context.traces().traceCell(!call.arguments().isEmpty(), trace -> traces.add(trace.orElseThrow()));
        }
    }
}
