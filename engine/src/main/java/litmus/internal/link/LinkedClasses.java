package litmus.internal.link;

import java.util.Map;

/**
 * A wrapper and its nested classes, ready for the worker.
 *
 * @param name the wrapper's binary name
 * @param sourceName the cell or file that their code is from
 */
public record LinkedClasses(String name, String sourceName, Map<String, byte[]> classes) {}
