package litmus.internal.notebook;

import litmus.result.Location;

/**
 * A Markdown fence marked {@code output}, which says what the Java above it prints.
 *
 * @param text lines that each end in LF
 * @param location the line of its opening marks
 */
public record OutputFence(NotebookCell cell, String text, Location location) {}
