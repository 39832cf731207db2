package litmus.internal.magic;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import litmus.internal.engine.Engine;
import litmus.internal.session.Cell;
import litmus.internal.session.Session;
import litmus.internal.session.TestPlan;
import litmus.result.Location;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.CellError;
import litmus.session.Event;
import litmus.session.SessionOptions;
import litmus.session.SessionOptions.Audience;
import litmus.session.SessionOptions.Mode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class TspecMagicTest {
    @TempDir
    Path folder;

    private final List<Event> events = new CopyOnWriteArrayList<>();
    private final List<Session> sessions = new ArrayList<>();

    private Session open(SessionOptions.Builder options) {
        Session session = Engine.open(options.directory(folder).build(), BuiltInMagics.create(), events::add);
        sessions.add(session);
        return session;
    }

    private Session open(Audience audience) {
        return open(SessionOptions.builder().audience(audience));
    }

    @AfterEach
    void closeSessions() {
        sessions.forEach(Session::close);
    }

    private List<String> replacements() {
        return events.stream()
                .filter(Event.ReplaceCell.class::isInstance)
                .map(event -> ((Event.ReplaceCell) event).text())
                .toList();
    }

    private static Cell cell(String text, int number) {
        return Cell.of(text, number).withId("id-" + number);
    }

    @Test
    void cellsStartAfreshUnlessKeptAndARedTestIsAnError() {
        Session session = open(Audience.NOTEBOOK);
        assertThat(session.evaluate(cell("%%tspec\n$ touch .side_effects/f", 1)))
                .isEmpty();
        assertThat(session.evaluate(cell("%%tspec --keep\n$ ls .side_effects\nf", 2)))
                .isEmpty();
        assertThat(session.evaluate(cell("// why\n\n%%tspec\n:test gone\n$ ls .side_effects\nf", 3)))
                .map(CellError::kind)
                .contains(CellError.Kind.RED_TESTS);
        assertThat(session.results().get(2).failures().get(0).location()).isEqualTo(Location.inCell(3, 5));
        assertThat(session.run(TestPlan.of(test -> true)))
                .extracting(TestResult::status)
                .containsExactly(Status.PASSED, Status.PASSED, Status.FAILED);
    }

    @Test
    void aMalformedCellNamesItsMistakesAndFixRewritesThem() {
        Session session = open(Audience.NOTEBOOK);
        String body = "\n:command c\n:blob executable %d\necho\n:blob args %d\né\n:blob stdout 3\né\n";
        assertThat(session.evaluate(cell("%%tspec" + body.formatted(5, 1), 1))
                        .orElseThrow()
                        .lines())
                .anyMatch(line -> line.startsWith("cell 1, line 3: wrong byte count"))
                .anyMatch(line -> line.startsWith("  NOTE: Use 2"));
        assertThat(session.evaluate(cell("%%tspec --fix" + body.formatted(5, 1), 1)))
                .isEmpty();
        assertThat(replacements()).containsExactly("%%tspec" + body.formatted(4, 2));
        assertThat(session.evaluate(cell("%%tspec --recrod\n$ true", 2))
                        .orElseThrow()
                        .message())
                .contains("--recrod");
        assertThat(session.evaluate(cell("%%tspec\n", 3)).orElseThrow().message())
                .contains("no command");
    }

    @Test
    void aRecordingReplacesTheCellAndIsNeverAPass() {
        Session session = open(Audience.NOTEBOOK);
        String typed = "// why\n%%tspec --record --keep\n$ echo hi";
        String recorded = "// why\n%%tspec --keep\n$ echo hi\nhi";
        assertThat(session.evaluate(cell(recorded, 1))).isEmpty();

        assertThat(session.evaluate(cell(typed, 1))).isEmpty();
        assertThat(session.results()).isEmpty();
        assertThat(session.evaluate(Cell.of(typed, 2))).isPresent();
        assertThat(replacements()).containsExactly(recorded, recorded);
    }

    @Test
    void aHeadlessRunNeitherRecordsNorFixes() {
        Session session = open(Audience.HEADLESS);
        assertThat(session.evaluate(cell("%%tspec --record\n$ touch ran", 1))).isPresent();
        assertThat(session.evaluate(cell("%%tspec --fix\n:command c\n:blob executable 9\ntrue", 2)))
                .isPresent();
        assertThat(replacements()).isEmpty();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aCellWhoseTestsAreLeftOutStillEmptiesTheFolderInItsPlace() {
        Session session =
                open(SessionOptions.builder().selection(test -> test.name().startsWith("ls")));
        session.evaluate(cell("%%writefile .side_effects/old\nx", 1));
        session.evaluate(cell("%%tspec\n$ true", 2));
        session.evaluate(cell("%%writefile .side_effects/new\nx", 3));
        session.evaluate(cell("%%tspec --keep\n$ ls .side_effects\nnew", 4));
        assertThat(session.results()).extracting(TestResult::status).containsExactly(Status.PASSED);
    }

    @Test
    void listingRunsNothing() {
        Session session = open(SessionOptions.builder().mode(Mode.LIST));
        assertThat(session.evaluate(cell("%%tspec\n$ touch ran", 1))).isEmpty();
        assertThat(session.tests()).extracting(TestInfo::name).containsExactly("touch ran");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aCommandsOwnTimeLimitOutranksTheSessions() {
        Session session = open(SessionOptions.builder().testTimeout(Duration.ofMillis(200)));
        session.evaluate(cell("%%tspec\n:test own\n$ sleep 0.6\n:int timeout 60\n:test none\n$ sleep 60", 1));
        assertThat(session.results()).extracting(TestResult::status).containsExactly(Status.PASSED, Status.ERROR);
    }

    @Test
    void aLiveSessionHoldsTheFolderForACellAndAHeadlessOneToItsEnd() throws Exception {
        Session live = open(Audience.NOTEBOOK);
        Session headless = open(Audience.HEADLESS);
        assertThat(live.evaluate(cell("%%tspec\n$ true", 1))).isEmpty();
        assertThat(headless.evaluate(cell("%%tspec\n$ touch .side_effects/f", 1)))
                .isEmpty();

        FutureTask<Optional<CellError>> waiting = new FutureTask<>(() -> live.evaluate(cell("%%tspec\n$ true", 2)));
        new Thread(waiting).start();
        while (events.stream().noneMatch(Event.Notice.class::isInstance)) {
            Thread.sleep(10);
        }
        assertThat(headless.evaluate(cell("%%tspec --keep\n$ ls .side_effects\nf", 2)))
                .isEmpty();
        headless.close();
        assertThat(waiting.get()).isEmpty();
    }

    @Test
    void anInterruptEndsTheCellAndTheSessionGoesOn() throws Exception {
        Session session = open(Audience.NOTEBOOK);
        FutureTask<Optional<CellError>> running =
                new FutureTask<>(() -> session.evaluate(cell("%%tspec\n$ touch began; sleep 600", 1)));
        new Thread(running).start();
        while (!Files.exists(folder.resolve("began"))) {
            Thread.sleep(10);
        }
        session.interrupt();
        assertThat(running.get()).map(CellError::kind).contains(CellError.Kind.INTERRUPTED);
        assertThat(session.results()).allMatch(result -> result.status().isRed());
        assertThat(session.evaluate(cell("%%tspec\n$ true", 2))).isEmpty();
    }
}
