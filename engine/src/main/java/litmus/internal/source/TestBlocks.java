package litmus.internal.source;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import litmus.internal.language.Construct;
import litmus.internal.source.TestBlock.Form;
import litmus.result.Tags;
import litmus.result.TestInfo;

/** Reads the parts that declare tests. */
public final class TestBlocks {

    private final Part part;
    private final Construct keyword;
    private final Tags cellTags;
    private final Deque<List<Token>> arguments;
    private String name;

    /** A {@code TYPE_LIST}. */
    public record TypeList(String name, List<String> types) {}

    private TestBlocks(Part part, Tags cellTags) {
        this.part = part;
        this.keyword = Construct.valueOf(part.first().text);
        this.cellTags = cellTags;
        this.arguments = new ArrayDeque<>(Tokens.arguments(Tokens.inside(part.tokens(), 1)));
        this.name = keyword + " at line " + part.location().line();
    }

    /** A malformed part gives one block that has a fault, so that its neighbours still run. */
    public static List<TestBlock> read(Part part, Tags cellTags, Map<String, List<String>> typeLists) {
        TestBlocks reader = new TestBlocks(part, cellTags);
        try {
            return reader.read(typeLists);
        } catch (SourceFault fault) {
            return List.of(new TestBlock(
                    Form.CASE,
                    reader.info(Tags.NONE),
                    part,
                    List.of(),
                    List.of(),
                    "",
                    Optional.of(fault.in(part.source()))));
        }
    }

    /** Empty if the part is something else. Throws {@link SourceFault} if it is a malformed list. */
    public static Optional<TypeList> typeList(Part part) {
        if (!part.first().is(Construct.TYPE_LIST.name())) {
            return Optional.empty();
        }
        TestBlocks reader = new TestBlocks(part, Tags.NONE);
        return Optional.of(new TypeList(Tokens.text(reader.next()), reader.types()));
    }

    private List<TestBlock> read(Map<String, List<String>> typeLists) {
        TestBlock block;
        if (keyword.kind() == Construct.Kind.EXO_TEST || keyword.kind() == Construct.Kind.HOOK) {
            block = exotic();
        } else if (keyword == Construct.CTEST_TEST_IS) {
            block = ctest();
        } else if (keyword == Construct.REGISTER_REPORTER) {
            name = nameOrString(next());
            block = new TestBlock(Form.REPORTER, info(Tags.NONE), part, List.of(), next(), "", Optional.empty());
        } else {
            return testCase(typeLists);
        }
        if (!arguments.isEmpty() || part.last().is("}")) {
            throw malformed();
        }
        return List.of(block);
    }

    private List<TestBlock> testCase(Map<String, List<String>> typeLists) {
        List<Token> fixture = keyword.takesFixture() ? next() : List.of();
        name = keyword.prefix() + string(next());
        List<Token> body = part.last().is("}")
                ? Tokens.inside(part.tokens(), part.tokens().get(1).span + 2)
                : block(arguments.isEmpty() ? List.of() : arguments.removeLast());
        Tags tags = arguments.isEmpty() ? Tags.NONE : tags(next());
        List<String> types = List.of("");
        if (keyword.takesTypeList()) {
            List<Token> list = next();
            types = typeLists.get(Tokens.text(list));
            if (types == null) {
                throw new SourceFault(
                        list.get(0).start,
                        "There is no such list of types. Declare it first: TYPE_LIST(" + Tokens.text(list)
                                + ", int, String);");
            }
        } else if (keyword.takesTypes()) {
            types = types();
        }
        if (!arguments.isEmpty()) {
            throw malformed();
        }
        List<TestBlock> blocks = new ArrayList<>();
        for (String type : types) {
            TestInfo info = new TestInfo(
                    type.isEmpty() ? name : name + " <" + type + ">", cellTags.plus(tags), part.location());
            blocks.add(new TestBlock(Form.CASE, info, part, body, fixture, type, Optional.empty()));
        }
        return blocks;
    }

    private TestBlock exotic() {
        Form form = switch (keyword) {
            case EXO_SETUP -> Form.SETUP;
            case EXO_TEARDOWN -> Form.TEARDOWN;
            case EXO_TEST_DISABLED -> Form.DISABLED;
            default -> Form.EXO;
        };
        name = keyword.kind() == Construct.Kind.EXO_TEST ? nameOrString(next()) : keyword.name();
        return TestBlock.of(form, info(Tags.NONE), part, block(next()));
    }

    private TestBlock ctest() {
        Map<String, List<Token>> fields = new HashMap<>();
        while (!arguments.isEmpty()) {
            List<Token> tokens = next();
            for (int at = 0; at < tokens.size(); at += tokens.get(at + 1).span + 2) {
                boolean known = tokens.get(at).text.matches("CTEST_TEST_(NAME|FUNC|ARG|LVL)");
                if (!known || at + 1 == tokens.size() || !tokens.get(at + 1).is("(")) {
                    throw malformed();
                }
                fields.put(tokens.get(at).text, Tokens.inside(tokens, at + 1));
            }
        }
        List<Token> method = fields.getOrDefault("CTEST_TEST_FUNC", List.of());
        List<Token> given = fields.get("CTEST_TEST_NAME");
        name = given != null ? string(given) : method.isEmpty() ? name : Tokens.text(method);
        String level = Tokens.text(fields.getOrDefault("CTEST_TEST_LVL", List.of()));
        if (method.isEmpty() || !level.matches("(-?\\d{1,9})?")) {
            throw malformed();
        }
        Tags tags = level.isEmpty() ? Tags.NONE : Tags.parse("[!level=" + level + "]");
        return new TestBlock(
                Form.CTEST,
                info(tags),
                part,
                method,
                fields.getOrDefault("CTEST_TEST_ARG", List.of()),
                "",
                Optional.empty());
    }

    private TestInfo info(Tags tags) {
        return new TestInfo(name, cellTags.plus(tags), part.location());
    }

    private List<String> types() {
        List<String> types = new ArrayList<>();
        do {
            types.add(Tokens.text(next()));
        } while (!arguments.isEmpty());
        return types;
    }

    /** The statements of {@code { … }}, or of {@code () -> { … }} as the library's users write it. */
    private List<Token> block(List<Token> argument) {
        int open = argument.size() > 4
                        && Tokens.text(argument.subList(0, 4)).replace(" ", "").equals("()->")
                ? 4
                : 0;
        if (argument.isEmpty()
                || !argument.get(open).is("{")
                || open + argument.get(open).span != argument.size() - 1) {
            throw malformed();
        }
        return Tokens.inside(argument, open);
    }

    private Tags tags(List<Token> argument) {
        try {
            return Tags.parse(string(argument));
        } catch (IllegalArgumentException e) {
            throw new SourceFault(argument.get(0).start, String.valueOf(e.getMessage()));
        }
    }

    private String nameOrString(List<Token> argument) {
        return argument.size() == 1 && argument.get(0).isWord() ? argument.get(0).text : string(argument);
    }

    private String string(List<Token> argument) {
        return Tokens.string(argument)
                .orElseThrow(() -> new SourceFault(
                        argument.get(0).start, "Expected a string literal here, as in " + keyword.usage()));
    }

    private List<Token> next() {
        if (arguments.isEmpty() || arguments.getFirst().isEmpty()) {
            throw malformed();
        }
        return arguments.removeFirst();
    }

    private SourceFault malformed() {
        return new SourceFault(part.first().start, keyword + " is written " + keyword.usage());
    }
}
