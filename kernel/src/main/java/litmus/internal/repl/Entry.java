package litmus.internal.repl;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import litmus.internal.session.Cell;
import litmus.internal.session.Session;
import litmus.result.Location;
import litmus.session.CellError;

/**
 * Something that was typed at the prompt, and what came of it.
 *
 * @param fault red tests are none
 * @param input the lines that its code read
 * @param names what its magics may have declared, which cannot be told from its text
 */
record Entry(Cell cell, Optional<CellError> fault, List<String> input, List<Name> names) {
    private static final Pattern MAY_DECLARE = Pattern.compile("/open|%load|%time|%%");

    /** Of a definition or a test. */
    record Name(String text, Location location) {}

    /** Call this straight after the cell has run. */
    static Entry of(Cell cell, Optional<CellError> error, List<String> input, Session session) {
        List<Name> names = List.of();
        if (MAY_DECLARE.matcher(cell.text()).find()) {
            names = Stream.concat(
                            session.definitions().stream().map(each -> new Name(each.name(), each.location())),
                            session.tests().stream().map(each -> new Name(each.name(), each.location())))
                    .filter(name -> !name.location().file().isEmpty()
                            || name.location().cell() == cell.start().cell())
                    .toList();
        }
        return new Entry(cell, error.filter(fault -> fault.kind() != CellError.Kind.RED_TESTS), input, names);
    }

    int number() {
        return cell.start().cell();
    }
}
