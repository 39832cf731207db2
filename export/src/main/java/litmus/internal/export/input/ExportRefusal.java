package litmus.internal.export.input;

import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;

/** Why nothing was exported, a line for each reason. */
public final class ExportRefusal extends IOException {
    private static final long serialVersionUID = 1L;

    public ExportRefusal(List<String> reasons) {
        super(reasons.stream().distinct().collect(Collectors.joining("\n")));
    }

    public ExportRefusal(String reason) {
        this(List.of(reason));
    }
}
