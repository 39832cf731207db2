package litmus.internal.worker;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import litmus.internal.stop.StoppableTask;

/** Lists virtual threads, which no thread group does. The JDK has no public method for it. */
final class VirtualThreads {
    private VirtualThreads() {}

    static List<Thread> all() {
        List<Thread> platform = StoppableTask.platformThreads();
        List<Thread> found = new ArrayList<>();
        // The JDK starts helpers with such names for the first virtual thread that sleeps.
        if (platform.stream().anyMatch(thread -> thread.getName().startsWith("VirtualThread-"))) {
            try {
                Class<?> containers = Class.forName("jdk.internal.vm.ThreadContainers");
                Agent.openPackageOf(containers);
                collect(containers.getMethod("root").invoke(null), found);
            } catch (ClassNotFoundException hasNoVirtualThreads) {
                return List.of();
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(e.getMessage(), e);
            }
        }
        return found;
    }

    private static void collect(Object container, List<Thread> found) throws ReflectiveOperationException {
        for (Object thread : list(container, "threads")) {
            if ((Boolean) Thread.class.getMethod("isVirtual").invoke(thread)) {
                found.add((Thread) thread);
            }
        }
        for (Object child : list(container, "children")) {
            collect(child, found);
        }
    }

    private static List<?> list(Object container, String method) throws ReflectiveOperationException {
        Class<?> type = Class.forName("jdk.internal.vm.ThreadContainer");
        return ((Stream<?>) type.getMethod(method).invoke(container)).toList();
    }
}
