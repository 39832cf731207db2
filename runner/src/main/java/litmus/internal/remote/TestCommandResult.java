package litmus.internal.remote;

import java.util.List;
import java.util.Optional;
import litmus.report.FileResults;

/**
 * What {@code litmus test} gave in the server.
 *
 * @param files empty if it ended before it had anything to report, as over a wrong option
 */
public record TestCommandResult(int status, Optional<List<FileResults>> files) {}
