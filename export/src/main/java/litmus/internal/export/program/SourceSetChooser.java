package litmus.internal.export.program;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;
import litmus.check.CheckForm;
import litmus.internal.compile.StateUse;
import litmus.internal.compile.Usage;
import litmus.internal.export.history.NotebookHistory;
import litmus.internal.export.history.Version;
import litmus.internal.export.input.NotebookLibraries;
import litmus.internal.export.text.JavaCode;
import litmus.internal.export.text.NamespacedName;
import litmus.internal.journal.Action;
import litmus.internal.journal.JournalEntry;
import litmus.internal.journal.Timeline;
import litmus.internal.source.Part;
import litmus.internal.source.SyntaxTree;
import litmus.internal.source.TestBlock;
import litmus.internal.source.Token;
import litmus.internal.source.Tokens;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of the final definitions go to {@code src/test}, and which to {@code src/main}. Only tests use the code
 * under test too, so that alone does not make a class or a method theirs.
 */
final class SourceSetChooser {
    private static final Pattern TEST_DOUBLE = Pattern.compile(
            "(Fake|Stub|Mock|Spy|Dummy)\\p{Lu}.*|.*(Fake|Stub|Mock|Spy|Fixtures?|TestData|TestHelpers?)");

    private final NotebookHistory history;
    private final Timeline timeline;
    private final Predicate<String> isTestClass;
    private final Predicate<String> isProjectClass;
    private final Map<Version, Set<Version>> users = new HashMap<>();
    private final Set<Version> usedByActions = new HashSet<>();
    private final Set<Version> inTests = new HashSet<>();
    private final Set<String> fixtures = new HashSet<>();
    /** The words inside checks. */
    private final Set<String> checked = new HashSet<>();

    /**
     * Both predicates take the binary name of a class that the notebook does not declare.
     *
     * @param isTestClass whether only tests have it on their class path
     * @param isProjectClass whether it is of the project that the notebook tests
     */
    SourceSetChooser(
            NotebookHistory history,
            FieldInitializers fields,
            Predicate<String> isTestClass,
            Predicate<String> isProjectClass) {
        this.history = history;
        this.timeline = history.timeline();
        this.isTestClass = isTestClass;
        this.isProjectClass = isProjectClass;
        history.actions().forEach(this::read);
        Collection<Version> finals = history.versions().finals().values();
        Deque<Version> open = new ArrayDeque<>();
        for (Version version : finals) {
            Set<String> uses = new HashSet<>();
            version.definitions.forEach(defined -> uses.addAll(defined.uses()));
            fields.inlineInitializer(version).ifPresent(initializer -> uses.addAll(initializer.uses()));
            history.versions().bind(uses, version.codeMoment).values().stream()
                    .filter(used -> !used.equals(version))
                    .forEach(used ->
                            users.computeIfAbsent(used, key -> new HashSet<>()).add(version));
            if (version.definitions.stream().anyMatch(this::isWrittenForTests)
                    || fields.last(version)
                            .filter(initializer -> usesTestLibrary(initializer.usage()))
                            .isPresent()) {
                open.add(version);
            }
        }
        while (!open.isEmpty()) {
            Version version = open.pop();
            if (inTests.add(version)) {
                open.addAll(usersOf(version));
            }
        }
        // What supports the tests is theirs, unless something in src/main needs it.
        Set<Version> support = finals.stream()
                .filter(version -> supportsTests(version, fields))
                .collect(Collectors.toCollection(HashSet::new));
        for (int before = -1; before != support.size(); ) {
            before = support.size();
            Set<Version> known = Set.copyOf(support);
            support.removeIf(version ->
                    !usersOf(version).stream().allMatch(user -> inTests.contains(user) || known.contains(user)));
        }
        inTests.addAll(support);
    }

    MemberPlace placeOf(Version version) {
        return inTests.contains(version) ? MemberPlace.TESTS : MemberPlace.MAIN;
    }

