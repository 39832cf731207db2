package litmus.internal.debug;

import java.util.List;
import java.util.Map;

/**
 * What names mean in a frame, besides the session's definitions. Classes go by the names that the host compiled them under.
 *
 * @param locals among them {@code this}, and the enclosing objects as {@code this$1} and so on
 * @param fields the fields and member types that need no qualifier there
 * @param erasures the descriptor that stands in for each type variable
 * @param absent the session's variables that have no value there, as the frame is in a fresh copy
 * @param classes those of the wrappers that the frame's types are in, which the host's compilers may not have
 */
public record FrameScope(
        String packageName,
        List<Local> locals,
        Map<String, Holder> fields,
        Map<String, Holder> methods,
        Map<String, String> erasures,
        List<String> absent,
        Map<String, byte[]> classes) {

    /** A variable, with its type as a class file writes it. */
    public record Local(String name, String descriptor, String signature) {}

    /** The local variable through which a member is reached, or if it is static the binary name of its class. */
    public record Holder(String name, boolean isType) {}
}
