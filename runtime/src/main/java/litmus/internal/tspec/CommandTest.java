package litmus.internal.tspec;

import litmus.internal.tspec.SpecRunner.RegisteredSpec;
import litmus.internal.tspec.syntax.Scenario;
import litmus.result.TestInfo;
import litmus.result.TestResult;

/** One test of a spec, ready to run in its runner's folder. */
public final class CommandTest {
    private final SpecRunner runner;
    private final RegisteredSpec registered;
    private final Scenario scenario;

    CommandTest(SpecRunner runner, RegisteredSpec registered, Scenario scenario) {
        this.runner = runner;
        this.registered = registered;
        this.scenario = scenario;
    }

    public TestInfo info() {
        return scenario.info();
    }

    /**
     * Runs the test, after waiting for the folder's lock if another run holds it. An interrupt ends the running
     * command's processes.
     */
    public TestResult run() throws InterruptedException {
        return runner.run(registered, scenario, null);
    }
}
