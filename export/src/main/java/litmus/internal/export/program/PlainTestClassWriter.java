package litmus.internal.export.program;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import litmus.internal.export.history.NameTarget;
import litmus.internal.export.history.NotebookHistory;
import litmus.internal.export.history.SharedState;
import litmus.internal.export.history.Version;
import litmus.internal.export.input.JUnitApi;
import litmus.internal.export.input.JUnitApi.Role;
import litmus.internal.export.program.ClassDraft.Member;
import litmus.internal.export.program.ClassDraft.MemberKind;
import litmus.internal.export.text.JavaCode;
import litmus.internal.export.text.JavaNames;
import litmus.internal.export.text.LeafSections.Leaf;
import litmus.internal.export.text.NamespacedName;
import litmus.internal.export.text.SimpleNames;
import litmus.internal.journal.Action;
import litmus.internal.reporter.UniqueNames;
import litmus.internal.source.TestBlock;

/** Writes a test class that needs only JUnit to run it. Its bodies still have Litmus's checks. */
final class PlainTestClassWriter {
    /** The names of each test's methods. */
    final IdentityHashMap<Action.Test, List<String>> methods = new IdentityHashMap<>();

    private final NotebookHistory history;
    private final SetUpPlan plan;
    private final ClassLayout layout;
    private final GeneratedNames names;
    private final ProseComments prose;
    private final CodeStyle style;
    private final JUnitApi junit;
    private final StepWriter steps;
    private final UniqueNames titles = new UniqueNames();
    private final boolean isOrdered;
    private int count;

    PlainTestClassWriter(
            NotebookHistory history,
            SetUpPlan plan,
            ClassLayout layout,
            GeneratedNames names,
            ProseComments prose,
            CodeStyle style,
            JUnitApi junit) {
        this.history = history;
        this.plan = plan;
        this.layout = layout;
        this.names = names;
        this.prose = prose;
        this.style = style;
        this.junit = junit;
        steps = new StepWriter(history, plan.fields, names);
        isOrdered = plan.groups().stream()
                .anyMatch(group ->
                        group.isOrdered() && !group.tests().stream().allMatch(PlainTestChecker::isOfJUnitClass));
    }

    void write(Function<Action.Test, List<Leaf>> leaves) {
        addHook(Role.BEFORE_ALL, "setUpOnce", group -> group.runsOnce ? group.leadingSteps() : List.of());
        addHook(Role.BEFORE_EACH, "setUp", this::stepsBeforeEach);
        addHook(
                Role.AFTER_ALL,
                "tearDownOnce",
                group -> group.state.contains(SharedState.OUTSIDE) ? group.trailingSteps() : List.of());
        List<Action.Test> tests = history.actions().stream()
                .filter(Action::isReported)
                .map(Action.Test.class::cast)
                .toList();
        int digits = Integer.toString(tests.stream()
                        .mapToInt(test -> leaves.apply(test).size())
                        .sum())
                .length();
        tests.forEach(test -> addTest(test, leaves.apply(test), digits));
        String order = junit == JUnitApi.JUNIT_4
                ? annotation("FixMethodOrder") + "("
                        + annotation("MethodSorters").substring(1) + ".NAME_ASCENDING)\n"
                : annotation("TestMethodOrder") + "("
                        + annotation("MethodOrderer").substring(1) + ".OrderAnnotation.class)\n";
        layout.tests.header = prose.ofPackage()
                + (isOrdered
                        ? "// Some of these tests may see what earlier ones leave, so they keep their order.\n" + order
                        : "")
                + junit.access() + "class " + names.testClass;
    }

    /** The steps that all of a group's tests have in common, as far as they can be run for every test of the class. */
    private List<Action> stepsBeforeEach(SetUpGroup group) {
        return group.runsOnce || group.tests().size() < 2
                ? List.of()
                : group.leadingSteps().stream()
                        .takeWhile(step -> !(step instanceof Action.Plain plain && plain.isInitializer())
                                || (!plan.isLocal(plain) && plan.fields.isDeclaredOnce(history.variableOf(plain))))
                        .toList();
    }

    private void addHook(Role role, String name, Function<SetUpGroup, List<Action>> stepsOf) {
        Set<Action> chosen = Collections.newSetFromMap(new IdentityHashMap<>());
        plan.groups().forEach(group -> chosen.addAll(stepsOf.apply(group)));
        List<Action> inOrder = history.actions().stream()
                .filter(chosen::contains)
                .filter(plan::isStep)
                .toList();
        if (!inOrder.isEmpty()) {
            String head = annotation(junit.simpleName(role)) + "\n" + junit.access()
                    + (role == Role.BEFORE_EACH ? "" : "static ");
            add(head, names.methods.take(name, ""), statements(inOrder), inOrder.get(0));
        }
    }

    /** The steps that stand at the start of the test's own method. */
    private List<Action> ownSteps(Action.Test test, boolean isFirstLeaf) {
        SetUpGroup group = plan.groupOf(test);
        List<Action> before = group.actions.subList(0, group.actions.indexOf(test));
        int done = stepsBeforeEach(group).size();
        if (group.runsOnce) {
            done = isFirstLeaf && !SetUpPlan.neverRan(test)
                    ? group.leadingSteps().size()
                    : before.size();
            for (int index = done; index < before.size(); index++) {
                done = before.get(index) instanceof Action.Test earlier && !SetUpPlan.neverRan(earlier) ? index : done;
            }
        }
        return before.stream().skip(done).filter(plan::isStep).toList();
    }

