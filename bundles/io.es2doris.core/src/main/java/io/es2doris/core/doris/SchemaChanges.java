package io.es2doris.core.doris;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/** Runs ALTER TABLE statements one after another: Doris may finish one in the background, and takes one at a time. */
public final class SchemaChanges {
    private static final long POLL_MILLIS = 500;

    private SchemaChanges() {}

    /** Doris gives a change up after a day, so the wait ends. */
    public static void run(DorisSession session, TableRef table, List<String> statements, Progress progress)
            throws MigrationException {
        for (String statement : statements) {
            Set<String> earlier = jobs(session, table).stream()
                    .map(job -> job.getOrDefault("JobId", ""))
                    .collect(Collectors.toSet());
            session.execute(statement);
            while (isRunning(session, table, earlier)) {
                progress.detail(Step.ALTER, statement);
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
            }
        }
    }

    private static boolean isRunning(DorisSession session, TableRef table, Set<String> earlier)
            throws MigrationException {
        for (Map<String, String> job : jobs(session, table)) {
            String state = earlier.contains(job.getOrDefault("JobId", "")) ? "FINISHED" : job.getOrDefault("State", "");
            if (state.equals("CANCELLED")) {
                throw DorisCode.SCHEMA_CHANGE_FAILED.failure(table.toString(), job.getOrDefault("Msg", ""));
            }
            if (!state.equals("FINISHED")) {
                return true;
            }
        }
        return false;
    }

    private static List<Map<String, String>> jobs(DorisSession session, TableRef table) throws MigrationException {
        return session.queryIfAllowed("SHOW ALTER TABLE COLUMN FROM " + Sql.name(table.database())
                        + " WHERE TableName = " + Sql.literal(table.table()))
                .orElse(List.of());
    }
}
