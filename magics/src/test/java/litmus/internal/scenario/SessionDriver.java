package litmus.internal.scenario;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import litmus.internal.engine.Engine;
import litmus.internal.magic.BuiltInMagics;
import litmus.internal.report.PlainTable;
import litmus.internal.session.Cell;
import litmus.internal.session.Frontend;
import litmus.internal.session.Magic;
import litmus.internal.session.Session;
import litmus.result.Failure;
import litmus.result.Row;
import litmus.result.TestResult;
import litmus.session.CellError;
import litmus.session.Event;
import litmus.session.SessionOptions;

/** A real session, and what each of its cells showed. */
final class SessionDriver implements AutoCloseable {
    final Session session;
    final Queue<String> input = new ConcurrentLinkedQueue<>();
    private final List<Event> events = Collections.synchronizedList(new ArrayList<>());
    private volatile String interruptOn = "";
    private final BlockingQueue<Runnable> idleWork = new LinkedBlockingQueue<>();
    private int count;

    record Ran(Optional<CellError> error, List<Event> events) {
        <T> List<T> all(Class<T> type) {
            return events.stream().filter(type::isInstance).map(type::cast).toList();
        }

        List<Row> rows() {
            return all(Event.Table.class).stream()
                    .filter(table -> !table.isUpdate())
                    .flatMap(table -> table.rows().stream())
                    .toList();
        }

        /** Each row as "PASS name", followed by its mark if it has one. */
        List<String> verdicts() {
            return rows().stream()
                    .map(row -> row.result().status().label() + " "
                            + row.result().name() + (row.change() == Row.Change.NONE ? "" : " " + row.change()))
                    .toList();
        }

        TestResult only() {
            assertThat(rows()).as(text()).hasSize(1);
            return rows().get(0).result();
        }

        String value() {
            ok();
            return all(Event.Value.class).stream()
                    .map(value -> value.data().get("text/plain"))
                    .collect(joining());
        }

        String output() {
            return all(Event.Output.class).stream().map(Event.Output::text).collect(joining());
        }

        Ran ok() {
            assertThat(error).as(text()).isEmpty();
            return this;
        }

        String text() {
            StringBuilder text = new StringBuilder(output());
            all(Event.Notice.class).forEach(notice -> text.append(notice.text()).append('\n'));
            all(Event.Display.class)
                    .forEach(display ->
                            text.append(display.data().get("text/plain")).append('\n'));
            all(Event.Value.class)
                    .forEach(
                            value -> text.append(value.data().get("text/plain")).append('\n'));
            if (!rows().isEmpty()) {
                text.append(PlainTable.of(rows())).append('\n');
            }
            error.ifPresent(found -> text.append(String.join("\n", found.lines())));
            return text.toString();
        }
    }

    SessionDriver() {
        this(SessionOptions.builder());
    }

    SessionDriver(SessionOptions.Builder options) {
        this(options, BuiltInMagics.create());
    }

    SessionDriver(SessionOptions.Builder options, List<Magic> magics) {
        addUnlessGiven(options, "-Xmx", "256m");
        // A test's worker ends too soon for the optimising compiler, which would take a quarter of its time.
        addUnlessGiven(options, "-XX:TieredStopAtLevel=", "1");
        session = Engine.open(options.build(), magics, new Frontend() {
            @Override
            public void show(Event event) {
                events.add(event);
                String text = event instanceof Event.Output output
                        ? output.text()
                        : event instanceof Event.Progress progress ? progress.running() : "";
                if (!interruptOn.isEmpty() && text.contains(interruptOn)) {
                    interruptOn = "";
                    interrupt();
                }
            }

            @Override
            public Optional<Executor> whenIdle() {
                return Optional.of(idleWork::add);
            }

            @Override
            public Optional<String> readLine(String prompt, BooleanSupplier cancelled) {
                show(new Event.Output(false, "<" + prompt + ">"));
                return Optional.ofNullable(input.poll());
            }
        });
    }

    /** For tests of what the optimising compiler could break, such as stopping a loop. */
    static SessionDriver withFullJit() {
        return new SessionDriver(SessionOptions.builder().jvmOptions(List.of("-XX:TieredStopAtLevel=4")));
    }

    private static void addUnlessGiven(SessionOptions.Builder options, String name, String value) {
        if (options.build().jvmOptions().stream().noneMatch(option -> option.startsWith(name))) {
            options.jvmOptions(List.of(name + value));
        }
    }

    static JsonNode cases(String name) throws IOException {
        try (InputStream in = SessionDriver.class.getResourceAsStream("/cases/" + name + ".json")) {
            return new ObjectMapper().readTree(in);
        }
    }

    /** As a front end that sends no cell ids. */
    Ran run(String text) {
        return run(Cell.of(text, ++count));
    }

    Ran run(String id, String text) {
        return run(Cell.of(text, ++count).withId(id));
    }

    /** Interrupts the next cell once it prints this, or once a test of this name has run for a while. */
    SessionDriver interruptingAt(String text) {
        interruptOn = text;
        return this;
    }

    /** The only test that the text declares, with every earlier test out of the way. */
    TestResult test(String text) {
        run("%scope").ok();
        return run(text).only();
    }

    /** The first failure of a test with this body. */
    Failure failure(String body) {
        TestResult result = test("%%test \"t\"\n" + body);
        assertThat(result.failures()).as(body).isNotEmpty();
        return result.failures().get(0);
    }

    private void interrupt() {
        session.interrupt();
    }

    Ran run(Cell cell) {
        return taken(session.evaluate(cell));
    }

    /** Waits until the session notices a saved file by itself, and gives what it then shows. */
    Ran awaitSave() throws InterruptedException {
        while (events.isEmpty()) {
            runIdleWork();
        }
        return taken(Optional.empty());
    }

    /** Waits until the session wants to work by itself, and lets it. */
    void runIdleWork() throws InterruptedException {
        requireNonNull(idleWork.poll(1, TimeUnit.MINUTES), "The session has no work")
                .run();
    }

    private Ran taken(Optional<CellError> error) {
        synchronized (events) {
            Ran ran = new Ran(error, List.copyOf(events));
            events.clear();
            return ran;
        }
    }

    @Override
    public void close() {
        session.close();
    }
}
