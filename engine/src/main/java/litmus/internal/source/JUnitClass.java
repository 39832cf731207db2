package litmus.internal.source;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import litmus.result.Location;
import litmus.result.Tags;
import litmus.result.TestInfo;

/**
 * Finds a class's JUnit tests in its syntax tree, so that each has a row even while the class does not compile. A block's
 * body is the call of {@code JUnitTests} that runs it. A test's path is its method's name, after those of any inner
 * classes, as in {@code WhenEmpty.pops}.
 */
public final class JUnitClass {
    /** A nested class that extends the class around it would go on for ever. */
    private static final int MAX_NESTING = 8;

    private final Part part;
    private final SyntaxTree syntax;
    private final ClassTree testClass;
    /** With the names of the classes around it, as in {@code Outer.Inner}. */
    private final String name;

    private final Function<String, List<ClassTree>> typesNamed;
    private final Map<String, TestInfo> byPath = new LinkedHashMap<>();
    private final List<TestBlock> ofStaticClasses = new ArrayList<>();

    private JUnitClass(
            Part part,
            SyntaxTree syntax,
            ClassTree testClass,
            String name,
            Function<String, List<ClassTree>> typesNamed) {
        this.part = part;
        this.syntax = syntax;
        this.testClass = testClass;
        this.name = name;
        this.typesNamed = typesNamed;
    }

    /** {@code definitions} gives the declarations of a name, for inherited tests and composed annotations. */
    public static List<TestBlock> tests(Part type, Tags cellTags, Function<String, List<Part>> definitions) {
        if (!mayHaveOrInheritAnnotations(type, definitions, new HashSet<>())) {
            return List.of();
        }
        Map<String, List<ClassTree>> parsed = new HashMap<>();
        Function<String, List<ClassTree>> typesNamed = name -> parsed.computeIfAbsent(
                name,
                key -> typeParts(name, definitions)
                        .flatMap(each -> SyntaxTree.of(each).type().stream())
                        .toList());
        SyntaxTree syntax = SyntaxTree.of(type);
        return syntax.type()
                .map(tree -> new JUnitClass(type, syntax, tree, type.name(), typesNamed).read(cellTags))
                .orElse(List.of());
    }

    /**
     * Whether a test engine could take the class for one of its own, by an annotation or a supertype.
     *
     * @param hasEngines is asked before the class is parsed, and only if its words leave the answer open
     */
    public static boolean mayHaveOtherTests(Part type, BooleanSupplier hasEngines) {
        return (JUnitAnnotations.mayHaveAny(type) || mayHaveSupertypes(type))
                && hasEngines.getAsBoolean()
                && SyntaxTree.of(type)
                        .type()
                        .filter(JUnitClass::isConcreteClass)
                        .filter(tree -> !Declarations.supertypes(tree).isEmpty() || JUnitAnnotations.hasAny(tree))
                        .isPresent();
    }

    /**
     * The tests that the platform has found in a class, in the order of its text.
     *
     * @param paths an empty one stands for tests that are no methods, and gives the whole class one row
     */
    public static List<TestBlock> discovered(Part type, Tags cellTags, List<String> paths) {
        SyntaxTree syntax = SyntaxTree.of(type);
        ClassTree tree = syntax.type().orElseThrow();
        JUnitClass found = new JUnitClass(type, syntax, tree, type.name(), name -> List.of());
        Tags tags = cellTags.plus(JUnitAnnotations.tags(tree));
        if (paths.contains("")) {
            return List.of(found.blockOf(
                    new TestInfo(type.name(), tags, type.location()), "JUnitTests.runAll(" + type.name() + ".class);"));
        }
        Map<String, Integer> methodOffsets = new HashMap<>();
        syntax.all(MethodTree.class)
                .forEach(method -> methodOffsets.putIfAbsent(Declarations.name(method), syntax.nameStart(method)));
        ToIntFunction<String> offset =
                path -> methodOffsets.getOrDefault(path.substring(path.lastIndexOf('.') + 1), syntax.nameStart(tree));
        paths.stream()
                .sorted(Comparator.comparingInt(offset).thenComparing(Comparator.naturalOrder()))
                .forEach(path -> found.byPath.put(
                        path,
                        new TestInfo(
                                type.name() + "." + path, tags, type.source().locate(offset.applyAsInt(path)))));
        return found.blocks();
    }

