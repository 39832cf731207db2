package litmus.internal.run;

import java.util.Map;

/**
 * The coverage probes that a test has passed, as bits by the number of their class.
 *
 * @param byInitializer by the number of a class that has been initialized since the last test, what that passed
 * @param isShared whether other tests ran at the same time, so that {@code own} may have their probes too
 */
public record ProbeHits(Map<Integer, byte[]> own, Map<Integer, Map<Integer, byte[]>> byInitializer, boolean isShared) {}
