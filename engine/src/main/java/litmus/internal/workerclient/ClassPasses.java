package litmus.internal.workerclient;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import litmus.internal.link.ClassPass;
import litmus.internal.link.UserCode;
import litmus.internal.worker.Request;

/**
 * The user's classes as javac made them, and the passes that are in force on them. With no pass in force it only keeps the
 * classes. Any thread may call it.
 */
public final class ClassPasses {
    private final Consumer<Request> worker;
    private final Map<String, UserCode> byName = new LinkedHashMap<>();
    private final Scope inSession = new Scope(false, new ArrayList<>());
    private final Scope inCopies = new Scope(true, new ArrayList<>());
    private int version;

    private record Scope(boolean isOfCopies, List<ClassPass> passes) {}

    /** Takes a pass out again. */
    public interface InForce extends AutoCloseable {
        @Override
        void close();
    }

    /** {@code worker} sends to the worker if one is running. */
    ClassPasses(Consumer<Request> worker) {
        this.worker = worker;
    }

    /**
     * Has the user's session use the pass, for the classes that it has loaded and for all that come later. Every object
     * lives on, so the pass may change only the code of methods. Fresh copies use it too. A pass that is put in twice is
     * applied once.
     */
    public InForce inSession(ClassPass pass) {
        return putIn(inSession, pass);
    }

    /** Has the fresh copies that are opened from now on use the pass, and none of the session's. */
    public InForce inCopies(ClassPass pass) {
        return putIn(inCopies, pass);
    }

    /** Call this before the worker is sent the classes. */
    public synchronized void add(UserCode code) {
        byName.put(code.name(), code);
        for (Scope scope : List.of(inSession, inCopies)) {
            if (!scope.passes().isEmpty()) {
                version++;
                worker.accept(new Request.AddSubstitutes(scope.isOfCopies(), code.name(), after(scope, List.of(code))));
            }
        }
    }

    public synchronized void remove(String name) {
        byName.remove(name);
    }

    /** Changes whenever {@link #forProjectTests} may. */
    public synchronized int version() {
        return version;
    }

    /** For the worker of a project's own tests, in which every run is like a fresh copy. */
    public synchronized Request forProjectTests() {
        List<UserCode> ofProject = byName.values().stream()
                .filter(code -> code.kind() == UserCode.Kind.PROJECT)
                .toList();
        return new Request.SetSubstitutes(
                false, Optional.of(after(inCopies.passes().isEmpty() ? inSession : inCopies, ofProject)));
    }

    /** What a new worker needs for the passes that are in force. */
    synchronized List<Request> forNewWorker() {

        return Stream.of(inSession, inCopies)
                .filter(scope -> !scope.passes().isEmpty())
                .map(this::whole)
                .toList();
    }

    private synchronized InForce putIn(Scope scope, ClassPass pass) {
        scope.passes().add(pass);
        try {
            follow(scope, pass, 1);
        } catch (RuntimeException e) {
            scope.passes().remove(pass);
            throw e;
        }
        AtomicBoolean isClosed = new AtomicBoolean();
        return () -> {
            synchronized (this) {
                if (!isClosed.getAndSet(true)) {
                    scope.passes().remove(pass);
                    follow(scope, pass, 0);
                }
            }
        };
    }

    private void follow(Scope scope, ClassPass changed, int countThatMatters) {
        if (Collections.frequency(scope.passes(), changed) == countThatMatters) {
            version++;
            worker.accept(whole(scope));
        }
    }

    private Request whole(Scope scope) {
        return new Request.SetSubstitutes(
                scope.isOfCopies(),
                scope.passes().isEmpty() ? Optional.empty() : Optional.of(after(scope, byName.values())));
    }

    private static Request.Classes after(Scope scope, Collection<UserCode> code) {
        List<ClassPass> once = scope.passes().stream()
                .distinct()
                .sorted(Comparator.comparing(pass -> !pass.goesFirst()))
                .toList();
        Request.Classes all = new Request.Classes(new HashMap<>(), new HashMap<>());
        code.forEach(each -> each.after(once).ifPresent(classes -> {
            all.byName().putAll(classes.byName());
            all.asTopLevel().putAll(classes.asTopLevel());
        }));
        return all;
    }

    /** What puts the session's passes in force in another worker. */
    synchronized Request forSession() {
        return whole(inSession);
    }
}
