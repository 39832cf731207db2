package litmus.internal.engine;

/** Keeps the host of a long session small. Left alone, its collector would sooner grow the heap than clear it. */
final class HostHeap {
    private static long collectedAt = Runtime.getRuntime().totalMemory();

    private HostHeap() {}

    /** Collects once the heap has grown by a tenth, so that live data pays for few collections. */
    static synchronized void trim() {
        Runtime runtime = Runtime.getRuntime();
        if (runtime.totalMemory() > collectedAt + collectedAt / 10) {
            runtime.gc();
            collectedAt = runtime.totalMemory();
        }
    }
}
