package litmus.internal.repair;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import litmus.internal.advice.syntax.SyntaxAdvice;
import litmus.internal.assignment.CellCode;
import litmus.internal.source.Part;
import litmus.internal.source.Problem;
import litmus.internal.source.Source;
import litmus.internal.source.SourceFault;
import litmus.internal.source.Splitter;
import litmus.internal.source.SyntaxTree;
import litmus.result.Location;

/** Makes a cell or a file parse. It uses only a parser, as it runs outside the sandbox. */
public final class SyntaxRepair {
    /** Text with more members than this is not a student's program, and would take long to check one by one. */
    private static final int MAX_MEMBERS = 5_000;

    private static final int MAX_INDENT = 200;

    private final Source source;
    private final BrokenCode broken;
    private final List<Replacement> replacements = new ArrayList<>();
    private boolean hasReported;

    private SyntaxRepair(Source source, BrokenCode broken) {
        this.source = source;
        this.broken = broken;
    }

    /** The text itself if it parses. Otherwise its errors are added to {@code broken}. */
    public static String of(String text, Location start, BrokenCode broken) {
        Source source = new Source(text, start);
        Optional<Problem> problem = problemInCell(source);
        if (problem.isEmpty()) {
            return text;
        }
        SyntaxRepair repair = new SyntaxRepair(source, broken);
        List<Member> members = MemberScanner.scan(source);
        if (members.size() <= MAX_MEMBERS) {
            members.forEach(member -> repair.check(member, members));
        }
        if (!repair.hasReported) {
            broken.add(problem.get());
        }
        return Replacement.apply(repair.replacements, source);
    }

    private void check(Member member, List<Member> all) {
        switch (member.kind()) {
            case TYPE -> {}
            case SIGN -> mendSign(member);
            case OTHER -> mendOther(member, member.equals(all.get(all.size() - 1)));
            default -> problemIn(member, member.text(source)).ifPresent(problem -> mendBody(member, problem, all));
        }
    }

    private void mendSign(Member sign) {
        String message = sign.name().isEmpty()
                ? "This " + sign.text(source) + " has no partner."
                : "A " + sign.name() + " of " + sign.owner() + " is missing here.";
        replace(new Replacement(sign, sign.name(), List.of()), new Problem(source.at(sign.start()), message, ""));
    }

    /** A field or a statement that lacks only its semicolon gets one. */
    private void mendOther(Member member, boolean isLast) {
        String text = member.text(source);
        Optional<Problem> problem = problemIn(member, text);
        if (problem.isEmpty() && (isLast || !member.isTopLevel() || text.matches("(?s).*[;}]|import\\b.*"))) {
            return;
        }
        Replacement mended = firstThatParses(
                member,
                Stream.of(new Replacement(member, text + ";", List.of())),
                member.isTopLevel() || member.isStatic()
                        ? Stream.empty()
                        : Stream.of(Replacement.stubValue(member, source))
                                .filter(stub -> member.body() < member.end()));
        replace(mended, problem.orElse(new Problem(source.at(member.end()), "';' expected", "")));
    }

    private void mendBody(Member member, Problem problem, List<Member> all) {
        if (member.kind() == Member.Kind.INITIALIZER && member.isStatic()) {
            StaticBlocks.dropWithItsFields(member, all, source).forEach(drop -> replace(drop, problem));
        } else if (member.kind() == Member.Kind.TEST) {
            replace(Replacement.drop(member, source), problem);
        } else {
            String header = member.header(source);
            replace(
                    firstThatParses(
                            member,
                            Stream.of(Replacement.stub(member, source)),
                            Stream.of(Replacement.stub(member, source, header + ")", ""))),
                    problem);
        }
    }

    private Replacement firstThatParses(Member member, Stream<Replacement> best, Stream<Replacement> others) {
        return Stream.concat(best, others)
                .filter(candidate -> problemIn(member, candidate.text()).isEmpty())
                .findFirst()
                .orElse(Replacement.drop(member, source));
    }

    private void replace(Replacement replacement, Problem problem) {
        replacements.add(replacement);
        broken.add(replacement, source, broken.add(problem));
        hasReported = true;
    }

    /** The first error of a text in the member's place. It is parsed by itself, in a type like the member's own. */
    private Optional<Problem> problemIn(Member member, String text) {
        String opening =
                member.isTopLevel() ? "" : member.owner() + (member.owner().startsWith("record ") ? "() {" : " { ;");
        String before = opening + "\n"
                + " ".repeat(Math.min(MAX_INDENT, source.at(member.start()).column() - 1));
        Location start = source.locate(member.start()).plusLines(-1);
        Source alone = new Source(" ".repeat(opening.length()) + before.substring(opening.length()) + text, start);
        Optional<Problem> problem;
        try {
            Splitter.body(alone);
            problem = problemInCell(new Source(before + text + (member.isTopLevel() ? "" : "\n}"), start));
        } catch (SourceFault unbalanced) {
            problem = Optional.of(SyntaxAdvice.on(unbalanced, alone));
        }
        return problem.map(found -> {
            int offset = member.start() + Math.max(0, found.span().start() - before.length());
            return new Problem(source.at(Math.min(offset, member.end())), found.message(), "")
                    .withAdvice(found.advice());
        });
    }

    /** Students' own tests never run, so only their brackets matter. */
    private static Optional<Problem> problemInCell(Source source) {
        try {
            List<Part> parts = Splitter.split(source, name -> false);
            CellCode bare = new CellCode(
                    source,
                    parts.stream()
                            .limit(1)
                            .flatMap(part -> part.magic().stream())
                            .filter(call -> call.name().startsWith("%%"))
                            .findFirst(),
                    parts);
            if (!bare.isJava() || bare.isOneTest()) {
                return Optional.empty();
            }
            return CellCode.of(source.text(), source.locate(0), name -> false).parts().stream()
                    .filter(part -> part.kind() != Part.Kind.TEST)
                    .flatMap(part -> SyntaxTree.of(part).firstError(SyntaxAdvice::on).stream())
                    .findFirst();
        } catch (SourceFault fault) {
            return Optional.of(SyntaxAdvice.on(fault, source));
        }
    }
}