    private String statements(List<Action> actions) {
        List<String> lines = new ArrayList<>();
        for (Action action : actions) {
            String code = plan.isLocal(action)
                    ? layout.variables().local((Action.Plain) action)
                    : steps.write(action, layout.variables()).code();
            Set<String> uses = new HashSet<>(action.uses());
            if (action instanceof Action.Plain plain && plain.isInitializer()) {
                uses.add(plain.variableId());
                uses.addAll(history.variableOf(plain).first().uses());
            }
            bind(code, uses, action);
            lines.add(
                    action.ending() == Action.Ending.FAILED
                            ? JavaCode.block("try", code)
                                    + JavaCode.block(
                                            " catch (" + names.ofJavaLang("Throwable") + " expected)",
                                            "// What it did before it failed stays.")
                            : code);
        }
        return String.join("\n", lines);
    }

    private void addTest(Action.Test test, List<Leaf> leaves, int digits) {
        TestBlock block = test.test().block().orElseThrow();
        String title = test.test().info().name();
        String comments = prose.before(
                test.test().declared(),
                TestBodyWriter.isWholeCell(block) || leaves.isEmpty() ? "" : JavaCode.commentsAbove(block.part()));
        List<String> own = new ArrayList<>();
        for (Leaf leaf : leaves) {
            count++;
            String name = JavaNames.camel(title, "test")
                    + leaf.names().stream()
                            .map(section -> JavaNames.capitalised(JavaNames.camel("x " + section, ""))
                                    .substring(1))
                            .collect(joining());
            boolean isNumbered = isOrdered && junit == JUnitApi.JUNIT_4;
            name = names.methods.take(
                    isNumbered
                            ? String.format(Locale.ROOT, "test%0" + digits + "d", count) + JavaNames.capitalised(name)
                            : name,
                    "Test");
            String setUp = statements(ownSteps(test, own.isEmpty()));
            String body = leaf.around(
                    block.form() == TestBlock.Form.CASE && !block.extra().isEmpty()
                            ? inFixture(test, leaf.body())
                            : leaf.body());
            bind(body, test.uses(), test);
            String shown = titles.of(
                    Stream.concat(Stream.of(title), leaf.names().stream()).collect(joining(" / ")));
            add(
                    (own.isEmpty() ? comments : "") + annotations(test, shown, name) + junit.access(),
                    name,
                    setUp.isEmpty() ? body : setUp + "\n\n" + body,
                    test);
            own.add(name);
        }
        methods.put(test, own);
    }

    private String inFixture(Action.Test test, String body) {
        String type = new TestBodyWriter(history.timeline(), test.moment(), style, names)
                .fixtureType(test.test().block().orElseThrow());
        return JavaCode.block(
                        "new " + type + "()",
                        JavaCode.block("void " + PlainProgram.FIXTURE_BODY + "()" + names.throwsClause(style), body))
                + "." + PlainProgram.FIXTURE_BODY + "();";
    }

    private String annotations(Action.Test test, String title, String method) {
        List<String> tags = test.test().info().tags().names();
        long millis = tags.stream()
                .filter(tag -> tag.startsWith("!timeout="))
                .mapToLong(tag -> (long) Math.ceil(1000 * Double.parseDouble(tag.substring("!timeout=".length()))))
                .findFirst()
                .orElse(0);
        List<String> lines = new ArrayList<>();
        if (junit == JUnitApi.JUNIT_4) {
            lines.add(annotation("Test") + (millis > 0 ? "(timeout = " + millis + ")" : ""));
        } else {
            lines.add(annotation("Test"));
            if (plan.groupOf(test).isOrdered()) {
                lines.add(annotation("Order") + "(" + count + ")");
            }
            if (!title.equals(method) && !title.isBlank()) {
                lines.add(annotation("DisplayName") + "(" + JavaCode.quote(title) + ")");
            }
            tags.stream()
                    .filter(tag -> !tag.startsWith("!") && !tag.isBlank() && !tag.equals("."))
                    .forEach(tag ->
                            lines.add(annotation("Tag") + "(" + JavaCode.quote(TestClassWriter.junitTag(tag)) + ")"));
            if (millis > 0) {
                lines.add(annotation("Timeout") + "(" + (millis + 999) / 1000 + ")");
            }
        }
        if (SetUpPlan.neverRan(test)) {
            lines.add(annotation(junit.simpleName(Role.DISABLED)));
        }
        return String.join("\n", lines) + "\n";
    }

    private void bind(String code, Set<String> uses, Action action) {
        Set<String> fields = new HashSet<>(uses);
        fields.removeAll(plan.localsOf(plan.groupOf(action)));
        Map<NamespacedName, NameTarget> meanings =
                history.meanings(SimpleNames.ofStatements(code), fields, action.moment());
        // A section's siblings are gone, and perhaps with them the only use of a variable.
        meanings.values()
                .removeIf(meaning -> meaning instanceof Version version
                        && plan.placeOf(version).isEmpty());
        layout.tests.bind(meanings);
    }

    private void add(String head, String name, String body, Action action) {
        String method = JavaCode.block("void " + name + "()" + names.throwsClause(style), body);
        layout.tests.add(new Member(MemberKind.ACTION, count, head + method, action.location()));
    }

    private String annotation(String name) {
        return names.annotation(name, layout.tests);
    }
}
