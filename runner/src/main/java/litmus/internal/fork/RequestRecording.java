package litmus.internal.fork;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import litmus.internal.worker.Request;
import litmus.result.TestInfo;
import litmus.session.SessionOptions;

/** What a session asked of its worker, in order. */
public final class RequestRecording {
    final SessionOptions options;
    final List<Entry> entries;
    private final Map<TestInfo, List<Request.TestToRun>> runs = new HashMap<>();

    /** @param id that of the reply to wait for, or 0 if there is none or it is a request for tests */
    record Entry(Request request, int id, int cell) {}

    RequestRecording(SessionOptions options, List<Entry> entries) {
        this.options = options;
        this.entries = List.copyOf(entries);
        for (Entry entry : entries) {
            if (entry.request instanceof Request.RunTests run) {
                run.tests()
                        .forEach(test -> runs.computeIfAbsent(test.info(), info -> new ArrayList<>())
                                .add(test));
            }
        }
    }

    /** Whatever was run as a test, which includes hooks. */
    public Set<TestInfo> tests() {
        return runs.keySet();
    }

    /** Whether each of these ran just once, on the session's own variables. */
    public boolean canPlay(Collection<TestInfo> tests) {
        return tests.stream()
                .map(test -> runs.getOrDefault(test, List.of()))
                .allMatch(own -> own.size() == 1 && own.get(0).environment() == Request.TestEnvironment.SESSION);
    }
}