    /** Goes by words alone, so that an ordinary class is not parsed. Any type that it names may be a supertype. */
    private static boolean mayHaveOrInheritAnnotations(
            Part type, Function<String, List<Part>> definitions, Set<String> visited) {
        return JUnitAnnotations.mayHaveAny(type)
                || (mayHaveSupertypes(type)
                        && type.words().stream()
                                .filter(visited::add)
                                .flatMap(word -> typeParts(word, definitions))
                                .anyMatch(named -> mayHaveOrInheritAnnotations(named, definitions, visited)));
    }

    private static boolean mayHaveSupertypes(Part type) {
        Set<String> words = type.words();
        return words.contains("extends") || words.contains("implements");
    }

    private static Stream<Part> typeParts(String name, Function<String, List<Part>> definitions) {
        return definitions.apply(name).stream().filter(each -> each.kind() == Part.Kind.TYPE);
    }

    private List<TestBlock> read(Tags tags) {
        if (isConcreteClass(testClass)) {
            collect(testClass, List.of(), tags.plus(JUnitAnnotations.tags(testClass)), true, new HashSet<>());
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
        return blockOf(
                info, "JUnitTests." + (isFirst ? "runWithUnlisted(" : "run(") + name + ".class, " + paths + ");");
    }

    private TestBlock blockOf(TestInfo info, String call) {
        return new TestBlock(
                TestBlock.Form.JUNIT, info, part, tokensOf(call, info), tokensOf(name, info), "", Optional.empty());
    }

    private static List<Token> tokensOf(String code, TestInfo test) {
        return Splitter.body(new Source(code, test.location())).orElseThrow().tokens();
    }

    /** {@code isOwnText} is false for a supertype, whose tests are placed at the name of the class that inherits them. */
    private void collect(ClassTree type, List<String> path, Tags tags, boolean isOwnText, Set<String> visited) {
        Set<String> overriding = new HashSet<>();
        for (Tree member : type.getMembers()) {
            List<String> memberPath = Stream.concat(path.stream(), Stream.of(Declarations.name(member)))
                    .toList();
            boolean isStatic = Declarations.has(member, Modifier.STATIC);
            if (member instanceof MethodTree && !Declarations.isConstructor(member)) {
                if (isTest(member, new HashSet<>())) {
                    add(member, String.join(".", memberPath), tags, isOwnText);
                } else if (JUnitAnnotations.names(member).contains("Override")) {
                    overriding.add(String.join(".", memberPath));
                }
            } else if (member instanceof ClassTree inner && isStatic && isOwnText && path.isEmpty()) {
                ofStaticClasses.addAll(
                        new JUnitClass(part, syntax, inner, name + "." + inner.getSimpleName(), typesNamed).read(tags));
            } else if (member instanceof ClassTree inner && !isStatic && isConcreteClass(inner)) {
                collect(inner, memberPath, tags.plus(JUnitAnnotations.tags(inner)), isOwnText, visited);
            }
        }
        for (String supertype : Declarations.supertypes(type)) {
            if (path.size() < MAX_NESTING && visited.add(path + " " + supertype)) {
                typesNamed.apply(supertype).forEach(parent -> collect(parent, path, tags, false, visited));
            }
        }
        byPath.keySet().removeAll(overriding);
    }

    private void add(Tree method, String path, Tags tags, boolean isOwnText) {
        String title = JUnitAnnotations.texts(method, "DisplayName").stream()
                .findFirst()
                .orElse(name + "." + path);
        Location location = part.source().locate(syntax.nameStart(isOwnText ? method : testClass));
        byPath.putIfAbsent(path, new TestInfo(title, tags.plus(JUnitAnnotations.tags(method)), location));
    }

    /** An annotation that the session declares marks a test if one of its own annotations does. */
    private boolean isTest(Tree declaration, Set<String> visited) {
        for (String annotation : JUnitAnnotations.names(declaration)) {
            List<ClassTree> declared = typesNamed.apply(annotation);
            boolean marks = declared.isEmpty()
                    ? annotation.matches("\\w*Test|TestFactory|TestTemplate")
                    : visited.add(annotation) && isTest(declared.get(0), visited);
            if (marks) {
                return true;
            }
        }
        return false;
    }

    private static boolean isConcreteClass(ClassTree type) {
        return (type.getKind() == Tree.Kind.CLASS || type.getKind() == Tree.Kind.RECORD)
                && !Declarations.has(type, Modifier.ABSTRACT);
    }
}
