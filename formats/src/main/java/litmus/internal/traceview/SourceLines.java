package litmus.internal.traceview;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import litmus.result.Location;

/** The user's lines by their places. It asks for each cell or file once. */
public final class SourceLines {
    private static final int LONGEST = 100;

    private final Function<Location, Optional<String>> wholeText;
    private final Map<String, List<String>> bySource = new HashMap<>();

    public SourceLines(Function<Location, Optional<String>> wholeText) {
        this.wholeText = wholeText;
    }

    /** Cut if it is long, and empty if it is not known. */
    String at(Location place) {
        List<String> lines = bySource.computeIfAbsent(
                place.sourceName(),
                name -> wholeText.apply(place).orElse("").lines().toList());
        String line = place.line() < 1 || place.line() > lines.size()
                ? ""
                : lines.get(place.line() - 1).replace("\t", "    ").stripTrailing();
        return line.codePointCount(0, line.length()) <= LONGEST
                ? line
                : line.substring(0, line.offsetByCodePoints(0, LONGEST)) + "…";
    }
}
