package litmus.internal.session;

import java.util.List;

/** Each choice would replace the text from {@code start} up to {@code end}, in UTF-16 units. */
public record Completions(List<String> choices, int start, int end) {}
