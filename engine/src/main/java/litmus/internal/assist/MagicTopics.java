package litmus.internal.assist;

import java.util.List;
import java.util.Optional;
import litmus.internal.session.Magic;

/** Finds the help of a magic. */
public final class MagicTopics {
    private MagicTopics() {}

    /** The name may come with its prefix or without. */
    public static Optional<String> explain(String name, List<Magic> magics) {
        for (String prefix : List.of("", "%", "%%", "/")) {
            for (Magic magic : magics) {
                if (magic.names().stream().anyMatch((prefix + name)::equalsIgnoreCase)) {
                    return Optional.of(String.join(", ", magic.names()) + "\n\n"
                            + magic.help().strip());
                }
            }
        }
        return Optional.empty();
    }
}
