package litmus.internal.scenario;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import litmus.internal.session.Document;
import litmus.internal.workerclient.CoverageAgent;
import litmus.result.Status;
import litmus.result.TestResult;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.util.ClearSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever a user does to the cells, each verdict on the page is marked as old or is the one that a new process gives. */
@ClearSystemProperty(key = CoverageAgent.PROPERTY)
class RandomDocumentTest {
    private static final int ACTIONS = Integer.getInteger("litmus.edits", 30);

    private final PageDriver page = new PageDriver();
    private final SessionDriver oracle = new SessionDriver();
    private final Deque<List<Document.Entry>> earlier = new ArrayDeque<>();
    private final List<String> log = new ArrayList<>();
    private int current;
    private int old;

    static LongStream seeds() {
        return LongStream.rangeClosed(Integer.getInteger("litmus.firstSeed", 1), Integer.getInteger("litmus.seeds", 1));
    }

    @AfterEach
    void close() {
        page.close();
        oracle.close();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyVerdictIsOldOrThatOfANewProcess(long seed) {
        RandomNotebook notebook = new RandomNotebook(seed);
        Random random = new Random(seed);
        notebook.cells.forEach(page::with);
        page.with("all", "%tests");
        for (int action = 0; action < ACTIONS; action++) {
            act(random, notebook);
            compare();
        }
        System.out.printf("Seed %d: %d verdicts were current, and %d old.%n", seed, current, old);
        assertThat(current).isGreaterThan(old / 10);
    }

    private void act(Random random, RandomNotebook notebook) {
        List<Document.Entry> before = List.copyOf(page.cells);
        int at = random.nextInt(page.cells.size() - 1);
        Document.Entry cell = page.cells.get(at);
        String newId = "n" + log.size();
        int kind = random.nextInt(18);
        log.add(kind + " on " + cell.id());
        switch (kind) {
            case 0, 1, 2 -> {
                String id = notebook.edit();
                if (page.indexOf(id) >= 0) {
                    page.edit(id, notebook.cells.get(id));
                    log.add("edited " + id);
                    if (kind > 0 && !notebook.cells.get(id).isBlank()) {
                        page.run(id);
                    }
                }
            }
            case 3, 4 ->
                page.move(cell.id(), Math.max(0, Math.min(page.cells.size() - 1, at + random.nextInt(13) - 6)));
            case 5 -> page.delete(cell.id());
            case 6 -> page.insert(at + random.nextInt(page.cells.size() - at), newId, cell.text());
            case 7 -> {
                Document.Entry next = page.delete(page.cells.get(at + 1).id());
                page.delete(cell.id());
                page.insert(at, newId, cell.text() + "\n" + next.text());
            }
            case 8 -> {
                String[] halves = (cell.text() + "\n").split("\n", 2);
                page.edit(cell.id(), halves[1]);
                page.insert(at, newId, halves[0]);
            }
            case 9, 10 -> {
                undo();
                return;
            }
            case 11, 12 -> {
                if (!cell.text().isBlank()) {
                    page.run(cell.id());
                }
            }
            case 13 -> page.insert(at, newId, random.nextBoolean() ? "%scope" : "int x = " + random.nextInt(9) + ";");
            case 14 ->
                page.cells.stream()
                        .filter(each -> !each.text().isBlank())
                        .toList()
                        .subList(at / 2, at / 2 + 12)
                        .forEach(each -> page.run(each.id()));
            default -> log.add("ran " + page.refresh());
        }
        if (!before.equals(page.cells)) {
            earlier.push(before);
        }
    }

    private void undo() {
        List<Document.Entry> restored = earlier.isEmpty() ? List.copyOf(page.cells) : earlier.pop();
        page.cells.clear();
        page.cells.addAll(restored);
        page.move(restored.get(0).id(), 0);
    }

    private void compare() {
        oracle.run("%reset");

        List<Document.Entry> cells =
                page.cells.stream().filter(cell -> !cell.text().isBlank()).toList();
        // %tests would run each test a second time.
        cells.forEach(cell -> oracle.run(cell.id(), cell.text().replace("%tests", "")));
        // A copied cell gives two tests one name.
        Map<String, List<String>> fresh = oracle.session.results().stream()
                .collect(Collectors.groupingBy(
                        TestResult::name, Collectors.mapping(RandomDocumentTest::outcome, Collectors.toList())));
        page.page()
                .cells()
                .forEach((id, view) -> view.table().ifPresent(table -> {
                    for (int at = 0; at < table.content().rows().size(); at++) {
                        TestResult result = table.content().rows().get(at).result();
                        if (result.status() == Status.STALE || table.doubts().containsKey(at)) {
                            old++;
                        } else {
                            current++;
                            assertThat(fresh.get(result.name()))
                                    .as(() -> result.name() + " under " + id + " after " + log + " in\n"
                                            + cells.stream()
                                                    .map(cell -> cell.id() + ": " + cell.text())
                                                    .collect(joining("\n")))
                                    .contains(outcome(result));
                        }
                    }
                }));
    }

    private static String outcome(TestResult result) {
        return result.status() + " " + result.output();
    }
}
