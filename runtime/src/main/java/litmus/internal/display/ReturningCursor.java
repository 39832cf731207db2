package litmus.internal.display;

import java.lang.reflect.Method;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;

/** Goes through a result set from its first row, and on closing leaves it as it was. Its own getters give the values. */
final class ReturningCursor implements AutoCloseable {
    private final ResultSet rows;
    private final Move rewind;
    private final Move next;
    private final int row;
    private final boolean wasAfterLast;
    private final boolean wasNull;
    private boolean hasMoved;

    /** A change of place. It says whether there is a row. */
    interface Move {
        boolean make() throws SQLException;
    }

    private ReturningCursor(ResultSet rows, Move rewind, Move next) throws SQLException {
        this.rows = rows;
        this.rewind = rewind;
        this.next = next;
        row = rows.getRow();
        wasAfterLast = rows.isAfterLast();
        wasNull = row > 0 && rows.wasNull();
    }

    /** Empty if there would be no way back. Nothing moves until {@link #next} is called. */
    static Optional<ReturningCursor> over(ResultSet rows) throws SQLException {
        if (rows.getType() == ResultSet.TYPE_FORWARD_ONLY) {
            return overH2(rows);
        } else if (rows.getConcurrency() == ResultSet.CONCUR_UPDATABLE && rows.getRow() > 0) {
            // Leaving a row discards its unsaved updates.
            return Optional.empty();
        }
        Move rewind = () -> {
            rows.beforeFirst();
            return false;
        };
        return Optional.of(new ReturningCursor(rows, rewind, rows::next));
    }

    /** H2 refuses to scroll such a result set, but as a rule holds all its rows in an object that can start again. */
    private static Optional<ReturningCursor> overH2(ResultSet rows) throws SQLException {
        if (!rows.getClass().getName().equals("org.h2.jdbc.JdbcResultSet") || rows.isAfterLast()) {
            return Optional.empty();
        }
        try {
            Object result = rows.getClass().getMethod("getResult").invoke(rows);
            if (!result.getClass().getName().equals("org.h2.result.LocalResult")) {
                return Optional.empty();
            }
            return Optional.of(new ReturningCursor(rows, moveOf(result, "reset"), moveOf(result, "next")));
        } catch (ReflectiveOperationException anotherVersion) {
            return Optional.empty();
        }
    }

    private static Move moveOf(Object result, String name) throws NoSuchMethodException {
        Method method = result.getClass().getMethod(name);
        return () -> {
            try {
                return method.invoke(result) instanceof Boolean hasRow && hasRow;
            } catch (ReflectiveOperationException e) {
                throw new SQLException(e);
            }
        };
    }

    /** The number of the row on which the user's cursor is, or 0. */
    int usersRow() {
        return row;
    }

    boolean next() throws SQLException {
        if (!hasMoved) {
            hasMoved = true;
            rewind.make();
        }
        return next.make();
    }

    @Override
    public void close() throws SQLException {
        if (wasAfterLast) {
            rows.afterLast();
            return;
        }
        rewind.make();
        for (int at = 0; at < row; at++) {
            next.make();
        }
        // Only reading a column sets what wasNull answers.
        for (int column = 1;
                row > 0
                        && rows.wasNull() != wasNull
                        && column <= rows.getMetaData().getColumnCount();
                column++) {
            rows.getObject(column);
        }
    }
}
