package litmus.magic;

import java.util.ArrayList;
import java.util.List;
import litmus.session.Magic;

/** The magics that every session has, besides those that work on the engine's own state. */
public final class BuiltInMagics {
    private BuiltInMagics() {}

    /** New instances, as a magic may keep state for its session. */
    public static List<Magic> create() {
        List<Magic> magics = new ArrayList<>();
        return magics;
    }
}
