package litmus.internal.jupyter;

import static java.util.Map.entry;

import java.util.List;
import java.util.Map;
import litmus.internal.install.Installation;

/** Answers {@code kernel_info_request}. */
final class KernelInfo {
    private KernelInfo() {}

    static Map<String, ?> answer() {
        // Only the feature release, since notebooks save it and a security update should not change them.
        String java = Integer.toString(Runtime.version().feature());
        Map<String, String> language = Map.of(
                "name", "java",
                "version", java,
                "mimetype", "text/x-java",
                "file_extension", ".jsh",
                "codemirror_mode", "java",
                "pygments_lexer", "java");
        return Map.ofEntries(
                entry("status", "ok"),
                entry("protocol_version", Channel.PROTOCOL_VERSION),
                entry("implementation", "litmus"),
                entry("implementation_version", Installation.version()),
                entry("banner", "Litmus " + Installation.version() + " on Java " + java + ". %help lists the magics."),
                entry("help_links", List.of()),
                entry("debugger", true),
                entry("supported_features", List.of("debugger")),
                entry("language_info", language));
    }
}
