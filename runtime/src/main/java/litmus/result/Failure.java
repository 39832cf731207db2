package litmus.result;

import java.util.List;

/**
 * One thing that went wrong in a test.
 *
 * @param type the check's name, such as {@code CHECK}, an exception's class, or a word such as {@code timeout}
 * @param message what happened, such as {@code got 1 != 2}; may have several lines
 * @param source the check or command as the user wrote it, or empty
 * @param sections the sections it happened in, outermost first
 * @param captures each as {@code year := 1900}, or the text of an {@code INFO}
 * @param notes likely causes, in whole sentences
 * @param trace the user's frames and an exception's causes, a line each
 */
public record Failure(
        String type,
        String message,
        Location location,
        String source,
        List<Operand> operands,
        List<DiffLine> diff,
        List<String> sections,
        List<String> captures,
        List<String> notes,
        List<String> trace) {

    public Failure {
        operands = List.copyOf(operands);
        diff = List.copyOf(diff);
        sections = List.copyOf(sections);
        captures = List.copyOf(captures);
        notes = List.copyOf(notes);
        trace = List.copyOf(trace);
    }

    public static Failure of(String type, String message, Location location) {
        return new Failure(
                type, message, location, "", List.of(), List.of(), List.of(), List.of(), List.of(), List.of());
    }

    public Failure at(Location location) {
        return new Failure(type, message, location, source, operands, diff, sections, captures, notes, trace);
    }

    public Failure withSource(String source, List<Operand> operands) {
        return new Failure(type, message, location, source, operands, diff, sections, captures, notes, trace);
    }

    public Failure withDiff(List<DiffLine> diff) {
        return new Failure(type, message, location, source, operands, diff, sections, captures, notes, trace);
    }

    public Failure within(List<String> sections, List<String> captures) {
        return new Failure(type, message, location, source, operands, diff, sections, captures, notes, trace);
    }

    public Failure withNotes(List<String> notes) {
        return new Failure(type, message, location, source, operands, diff, sections, captures, notes, trace);
    }

    public Failure withTrace(List<String> trace) {
        return new Failure(type, message, location, source, operands, diff, sections, captures, notes, trace);
    }
}
