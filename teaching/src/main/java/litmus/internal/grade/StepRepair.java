package litmus.internal.grade;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import litmus.internal.compile.Symbols;
import litmus.internal.repair.BrokenCode;
import litmus.internal.repair.CompileRepair;
import litmus.internal.sandbox.Sandbox;
import litmus.internal.session.Cell;
import litmus.internal.source.Part;
import litmus.session.CellError;

/** The steps of one submission, as far as they have had to be changed to compile. */
final class StepRepair {
    /** Each costs a session. */
    private static final int MAX_CHANGES = 4;

    private final BrokenCode broken;
    private final CompileRepair repair;
    private final Predicate<String> comesWithTheTests;
    private final Map<String, Cell> repaired = new HashMap<>();
    private int changes;

    /** {@code comesWithTheTests} says of an id, such as {@code variable n}, whether the master is still to declare it. */
    StepRepair(BrokenCode broken, Predicate<String> comesWithTheTests) {
        this.broken = broken;
        this.repair = new CompileRepair(broken);
        this.comesWithTheTests = comesWithTheTests;
    }

    /** For the master's own code, which must do as it is. */
    static StepRepair none() {
        StepRepair none = new StepRepair(new BrokenCode(), id -> true);
        none.changes = MAX_CHANGES;
        return none;
    }

    /** For a run of only some of the steps, in which a missing name is no error of the student's. */
    StepRepair asItStands() {
        StepRepair copy = none();
        copy.repaired.putAll(repaired);
        return copy;
    }

    GradingStep current(GradingStep step) {
        return new GradingStep(
                repaired.getOrDefault(step.id(), step.cell()), step.origin(), step.isHidden(), step.standsInFor());
    }

    int changes() {
        return changes;
    }

    /** To be called once the steps have run. Returns true if any has changed, and so all must run in a new session. */
    boolean repair(Sandbox sandbox, List<GradingStep> steps, StepFailures failures) throws Sandbox.Lost, IOException {
        if (changes >= MAX_CHANGES) {
            return false;
        }
        List<Cell> code = new ArrayList<>();
        Set<String> variables = new HashSet<>();
        for (GradingStep step : steps) {
            Cell cell = current(step).cell();
            for (Part part : Parts.of(cell).stream().limit(1).toList()) {
                if (Parts.isTypeOrMethod(part) && !failures.isLeftOut(step)) {
                    code.add(cell);
                } else if (part.kind() == Part.Kind.VARIABLE) {
                    variables.addAll(part.declaredNames());
                    failures.errorsOf(List.of(step)).stream()
                            .filter(error -> error.kind() == CellError.Kind.COMPILE)
                            .forEach(error -> broken.addLoss(part.declaredNames(), error));
                }
            }
        }
        // A variable may be missing only because its class is, so its users are left alone while anything else helps.
        Predicate<String> isOwnVariable = id -> Symbols.isVariable(id) && variables.contains(Symbols.nameOf(id));
        List<Cell> result = repair.repair(code, comesWithTheTests.or(isOwnVariable), sandbox::problemsIn);
        if (result.equals(code) && !variables.isEmpty()) {
            result = repair.repair(code, comesWithTheTests, sandbox::problemsIn);
        }
        if (result.equals(code)) {
            return false;
        }
        result.forEach(cell -> repaired.put(cell.id().orElseThrow(), cell));
        changes++;
        return true;
    }
}
