package litmus.internal.workerclient;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import litmus.internal.link.GuardPatches;
import litmus.internal.link.LinkedClasses;
import litmus.internal.link.StudentScreen;
import litmus.internal.session.Magic;
import litmus.internal.worker.Request;
import litmus.result.Location;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a student's code apart from the tests, in one graded session. What is evaluated before {@link #beginTests} is the
 * student's, and what comes after is the master's.
 */
public final class Isolation {
    /** A program or an agent could otherwise attach to the worker, and a security manager would run within Litmus. */
    public static final List<String> JVM_OPTIONS = List.of(
            "-XX:+DisableAttachMechanism", "-XX:-EnableDynamicAgentLoading", "-Djava.security.manager=disallow");

    private final Rules rules;
    private final Set<String> studentsSources = new HashSet<>();
    private final Set<String> mastersSources = new HashSet<>();
    private final Set<String> testsNames = new HashSet<>();
    private Map<String, byte[]> patches = Map.of();
    private boolean testsHaveBegun;
    private boolean mayRemember;
    private @Nullable WorkerClient worker;

    /**
     * What the student's code may use.
     *
     * @param sharedNames those of the master's declarations that count as the student's, because both sides use them
     * @param data maps each place in the working folder to the file or folder that is copied there
     * @param isInSandbox whether the session has a process table of its own
     * @param permits what the master's solution did, of what needs a permit
     * @param isLearning whether the code is that solution, which is given every permit that it asks for
     * @param writesTests whether the student's code is tests, which may use the test language but read no class file
     */
    public record Rules(
            List<String> sharedNames,
            Map<String, String> data,
            boolean hasHiddenData,
            boolean isInSandbox,
            List<String> permits,
            boolean isLearning,
            boolean writesTests) {}

    /** A session that can be graded. */
    public interface Owner {
        /** Call this before the first cell. */
        void isolate(Isolation isolation);
    }

    public Isolation(Rules rules) {
        this.rules = rules;
    }

    /** A student may not change the class path or the chapters, as that would change what the tests are compiled with. */
    public boolean allows(Magic magic) {
        if (OutsideWorker.isInUse()) {
            // The host goes on to serve other students, so it does nothing for this one but compile.
            return magic.names().stream().anyMatch(List.of("%%test", "%%time", "%drop")::contains);
        }
        return testsHaveBegun
                || EnumSet.of(Magic.Effect.NONE, Magic.Effect.JAVA, Magic.Effect.FILES)
                        .contains(magic.effect())
                || magic.names().stream().anyMatch(List.of("%load", "%drop", "%package")::contains);
    }

    /** Resets the data, the locale and the streams, and adds these files, by their places. */
    public void beginTests(Map<String, byte[]> hiddenData) {
        testsHaveBegun = true;
        requireNonNull(worker).askForLines(id -> new Request.BeginTests(id, hiddenData));
    }

    /** For a command that the host is about to run. Takes away the hidden files that it is not given. */
    public void beforeCommand(String command, Optional<ProcessHandle> shell) {
        if (testsHaveBegun) {
            requireNonNull(worker)
                    .askForLines(id -> new Request.BeforeCommand(id, command, shell.map(ProcessHandle::pid)));
        }
    }

    /** Puts the data back, and gives the places that were changed without a permit. Set-up's own changes stay. */
    public List<String> settleData(boolean wasSetUp) {
        return requireNonNull(worker).askForLines(id -> new Request.SettleData(id, wasSetUp));
    }

    /** Whether the student's tests, as far as they have run, could leave something in the JVM for their next run to find. */
    public boolean mayRemember() {
        return mayRemember;
    }

    public List<String> permits() {
        return requireNonNull(worker).askForLines(Request.ListPermits::new);
    }

    /**
     * Notes whose a text is, and gives the place under which to evaluate it. Later only its name tells, so the master's
     * gets another if the student has loaded a file of that name.
     */
    public Location admit(Location start) {
        if (!testsHaveBegun) {
            studentsSources.add(start.sourceName());
            return start;
        }
        if (studentsSources.contains(start.sourceName())) {
            return admit(new Location("./" + start.sourceName(), start.cell(), start.line()));
        }
        mastersSources.add(start.sourceName());
        return start;
    }

    /** Call this before a declaration is compiled, since the student's code may be compiled again with it. */
    public void noteDeclaration(Location source, Collection<String> names) {
        if (isOfTests(source, names)) {
            testsNames.addAll(names);
        }
    }

    /** The classes to send for a declaration of these names, or for statements and tests, which declare none. */
    LinkedClasses screen(LinkedClasses linked, Collection<String> names) {
        if (!isOfTests(linked.source(), names)) {
            mayRemember |= rules.writesTests()
                    && names.stream().noneMatch(rules.sharedNames()::contains)
                    && !linked.classes().values().stream().allMatch(SelfContained::allows);
            return StudentScreen.apply(linked, testsNames, rules.writesTests());
        }
        requireNonNull(worker).send(new Request.AddToTests(linked.name()));
        return linked;
    }

    /** The request that must come before any code. */
    Request start(WorkerClient client) {
        worker = client;
        patches = GuardPatches.all();
        return new Request.Isolate(
                GuardPatches.holder(),
                patches,
                rules.data(),
                rules.hasHiddenData(),
                rules.isInSandbox(),
                rules.permits(),
                rules.isLearning(),
                rules.writesTests());
    }

    Map<String, byte[]> patches() {
        return patches;
    }

    private boolean isOfTests(Location source, Collection<String> names) {
        return mastersSources.contains(source.sourceName()) && names.stream().noneMatch(rules.sharedNames()::contains);
    }
}
