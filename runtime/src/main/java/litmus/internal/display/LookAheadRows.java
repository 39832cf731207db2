package litmus.internal.display;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import javax.sql.rowset.CachedRowSet;
import javax.sql.rowset.RowSetProvider;
import litmus.internal.heap.HeapAccess;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a result set that goes straight from its query to being shown, and so has no other holder. The rows that
 * are read for the table are kept, so that code which takes the cell's value, as {@code $3} does, still gets them all.
 */
public final class LookAheadRows implements InvocationHandler {
    private static final Pattern READS_THE_ROW = Pattern.compile(
            "get(?!Type|Concurrency|Statement|MetaData|Fetch|Warnings).*|wasNull|is(BeforeFirst|First)");

    private final ResultSet live;
    /** Null before the rows are shown, and again when the user's code has passed them. */
    private @Nullable CachedRowSet kept;

    private boolean hasBegun;

    private LookAheadRows(ResultSet live) {
        this.live = live;
    }

    /** Compiled cells call this. */
    public static @Nullable ResultSet of(@Nullable ResultSet rows) {
        return rows == null || HeapAccess.isClosed() || Displays.isTextOnly() ? rows : standIn(new LookAheadRows(rows));
    }

    /** What to read for the table of this result set. */
    static ResultSet toShow(ResultSet rows) throws SQLException {
        if (!Proxy.isProxyClass(rows.getClass())
                || !(Proxy.getInvocationHandler(rows) instanceof LookAheadRows ahead)) {
            return rows;
        }
        if (!ahead.hasBegun && ReturningCursor.over(ahead.live).isEmpty()) {
            ahead.keepFirstRows();
        }
        return requireNonNullElse(ahead.kept, ahead.live);
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws Throwable {
        String name = method.getName();
        if (kept != null && name.equals("next") && kept.next()) {
            return true;
        } else if (name.equals("next") || name.equals("close")) {
            kept = null;
            hasBegun = true;
        }
        return call(kept != null && READS_THE_ROW.matcher(name).matches() ? kept : live, method, arguments);
    }

    private void keepFirstRows() throws SQLException {
        hasBegun = true;
        // One more than is shown tells whether there are more.
        AtomicInteger left = new AtomicInteger(ValueTable.MOST_ROWS + 1);
        CachedRowSet first = RowSetProvider.newFactory().createCachedRowSet();
        first.populate(
                standIn((proxy, method, arguments) -> method.getName().equals("next") && left.getAndDecrement() <= 0
                        ? false
                        : call(live, method, arguments)));
        first.setConcurrency(ResultSet.CONCUR_READ_ONLY);
        kept = first;
    }

    private static ResultSet standIn(InvocationHandler handler) {
        return (ResultSet)
                Proxy.newProxyInstance(LookAheadRows.class.getClassLoader(), new Class<?>[] {ResultSet.class}, handler);
    }

    private static @Nullable Object call(ResultSet rows, Method method, Object @Nullable [] arguments)
            throws Throwable {
        try {
            return method.invoke(rows, arguments);
        } catch (InvocationTargetException e) {
            throw requireNonNull(e.getCause());
        }
    }
}
