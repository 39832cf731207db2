package litmus.report;

import java.io.IOException;
import java.util.List;

/** Turns results into one output format. It sees a whole run at once, after the last verdict. */
public interface Reporter {
    /** Takes one {@code ::key=value} option, and returns false for a key it does not know. */
    default boolean configure(String key, String value) {
        return false;
    }

    void report(List<FileResults> files, Appendable out) throws IOException;
}
