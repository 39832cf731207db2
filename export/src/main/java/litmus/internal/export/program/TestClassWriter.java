package litmus.internal.export.program;

import static litmus.internal.export.program.Program.HIDDEN;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import litmus.internal.export.history.ExportedMagics;
import litmus.internal.export.history.NameTarget;
import litmus.internal.export.history.NotebookHistory;
import litmus.internal.export.program.ClassDraft.Member;
import litmus.internal.export.program.ClassDraft.MemberKind;
import litmus.internal.export.text.JavaCode;
import litmus.internal.export.text.JavaNames;
import litmus.internal.export.text.NamespacedName;
import litmus.internal.export.text.SimpleNames;
import litmus.internal.journal.Action;
import litmus.internal.journal.JournalCell;
import litmus.internal.reporter.UniqueNames;
import litmus.internal.source.TestBlock;
import litmus.internal.source.Tokens;
import litmus.result.Location;
import litmus.result.Tags;

/** Writes the test class's steps and tests, in the order in which they ran. */
final class TestClassWriter {
    static final List<String> ANNOTATIONS = List.of(
            "litmus.junit.LitmusTests",
            "litmus.junit.Step",
            "litmus.junit.TestOptions",
            "org.junit.jupiter.api.Disabled",
            "org.junit.jupiter.api.DisplayName",
            "org.junit.jupiter.api.Order",
            "org.junit.jupiter.api.Tag",
            "org.junit.jupiter.api.Test");

    /** Leaves room for the tests that a developer adds. */
    private static final int ORDER_GAP = 10;

    private final NotebookHistory history;
    private final ClassLayout layout;
    private final GeneratedNames names;
    private final StepWriter steps;
    private final ProseComments prose;
    private final CodeStyle style;
    private final UniqueNames titles = new UniqueNames();
    private final Map<List<Object>, String> hookNames = new HashMap<>();
    private int order;

    TestClassWriter(
            NotebookHistory history,
            ClassLayout layout,
            GeneratedNames names,
            StepWriter steps,
            ProseComments prose,
            CodeStyle style) {
        this.history = history;
        this.layout = layout;
        this.names = names;
        this.steps = steps;
        this.prose = prose;
        this.style = style;
    }

    void write(List<Action> actions) {
        Map<List<Object>, Long> lastOfHookGroup = new HashMap<>();
        boolean hasTests = false;
        for (Action action : actions) {
            if (action instanceof Action.Test test) {
                lastOfHookGroup.put(hookGroup(test), test.moment());
                hasTests |= test.isReported() && !isHidden(test);
            }
        }
        boolean hasSteps = !actions.stream().allMatch(Action.Test.class::isInstance);
        StepDraft step = new StepDraft();
        for (Action action : actions) {
            if (action instanceof Action.Test test) {
                addStep(step);
                addTest(test, lastOfHookGroup.getOrDefault(hookGroup(test), 0L) == test.moment());
            } else {
                StepWriter.Line line = steps.write(action, layout.variables());
                if (!step.accepts(line, history)) {
                    addStep(step);
                }
                step.add(line);
            }
        }
        addStep(step);
        if (order > 0 && !hasTests) {
            String test = JavaCode.block("void " + names.methods.take("stepsRun", "") + "()", "");
            add(
                    ProseComments.comment("JUnit runs a class's steps only if it has a test.") + annotation("Test")
                            + "\n" + test,
                    Location.UNKNOWN);
        }
        layout.tests.header = ProseComments.comment("The tests of " + names.file
                        + (hasSteps ? ", with its statements as steps between them." : "."))
                + annotation("LitmusTests") + "\nclass " + names.testClass;
    }

    /** Makes one step of the lines so far, if there are any. */
    private void addStep(StepDraft step) {
        if (step.isEmpty()) {
            return;
        }
        Action first = step.first();
        String name = names.methods.take(cellOf(first).label(), "Continued");
        String annotations =
                annotation("Step") + (history.failedAsAllowed(first) ? "(mayFail = true)\n" : "\n") + nextOrder();
        addMethod(
                prose.before(first.moment(), "") + annotations + "static ",
                name,
                TestMethodCode.of(step.statements()),
                step.meanings(),
                first);
        step.clear();
    }

    private void addTest(Action.Test run, boolean endsHookGroup) {
        String title = run.test().info().name();
        String name = names.methods.take(JavaNames.camel(title, "test") + (run.isReported() ? "" : "Earlier"), "Test");
        Optional<TestBlock> block = run.test().block();
        String options = options(run, endsHookGroup);
        String head;
        if (run.isReported()) {
            String comments = block.filter(
                            own -> own.form() != TestBlock.Form.JUNIT && !TestBodyWriter.isWholeCell(own))
                    .map(own -> JavaCode.commentsAbove(own.part()))
                    .orElse("");
            boolean isDisabled =
                    block.filter(own -> own.form() == TestBlock.Form.DISABLED).isPresent();
            head = prose.before(run.test().declared(), comments) + annotation("Test") + "\n" + nextOrder()
                    + annotation("DisplayName") + "(" + Tokens.quote(titles.of(title)) + ")\n" + tags(run)
                    + (isDisabled ? annotation("Disabled") + "\n" : "") + options;
        } else {
            head = ProseComments.comment("An earlier run of a test, whose effects later code may see.")
                    + annotation("Step") + "(rehearses = " + Tokens.quote(title) + ")\n" + nextOrder() + options
                    + "static ";
        }
        Optional<ExportedMagics.CommandTestPlace> commands = history.magics().placeOf(run.test());
        if (block.isPresent()) {
            addBlock(head, name, block.get(), run.uses(), run);
        } else if (commands.isEmpty()) {
            String failing = "throw new " + names.ofJavaLang("IllegalStateException") + "("
                    + Tokens.quote(run.test().unreached().orElseThrow().message()) + ");";
            addMethod(head, name, TestMethodCode.of(failing), Map.of(), run);
        } else {

            String call =
                    "NotebookCells.runCommands(" + steps.resource(commands.get().spec()) + ", "
                            + commands.get().number() + ");";
            addMethod(
                    head,
                    name,
                    TestMethodCode.of(call),
                    history.meanings(SimpleNames.ofStatements(call), Set.of(), run.moment()),
                    run);
        }
    }

