package litmus.internal.jupyter;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import litmus.internal.debug.DebugReply;
import litmus.internal.debug.DebugRequest.Motion;
import litmus.internal.debug.DebugRequest.StopFilter;
import litmus.internal.session.DebugSession;
import litmus.internal.session.DebugSession.LineBreak;
import org.jspecify.annotations.Nullable;

/**
 * Answers {@code debug_request}: the Debug Adapter Protocol, with Jupyter's additions. The front end sees one thread, which
 * is whichever has stopped.
 */
final class DebugAdapter {
    private static final int THREAD = 1;
    private static final Map<String, Motion> MOTIONS =
            Map.of("continue", Motion.CONTINUE, "next", Motion.OVER, "stepIn", Motion.IN, "stepOut", Motion.OUT);

    private final KernelSession session;
    private final DebugEvents events;
    /** As the front end sent them, by path. */
    private final Map<String, List<LineBreak>> breakpoints = new LinkedHashMap<>();
    /** The texts of cells that may not have run, by path. */
    private final Map<String, String> dumped = new HashMap<>();

    private @Nullable DebugSession debugger;
    private boolean isJupyterLab;
    /**
     * JupyterLab empties its list of variables when it evaluates code, and fills it again only if the chosen frame then has
     * another id. It goes back to the innermost in that case, so only that one changes its id, by its sign.
     */
    private int innermostSign = 1;

