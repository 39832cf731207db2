package litmus.internal.strum;

import litmus.internal.report.Palette;

/**
 * The flags of {@code litmus tspec}.
 *
 * @param escape whether invisible bytes are shown as escapes
 * @param record whether to rewrite expectations
 * @param fix whether to rewrite byte counts
 */
public record StrumOptions(Level level, Palette palette, boolean escape, boolean record, boolean fix, int jobs) {}