    private void addBlock(String head, String name, TestBlock block, Set<String> uses, Action.Test run) {
        long moment = run.moment();
        TestMethodCode code = new TestBodyWriter(history.timeline(), moment, style, names).write(block, name);
        Set<String> ids = new HashSet<>(uses);
        if (!code.quoted().isEmpty()) {
            // The session has no usage for a block that does not compile.
            ids.addAll(history.timeline().idsAmong(block.words(), moment));
        }
        addMethod(head, name, code, history.meanings(code.names(), ids, moment), run);
    }

    /** Adds a method to the test class. If its names mean something else there, it only calls its code in a helper class. */
    private void addMethod(
            String head, String name, TestMethodCode code, Map<NamespacedName, NameTarget> meanings, Action action) {
        ClassDraft draft = layout.place(meanings, action.moment());
        String signature = "void " + name + "()" + names.throwsClause(style);
        String support = code.support().isEmpty() ? "" : "\n\n" + code.support();
        if (draft.equals(layout.tests)) {
            add(head + JavaCode.block(signature, code.statements()) + support, action.location());
        } else {
            add(head + JavaCode.block(signature, draft.name + "." + name + "();"), action.location());
            draft.add(new Member(
                    MemberKind.ACTION,
                    order,
                    JavaCode.block("static " + signature, code.statements()) + support,
                    action.location()));
        }
    }

    private String options(Action.Test run, boolean endsHookGroup) {
        List<String> optionTags = new ArrayList<>(run.test().info().tags().names());
        optionTags.removeIf(tag -> !tag.matches("!(mayfail|shouldfail|timeout=.*|level=.*)"));
        if (history.magics().placeOf(run.test()).isPresent()) {
            // Each of its commands has a limit of its own.
            optionTags.add("!timeout=0");
        }
        List<String> options = new ArrayList<>();
        if (!optionTags.isEmpty()) {
            options.add("tags = " + Tokens.quote(new Tags(optionTags).toString()));
        }
        for (TestBlock hook :
                run.test().runs().isEmpty() ? List.<TestBlock>of() : run.test().hooks()) {
            if (hook.form() == TestBlock.Form.SETUP) {
                options.add("setUp = " + Tokens.quote(hook("setUp", hook, run)));
            } else if (endsHookGroup) {
                options.add("tearDown = " + Tokens.quote(hook("tearDown", hook, run)));
            }
        }
        return options.isEmpty() ? "" : annotation("TestOptions") + "(" + String.join(", ", options) + ")\n";
    }

    private String hook(String kind, TestBlock hook, Action.Test run) {
        List<Object> key = List.of(kind, hookGroup(run));
        String name = hookNames.get(key);
        if (name == null) {
            name = names.methods.take(kind + JavaNames.capitalised(cellOf(run).label()), "");
            hookNames.put(key, name);
            addBlock("static ", name, hook, history.timeline().idsAmong(hook.words(), run.moment()), run);
        }
        return name;
    }

    /** A key that is equal for the tests that one run of a set-up and tear-down surrounds. */
    private List<Object> hookGroup(Action.Test run) {
        return List.of(
                history.timeline().cellAt(run.test().declared()),
                cellOf(run),
                run.test().runs().isEmpty());
    }

    private String tags(Action.Test run) {
        return run.test().info().tags().names().stream()
                .filter(tag -> !tag.startsWith("!") && !tag.isBlank())
                .filter(tag -> !tag.equals(".") || isHidden(run))
                .map(tag -> tag.equals(".") ? HIDDEN : junitTag(tag))
                .map(tag -> annotation("Tag") + "(" + Tokens.quote(tag) + ")\n")
                .collect(Collectors.joining());
    }

    /** Without what JUnit forbids in a tag, and never the one that keeps a test from running. */
    static String junitTag(String tag) {
        String plain = tag.strip().replaceAll("[\\s\\p{Cntrl},()&|!]+", "-");
        return plain.equals(HIDDEN) ? plain.replace('-', '_') : plain;
    }

    /** A hidden test that a cell asked for has a verdict like any other. */
    static boolean isHidden(Action.Test run) {
        return run.test().info().tags().hidden() && run.test().result().isEmpty();
    }

    private void add(String text, Location location) {
        layout.tests.add(new Member(MemberKind.ACTION, order, text, location));
    }

    private String nextOrder() {
        order += ORDER_GAP;
        return annotation("Order") + "(" + order + ")\n";
    }

    private String annotation(String name) {
        return names.annotation(name, layout.tests);
    }

    private JournalCell cellOf(Action action) {
        return history.timeline().cellAt(action.moment());
    }
}
