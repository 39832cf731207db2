package litmus.engine;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import litmus.definition.Definitions;
import litmus.result.Location;
import litmus.result.Tags;
import litmus.session.Event;
import litmus.session.SessionOptions;
import litmus.source.JUnitClass;
import litmus.source.Part;
import litmus.source.Problem;
import litmus.source.Source;
import litmus.source.SourceFault;
import litmus.source.TestBlock;
import litmus.source.Token;
import litmus.source.Tokens;
import litmus.suite.Suite;
import litmus.worker.Reply;

/** Evaluates the parts of one text in order. Declarations that stand together are made together, before the tests among them run. */
final class PartRunner {
    private final CellRun cell;
    private final Source source;
    private final List<Part> parts;
    private final Tags tags;
    private final boolean runsJUnit;
    private final Map<String, Part> code = new LinkedHashMap<>();
    private final List<Part> statements = new ArrayList<>();
    private boolean hasNewTests;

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
            parts.stream()
                    .filter(PartRunner::isHook)
                    .forEach(hook -> suite().read(hook, tags).forEach(this::addHook));
            for (Part part : parts) {
                cell.cancellation().check(part.location());
                take(part);
            }
            declareCode();
            runStatements(true);
        } catch (SourceFault fault) {
            throw Problem.failure(List.of(fault.in(source)));
        }
    }

    private void take(Part part) {
        if (part.kind() == Part.Kind.MAGIC) {
            catchUp();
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
                if (code.containsKey(signature(part))) {
                    catchUp();
                }
                code.put(signature(part), part);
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
                definitions.declareVariables(part, cell.origin()).ifPresent(this::fail);
            }
            case PACKAGE ->
                cell.show(new Event.Notice(
                        "Cells have no packages, so \"" + Tokens.text(part.tokens()) + "\" is ignored."));
            default -> {
                declareCode();
                runNewTests();
                statements.add(part);
            }
        }
    }

    private void addTests(Part part) {
        for (TestBlock block : isHook(part) ? List.<TestBlock>of() : suite().read(part, tags)) {
            if (block.form() == TestBlock.Form.REPORTER) {
                declareCode();
                suite().reporters().register(block, cell.options().mode() != SessionOptions.Mode.LIST);
            } else {
                suite().add(block, cell.group());
                hasNewTests = true;
            }
        }
    }

    private void addJUnitTests(Part type) {
        List<TestBlock> blocks = JUnitClass.tests(type, tags, this::partsNamed);
        suite().dropJUnitClass(type.name());
        List<String> missing = blocks.isEmpty()
                ? List.of()
                : JUnitLauncher.missingFrom(cell.engine().classPath());
        if (!missing.isEmpty()) {
            cell.evaluate("%maven " + String.join(" ", missing), type.location());
        }
        blocks.forEach(block -> suite().add(block, cell.group()));
        hasNewTests |= !blocks.isEmpty();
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

    private void catchUp() {
        runStatements(false);
        declareCode();
        runNewTests();
    }

    private void declareCode() {
        if (!code.isEmpty()) {
            List<Part> together = List.copyOf(code.values());
            code.clear();
            cell.workspace().definitions().declareCode(together, parts, cell.origin());
        }
    }

    private void runNewTests() {
        if (hasNewTests) {
            hasNewTests = false;
            suite().runNew(cell.group());
            cell.cancellation().check(Location.UNKNOWN);
        }
    }

    private void runStatements(boolean endsText) {
        if (!statements.isEmpty()) {
            List<Part> together = List.copyOf(statements);
            statements.clear();
            Reply.Done done = new Statements(cell).run(together, endsText);
            done.fault().ifPresent(this::fail);
            cell.setValue(done.value());
        }
    }

    private void fail(Reply.Fault fault) {
        throw Faults.of(fault, source, cell.workspace(), cell.cancellation());
    }

    private Suite suite() {
        return cell.workspace().suite();
    }

    private static boolean isHook(Part part) {
        return part.kind() == Part.Kind.TEST
                && (part.first().is("EXO_SETUP") || part.first().is("EXO_TEARDOWN"));
    }

    /** Equal for two declarations of which the second would replace the first, as far as their text shows. */
    private static String signature(Part part) {
        if (part.kind() == Part.Kind.TYPE) {
            return part.name();
        }
        List<Token> parameters =
                Tokens.inside(part.tokens(), part.tokens().indexOf(part.names().get(0)) + 1);
        return part.name()
                + Tokens.arguments(parameters).stream()
                        .map(each -> Tokens.text(each.subList(0, Math.max(0, each.size() - 1))))
                        .toList();
    }
}
