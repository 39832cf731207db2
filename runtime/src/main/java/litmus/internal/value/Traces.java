package litmus.internal.value;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import litmus.internal.result.SourceMap;
import litmus.internal.stop.ControlSignal;
import litmus.result.Failure;
import litmus.result.Location;
import org.jspecify.annotations.Nullable;

/** Formats exceptions for the user: only their own frames, with repeated frames folded. */
public final class Traces {
    private static final int MAX_CAUSES = 10;
    private static final int MAX_FRAMES = 40;
    private static final int MAX_CYCLE = 8;
    private static final Pattern OURS = Pattern.compile(
            "litmus\\.(internal\\.)?((access|check|ctest|debug|display|isolation|junit|library|match|platform|property|run|step|stop|timing|trace|value|wire|worker)\\.|Litmus$|TestDeclarations$|\\w+Checks$).*");
    private static final Pattern LIBRARY = Pattern.compile(
            "(java|javax|jdk|sun|com\\.sun|org\\.junit|org\\.opentest4j|org\\.assertj|org\\.hamcrest)\\..*");

    private Traces() {}

    /** The class, message, place and trace of an exception. */
    public static Failure describe(Throwable thrown) {
        List<String> trace = new ArrayList<>();
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        seen.add(thrown);
        addTrace(thrown, new StackTraceElement[0], seen, trace);
        String message = message(thrown);
        trace.addAll(TypeVersions.explainNames(thrown, message));
        trace.addAll(TypeVersions.explainLayers(thrown));
        return Failure.of(className(thrown), message, locate(thrown.getStackTrace()))
                .withTrace(trace);
    }

    /** Such as {@code java.io.IOException: disk full}. */
    public static String headline(Throwable thrown) {
        String message = message(thrown);
        return className(thrown) + (message.isEmpty() ? "" : ": " + message);
    }

    /** The line of the user's code that is calling. */
    public static Location caller() {
        return StackWalker.getInstance()
                .walk(frames -> frames.filter(frame -> isUsers(frame.getClassName()))
                        .findFirst()
                        .map(frame -> Location.of(frame.toStackTraceElement())))
                .orElse(Location.UNKNOWN);
    }

    /** The innermost line of a cell, or else of other code that is the user's. */
    public static Location locate(StackTraceElement[] stack) {
        return Arrays.stream(stack)
                .filter(SourceMap::isInSession)
                .findFirst()
                .or(() -> Arrays.stream(stack)
                        .filter(frame -> isUsers(frame.getClassName()))
                        .findFirst())
                .map(Location::of)
                .orElse(Location.UNKNOWN);
    }

    /** The lines of cells that the trace passes through, innermost first. */
    public static List<Location> places(Throwable thrown) {
        return Arrays.stream(thrown.getStackTrace())
                .filter(SourceMap::isInSession)
                .map(Location::of)
                .distinct()
                .toList();
    }

    /** The frames down to the outermost of the user's. */
    public static List<String> frames(StackTraceElement[] stack) {
        int end = stack.length;
        while (end > 0 && !isUsers(stack[end - 1].getClassName())) {
            end--;
        }
        List<String> lines = new ArrayList<>();
        int usersLines = 0;
        for (StackTraceElement frame : Arrays.copyOf(stack, end)) {
            String owner = frame.getClassName();
            if (OURS.matcher(owner).matches()) {
                // Also drops the JDK frames that Litmus's code called.
                lines.subList(usersLines, lines.size()).clear();
            } else if (!owner.matches("(java.lang.invoke|jdk.internal.reflect|jdk.internal.util|org.junit)\\..*")
                    && !owner.equals("java.lang.ClassValue")
                    && !frame.getMethodName().startsWith("ensureClassInitialized")) {
                String line = "  at " + frame(frame);
                // A lambda and the statement that holds it are one place to the user.
                if (line.endsWith(")") || lines.isEmpty() || !line.equals(lines.get(lines.size() - 1))) {
                    lines.add(line);
                }
                usersLines = isUsers(owner) ? lines.size() : usersLines;
            }
        }
        return fold(lines);
    }

