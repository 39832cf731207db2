package litmus.internal.remote;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import litmus.report.FileResults;
import litmus.report.Reporter;

/** Stands for a reporter that a cell registered in the server's session. */
final class RemoteReporter implements Reporter {
    private final String name;
    private final Function<ServerRequest, ReporterAnswer> server;
    private final Map<String, String> options = new LinkedHashMap<>();

    /** The text is the report, or else why there is none. */
    record ReporterAnswer(boolean succeeded, String text) {}

    RemoteReporter(String name, Function<ServerRequest, ReporterAnswer> server) {
        this.name = name;
        this.server = server;
    }

    /** Runs in the server: configures the real reporter, and has it report if there are files. */
    static ReporterAnswer call(Reporter reporter, ServerRequest.CallReporter call) {
        for (Map.Entry<String, String> option : call.options().entrySet()) {
            if (!reporter.configure(option.getKey(), option.getValue())) {
                return new ReporterAnswer(false, "The reporter has no option " + option.getKey() + ".");
            }
        }
        StringBuilder text = new StringBuilder();
        try {
            if (call.files().isPresent()) {
                reporter.report(call.files().get(), text);
            }
            return new ReporterAnswer(true, text.toString());
        } catch (IOException failed) {
            return new ReporterAnswer(false, String.valueOf(failed.getMessage()));
        }
    }

    @Override
    public boolean configure(String key, String value) {
        options.put(key, value);
        return server.apply(new ServerRequest.CallReporter(name, options, Optional.empty()))
                .succeeded();
    }

    @Override
    public void report(List<FileResults> files, Appendable out) throws IOException {
        ReporterAnswer answer = server.apply(new ServerRequest.CallReporter(name, options, Optional.of(files)));
        if (!answer.succeeded()) {
            throw new IOException(answer.text());
        }
        out.append(answer.text());
    }
}
