package litmus.internal.repair;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import litmus.internal.source.Source;
import litmus.result.Location;

/**
 * What stands in for a broken {@link Member}. It has as many lines as the member.
 *
 * @param lostNames what is no longer declared
 */
record Replacement(Member member, String text, List<String> lostNames) {
    /** The parentheses tell these from a handout's stubs. */
    private static final String THROW = "throw (NOT_WRITTEN_YET());";

    private static final String VALUE = "(TODO());";

    /** With a body that fails the test that reaches it. {@code first} is the statement to start with, or empty. */
    static Replacement stub(Member member, Source source, String header, String first) {
        // An initializer or a compact constructor must look as if it could end normally.
        String code = header + "{ " + first + (member.kind() == Member.Kind.METHOD ? "" : "if (true) ") + THROW + " }";
        return padded(member, source, code, List.of());
    }

    static Replacement stub(Member member, Source source) {
        return stub(member, source, member.header(source), "");
    }

    /** A field whose initial value fails the test that reaches it. */
    static Replacement stubValue(Member field, Source source) {
        return padded(field, source, field.header(source) + VALUE, List.of());
    }

    static Replacement drop(Member member, Source source) {
        return padded(member, source, "", member.name().isEmpty() ? List.of() : List.of(member.name()));
    }

    /** A method that the type must have, as a stub. */
    static Replacement addMethod(Member type, String header) {
        int offset = type.body() + 1;
        Member gap = new Member(Member.Kind.METHOD, "", type.name(), false, offset, offset, offset);
        return new Replacement(gap, " " + header + " { " + THROW + " }", List.of());
    }

    /** The offset in this code of a stub that was put there earlier, or -1. */
    static int stubIn(String code) {
        return Math.max(code.indexOf(THROW), code.indexOf(VALUE));
    }

    /** The line that a test which reaches the stub will name. */
    Optional<Location> stubLocation(Source source) {
        int stub = stubIn(text);
        return stub < 0
                ? Optional.empty()
                : Optional.of(source.locate(member.start()).plusLines(lineEnds(text.substring(0, stub))));
    }

    /** The text with these replacements. One inside an earlier one is left out. */
    static String apply(List<Replacement> replacements, Source source) {
        StringBuilder text = new StringBuilder();
        int copied = 0;
        for (Replacement each : replacements.stream()
                .sorted(Comparator.comparingInt(
                        replacement -> replacement.member().start()))
                .toList()) {
            if (each.member().start() >= copied) {
                text.append(source.text(), copied, each.member().start()).append(each.text());
                copied = each.member().end();
            }
        }
        return text.append(source.text().substring(copied)).toString();
    }

    private static Replacement padded(Member member, Source source, String code, List<String> lostNames) {
        int missing = lineEnds(member.text(source)) - lineEnds(code);
        return new Replacement(member, code + "\n".repeat(Math.max(0, missing)), lostNames);
    }

    private static int lineEnds(String text) {
        return (int) text.chars().filter(character -> character == '\n').count();
    }
}
