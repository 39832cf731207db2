package litmus.internal.repl;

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
import litmus.input.TypedInput;
import litmus.internal.repl.Piece.Role;
import litmus.internal.session.MagicCall;
import litmus.internal.source.JUnitClass;
import litmus.internal.source.Part;
import litmus.internal.source.Source;
import litmus.internal.source.SourceFault;
import litmus.internal.source.Splitter;
import litmus.internal.source.TestBlock;
import litmus.internal.source.TestBlocks;
import litmus.internal.source.Token;
import litmus.internal.source.Tokens;
import litmus.result.Tags;
import litmus.result.TestInfo;

/** Cuts what was typed into pieces, leaving out what failed, what only looked, and the tests that are gone. */
final class Pieces {
    private static final Pattern ONLY_LOOKS =
            Pattern.compile("(?i)[%/](vars|methods|types|imports|list|help|save|exit|tests|deps|watch|export)");
    private static final Pattern SURVIVES_RESET =
            Pattern.compile("(?i)%%?(maven|addMaven|loadFromPOM|classpath|jars|writefile)");
    private static final Pattern MAY_HAVE_EFFECT = Pattern.compile("\\(|\\+\\+|--|(?<![=!])=(?!=)");

    private final LiveItems remains;
    private final Map<String, List<String>> typeLists = new HashMap<>();
    private final Map<String, Part> types = new HashMap<>();
    private final Set<String> declared = new HashSet<>();
    private final List<Piece> pieces = new ArrayList<>();

    private Pieces(LiveItems remains) {
        this.remains = remains;
    }

    static List<Piece> of(List<Entry> entries, LiveItems remains) {
        Pieces reader = new Pieces(remains);
        entries.forEach(reader::read);
        if (reader.pieces.stream().anyMatch(piece -> piece.role() == Role.INPUT)) {
            String connect = "import " + TypedInput.class.getName() + ";\nTypedInput.connect();";
            reader.pieces.add(0, Piece.of(Role.ACTION, 0, connect));
        }
        return reader.pieces;
    }

    private void read(Entry entry) {
        int first = pieces.size();
        if (!entry.input().isEmpty()) {
            String lines = entry.input().stream().map(Tokens::quote).collect(joining(", "));
            pieces.add(Piece.of(Role.INPUT, entry.number(), "TypedInput.type(" + lines + ");"));
        }
        read(new Source(entry.cell().text(), entry.cell().start()), "", entry);
        List<Piece> own = pieces.subList(Math.min(first, pieces.size()), pieces.size());
        if (own.stream().noneMatch(piece -> piece.role() == Role.ACTION)) {
            own.removeIf(piece -> piece.role() == Role.INPUT);
        }
    }

    /** {@code header} is the {@code %%test} line above the source, if there is one. */
    private void read(Source source, String header, Entry entry) {
        List<Part> parts;
        try {
            parts = Splitter.split(source, declared::contains);
        } catch (SourceFault neverRan) {
            return;
        }
        int failedAt = entry.fault()
                .map(fault -> remains.firstThatFailed(parts, fault))
                .orElse(parts.size());
        // Tests that share a set-up or tags stay together.
        String tags = header.strip().equalsIgnoreCase("%%test") ? "" : header;
        boolean together = !tags.isEmpty() || parts.stream().anyMatch(Pieces::isHook);
        List<Part> testParts = new ArrayList<>();
        for (int index = 0; index < parts.size(); index++) {
            Part part = parts.get(index);
            if (part.kind() == Part.Kind.TEST && together) {
                testParts.add(part);
            } else if (part.kind() == Part.Kind.TEST) {
                readTests(List.of(part), tags);
            } else if (part.kind() == Part.Kind.MAGIC) {
                readMagic(part, index < failedAt, entry);
            } else if (part.kind() == Part.Kind.TYPE && !header.isEmpty()) {
                readTestClass(part, index < failedAt, header);
            } else if (index < failedAt) {
                readJava(part);
            }
        }
        readTests(testParts, tags);
    }

