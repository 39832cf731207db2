package litmus.jupyter;

import java.util.List;
import java.util.Map;
import litmus.install.Installation;

/** Answers {@code kernel_info_request}. */
final class KernelInfo {
    private KernelInfo() {}

    static Map<String, ?> answer() {
        // Only the feature release, since notebooks save it and a security update should not change them.
        String java = Integer.toString(Runtime.version().feature());
        return Map.of(
                "status",
                "ok",
                "protocol_version",
                Channel.PROTOCOL_VERSION,
                "implementation",
                "litmus",
                "implementation_version",
                Installation.version(),
                "banner",
                "Litmus " + Installation.version() + " on Java " + java + ". %help lists the magics.",
                "help_links",
                List.of(),
                "language_info",
                Map.of(
                        "name", "java",
                        "version", java,
                        "mimetype", "text/x-java",
                        "file_extension", ".jsh",
                        "codemirror_mode", "java",
                        "pygments_lexer", "java"));
    }
}
