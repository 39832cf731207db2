package litmus.internal.jupyter;

import com.google.gson.JsonObject;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import litmus.internal.session.Document;
import litmus.internal.session.DocumentSession;
import org.jspecify.annotations.Nullable;

/**
 * The kernel's end of the comm with the JupyterLab extension, which sends the notebook and paints what comes back. One
 * page is served at a time: the one that last opened a comm.
 */
final class PageComm {
    private static final String TARGET = "litmus";
    /** While requests are waiting, describing the page takes at most one part in this many of the time. */
    private static final int TIME_SHARE = 5;

    private final IopubPublisher iopub;
    private final RequestQueue requests;
    private final KernelSession session;
    private final NotebookFrontend frontend;
    private @Nullable OpenPage open;
    private @Nullable JupyterRequest lastParent;
    private long quietUntil = System.nanoTime();

    private record OpenPage(String commId, LiveDocument document, PageUpdates updates) {}

    PageComm(IopubPublisher iopub, RequestQueue requests, KernelSession session, NotebookFrontend frontend) {
        this.iopub = iopub;
        this.requests = requests;
        this.session = session;
        this.frontend = frontend;
    }

    /** Answers {@code comm_info_request}. */
    Map<String, ?> describe(JupyterRequest request) {
        boolean isAsked = JupyterRequest.field(request.content(), "target_name")
                .filter(name -> !name.getAsString().equals(TARGET))
                .isEmpty();
        return Map.of(
                "status",
                "ok",
                "comms",
                open == null || !isAsked ? Map.of() : Map.of(open.commId(), Map.of("target_name", TARGET)));
    }

    /** Takes a {@code comm_open}, {@code comm_msg} or {@code comm_close}. */
    Map<String, ?> receive(JupyterRequest request) {
        String commId = request.text("comm_id");
        if (request.type().equals("comm_open") && request.text("target_name").equals(TARGET)) {
            dismiss(request);
            open = new OpenPage(commId, new LiveDocument(), new PageUpdates());
        }
        OpenPage page = open;
        boolean isOpen = page != null && page.commId().equals(commId);
        if (request.type().equals("comm_close")) {
            if (isOpen) {
                leave();
            }
        } else if (page != null && isOpen) {
            read(request, page);
        } else {
            // The protocol asks that a comm with an unknown target be closed at once.
            iopub.publish(request, "comm_close", Map.of("comm_id", commId, "data", Map.of()));
        }
        return Map.of();
    }

    /** Whether the page's word holds for this request. It does not once another notebook editor runs a cell that it lacks. */
    boolean claims(JupyterRequest request) {
        if ((request.isFromVsCode() || request.tellsOfDeletions())
                && request.cellId().filter(id -> !holds(id)).isPresent()) {
            dismiss(request);
        }
        return open != null;
    }

    boolean holds(String cellId) {
        return open != null && open.document().holds(cellId);
    }

    /** Sends what has changed on the page. In a burst of requests it may only say that the page is behind. */
    void publish(JupyterRequest parent) {
        OpenPage page = open;
        long start = System.nanoTime();
        if (page == null) {
            return;
        }
        lastParent = parent;
        if (start - quietUntil < 0 && requests.hasMore()) {
            send(parent, page, Map.of("isBehind", true));
            return;
        }
        sendPage(parent, page);
        quietUntil = start + TIME_SHARE * (System.nanoTime() - start);
    }

    /** Sends what has changed with no request, as when a file of the project was saved. */
    void publishUnasked() {
        if (open != null && lastParent != null) {
            sendPage(lastParent, open);
        }
    }

    private void sendPage(JupyterRequest parent, OpenPage page) {
        try {
            send(
                    parent,
                    page,
                    page.updates().to(documentSession().page(), page.document().version()));
        } catch (RuntimeException e) {
            send(parent, page, Map.of("isBehind", true));
            KernelLog.fault(e);
        }
    }

    private void read(JupyterRequest request, OpenPage page) {
        JsonObject data = request.content().getAsJsonObject("data");
        page.document().update(data).forEach(page.updates()::forget);
        documentSession().arrange(page.document().toDocument());
        Optional<String> next = JupyterRequest.field(data, "refreshed")
                .map(ids -> frontend.withoutProgress(() -> documentSession()
                        .refresh(Set.copyOf(LiveDocument.strings(ids)))
                        .orElse("")));
        publish(request);
        next.ifPresent(id -> send(request, page, Map.of("run", id)));
    }

    private void dismiss(JupyterRequest cause) {
        if (open != null) {
            iopub.publish(cause, "comm_close", Map.of("comm_id", open.commId(), "data", Map.of("isReplaced", true)));
            leave();
        }
    }

    private void leave() {
        open = null;
        session.ifOpen().ifPresent(opened -> DocumentSession.of(opened).arrange(Document.NONE));
    }

    private void send(JupyterRequest parent, OpenPage page, Map<String, ?> data) {
        iopub.publish(parent, "comm_msg", Map.of("comm_id", page.commId(), "data", data));
    }

    /** An interrupt is for a cell, and must not lose what the page has said. */
    private DocumentSession documentSession() {
        return DocumentSession.of(session.awaitUninterruptibly());
    }
}
