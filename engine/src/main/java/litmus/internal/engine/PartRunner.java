package litmus.internal.engine;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import litmus.internal.definition.Definitions;
import litmus.internal.definition.Variables;
import litmus.internal.journal.JournalEntry;
import litmus.internal.language.Construct;
import litmus.internal.session.CellFailure;
import litmus.internal.source.JUnitClass;
import litmus.internal.source.Part;
import litmus.internal.source.Problem;
import litmus.internal.source.Source;
import litmus.internal.source.SourceFault;
import litmus.internal.source.TestBlock;
import litmus.internal.source.Tokens;
import litmus.internal.suite.TestSuite;
import litmus.internal.worker.Reply;
import litmus.internal.workerclient.WorkerLost;
import litmus.result.Location;
import litmus.result.Tags;
import litmus.result.TestInfo;
import litmus.session.CellError;
import litmus.session.Event;
import litmus.session.SessionOptions;

/** Evaluates the parts of one text in order. Declarations that stand together are made together, before the tests among them run. */
final class PartRunner {
    private final CellRun cell;
    private final Source source;
    private final List<Part> parts;
    private final Tags tags;
    private final boolean runsJUnit;
    private final Map<String, Part> code = new LinkedHashMap<>();
    private final List<Part> statements = new ArrayList<>();
    private final List<TestInfo> notYetRun = new ArrayList<>();
    private final List<Part> undiscovered = new ArrayList<>();
    private boolean hasNewTests;
    private int taken;

    /** The tags are given to every test. */
    PartRunner(CellRun cell, Source source, List<Part> parts, Tags tags, boolean runsJUnit) {
        this.runsJUnit = runsJUnit;
        this.cell = cell;
        this.source = source;
        this.parts = parts;
        this.tags = tags;
    }

    void run() {
        try {
            runParts();
        } catch (CellFailure failure) {
            addUnreachedTests(failure.error());
            throw failure;
        } catch (WorkerLost lost) {
            addUnreachedTests(new CellError(
                    CellError.Kind.EXIT, "Exit", String.valueOf(lost.getMessage()), Location.UNKNOWN, List.of()));
            throw lost;
        }
    }

    private void runParts() {
        // A magic may bring more text, so a cell that has one loses its old imports only when it ends.
        if (source.locate(0).sourceName().equals(cell.cell().start().sourceName())
                && parts.stream().noneMatch(part -> part.kind() == Part.Kind.MAGIC)) {
            cell.workspace().definitions().keepOnlyImportsAmong(parts, cell.origin());
        }
        cell.workspace().results().declareNamedIn(parts, cell);
        try {
            parts.stream()
                    .filter(PartRunner::isHook)
                    .forEach(hook -> suite().declarer().read(hook, tags).forEach(this::addHook));
            for (Part part : parts) {
                cell.cancellation().check(part.location());
                take(part);
                JournalEntry.Directive.of(part)
                        .ifPresent(cell.workspace().definitions().journal()::add);
                taken++;
            }
            declareCode();
            runStatements(true);
        } catch (SourceFault fault) {
            throw Problem.failure(List.of(fault.in(source)));
        }
    }

    /** Methods and classes are declared late, so a test below one that does not compile may have been taken already. */
    private void addUnreachedTests(CellError error) {
        List<TestInfo> unreached = new ArrayList<>(notYetRun.stream()
                .filter(test -> error.kind() == CellError.Kind.COMPILE
                        && test.location().line() >= error.location().line())
                .toList());
        for (Part part : parts.subList(taken, parts.size())) {
            if (part.kind() == Part.Kind.TEST
                    && !isHook(part)
                    && !part.first().is("TYPE_LIST")
                    && !part.first().is("REGISTER_REPORTER")) {
                suite().declarer().read(part, tags).forEach(block -> unreached.add(block.info()));
            } else if (runsJUnit && part.kind() == Part.Kind.TYPE) {
                JUnitClass.tests(part, tags, this::partsNamed).forEach(block -> unreached.add(block.info()));
            }
        }
        Set<String> words = parts.stream()
                .filter(part -> part.kind() != Part.Kind.TEST)
                .flatMap(part -> part.words().stream())
                .collect(toSet());
        unreached.forEach(test -> suite().declarer().addUnreached(test, error, words, cell.group()));
    }

    private void take(Part part) {
        if (part.kind() == Part.Kind.MAGIC) {
            finishPendingParts();
            cell.engine().workers().beforeMagic(part.magic().orElseThrow());
            new MagicRun(cell).run(part);
        } else if (part.kind() == Part.Kind.TEST) {
            runStatements(false);
            addTests(part);
        } else if (cell.options().mode() != SessionOptions.Mode.LIST) {
            takeJava(part);
        }
        if (runsJUnit && part.kind() == Part.Kind.TYPE) {
            addJUnitTests(part);
        }
    }

