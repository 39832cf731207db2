package litmus.internal.jupyter;

import java.util.Map;
import java.util.Optional;
import litmus.internal.session.Completions;

/** Answers the requests that an editor makes while the user types. Jupyter counts code points, and Java UTF-16 units. */
final class EditorRequests {
    private final KernelSession session;

    EditorRequests(KernelSession session) {
        this.session = session;
    }

    Map<String, ?> complete(JupyterRequest request) {
        String code = request.text("code");
        Completions completions = session.await().complete(code, cursor(request, code));
        return Map.of(
                "status", "ok",
                "matches", completions.choices(),
                "cursor_start", code.codePointCount(0, completions.start()),
                "cursor_end", code.codePointCount(0, completions.end()),
                "metadata", Map.of());
    }

    Map<String, ?> inspect(JupyterRequest request) {
        String code = request.text("code");
        Optional<String> found = session.await().inspect(code, cursor(request, code));
        Map<String, String> data =
                found.map(text -> Map.of(MimeBundles.PLAIN, text)).orElse(Map.of());
        return Map.of("status", "ok", "found", found.isPresent(), "data", data, "metadata", Map.of());
    }

    Map<String, ?> isComplete(JupyterRequest request) {
        String code = request.text("code");
        return switch (session.await().completeness(code)) {
            case COMPLETE -> Map.of("status", "complete");
            case INVALID -> Map.of("status", "invalid");
            case INCOMPLETE -> Map.of("status", "incomplete", "indent", nextIndent(code));
        };
    }

    private static String nextIndent(String code) {
        String line = code.substring(code.lastIndexOf('\n') + 1);
        String indent = line.substring(0, line.length() - line.stripLeading().length());
        return line.stripTrailing().endsWith("{") ? indent + "    " : indent;
    }

    private static int cursor(JupyterRequest request, String code) {
        int length = code.codePointCount(0, code.length());
        return code.offsetByCodePoints(0, Math.max(0, Math.min(length, request.number("cursor_pos", length))));
    }
}
