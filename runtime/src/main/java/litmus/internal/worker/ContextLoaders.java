package litmus.internal.worker;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;

/** Changes the context class loader of threads that have already started. */
final class ContextLoaders {
    private ContextLoaders() {}

    static void replace(ClassLoader before, ClassLoader after) {
        replace(before, after, Thread.class);
    }

    static void replace(ClassLoader before, ClassLoader after, Class<? extends Thread> kind) {
        for (Thread thread : allThreads()) {
            if (kind.isInstance(thread) && before.equals(thread.getContextClassLoader())) {
                thread.setContextClassLoader(after);
            }
        }
    }

    static List<Thread> allThreads() {
        ThreadGroup root = requireNonNull(Thread.currentThread().getThreadGroup());
        while (root.getParent() != null) {
            root = root.getParent();
        }
        Thread[] threads = new Thread[2 * root.activeCount()];
        return List.of(Arrays.copyOf(threads, root.enumerate(threads)));
    }
}
