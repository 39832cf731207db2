package litmus.repl;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import litmus.repl.Piece.Role;
import litmus.result.Location;
import litmus.result.Tags;
import litmus.result.TestInfo;
import litmus.session.CellError;
import litmus.session.Definition;
import litmus.session.Evaluation;
import litmus.session.MagicCall;
import litmus.session.Session;
import litmus.source.Part;
import litmus.source.Source;
import litmus.source.SourceFault;
import litmus.source.Splitter;
import litmus.source.TestBlock;
import litmus.source.TestBlocks;
import litmus.source.Token;
import litmus.source.Tokens;

/** Cuts what was typed into pieces, leaving out what failed, what only looked, and the tests that are gone. */
final class Pieces {
    private static final Pattern ONLY_LOOKS =
            Pattern.compile("[%/](vars|methods|types|imports|list|help|save|exit|tests|deps|watch|export)");
    private static final Pattern SURVIVES_RESET =
            Pattern.compile("%%?(maven|addMaven|loadFromPOM|classpath|jars|writefile)");
    private static final Pattern MAY_HAVE_EFFECT = Pattern.compile("\\(|\\+\\+|--|(?<![=!])=(?!=)");

    private final Session session;
    private final Map<Location, List<Definition>> definitions;
    private final Map<Integer, List<TestInfo>> testsByEntry;
    private final Map<TestInfo, Integer> lastShown;
    private final Map<String, List<String>> typeLists = new HashMap<>();
    private final Set<String> declared = new HashSet<>();
    private final List<Piece> pieces = new ArrayList<>();

    private Pieces(Session session, Map<TestInfo, Integer> lastShown) {
        this.session = session;
        this.lastShown = lastShown;
        definitions = session.definitions().stream().collect(Collectors.groupingBy(Definition::location));
        testsByEntry = session.tests().stream()
                .collect(Collectors.groupingBy(test -> test.location().cell()));
    }

    /** {@code lastShown} gives each test the entry at which it last had a verdict. */
    static List<Piece> of(List<Evaluation> history, Session session, Map<TestInfo, Integer> lastShown) {
        Pieces reader = new Pieces(session, lastShown);
        for (Evaluation evaluation : history) {
            Optional<CellError> error = evaluation.error().filter(fault -> fault.kind() != CellError.Kind.RED_TESTS);
            reader.read(new Source(evaluation.cell().text(), evaluation.cell().start()), "", error);
        }
        return reader.pieces;
    }

    /** {@code header} is the line that gives tags to the tests, if there is one. */
    private void read(Source source, String header, Optional<CellError> error) {
        List<Part> parts;
        try {
            parts = Splitter.split(source, declared::contains);
        } catch (SourceFault neverRan) {
            return;
        }
        int failedAt = error.map(fault -> firstThatFailed(parts, fault)).orElse(parts.size());
        // Tests that share a set-up or tags stay together.
        boolean together = !header.isEmpty() || parts.stream().anyMatch(Pieces::isHook);
        List<Part> testParts = new ArrayList<>();
        for (int index = 0; index < parts.size(); index++) {
            Part part = parts.get(index);
            if (part.kind() == Part.Kind.TEST && together) {
                testParts.add(part);
            } else if (part.kind() == Part.Kind.TEST) {
                readTests(List.of(part), header);
            } else if (part.kind() == Part.Kind.MAGIC) {
                readMagic(part, index < failedAt, error);
            } else if (index < failedAt) {
                readJava(part);
            }
        }
        readTests(testParts, header);
    }

    /** What stands before the fault's line, or before a declaration that took, has run. */
    private int firstThatFailed(List<Part> parts, CellError fault) {
        int failed = 0;
        for (int index = 0; index < parts.size(); index++) {
            Part part = parts.get(index);
            Location end = part.source().locate(part.last().start());
            boolean isAbove = fault.location().cell() == end.cell()
                    && end.line() < fault.location().line();
            if (isAbove || hasValue(part) || isLive(part)) {
                failed = index + 1;
            }
        }
        return failed;
    }

    private boolean hasValue(Part part) {
        return part.kind() == Part.Kind.VARIABLE
                && isDefined(part)
                && session.valueOf(part.name()).isPresent();
    }

    private boolean isLive(Part part) {
        return part.kind() != Part.Kind.VARIABLE && isDefined(part);
    }

    private boolean isDefined(Part part) {
        return definitions.getOrDefault(part.location(), List.of()).stream()
                .anyMatch(definition -> part.names().isEmpty()
                        ? part.kind() == Part.Kind.IMPORT && definition.kind() == Definition.Kind.IMPORT
                        : part.names().stream().anyMatch(name -> name.is(definition.name())));
    }

