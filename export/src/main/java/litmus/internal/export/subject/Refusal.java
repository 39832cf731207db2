package litmus.internal.export.subject;

import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;

/** Why nothing was exported, a line for each reason. */
public final class Refusal extends IOException {
    private static final long serialVersionUID = 1L;

    public Refusal(List<String> reasons) {
        super(reasons.stream().distinct().collect(Collectors.joining("\n")));
    }

    public Refusal(String reason) {
        this(List.of(reason));
    }
}