    /** The final definitions whose own text uses it. */
    Set<Version> usersOf(Version version) {
        return users.getOrDefault(version, Set.of());
    }

    private void read(Action action) {
        usedByActions.addAll(
                history.versions().bind(action.uses(), action.moment()).values());
        if (action instanceof Action.Test test && test.test().block().isPresent()) {
            TestBlock block = test.test().block().get();
            if (block.form() == TestBlock.Form.CASE && !block.extra().isEmpty()) {
                addFixture(block.extra().get(0).text());
            }
            List<Token> tokens = block.body();
            for (int at = 0; at + 1 < tokens.size(); at++) {
                if (tokens.get(at + 1).is("(")
                        && (CheckForm.named(tokens.get(at).text()).isPresent()
                                || tokens.get(at).text().startsWith("assert"))) {
                    Tokens.inside(tokens, at + 1).forEach(token -> checked.add(token.text()));
                }
            }
        }
    }

    /** With its abstract superclasses, since any other may be what is tested. */
    private void addFixture(String name) {
        if (fixtures.add(name)) {
            classNamed(name)
                    .map(ClassTree::getExtendsClause)
                    .map(parent -> parent.toString().replaceFirst("<.*", ""))
                    .filter(parent -> classNamed(parent)
                            .filter(type -> type.getModifiers().getFlags().contains(Modifier.ABSTRACT))
                            .isPresent())
                    .ifPresent(this::addFixture);
        }
    }

    private Optional<ClassTree> classNamed(String name) {
        return Optional.ofNullable(history.versions().finals().get(new NamespacedName(Part.Kind.TYPE, name)))
                .flatMap(
                        version -> SyntaxTree.of(timeline.part(version.first())).type());
    }

    private boolean supportsTests(Version version, FieldInitializers fields) {
        boolean isUsed = usedByActions.contains(version) || !usersOf(version).isEmpty();
        boolean isPublic = timeline.part(version.first()).hasOutsideBrackets("public");
        return switch (version.kind) {
            case TYPE ->
                fixtures.contains(version.name())
                        || (isUsed && TEST_DOUBLE.matcher(version.name()).matches());
            case VARIABLE ->
                (isUsed && !isPublic) || fields.inlineInitializer(version).isEmpty();
            default ->
                isUsed
                        && !isPublic
                        && version.definitions.stream()
                                .allMatch(method -> callsTheProject(method) || buildsSamples(method));
        };
    }

    private boolean callsTheProject(JournalEntry.Defined method) {
        return timeline.reach(Set.of(method.id()), timeline.end(), each -> !timeline.is(Part.Kind.TYPE, each)).stream()
                .filter(each -> !timeline.is(Part.Kind.TYPE, each))
                .flatMap(each -> each.usage().libraries().stream())
                .anyMatch(isProjectClass);
    }

    /** Whether it makes objects of the notebook's classes out of none, and no check is about it. */
    private boolean buildsSamples(JournalEntry.Defined defined) {
        Predicate<@Nullable Tree> namesOwnClass = type -> JavaCode.words(String.valueOf(type)).stream()
                .anyMatch(word -> classNamed(word).isPresent());
        return SyntaxTree.of(timeline.part(defined)).roots().get(0) instanceof MethodTree method
                && !checked.contains(method.getName().toString())
                && namesOwnClass.test(method.getReturnType())
                && method.getParameters().stream().map(VariableTree::getType).noneMatch(namesOwnClass);
    }

    private boolean isWrittenForTests(JournalEntry.Defined defined) {
        return timeline.isInTestCell(defined) || usesTestLibrary(defined.usage());
    }

    private boolean usesTestLibrary(Usage usage) {
        return usage.state().has(StateUse.Trait.USES_CHECKS)
                || usage.libraries().stream()
                        .anyMatch(name -> NotebookLibraries.isForTests(name) || isTestClass.test(name));
    }
}
