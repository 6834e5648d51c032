package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.api.Migration;
import io.es2doris.core.api.Resuming;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.record.MigrationStatus;
import io.es2doris.core.record.RecordCode;
import io.es2doris.core.record.RecordTable;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.testkit.doris.DorisDouble;
import io.es2doris.testkit.doris.Privilege;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What the record asks of Doris, and what happens where Doris says no. */
@Timeout(120)
class RecordCostTest {
    @AutoClose
    private Rig<DorisDouble> rig;

    private String index;

    @BeforeEach
    void open(@TempDir Path folder) {
        rig = Rig.faulty(folder);
        index = Rig.numbered(rig.es, 1, 5);
        rig.set(SourceKeys.INDEX, index);
    }

    private List<MigrationStatus> status(Path state) throws MigrationException {
        return Migration.of(rig.job, JdbcTarget.of(rig.job), state)
                .status(Progress.NONE)
                .tables();
    }

    private long statements(String regex) {
        return rig.doris.statements().stream()
                .filter(Pattern.compile(regex).asPredicate())
                .count();
    }

    @Test
    void manyTablesShareTheirStatements() throws MigrationException {
        rig.unset(JobKeys.TABLE_NAME)
                .set(
                        SourceKeys.INDEX,
                        Stream.generate(() -> Rig.numbered(rig.es, 1, 1))
                                .limit(12)
                                .toArray());
        assertTrue(rig.run().isComplete());
        assertTrue(statements("^INSERT INTO \\S+es2doris_migrations") <= 5);
        long queries = statements("^SELECT");

        assertEquals(12, status(rig.state.resolveSibling("empty")).size());
        assertEquals(2, statements("^SELECT") - queries);
    }

    @Test
    void aUserWhoMayNotCreateItCopiesAndIsToldWhatThatCosts() throws MigrationException {
        rig.copy();
        rig.doris.execute("DROP TABLE " + RecordTable.NAME);
        rig.doris.addUser("loader", "p", Privilege.SELECT, Privilege.LOAD);
        rig.set(JobKeys.DORIS_USER, "loader").set(JobKeys.DORIS_PASSWORD, "p");
        Rig.write(rig.es, index, 6, 6);

        RunResult<CopiedTable> result = rig.run();

        assertEquals(Severity.NOTE, result.severity(), Rig.describe(result));
        assertTrue(Diagnostic.any(result.diagnostics(), RecordCode.NOT_RECORDED));
        assertEquals(Rig.upTo(6), rig.numbers());
        assertEquals(6, status(rig.state).get(0).loaded());
        assertEquals(List.of(), status(rig.state.resolveSibling("empty")));
    }

    @Test
    void aLaterFormatIsRefused() {
        rig.copy();
        rig.doris.execute("INSERT INTO " + RecordTable.NAME + " VALUES ('lease', 'x', 3, 0, '{}')");

        rig.fails(RecordCode.RECORD_TOO_NEW);
    }

    /** Whatever the rows are made to say, the result is an answer or an error of ours, and the rows stay right. */
    @Test
    void damagedRowsNeverCrashARun() throws MigrationException {
        rig.copy();
        List<Map<String, String>> rows = rig.doris.rows(RecordTable.NAME).stream()
                .filter(row -> !"day".equals(row.get("kind")))
                .toList();
        List<String> values = List.of(
                "null", "[]", "{}", "-1", "0", "9223372036854775807", "\"\"", "\"../`; DROP TABLE copied; --\"");
        Random random = new Random(16);
        for (int round = 0; round < 40; round++) {
            Map<String, String> row = rows.get(random.nextInt(rows.size()));
            String body = row.get("body");
            List<MatchResult> places = Pattern.compile("(?<=[^\\\\]\":)(\"[^\"\\\\]*\"|[-\\w]+|\\[[^\\[\\]{}]*])")
                    .matcher(body)
                    .results()
                    .toList();
            MatchResult place = places.get(random.nextInt(places.size()));
            String damaged = body.substring(0, place.start())
                    + values.get(random.nextInt(values.size()))
                    + body.substring(place.end());
            write(row, damaged);
            Path state = rig.state.resolveSibling("machine" + round);
            Job given = rig.job.only(key -> key.isIn("doris") || key.equals(CopyKeys.LOAD_URLS));
            Migration migration = Migration.of(given, JdbcTarget.of(given), state);
            try {
                migration.status(Progress.NONE).text();
                new Resuming(migration, Map.of()).run(Migration::verify, Progress.NONE);
            } catch (MigrationException refused) {
                assertEquals(RecordCode.NOTHING_RECORDED, refused.diagnostic().code(), damaged);
            }
            rows.forEach(sound -> write(sound, sound.get("body")));
        }
        assertEquals(Rig.upTo(5), rig.numbers());
    }

    private void write(Map<String, String> row, String body) {
        rig.doris.execute("INSERT INTO %s VALUES ('%s', '%s', 1, 0, %s)"
                .formatted(RecordTable.NAME, row.get("kind"), row.get("name"), Sql.literal(body)));
    }
}