    private void takeJava(Part part) {
        Definitions definitions = cell.workspace().definitions();
        switch (part.kind()) {
            case TYPE, METHOD -> {
                runStatements(false);
                if (cell.leavesAlone(part)) {
                    return;
                }
                if (code.containsKey(part.signature())) {
                    finishPendingParts();
                }
                code.put(part.signature(), part);
            }
            case IMPORT -> {
                runStatements(false);
                definitions.declareImport(part, cell.origin());
            }
            case VARIABLE -> {
                runStatements(false);
                declareCode();
                // A variable that is only declared changes nothing that an earlier test could see.
                if (part.hasOutsideBrackets("=")) {
                    runNewTests();
                }
                declareVariables(part);
            }
            case PACKAGE ->
                cell.show(new Event.Notice("\"" + Tokens.text(part.tokens())
                        + "\" is ignored. To put cells in a package, write %package."));
            default -> {
                if (part.words().contains("ctest_do")) {
                    // The tests that it runs must know of the statements above it.
                    runStatements(false);
                }
                declareCode();
                runNewTests();
                statements.add(part);
            }
        }
    }

    private void declareVariables(Part part) {
        List<Variables.Initialized> declared = new ArrayList<>();
        Definitions definitions = cell.workspace().definitions();
        definitions
                .declareVariables(part, cell.origin(), variable -> {
                    suite().absorbChanges();
                    cell.workspace().state().recorder().declaration(part, variable);
                    declared.add(variable);
                })
                .ifPresent(this::fail);
        if (cell.cell().isStrict()) {
            for (Variables.Initialized variable : declared) {
                variable.done().flatMap(Reply.Done::fault).ifPresent(this::fail);
                definitions.variables().requireValues(variable.usage(), part.location());
            }
        }
    }

    private void addTests(Part part) {
        for (TestBlock block :
                isHook(part) ? List.<TestBlock>of() : suite().declarer().read(part, tags)) {
            if (block.form() == TestBlock.Form.REPORTER) {
                declareCode();
                suite().reporters().register(block, cell.options().mode() != SessionOptions.Mode.LIST);
            } else {
                suite().declarer().add(block, cell.group());
                notYetRun.add(block.info());
                hasNewTests = true;
            }
        }
    }

    private void addJUnitTests(Part type) {
        List<TestBlock> blocks = JUnitClass.tests(type, tags, this::partsNamed);
        suite().declarer().dropJUnitClass(type.name());
        boolean asksPlatform = blocks.isEmpty()
                && JUnitClass.mayHaveOtherTests(
                        type, () -> JUnitLauncher.hasPlatform(cell.engine().classPath()));
        List<String> missing = blocks.isEmpty() && !asksPlatform
                ? List.of()
                : JUnitLauncher.missingFrom(cell.engine().classPath());
        if (!missing.isEmpty()) {
            cell.evaluate("%maven " + String.join(" ", missing), type.location());
        }
        if (asksPlatform) {
            undiscovered.add(type);
        }
        blocks.forEach(block -> suite().declarer().add(block, cell.group()));
        hasNewTests |= !blocks.isEmpty();
    }

    /** Only the engines know which methods of a class without {@code @Test} are tests, and only once it is compiled. */
    private void addDiscoveredTests() {
        for (Part type : undiscovered) {
            // A class that cannot be asked about yet gets one row, which waits for it.
            List<String> paths = suite().declarer().discover(type).orElse(List.of(""));
            JUnitClass.discovered(type, tags, paths)
                    .forEach(block -> suite().declarer().add(block, cell.group()));
            hasNewTests |= !paths.isEmpty();
        }
        undiscovered.clear();
    }

    /** This text's own declarations come first, though they may not have been made yet. */
    private List<Part> partsNamed(String name) {
        List<Part> own = parts.stream()
                .filter(part -> part.kind() == Part.Kind.TYPE && part.name().equals(name))
                .toList();
        return own.isEmpty() ? cell.workspace().definitions().partsNamed(name) : own;
    }

    private void addHook(TestBlock hook) {
        if (hook.fault().isPresent()) {
            throw Problem.failure(List.of(hook.fault().get()));
        }
        cell.group().addHook(hook);
    }

    private void finishPendingParts() {
        runStatements(false);
        declareCode();
        runNewTests();
    }

    private void declareCode() {
        if (!code.isEmpty()) {
            List<Part> together = List.copyOf(code.values());
            code.clear();
            cell.workspace().definitions().declareCode(together, parts, cell.origin());
            addDiscoveredTests();
        }
    }

    private void runNewTests() {
        if (hasNewTests) {
            hasNewTests = false;
            notYetRun.clear();
            suite().runNew(cell.group());
            cell.cancellation().check(Location.UNKNOWN);
        }
    }

    private void runStatements(boolean endsText) {
        if (!statements.isEmpty()) {
            List<Part> together = List.copyOf(statements);
            statements.clear();
            Reply.Done done = new StatementRunner(cell).run(together, endsText);
            done.fault().ifPresent(this::fail);
            cell.setValue(done.value());
        }
    }

    private void fail(Reply.CodeFault fault) {
        throw WorkerFaults.of(fault, source, cell.workspace(), cell.cancellation());
    }

    private TestSuite suite() {
        return cell.workspace().suite();
    }

    private static boolean isHook(Part part) {
        return part.kind() == Part.Kind.TEST && Construct.is(part.first().text(), Construct.Kind.HOOK);
    }
}
