package io.es2doris.core.doris;

import io.es2doris.core.concurrent.Clock;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs ALTER TABLE statements one after another: Doris may finish one in the background, and takes one at a time. */
public final class SchemaChanges {
    private static final Duration POLL = Duration.ofMillis(500);

    private SchemaChanges() {}

    /** Doris gives a change up after a day, so the wait ends. */
    public static void run(DorisSession session, TableRef table, List<String> statements, Progress progress)
            throws MigrationException {
        String jobs = "SHOW ALTER TABLE COLUMN FROM " + Sql.name(table.database()) + " WHERE TableName = "
                + Sql.literal(table.table());
        for (String statement : statements) {
            List<String> earlier = session.shown(jobs)
                    .map(job -> job.getOrDefault("JobId", ""))
                    .toList();
            session.execute(statement);
            while (true) {
                Optional<Map<String, String>> open = session.shown(jobs)
                        .filter(job -> !earlier.contains(job.get("JobId")) && !"FINISHED".equals(job.get("State")))
                        .findFirst();
                if (open.isEmpty()) {
                    break;
                } else if ("CANCELLED".equals(open.get().get("State"))) {
                    throw DorisCode.SCHEMA_CHANGE_FAILED.failure(
                            table.toString(), open.get().getOrDefault("Msg", ""));
                }
                progress.detail(Step.ALTER, statement);
                Clock.SYSTEM.sleep(POLL, progress);
            }
        }
    }
}
