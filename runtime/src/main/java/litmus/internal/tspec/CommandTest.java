package litmus.internal.tspec;

import litmus.internal.tspec.SpecRunner.Batch;
import litmus.internal.tspec.syntax.Scenario;
import litmus.result.TestInfo;
import litmus.result.TestResult;

/** One test of a spec, ready to run in its runner's folder. */
public final class CommandTest {
    private final SpecRunner runner;
    private final Batch batch;
    private final Scenario scenario;

    CommandTest(SpecRunner runner, Batch batch, Scenario scenario) {
        this.runner = runner;
        this.batch = batch;
        this.scenario = scenario;
    }

    public TestInfo info() {
        return scenario.info();
    }

    /** Waits for the folder's turn, if need be. An interrupt ends the running command's processes. */
    public TestResult run() throws InterruptedException {
        return runner.run(batch, scenario, null);
    }
}
