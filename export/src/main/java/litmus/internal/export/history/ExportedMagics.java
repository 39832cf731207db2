package litmus.internal.export.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import litmus.internal.export.input.ExportInput;
import litmus.internal.export.text.JavaCode;
import litmus.internal.journal.Action;
import litmus.internal.journal.TestRecord;
import litmus.internal.magic.TspecCell;
import litmus.internal.session.MagicCall;
import litmus.internal.source.Tokens;
import litmus.internal.tspec.Spec;
import litmus.internal.tspec.SpecException;
import litmus.result.TestInfo;

/** What stands in a project for the magics that change files, run programs or declare command tests. */
public final class ExportedMagics {
    private final ExportInput input;

    // Both go by the moment of the call.
    private final Map<Long, String> statements = new HashMap<>();
    private final Map<Long, SpecResource> specs = new HashMap<>();
    private final Map<TestInfo, CommandTestPlace> commandTests = new HashMap<>();

    /**
     * A {@code %%tspec} cell or a {@code .tspec} file, whose text becomes a resource.
     *
     * @param keepsFolder whether its commands find the files that those of the spec before it left
     */
    @SuppressWarnings("ArrayRecordComponent") // A spec need not be text, and is never compared as a record.
    public record SpecResource(long moment, byte[] text, boolean keepsFolder) {}

    /**
     * Where a command test is written.
     *
     * @param number the test's place in its spec, from 1
     */
    public record CommandTestPlace(SpecResource spec, int number) {}

    ExportedMagics(List<Action> actions, ExportInput input) {
        this.input = input;
        for (Action action : actions) {
            if (action instanceof Action.Magic magic) {
                read(magic);
            }
        }
    }

    boolean isExported(Action.Magic magic) {
        return statements.containsKey(magic.moment()) || specs.containsKey(magic.moment());
    }

    /** The statement that does what the magic did. A spec has none. */
    public Optional<String> statementOf(Action action) {
        return Optional.ofNullable(statements.get(action.moment()));
    }

    public Optional<SpecResource> specOf(Action action) {
        return Optional.ofNullable(specs.get(action.moment()));
    }

    /** Empty unless it is a command test. */
    public Optional<CommandTestPlace> placeOf(TestRecord test) {
        return test.block().isEmpty() ? Optional.ofNullable(commandTests.get(test.info())) : Optional.empty();
    }

    private void read(Action.Magic magic) {
        MagicCall call = magic.call();
        String body = JavaCode.withLineEnd(call.body());
        switch (magic.name()) {
            case "!", "%system" -> addStatement(magic, "system", Tokens.quote(call.arguments()));
            case "%%bash", "%%sh" ->
                addStatement(
                        magic,
                        "script",
                        Stream.concat(Stream.of(magic.name().substring(2), body), call.words().stream())
                                .map(JavaCode::literal)
                                .collect(joining(", ")));
            case "%%writefile" -> {
                if (magic.ending() == Action.Ending.WELL) {
                    List<String> words = new ArrayList<>(call.words());
                    String method = words.removeAll(List.of("-a", "--append")) ? "appendToFile" : "writeFile";
                    addStatement(magic, method, Tokens.quote(words.get(0)) + ", " + JavaCode.literal(body));
                }
            }
            case "%%tspec" -> addSpec(magic.moment(), call);
            default -> {}
        }
    }

    private void addStatement(Action.Magic magic, String method, String arguments) {
        statements.put(magic.moment(), "NotebookCells." + method + "(" + arguments + ");");
    }

    private void addSpec(long moment, MagicCall call) {
        TspecCell cell = new TspecCell("", " " + call.arguments(), call.body());
        cell = input.isLive() && cell.has("--fix") ? cell.fixed() : cell;
        byte[] text = input.spec().orElse(JavaCode.withLineEnd(cell.body()).getBytes(UTF_8));
        try {
            List<TestInfo> tests =
                    Spec.parse(text, call.location().plusLines(1)).tests();
            SpecResource spec = new SpecResource(moment, text, cell.has(TspecCell.KEEP));
            for (int index = 0; index < tests.size(); index++) {
                commandTests.put(tests.get(index), new CommandTestPlace(spec, index + 1));
            }
            specs.put(moment, spec);
        } catch (SpecException reportedByItsCell) {
            // The cell has ended in error, which SessionChecker reports.
        }
    }
}