    /** The request cannot be met, for the reason in the message. */
    private static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Refusal(String message) {
            super(message);
        }
    }

    DebugAdapter(KernelSession session, IopubPublisher iopub) {
        this.session = session;
        this.events = new DebugEvents(iopub, THREAD);
    }

    Map<String, ?> answer(JupyterRequest request) {
        events.setParent(request);
        Map<String, Object> response = new LinkedHashMap<>(Map.of("type", "response", "seq", events.nextNumber()));
        try {
            String command = request.text("command");
            response.putAll(Map.of("command", command, "request_seq", request.number("seq", 0)));
            response.put("body", bodyFor(command, request.part("arguments")));
            response.put("success", true);
        } catch (Refusal | IllegalArgumentException | IllegalStateException | UnsupportedOperationException e) {
            response.putAll(Map.of("success", false, "message", String.valueOf(e.getMessage()), "body", Map.of()));
        }
        return response;
    }

    private Map<String, ?> bodyFor(String command, JupyterRequest arguments) {
        return switch (command) {
            case "debugInfo" -> describe();
            case "initialize" -> start(arguments);
            case "disconnect" -> end();
            case "attach", "configurationDone" -> Map.of();
            case "dumpCell" -> dump(arguments.text("code"));
            case "source" -> source(arguments.part("source").text("path"));
            case "modules" -> modules();
            case "setBreakpoints" ->
                setBreakpoints(arguments.part("source").text("path"), arguments.parts("breakpoints"));
            case "setExceptionBreakpoints" -> setFilters(arguments.texts("filters"));
            case "threads" -> threads();
            case "stackTrace" -> stackTrace(arguments.number("startFrame", 0), arguments.number("levels", 0));
            case "scopes" -> scopes(frameOf(arguments));
            case "variables" -> variables(arguments.number("variablesReference", -1));
            case "inspectVariables" -> variables(0);
            case "richInspectVariables" -> render(arguments);
            case "evaluate" -> evaluate(arguments);
            case "pause" -> {
                started().pause();
                yield Map.of();
            }
            default -> resume(command);
        };
    }

    private Map<String, ?> describe() {
        List<Map<String, ?>> all = new ArrayList<>();
        breakpoints.forEach((path, lines) -> all.add(Map.of("source", path, "breakpoints", onWire(path, lines))));
        Map<String, Object> info = new HashMap<>(CellPaths.RULE);
        info.putAll(Map.of(
                "isStarted",
                debugger != null,
                "breakpoints",
                all,
                "stoppedThreads",
                stop().isPresent() ? List.of(THREAD) : List.of(),
                "richRendering",
                true,
                "exceptionPaths",
                List.of("Java Exceptions"),
                "copyToGlobals",
                false));
        return info;
    }

    private Map<String, ?> start(JupyterRequest arguments) {
        isJupyterLab = arguments.text("clientID", "").equals("jupyterlab");
        if (debugger == null) {
            debugger = DebugSession.start(session.awaitUninterruptibly(), events);
        }
        events.publish("initialized", Map.of());
        return Map.of(
                "supportsConfigurationDoneRequest", true,
                "supportsConditionalBreakpoints", true,
                "supportsModulesRequest", true,
                "exceptionBreakpointFilters",
                        Stream.of(StopFilter.values())
                                .map(filter ->
                                        Map.of("filter", nameOf(filter), "label", nameOf(filter), "default", false))
                                .toList());
    }

    private Map<String, ?> end() {
        if (debugger != null) {
            debugger.end();
            debugger = null;
            breakpoints.clear();
            dumped.clear();
            events.publish("terminated", Map.of());
        }
        return Map.of();
    }

    private Map<String, ?> dump(String code) {
        String path = CellPaths.of(code);
        dumped.put(path, code);
        return Map.of("sourcePath", path);
    }

    private Map<String, ?> source(String path) {
        String text = Optional.ofNullable(dumped.get(path))
                .or(() -> started().text(path))
                .orElseThrow(() -> new Refusal("The session has no source " + path + "."));
        return Map.of("content", text, "mimeType", "text/x-java");
    }

    private Map<String, ?> modules() {
        List<Map<String, ?>> modules = new ArrayList<>();
        // JupyterLab asks after every cell, also while the debugger is off, and does not expect a refusal.
        if (debugger != null) {
            debugger.files().forEach(path -> modules.add(Map.of("id", modules.size(), "name", path, "path", path)));
        }
        return Map.of("modules", modules, "totalModules", modules.size());
    }

    private Map<String, ?> setBreakpoints(String path, List<JupyterRequest> wanted) {
        List<LineBreak> lines = wanted.stream()
                .map(each -> new LineBreak(each.number("line", 0), each.text("condition", "")))
                .toList();
        started().setBreakpoints(path, lines);
        breakpoints.compute(path, (key, old) -> lines.isEmpty() ? null : lines);
        return Map.of("breakpoints", onWire(path, lines));
    }

    private static List<?> onWire(String path, List<LineBreak> lines) {
        return lines.stream()
                .map(each -> Map.of(
                        "verified",
                        true,
                        "line",
                        each.line(),
                        "condition",
                        each.condition(),
                        "source",
                        Map.of("path", path)))
                .toList();
    }

    private Map<String, ?> setFilters(List<String> names) {
        started()
                .setFilters(Stream.of(StopFilter.values())
                        .filter(filter -> names.contains(nameOf(filter)))
                        .toList());
        return Map.of();
    }

    /** JupyterLab's menu shows a filter's id, and not its label. */
    private static String nameOf(StopFilter filter) {
        return filter.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    private Map<String, ?> threads() {
        String name = stop().map(DebugReply.Stopped::thread).orElse("main");
        return Map.of("threads", List.of(Map.of("id", THREAD, "name", name)));
    }

    private Map<String, ?> stackTrace(int start, int levels) {
        List<?> page = frames().stream()
                .skip(start)
                .limit(levels > 0 ? levels : Long.MAX_VALUE)
                .map(frame -> Map.of(
                        "id", frame.id() == innermostFrame() ? innermostSign * frame.id() : frame.id(),
                        "name", frame.name(),
                        "line", frame.line(),
                        "column", 1,
                        "source", Map.of("path", frame.source(), "sourceReference", 0)))
                .toList();
        return Map.of("stackFrames", page, "totalFrames", frames().size());
    }

    private Map<String, ?> scopes(int frameId) {
        List<?> scopes = frames().stream()
                .filter(frame -> frame.id() == frameId)
                .flatMap(frame -> Stream.of(scope("Locals", frame.id()), scope("Globals", frame.globals())))
                .toList();
        return Map.of("scopes", scopes);
    }

    private static Map<String, ?> scope(String name, int reference) {
        return Map.of("name", name, "variablesReference", reference, "expensive", false);
    }

    private Map<String, ?> variables(int reference) {
        List<?> variables = sound(started().variables(reference)).entries().stream()
                .map(entry -> withType(entry, Map.of("name", entry.name(), "value", entry.value())))
                .toList();
        return Map.of("variables", variables);
    }

    private Map<String, ?> render(JupyterRequest arguments) {
        DebugReply.Answer answer = started().render(frameOf(arguments), arguments.text("variableName"));
        Map<String, String> data =
                answer.error().isEmpty() ? answer.display() : Map.of(MimeBundles.PLAIN, answer.error());
        return Map.of("data", MimeBundles.onWire(data), "metadata", Map.of());
    }

    private Map<String, ?> evaluate(JupyterRequest arguments) {
        DebugReply.Answer answer = started().evaluate(frameOf(arguments), arguments.text("expression"));
        innermostSign = isJupyterLab ? -innermostSign : 1;
        // JupyterLab's console would show none of a failure's message.
        if (!answer.error().isEmpty() && arguments.text("context", "").equals("repl")) {
            return Map.of("result", answer.error(), "variablesReference", 0);
        }
        DebugReply.Entry value = sound(answer).entries().stream()
                .findFirst()
                .orElseThrow(() -> new Refusal("The code is no longer stopped."));
        return withType(value, Map.of("result", value.value()));
    }

    /** Unless it is one of Python's, JupyterLab's tree shows a variable's type in the place of its value. */
    private Map<String, ?> withType(DebugReply.Entry entry, Map<String, ?> fields) {
        Map<String, Object> all = new HashMap<>(fields);
        all.put("variablesReference", entry.reference());
        if (!isJupyterLab) {
            all.put("type", entry.type());
        }
        return all;
    }

    private Map<String, ?> resume(String command) {
        Motion motion = MOTIONS.get(command);
        if (motion == null) {
            throw new Refusal("The debugger does not support " + command + ".");
        }
        started().resume(motion);
        return Map.of("allThreadsContinued", true);
    }

    private Optional<DebugReply.Stopped> stop() {
        return Optional.ofNullable(debugger).flatMap(DebugSession::stop);
    }

    private List<DebugReply.Frame> frames() {
        return stop().map(DebugReply.Stopped::frames).orElse(List.of());
    }

    /** 0 if no thread is stopped. */
    private int innermostFrame() {
        return frames().stream().findFirst().map(DebugReply.Frame::id).orElse(0);
    }

    private int frameOf(JupyterRequest arguments) {
        return Math.abs(arguments.number("frameId", innermostFrame()));
    }

    private DebugSession started() {
        if (debugger == null) {
            throw new Refusal("The debugger is off.");
        }
        return debugger;
    }

    private static DebugReply.Answer sound(DebugReply.Answer answer) {
        if (!answer.error().isEmpty()) {
            throw new Refusal(answer.error());
        }
        return answer;
    }
}
