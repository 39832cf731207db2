package litmus.internal.debug;

import java.lang.reflect.Field;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the debugger needs of the worker. A class that is {@code seenFrom} tells which copy of the session is meant. */
public interface DebugTarget {
    void post(DebugReply reply);

    /** Whether the calling thread works for set-up that is being replayed. */
    boolean isReplaying();

    /** Whether the class belongs to the user's own session, and not to a copy. */
    boolean isInSession(Class<?> type);

    /** The field of a variable, if code has used it there. Null stands for the user's session. */
    Optional<Field> variable(@Nullable Class<?> seenFrom, String wrapper, String name);

    /** The binary name under which the host compiled a class. */
    String compiledName(Class<?> seenFrom, String loadedName);

    /** The class files of the wrapper that this class is in, by their compiled names. None if it is in no wrapper. */
    Map<String, byte[]> classesBeside(String compiledName);

    Class<?> load(Class<?> seenFrom, DebugRequest.Compiled code) throws ReflectiveOperationException;
}
