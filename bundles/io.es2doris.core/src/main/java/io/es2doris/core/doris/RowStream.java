package io.es2doris.core.doris;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;

/** Reads a result that is too large to hold, row by row, until it ends, falls silent or is cancelled. */
public final class RowStream {
    /** A whole table may take longer than a session's usual 15 minutes, and have more rows than a user's limit. */
    private static final String SELECT =
            "SELECT /*+ SET_VAR(query_timeout=86400, sql_select_limit=9223372036854775807) */ ";

    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(15);

    @FunctionalInterface
    public interface Sink {
        void accept(ResultSet row) throws SQLException, MigrationException;
    }

    private RowStream() {}

    /**
     * After a failure the session needs to reconnect.
     *
     * @param query all that follows the word SELECT
     */
    public static void read(DorisSession session, String query, Sink sink, Progress progress)
            throws MigrationException {
        session.read(SELECT + query, LONGEST_SILENCE, true, row -> {
            progress.stopIfCancelled();
            sink.accept(row);
        });
    }
}
