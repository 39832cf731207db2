package litmus.internal.run;

import java.util.Map;

/**
 * The coverage probes that a test has passed, as bits by the number of their class.
 *
 * @param byInitializer by the number of a class that has been initialized since the last test, what that passed
 */
public record ProbeHits(Map<Integer, byte[]> own, Map<Integer, Map<Integer, byte[]>> byInitializer) {}
