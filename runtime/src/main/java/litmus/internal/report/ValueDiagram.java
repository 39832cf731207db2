package litmus.internal.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import litmus.result.Failure;
import litmus.result.Operand;

/** Lays out a check's values under its source, each hanging from the operator or name that gave it. */
public final class ValueDiagram {
    private static final int WIDTH = 100;
    private static final int LONGEST_VALUE = 60;
    /** Characters from this one up may be combining or double-width, so columns would not line up. */
    private static final char FIRST_VARIABLE_WIDTH = 0x300;

    private ValueDiagram() {}

    /** The lines to put under the source, or empty if the values are too long or too many to draw. */
    public static Optional<List<String>> of(Failure failure) {
        String source = failure.source();
        if (source.length() > WIDTH || !isSingleWidth(source)) {
            return Optional.empty();
        }
        TreeMap<Integer, String> values = new TreeMap<>();
        for (Operand operand : failure.operands()) {
            String value = operand.value();
            boolean fits = operand.anchor() >= 0
                    && operand.anchor() < source.length()
                    && value.length() <= Math.min(LONGEST_VALUE, WIDTH - operand.anchor())
                    && isSingleWidth(value);
            if (!fits || values.put(operand.anchor(), value) != null) {
                return Optional.empty();
            }
        }
        List<StringBuilder> rows = new ArrayList<>();
        for (Map.Entry<Integer, String> value : values.descendingMap().entrySet()) {
            placeValue(rows, value.getKey(), value.getValue());
        }
        return Optional.of(rows.stream().map(StringBuilder::toString).toList());
    }

    /** Values come from right to left, so each takes the first row that is still blank where it would stand. */
    private static void placeValue(List<StringBuilder> rows, int column, String value) {
        for (int index = 0; ; index++) {
            if (index == rows.size()) {
                rows.add(new StringBuilder());
            }
            StringBuilder row = rows.get(index);
            int indent = row.length() - row.toString().stripLeading().length();
            boolean hasRoom = index > 0 && (row.isEmpty() || column + value.length() < indent);
            String text = hasRoom ? value : "|";
            row.append(" ".repeat(Math.max(0, column - row.length())));
            row.replace(column, column + text.length(), text);
            if (hasRoom) {
                return;
            }
        }
    }

    private static boolean isSingleWidth(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (Character.isISOControl(text.charAt(at)) || text.charAt(at) >= FIRST_VARIABLE_WIDTH) {
                return false;
            }
        }
        return true;
    }
}
