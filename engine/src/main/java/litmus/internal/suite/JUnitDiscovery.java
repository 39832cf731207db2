package litmus.internal.suite;

import java.util.List;
import java.util.Optional;
import litmus.internal.definition.Definitions;
import litmus.internal.source.Part;
import litmus.internal.source.Source;
import litmus.internal.source.Splitter;
import litmus.internal.source.TestBlock;
import litmus.internal.worker.Request;
import litmus.internal.workerclient.WorkerClient;
import litmus.result.Tags;
import litmus.result.TestInfo;

/** Asks the JUnit Platform, in the worker, what the tests of a class are. */
record JUnitDiscovery(TestCompiler testCompiler, Definitions definitions, WorkerClient workerClient) {
    /** The paths of the tests that the JUnit Platform finds in a class. Empty if the class cannot be loaded yet. */
    Optional<List<String>> testsIn(Part type) {
        String call = "litmus.internal.worker.CellValue.setText(litmus.platform.JUnitTests.discover(" + type.name()
                + ".class));";
        Part body = Splitter.body(new Source(call, type.location())).orElseThrow();
        TestCode code = new TestCode(TestBlock.of(
                TestBlock.Form.CASE, new TestInfo(type.name(), Tags.NONE, type.location()), body, body.tokens()));
        testCompiler.compile(List.of(code));
        Request.EntryPoint entry = code.entry;
        if (entry == null
                || definitions
                        .graph()
                        .reach(definitions.graph().usesOf(code.usage))
                        .obstacle()
                        .isPresent()) {
            return Optional.empty();
        }
        return Optional.ofNullable(workerClient
                        .call(id -> new Request.RunCode(id, List.of(entry)))
                        .value()
                        .get("text/plain"))
                .map(text -> text.lines().toList());
    }
}
