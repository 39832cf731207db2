package litmus.internal.worker;

import java.io.FileDescriptor;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.util.List;
import litmus.internal.heap.HeapAccess;
import litmus.internal.isolation.AccessGuard;
import litmus.internal.isolation.GuardedData;
import litmus.internal.isolation.GuardedPrograms;
import litmus.internal.isolation.Permits;
import litmus.internal.isolation.StudentCalls;
import litmus.internal.run.RunningTests;

/** The worker's part in a graded session: it puts the guard in place, and gives each test a clean start. */
final class WorkerIsolation {

    private final Permits permits;
    private final GuardedData data;
    private final GuardedPrograms programs;
    private final CompiledCells cells;
    private final LibraryLoader libraries;
    private final JvmStreams usualStreams;
    private volatile JvmSettings testsSettings;

    WorkerIsolation(Request.Isolate request, CompiledCells cells, LibraryLoader libraries, JvmStreams usualStreams)
            throws IOException {
        this.permits = new Permits(request.permits(), request.isLearning());
        this.data = new GuardedData(permits, request.hasHiddenData());
        this.programs = new GuardedPrograms(data, permits, request.isInSandbox());
        this.cells = cells;
        this.libraries = libraries;
        this.usualStreams = usualStreams;
        this.testsSettings = JvmSettings.initial();
        data.copy(request.data());
        if (request.hidesClassFiles()) {
            cells.hideClassFiles();
        }
        HeapAccess.closeForGood();

        ClassOrigins origins = new ClassOrigins();
        StudentCalls.useOrigins(origins::get);

        Agent.openPackageOf(FileDescriptor.class);
        AccessGuard guard = new AccessGuard(origins::get, permits, data, programs);
        RunningTests.noteStudentsThreads(guard::isStudentCalling);
        System.setProperties(guard.guarded(System.getProperties()));
        install(request, guard);
    }

    /** Gives the lines of the answer. */
    List<String> serve(Request.ForIsolation request) throws IOException {
        if (request instanceof Request.BeginTests begin) {
            cleanStart();
            lendInstrumentation();
            if (!begin.hiddenData().isEmpty()) {
                programs.endAll();
            }
            data.guard(begin.hiddenData());
        } else if (request instanceof Request.SettleData settle) {
            programs.showAll();
            return data.settle(settle.wasSetUp());
        } else if (request instanceof Request.BeforeCommand before) {
            programs.beforeCommand(before.command(), before.shell().flatMap(ProcessHandle::of));
        } else if (request instanceof Request.ListPermits) {
            return permits.granted();
        }
        return List.of();
    }

    /** What the master's own set-up makes of the locale and the time zone holds for the tests after it. */
    void ranPlainCode(Request.EntryPoint code) {
        if (cells.isOfTests(code.owner())) {
            testsSettings = JvmSettings.current();
        }
    }

    void cleanStart() {
        testsSettings.setDefaults();
        usualStreams.swapIn();
    }

    /** Mockito would attach an agent, which nothing may do to this JVM. */
    private void lendInstrumentation() throws IOException {
        try {
            Agent.startOther(Class.forName("net.bytebuddy.agent.Installer", false, libraries));
        } catch (ClassNotFoundException notAmongTheLibraries) {
            // Then no test can ask for it.
        } catch (ReflectiveOperationException e) {
            throw new IOException(e);
        }
    }

    /** The patched methods find the guard in a class of a package that the JDK shows to none of the user's code. */
    @SuppressWarnings({"deprecation", "ClassNewInstance", "ReturnValueIgnored"
    }) // Only Class.newInstance remembers the constructor.
    private static void install(Request.Isolate request, AccessGuard guard) throws IOException {
        try {
            // The JDK makes these two by reflection, on the student's stack.
            ExitTrap.class.newInstance();
            EffectGuard.class.newInstance();
            Class<?> neighbour = Class.forName("jdk.internal.misc.VM");
            Agent.openPackageOf(neighbour);
            for (String patched : request.patches().keySet()) {
                Agent.openPackageOf(neighbour, Agent.classOfJdk(patched).getModule());
            }
            MethodHandles.privateLookupIn(neighbour, MethodHandles.lookup())
                    .defineClass(request.guardHolder())
                    .getField("guard")
                    .set(null, guard);
        } catch (ReflectiveOperationException e) {
            throw new IOException(e);
        }
        Agent.redefine(request.patches());
    }
}