    private void readJava(Part part) {
        String code = Tokens.text(part.tokens());
        boolean isFinished = part.last().is(";")
                || (part.last().is("}") && part.kind() != Part.Kind.VARIABLE && part.kind() != Part.Kind.EXPRESSION);
        String text = isFinished ? part.text() : part.text() + ";";
        switch (part.kind()) {
            case IMPORT -> add(Role.LIVE, part, text);
            case TYPE, METHOD -> add(isDefined(part) ? Role.LIVE : Role.DEAD, part, text);
            case VARIABLE -> {
                boolean matters = isDefined(part)
                        || MAY_HAVE_EFFECT.matcher(code.replaceFirst("=", "")).find();
                add(matters ? Role.ACTION : Role.DEAD, part, text);
            }
            default -> {
                if (MAY_HAVE_EFFECT.matcher(code).find()) {
                    add(Role.ACTION, part, text);
                }
            }
        }
    }

    private void readMagic(Part part, boolean ran, Optional<CellError> error) {
        MagicCall call = part.magic().orElseThrow();
        int entry = part.location().cell();
        String line = (call.name().equals("!") ? "!" : call.name() + " ") + call.arguments();
        String assignment = Tokens.text(part.tokens().subList(0, part.tokens().size() - 1));
        String text = (assignment + " " + line).strip()
                + (call.body().isBlank() ? "" : "\n" + call.body().stripTrailing());
        Set<String> words = new HashSet<>(Arrays.asList(text.split("[^\\p{javaJavaIdentifierPart}]+")));
        if (call.name().equals("%%test") && !call.arguments().startsWith("\"")) {
            read(
                    new Source(call.body(), call.location().plusLines(1)),
                    call.arguments().isEmpty() ? "" : line + "\n",
                    error);
        } else if (call.name().matches("%%(test|tspec)")) {
            addTests(testsByEntry.getOrDefault(entry, List.of()), text, words);
        } else if (ran && call.name().matches("[%/]drop")) {
            pieces.add(new Piece(Role.DROP, entry, false, text, Set.copyOf(call.words()), "", Set.of()));
        } else if (ran && call.name().matches("[%/]reset")) {
            pieces.removeIf(piece -> !SURVIVES_RESET.matcher(piece.text()).lookingAt());
        } else if (ran && !ONLY_LOOKS.matcher(call.name()).matches()) {
            if (call.name().matches("/open|%load")) {
                forgetEarlierLoad(text);
            }
            pieces.add(new Piece(
                    call.name().equals("%scope") ? Role.SCOPE : Role.ACTION, entry, false, text, Set.of(), "", words));
        }
    }

    /** The file is read as it is now, so a second reading matters only if something ran in between. */
    private void forgetEarlierLoad(String text) {
        for (int index = pieces.size() - 1; index >= 0; index--) {
            Piece piece = pieces.get(index);
            if (piece.role() == Role.ACTION || piece.role() == Role.SCOPE) {
                if (piece.text().equals(text)) {
                    pieces.remove(index);
                }
                return;
            }
        }
    }

    private static boolean isHook(Part part) {
        return part.first().is("EXO_SETUP") || part.first().is("EXO_TEARDOWN");
    }

    private void readTests(List<Part> parts, String header) {
        List<Part> kept = new ArrayList<>();
        List<TestInfo> live = new ArrayList<>();
        for (Part part : parts) {
            TestBlocks.typeList(part).ifPresent(list -> typeLists.put(list.name(), list.types()));
            if (part.first().text().matches("TYPE_LIST|REGISTER_REPORTER")) {
                add(Role.ACTION, part, part.text() + ";");
                continue;
            }
            List<TestInfo> own = liveTests(part);
            if (!own.isEmpty() || isHook(part)) {
                kept.add(part);
                live.addAll(own);
            }
        }
        String text = kept.stream()
                .map(part -> part.text() + (part.last().is(")") ? ";" : ""))
                .collect(joining("\n"));
        addTests(
                live,
                header + text,
                kept.stream().flatMap(part -> part.words().stream()).collect(Collectors.toSet()));
    }

    private List<TestInfo> liveTests(Part part) {
        List<TestInfo> blocks = TestBlocks.read(part, Tags.NONE, typeLists).stream()
                .map(TestBlock::info)
                .toList();
        return testsByEntry.getOrDefault(part.location().cell(), List.of()).stream()
                .filter(test -> blocks.stream()
                        .anyMatch(block -> block.name().equals(test.name())
                                && block.location().equals(test.location())))
                .toList();
    }

    private void addTests(List<TestInfo> tests, String text, Set<String> words) {
        tests.stream()
                .mapToInt(test -> lastShown.getOrDefault(test, test.location().cell()))
                .max()
                .ifPresent(entry -> pieces.add(
                        new Piece(Role.TESTS, tests.get(0).location().cell(), false, text, Set.of(), "", words)
                                .after(entry)));
    }

    private void add(Role role, Part part, String text) {
        Set<String> names = part.names().stream().map(Token::text).collect(Collectors.toSet());
        declared.addAll(names);
        pieces.add(new Piece(role, part.location().cell(), false, text, names, parameters(part), part.words()));
    }

    private static String parameters(Part part) {
        if (part.kind() != Part.Kind.METHOD) {
            return "";
        }
        return Tokens.arguments(Tokens.inside(
                        part.tokens(), part.tokens().indexOf(part.names().get(0)) + 1))
                .stream()
                .map(parameter -> Tokens.text(parameter).replaceAll("[\\w$]+$|\\s", ""))
                .collect(joining(",", "(", ")"));
    }
}
