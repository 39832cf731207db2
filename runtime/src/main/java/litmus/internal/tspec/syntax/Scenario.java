package litmus.internal.tspec.syntax;

import java.util.List;
import java.util.Optional;
import litmus.result.TestInfo;

/**
 * One test of a spec.
 *
 * @param timeout for its commands that set none
 */
public record Scenario(TestInfo info, List<Command> commands, Optional<Directive> timeout) {}