    private static void addTrace(Throwable thrown, StackTraceElement[] outer, Set<Throwable> seen, List<String> trace) {
        StackTraceElement[] stack = thrown.getStackTrace();
        List<String> frames = new ArrayList<>(frames(stack));
        List<String> outerFrames = frames(outer);
        for (int at = outerFrames.size() - 1; at >= 0 && frames.size() > 1; at--) {
            if (!frames.get(frames.size() - 1).equals(outerFrames.get(at))) {
                break;
            }
            frames.remove(frames.size() - 1);
        }
        trace.addAll(frames);
        for (Throwable suppressed : thrown.getSuppressed()) {
            addRelated("Suppressed: ", suppressed, stack, seen, trace);
        }
        addRelated("Caused by: ", thrown.getCause(), stack, seen, trace);
    }

    private static void addRelated(
            String label,
            @Nullable Throwable related,
            StackTraceElement[] outer,
            Set<Throwable> seen,
            List<String> trace) {
        if (related != null && !(related instanceof ControlSignal) && seen.size() <= MAX_CAUSES && seen.add(related)) {
            trace.addAll((label + headline(related)).lines().toList());
            addTrace(related, outer, seen, trace);
        }
    }

    private static String frame(StackTraceElement frame) {
        Location location = Location.of(frame);
        if (!SourceMap.isInSession(frame)) {
            String place = location.line() == 0 ? "" : " (" + location.file() + ":" + location.line() + ")";
            return frame.getClassName() + "." + frame.getMethodName() + place;
        }
        String owner =
                Names.clean(frame.getClassName()).replaceAll("\\$\\d*", ".").replaceAll("^\\.+|\\.+$", "");
        String method = frame.getMethodName().replaceFirst("^lambda\\$(.*)\\$\\d+$", "$1");
        if (method.contains("$") || frame.getClassName().contains("$Cell$")) {
            return location.toString();
        }
        String name = method.equals("<init>") ? "new " + owner : (owner.isEmpty() ? "" : owner + ".") + method;
        return name + " (" + location + ")";
    }

    private static List<String> fold(List<String> lines) {
        List<String> folded = new ArrayList<>();
        int at = 0;
        while (at < lines.size() && folded.size() < MAX_FRAMES) {
            int cycle = 1;
            while (cycle <= MAX_CYCLE && repeats(lines, at, cycle) < 3) {
                cycle++;
            }
            if (cycle > MAX_CYCLE) {
                folded.add(lines.get(at++));
                continue;
            }
            int times = repeats(lines, at, cycle);
            folded.addAll(lines.subList(at, at + cycle));
            folded.add("  … " + (cycle == 1 ? "that call" : "those " + cycle + " calls") + " " + (times - 1)
                    + " more times");
            at += cycle * times;
        }
        if (at < lines.size()) {
            folded.add("  … and " + (lines.size() - at) + " more");
        }
        return folded;
    }

    private static int repeats(List<String> lines, int start, int cycle) {
        int end = start + cycle;
        while (end < lines.size() && lines.get(end).equals(lines.get(end - cycle))) {
            end++;
        }
        return (end - start) / cycle;
    }

    /** Whether a class is neither Litmus's, the JDK's nor a test library's. */
    public static boolean isUsers(String className) {
        return Names.isSessionClass(className)
                || !(OURS.matcher(className).matches()
                        || LIBRARY.matcher(className).matches());
    }

    private static String className(Throwable thrown) {
        return Names.clean(thrown.getClass().getName());
    }

    private static String message(Throwable thrown) {
        String message = thrown.getClass().getModule().isNamed()
                ? Objects.toString(thrown.getMessage(), "")
                : SafeCalls.call(
                        () -> Objects.toString(thrown.getMessage(), ""), trouble -> "<getMessage() " + trouble + ">");
        String plain = thrown instanceof NullPointerException ? withPlainCause(message) : message;
        return Values.cut(TypeVersions.explainCast(Names.clean(plain)));
    }

    /** The JVM breaks off at a call of a top-level method, which is linked late, and numbers a for-each loop's own variable. */
    private static String withPlainCause(String nullMessage) {
        return nullMessage
                .replaceFirst(" because \"$", " because a method returned null")
                .replaceFirst(" because \"<local\\d+>\" is null$", " because it is null");
    }
}
