package litmus.internal.jupyter;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import litmus.internal.session.Cell;
import litmus.internal.session.DocumentSession;
import litmus.internal.session.Session;
import litmus.result.Location;
import litmus.session.CellError;

/** Answers {@code execute_request}. */
final class ExecuteRequests {
    private final KernelSockets connection;
    private final RequestQueue requests;
    private final KernelSession session;
    private final NotebookFrontend frontend;
    private final History history;
    private final PageComm page;
    private final SavedDocument saved = new SavedDocument(Optional.ofNullable(System.getenv("JPY_SESSION_NAME")));
    private int count;
    /** What messages call the running cell. */
    private int number = 1;

    private int unstored;

    ExecuteRequests(
            KernelSockets connection,
            RequestQueue requests,
            KernelSession session,
            NotebookFrontend frontend,
            History history,
            PageComm page) {
        this.page = page;
        this.connection = connection;
        this.requests = requests;
        this.session = session;
        this.frontend = frontend;
        this.history = history;
    }

    Map<String, ?> execute(JupyterRequest request) {
        // A front end names a deleted cell only once, so this counts even if the request is aborted.
        // A live page knows better: JupyterLab also names a cell whose deletion was undone.
        boolean isOnPage = page.claims(request);
        if (!isOnPage) {
            session.ifOpen().ifPresent(open -> saved.forget(request.deletedCells(), open));
        }
        if (requests.wasSentBeforeFailure()) {
            page.publish(request);
            return Map.of("status", "aborted", "execution_count", count);
        }
        String code = request.text("code");
        boolean isSilent = request.flag("silent", false);
        boolean isStored = !isSilent && request.flag("store_history", true);
        if (isStored) {
            number = ++count;
        } else if (count == 0 && !isSilent) {
            // nbval stores no cell in the history, and compares with outputs whose cells had numbers.
            number = ++unstored;
        }
        frontend.tableCells().forgetThoseOf(request.cellId());
        OutputMessages outputs =
                new OutputMessages(connection.iopub(), frontend.tableCells(), request, count, number, isSilent);
        outputs.publish("execute_input", Map.of("code", code, "execution_count", count));
        frontend.redirectTo(
                outputs, request.flag("allow_stdin", false) ? new InputRequests(connection.stdin(), request) : null);
        // A console beside the page has ids too, but its cells are not the notebook's.
        Optional<String> cellId = request.cellId().filter(id -> !isOnPage || page.holds(id));
        Optional<CellError> error = evaluate(code, cellId, (open, cell) -> {
            if (!isOnPage) {
                saved.beforeRun(cell, request, open);
            }
        });
        outputs.finish();
        if (isStored) {
            history.add(count, code, outputs.value().get(MimeBundles.PLAIN));
        }

        Map<String, Object> reply = new LinkedHashMap<>();
        if (error.isPresent()) {
            if (!isSilent && request.flag("stop_on_error", true) && error.get().kind() != CellError.Kind.RED_TESTS) {
                requests.noteFailure();
            }
            outputs.publish("error", ErrorMessages.content(error.get()));
        }
        // VS Code cancels the rest of Run All at any error reply, and red tests must not do that.
        if (error.isPresent() && !(request.isFromVsCode() && error.get().kind() == CellError.Kind.RED_TESTS)) {
            reply.putAll(ErrorMessages.reply(error.get()));
        } else {
            reply.putAll(Map.of("status", "ok", "user_expressions", userExpressions(request)));
        }
        reply.put(
                "payload",
                outputs.newText().stream()
                        .map(text -> Map.of("source", "set_next_input", "text", text, "replace", true))
                        .toList());
        if (error.isEmpty()) {
            cellId.ifPresent(id -> outputs.newText().ifPresent(text -> {
                saved.rewritten(id, text);
                DocumentSession.of(session.awaitUninterruptibly()).rewritten(id, text);
            }));
        }
        frontend.redirectTo(outputs, null);
        page.publish(request);
        reply.put("execution_count", count);
        return reply;
    }

    private Map<String, Object> userExpressions(JupyterRequest request) {
        Map<String, Object> values = new LinkedHashMap<>();
        request.userExpressions().forEach((name, expression) -> {
            OutputMessages unseen =
                    new OutputMessages(connection.iopub(), frontend.tableCells(), request, count, number, true);
            frontend.redirectTo(unseen, null);
            Optional<CellError> error = evaluate(expression.getAsString(), Optional.empty(), (open, cell) -> {});
            values.put(
                    name,
                    error.map(ErrorMessages::reply)
                            .orElse(Map.of(
                                    "status", "ok", "data", MimeBundles.onWire(unseen.value()), "metadata", Map.of())));
        });
        return values;
    }

    private Optional<CellError> evaluate(String code, Optional<String> cellId, BiConsumer<Session, Cell> first) {
        try {
            Session open = session.await();
            Cell cell = new Cell(code, Location.inCell(number, 1), cellId);
            first.accept(open, cell);
            return open.evaluate(cell);
        } catch (RuntimeException | Error e) {
            return Optional.of(ErrorMessages.of(e));
        }
    }
}