    private void readJava(Part part) {
        String code = Tokens.text(part.tokens());
        boolean isFinished = part.last().is(";")
                || (part.last().is("}") && part.kind() != Part.Kind.VARIABLE && part.kind() != Part.Kind.EXPRESSION);
        String text = isFinished ? part.text() : part.text() + ";";
        switch (part.kind()) {
            case IMPORT -> add(Role.LIVE, part, text);
            case TYPE, METHOD -> add(remains.isDefined(part) ? Role.LIVE : Role.DEAD, part, text);
            case VARIABLE -> {
                boolean matters = remains.isDefined(part)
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

    /** JUnit's tests run only below {@code %%test}. */
    private void readTestClass(Part type, boolean ran, String header) {
        List<TestBlock> tests = JUnitClass.tests(type, Tags.NONE, this::typeNamed);
        List<TestInfo> live = remains.testsAmong(tests);
        if (!live.isEmpty()) {
            // The class may move down with its tests, so this stands in for any code that used it before.
            add(Role.DEAD, type, type.text());
            Set<String> words = type.words();
            words.remove(type.name());
            Set<String> names = tests.stream().map(test -> test.info().name()).collect(Collectors.toSet());
            addTests(live, header + type.text(), names, words);
        } else if (ran) {
            readJava(type);
        }
    }

    private List<Part> typeNamed(String name) {
        return Optional.ofNullable(types.get(name)).stream().toList();
    }

    private void readMagic(Part part, boolean ran, Entry entry) {
        MagicCall call = part.magic().orElseThrow();
        String line = (call.name().equals("!") ? "!" : call.name() + " ") + call.arguments();
        String assignment = Tokens.text(part.tokens().subList(0, part.tokens().size() - 1));
        String text = (assignment + " " + line).strip()
                + (call.body().isBlank() ? "" : "\n" + call.body().stripTrailing());
        Set<String> words = new HashSet<>(Arrays.asList(text.split("[^\\p{javaJavaIdentifierPart}]+")));
        if (call.name().equalsIgnoreCase("%%test") && !call.arguments().startsWith("\"")) {
            read(new Source(call.body(), call.location().plusLines(1)), line.strip() + "\n", entry);
        } else if (call.name().matches("(?i)%%(test|tspec)")) {
            addTests(remains.testsOf(entry.number()), text, declaredBy(call, entry), words);
        } else if (ran && call.name().matches("(?i)[%/]drop")) {
            Set<String> name = Set.of(call.words().size() == 1 ? call.words().get(0) : call.arguments());
            pieces.add(new Piece(Role.DROP, entry.number(), false, text, name, "", Set.of()));
        } else if (ran && call.name().matches("(?i)[%/]reset")) {
            pieces.removeIf(piece -> !SURVIVES_RESET.matcher(piece.text()).lookingAt());
        } else if (ran && !ONLY_LOOKS.matcher(call.name()).matches()) {
            if (isLoad(call)) {
                forgetEarlierLoad(text);
            }
            Role role = call.name().equalsIgnoreCase("%scope") ? Role.SCOPE : Role.ACTION;
            pieces.add(new Piece(role, entry.number(), false, text, declaredBy(call, entry), Piece.WHOLE, words));
        }
    }

    private static boolean isLoad(MagicCall call) {
        return call.name().matches("(?i)/open|%load");
    }

    private static Set<String> declaredBy(MagicCall call, Entry entry) {
        int first = call.location().line();
        int last = call.name().startsWith("%%") ? Integer.MAX_VALUE : first;
        return entry.names().stream()
                .filter(name -> name.location().file().isEmpty()
                        ? name.location().line() >= first && name.location().line() <= last
                        : isLoad(call))
                .map(Entry.Name::text)
                .collect(Collectors.toSet());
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
            List<TestInfo> own = remains.testsAmong(TestBlocks.read(part, Tags.NONE, typeLists));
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
                Set.of(),
                kept.stream().flatMap(part -> part.words().stream()).collect(Collectors.toSet()));
    }

    private void addTests(List<TestInfo> live, String text, Set<String> names, Set<String> words) {
        if (!live.isEmpty()) {
            pieces.add(new Piece(Role.TESTS, live.get(0).location().cell(), false, text, names, Piece.WHOLE, words)
                    .after(remains.lastRun(live)));
        }
    }

    private void add(Role role, Part part, String text) {
        Set<String> names = part.names().stream().map(Token::text).collect(Collectors.toSet());
        declared.addAll(names);
        if (part.kind() == Part.Kind.TYPE) {
            types.put(part.name(), part);
        }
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
