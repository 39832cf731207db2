package litmus.internal.source;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import litmus.result.Tags;
import litmus.result.TestInfo;

/**
 * Finds a class's JUnit tests in its text, so that each has a row even while the class does not compile. A block's body
 * is the call of {@code JUnitTests} that runs it.
 */
public final class JUnitClass {
    /** A nested class that extends the class around it would go on for ever. */
    private static final int MAX_NESTING = 8;

    private final Part part;
    private final List<Token> name;
    private final Function<String, List<Part>> definitions;
    private final Map<String, TestInfo> byPath = new LinkedHashMap<>();
    private final List<TestBlock> ofStaticClasses = new ArrayList<>();

    private JUnitClass(Part part, List<Token> name, Function<String, List<Part>> definitions) {
        this.part = part;
        this.name = name;
        this.definitions = definitions;
    }

    /** {@code definitions} gives the declarations of a name, for inherited tests and composed annotations. */
    public static List<TestBlock> tests(Part type, Tags cellTags, Function<String, List<Part>> definitions) {
        return new JUnitClass(type, type.names(), definitions).read(new ClassMember(type.tokens()), cellTags);
    }

    /** Whether an engine could take the class for one of its own, by an annotation or a supertype that is not the JDK's. */
    public static boolean mayHaveOtherTests(Part type) {
        ClassMember outline = new ClassMember(type.tokens());
        return outline.isConcreteClass() && (!outline.supertypes().isEmpty() || hasAnnotations(outline));
    }

    private static boolean hasAnnotations(ClassMember member) {
        return member.annotationNames().stream()
                        .anyMatch(name ->
                                !name.matches("Override|Deprecated|SuppressWarnings|SafeVarargs|FunctionalInterface"))
                || (member.typeName().isPresent() && member.members().stream().anyMatch(JUnitClass::hasAnnotations));
    }

    /**
     * The tests that the platform has found in a class, in the order of its text.
     *
     * @param paths an empty one stands for tests that are no methods, and gives the whole class one row
     */
    public static List<TestBlock> discovered(Part type, Tags cellTags, List<String> paths) {
        JUnitClass found = new JUnitClass(type, type.names(), name -> List.of());
        Tags tags = cellTags.plus(tagsOf(new ClassMember(type.tokens())));
        if (paths.contains("")) {
            return List.of(found.blockOf(
                    new TestInfo(type.name(), tags, type.location()), "JUnitTests.runAll(" + type.name() + ".class);"));
        }
        ToIntFunction<String> offset = path -> type.tokens().stream()
                .filter(token -> token.is(path.substring(path.lastIndexOf('.') + 1)))
                .findFirst()
                .orElse(type.names().get(0))
                .start;
        paths.stream()
                .sorted(Comparator.comparingInt(offset).thenComparing(Comparator.naturalOrder()))
                .forEach(path -> found.byPath.put(
                        path,
                        new TestInfo(
                                type.name() + "." + path, tags, type.source().locate(offset.applyAsInt(path)))));
        return found.blocks();
    }

    private List<TestBlock> read(ClassMember type, Tags tags) {
        if (type.isConcreteClass()) {
            collect(type, List.of(), tags.plus(tagsOf(type)), true, new HashSet<>());
        }
        return blocks();
    }

    private List<TestBlock> blocks() {
        List<TestBlock> blocks = new ArrayList<>();
        byPath.forEach((path, info) -> blocks.add(block(info, path, blocks.isEmpty())));
        blocks.addAll(ofStaticClasses);
        return blocks;
    }

    /** The first test of a class also answers for any that has no row, such as one that a supertype gains later. */
    private TestBlock block(TestInfo info, String path, boolean isFirst) {
        String paths = (isFirst ? byPath.keySet().stream() : Stream.of(path))
                .map(Tokens::quote)
                .collect(Collectors.joining(", "));
        String call =
                "JUnitTests." + (isFirst ? "runWithUnlisted(" : "run(") + dotted(name) + ".class, " + paths + ");";
        return blockOf(info, call);
    }

    private TestBlock blockOf(TestInfo info, String call) {
        List<Token> body =
                Splitter.body(new Source(call, info.location())).orElseThrow().tokens();
        return new TestBlock(TestBlock.Form.JUNIT, info, part, body, name, "", Optional.empty());
    }

    private void collect(ClassMember type, List<Token> path, Tags tags, boolean isOwnText, Set<String> visited) {
        Set<String> overriding = new HashSet<>();
        for (ClassMember member : type.members()) {
            Optional<Token> method = member.methodName();
            Optional<Token> inner = member.typeName();
            if (method.isPresent() && isTest(member, new HashSet<>())) {
                add(member, plus(path, method.get()), tags, isOwnText);
            } else if (method.isPresent() && member.annotationNames().contains("Override")) {
                overriding.add(dotted(plus(path, method.get())));
            } else if (inner.isPresent() && member.hasModifier("static") && isOwnText && path.isEmpty()) {
                ofStaticClasses.addAll(new JUnitClass(part, plus(name, inner.get()), definitions).read(member, tags));
            } else if (inner.isPresent() && member.isConcreteClass() && !member.hasModifier("static")) {
                collect(member, plus(path, inner.get()), tags.plus(tagsOf(member)), isOwnText, visited);
            }
        }
        for (String supertype : type.supertypes()) {
            if (path.size() < MAX_NESTING && visited.add(dotted(path) + " " + supertype)) {
                typesNamed(supertype).forEach(parent -> collect(parent, path, tags, false, visited));
            }
        }
        byPath.keySet().removeAll(overriding);
    }

    private void add(ClassMember method, List<Token> path, Tags tags, boolean isOwnText) {
        String title =
                method.annotationTexts("DisplayName").stream().findFirst().orElse(dotted(name) + "." + dotted(path));
        int offset = (isOwnText ? path.get(path.size() - 1) : name.get(name.size() - 1)).start;
        TestInfo info =
                new TestInfo(title, tags.plus(tagsOf(method)), part.source().locate(offset));
        byPath.putIfAbsent(dotted(path), info);
    }

    private boolean isTest(ClassMember member, Set<String> visited) {
        for (String annotation : member.annotationNames()) {
            List<ClassMember> declared = typesNamed(annotation);
            boolean marks = declared.isEmpty()
                    ? annotation.matches("\\w*Test|TestFactory|TestTemplate")
                    : visited.add(annotation) && isTest(declared.get(0), visited);
            if (marks) {
                return true;
            }
        }
        return false;
    }

    private List<ClassMember> typesNamed(String type) {
        return definitions.apply(type).stream()
                .filter(each -> each.kind() == Part.Kind.TYPE)
                .map(each -> new ClassMember(each.tokens()))
                .toList();
    }

    private static Tags tagsOf(ClassMember member) {
        return new Tags(member.annotationTexts("Tag").stream()
                .filter(tag -> tag.matches("[^!.\\[\\]][^\\[\\]]*"))
                .toList());
    }

    private static List<Token> plus(List<Token> path, Token last) {
        return Stream.concat(path.stream(), Stream.of(last)).toList();
    }

    private static String dotted(List<Token> names) {
        return names.stream().map(Token::text).collect(Collectors.joining("."));
    }
}
