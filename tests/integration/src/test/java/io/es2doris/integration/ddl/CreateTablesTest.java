package io.es2doris.integration.ddl;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.es2doris.core.api.Migration;
import io.es2doris.core.convert.Conversion;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.schema.TableResult;
import io.es2doris.core.schema.TableResult.Status;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.testkit.Rule;
import io.es2doris.testkit.doris.Doris;
import io.es2doris.testkit.doris.DorisDouble;
import io.es2doris.testkit.doris.DorisVersion;
import io.es2doris.testkit.doris.SqlFault;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CreateTablesTest {
    private static final String ONE =
            "{'a': {'mappings': {'properties': {'@timestamp': {'type': 'date'}, 'n': {'type': 'integer'}}}}}";
    private static final String TWO = ONE + ONE.replace("'a'", "'b'");

    @TempDir
    Path folder;

    static Job job(Doris doris, String yaml) throws MigrationException {
        return Job.EMPTY
                .with(JobKeys.EXECUTE, true)
                .with(JobKeys.DORIS_HOST, doris.host())
                .with(JobKeys.DORIS_PORT, String.valueOf(doris.port()))
                .with(JobKeys.DORIS_USER, doris.user())
                .with(JobKeys.DORIS_PASSWORD, doris.password())
                .with(JobKeys.DATABASE, doris.database())
                .overlay(JobFile.parse("job.yaml", yaml, Map.of()));
    }

    private Conversion run(Doris doris, String mapping, String yaml) throws MigrationException {
        return run(doris, mapping, yaml, Progress.NONE);
    }

    private Conversion run(Doris doris, String mapping, String yaml, Progress progress) throws MigrationException {
        Job job = job(doris, yaml)
                .with(SourceKeys.TEXT, mapping.replace('\'', '"'))
                .with(JobKeys.OUTPUT_DIR, folder.toString());
        return Migration.of(job).convert(progress);
    }

    private static List<Status> statuses(Conversion conversion) {
        return conversion.results().stream().map(TableResult::status).toList();
    }

    @ParameterizedTest
    @EnumSource(names = {"V2_1", "V3_0", "V4"})
    void anExistingTableIsComparedAndChangedOnlyOnRequest(DorisVersion version) throws MigrationException {
        try (Doris doris = Doris.open(version)) {
            assertEquals(List.of(Status.CREATED), statuses(run(doris, ONE, "")));
            Conversion again = run(doris, ONE, "");
            assertEquals(List.of(Status.EXISTS), statuses(again));
            assertEquals(Severity.NOTE, again.severity());

            String grown = ONE.replace("'integer'}", "'long'}, 'tag': {'type': 'keyword'}");
            Conversion offered = run(doris, grown, "");
            assertEquals(List.of(Status.NEEDS_ALTER), statuses(offered));
            assertEquals(
                    List.of("ADD COLUMN", "MODIFY COLUMN", "ADD INDEX"),
                    offered.results().get(0).statements().stream()
                            .map(sql -> sql.replaceAll(".*?` (\\w+ \\w+) .*", "$1"))
                            .toList());
            assertEquals(List.of("@timestamp", "n"), doris.column("DESC a"));

            assertEquals(List.of(Status.ALTERED), statuses(run(doris, grown, "doris: {alter: true}")));
            assertEquals(List.of(Status.EXISTS), statuses(run(doris, grown, "")));
            assertEquals(List.of(Status.EXISTS), statuses(run(doris, ONE, "")));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            {model: unique}          | DUPLICATE KEY(@timestamp), but the plan is UNIQUE KEY(_id)
            {array_fields: [n]}      | n: The column is INT where ARRAY<INT> is planned
            {partition_unit: none}   | @timestamp: The column is NOT NULL
            {columns: {n: {name: N}}} | `n` where `N` is planned
            """)
    void aTableThatCannotHoldTheDataSaysWhy(String options, String reason) throws MigrationException {
        try (Doris doris = Doris.open()) {
            run(doris, ONE, "");
            Conversion changed = run(doris, ONE, "{doris: {alter: true}, table: " + options + "}");
            assertEquals(List.of(Status.CANNOT_HOLD), statuses(changed));
            String said = changed.results().get(0).diagnostics().get(0).message();
            assertTrue(said.contains(reason), said);
        }
    }

    @Test
    void aDefaultThatWouldStandInForMissingValuesIsRefused() throws MigrationException {
        try (Doris doris = Doris.open()) {
            doris.execute(
                    "CREATE TABLE a (`@timestamp` DATETIME(3), n INT DEFAULT '7') DUPLICATE KEY(`@timestamp`) DISTRIBUTED BY RANDOM BUCKETS 1 PROPERTIES ('replication_num' = '1')");
            assertTrue(run(doris, ONE, "copy: {enabled: true}")
                    .results()
                    .get(0)
                    .diagnostics()
                    .get(0)
                    .message()
                    .contains("n: The column has a DEFAULT"));
        }
    }

    @Test
    void aTableMadeForAnotherIndexIsNotTakenSilently() throws MigrationException {
        try (Doris doris = Doris.open()) {
            run(doris, ONE.replace("'a'", "'a.b'"), "");
            assertTrue(run(doris, ONE.replace("'a'", "'a_b'"), "")
                    .report()
                    .contains("The existing table was made for a.b."));
        }
    }

    @Test
    void oneConnectionCreatesTheDatabaseAndGoesPastARefusal() throws MigrationException {
        try (DorisDouble doris = Doris.openDouble()) {
            doris.onStatement("^CREATE TABLE `fresh`.`a`", SqlFault.fail("Disk quota exceeded"));
            Conversion conversion = run(doris, TWO, "doris: {database: fresh}");
            assertEquals(List.of(Status.FAILED, Status.CREATED), statuses(conversion));
            assertTrue(
                    conversion.report().contains("fresh.a: Doris refused the statement: Disk quota exceeded."),
                    conversion.report());
            assertEquals(List.of("b"), doris.column("SHOW TABLES FROM fresh"));
            assertEquals(1, doris.statements("^SHOW CATALOGS").size());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLostConnectionIsReopenedOnce(boolean afterCreating) throws MigrationException {
        try (DorisDouble doris = Doris.openDouble()) {
            doris.onStatement(
                    "^CREATE TABLE .*`a`",
                    afterCreating ? SqlFault.dropConnection().afterEffect() : SqlFault.dropConnection());
            doris.onStatement("^CREATE TABLE .*`b`", SqlFault.dropConnection());
            assertEquals(
                    List.of(Status.CREATED, Status.FAILED, Status.NOT_RUN),
                    statuses(run(doris, TWO + ONE.replace("'a'", "'c'"), "")));
            assertEquals(List.of("a"), doris.tables());
        }
    }

    @Test
    void tooManyReplicasFailBeforeAnyDdlButAfterTheFiles() throws MigrationException {
        try (DorisDouble doris = Doris.openDouble()) {
            doris.setLiveBackends(2);
            Conversion refused = run(doris, ONE, "{doris: {database: fresh}, table: {replication_num: 3}}");
            assertTrue(refused.report().contains("-c \"replication_num: 2\""), refused.report());
            assertEquals(List.of(), doris.statements("^CREATE"));
            assertTrue(Files.exists(folder.resolve("a.sql")));
            assertEquals(
                    "2", run(doris, ONE, "").plan().tables().get(0).properties().get("replication_num"));
        }
    }

    @Test
    void notBeingAllowedToCountBackEndsIsSurvived() throws MigrationException {
        try (DorisDouble doris = Doris.openDouble()) {
            doris.refuseServerLists();
            assertTrue(run(doris, ONE, "table: {partition_unit: none, replication_num: 2}")
                    .report()
                    .contains("-c \"replication_num: 1\""));
            Conversion conversion = run(doris, ONE, "table: {partition_unit: none}");
            assertEquals(List.of(Status.CREATED), statuses(conversion));
            assertEquals(
                    DorisCode.BACKENDS_UNKNOWN,
                    conversion.plan().diagnostics().get(0).code());
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            MYSQL | {}                    | NOT_DORIS
            V2_1  | {password: hunter2}   | DORIS_LOGIN_REFUSED
            V2_1  | {version: '4.0'}      | VERSION_AHEAD_OF_SERVER
            V2_1  | {database: none, create_database: false} | DATABASE_MISSING
            """)
    void aWrongServerOrLoginRunsNothing(DorisVersion version, String options, String code) throws MigrationException {
        try (DorisDouble doris = Doris.openDouble(version)) {
            String report = run(doris, ONE, "doris: " + options).report();
            assertTrue(report.contains("error " + code) && !report.contains("hunter2"), report);
            assertEquals(List.of(), doris.statements("^CREATE"));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            Doris version doris-3.1.4-rc02-abc (Cloud Mode) | 3.1.4
            doris version doris-4.0.8-rc01-abc              | 4.0.8
            SelectDB Core version: 4.0.5                    | 2.1
            Doris version doris-0.0.0-abc                   | 2.1
            """)
    void theVersionIsTheServersOrElseTheOldest(String comment, String version) throws MigrationException {
        try (DorisDouble doris = Doris.openDouble()) {
            doris.setVariable("version_comment", comment);
            assertEquals(
                    version,
                    Migration.of(job(doris, "")).server(Progress.NONE).version().toString());
        }
    }

    @Test
    void cancellingEndsAStatementThatHangs() throws MigrationException {
        try (DorisDouble doris = Doris.openDouble()) {
            Rule hang = doris.onStatement("^CREATE TABLE", SqlFault.hang());
            Conversion conversion = run(doris, TWO, "", () -> hang.fired() > 0);
            assertEquals(List.of(Status.FAILED, Status.NOT_RUN), statuses(conversion));
            assertEquals(
                    GeneralCode.CANCELLED,
                    conversion.results().get(0).diagnostics().get(0).code());
        }
    }

    @ParameterizedTest
    @CsvSource({"2.0.15", "2.1.0", "2.1.3"})
    void aReleaseThatIsTooOldIsToldAtOnce(String release) throws MigrationException {
        try (DorisDouble doris = Doris.openDouble()) {
            doris.setVariable("version_comment", "Doris version doris-" + release + "-rc01-abc");
            String report = run(doris, ONE, "").report();
            assertTrue(report.contains("This is Doris " + release + ", and es2doris needs 2.1.4"), report);
            assertEquals(List.of(), doris.statements("^CREATE"));
        }
    }

    @Test
    void onlyBackEndsThatCanHoldAReplicaAreCounted() throws MigrationException {
        try (DorisDouble doris = Doris.openDouble()) {
            doris.setLiveBackends(4);
            doris.describeBackend(0, "cold", "mix");
            doris.describeBackend(1, "default", "computation");
            Conversion conversion = run(doris, ONE, "table: {partition_unit: none}");
            assertEquals(List.of(Status.CREATED), statuses(conversion));
            assertEquals("2", conversion.plan().tables().get(0).properties().get("replication_num"));

            doris.describeBackend(2, "hot", "mix");
            doris.describeBackend(3, "hot", "mix");
            String other = ONE.replace("'a'", "'b'");
            assertTrue(run(doris, other, "").report().contains("The tags are: cold, hot."));
            assertEquals(
                    List.of(Status.CREATED),
                    statuses(
                            run(
                                    doris,
                                    other,
                                    "table: {partition_unit: none, properties: {replication_allocation: 'tag.location.hot: 2'}}")));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"V2_1", "V3_0", "V4"})
    void anIndexThatCannotBeAddedIsNamedAndStopsNoOther(DorisVersion version) throws MigrationException {
        try (Doris doris = Doris.open(version)) {
            run(doris, ONE, "");
            String grown = ONE.replace("'integer'}", "'integer'}, 'ips': {'type': 'ip'}, 'tag': {'type': 'keyword'}");
            String options = "{doris: {alter: true}, table: {array_fields: [ips]}}";
            assertEquals(List.of(Status.ALTERED), statuses(run(doris, grown, options)));
            Conversion again = run(doris, grown, options);
            boolean refuses = !again.plan().tables().get(0).version().atLeast(3, 0);
            assertEquals(
                    refuses ? List.of("idx_n", "idx_tag") : List.of("idx_ips", "idx_n", "idx_tag"), indexes(doris));
            assertEquals(refuses, again.report().contains("cannot add the planned index idx_ips"), again.report());
        }
    }

    @Test
    void indexesThatAnEarlierRunDidNotReachAreNamedAndThenAdded() throws MigrationException {
        try (Doris doris = Doris.open()) {
            run(doris, ONE, "");
            doris.execute("ALTER TABLE a ADD COLUMN tag STRING NULL");
            String grown = ONE.replace("'integer'}", "'integer'}, 'tag': {'type': 'keyword'}");
            Conversion told = run(doris, grown, "");
            assertEquals(List.of(Status.EXISTS), statuses(told));
            assertTrue(told.report().contains("lacks these planned indexes: idx_tag."), told.report());
            assertEquals(List.of(Status.ALTERED), statuses(run(doris, grown, "doris: {alter: true}")));
            assertEquals(List.of("idx_n", "idx_tag"), indexes(doris));
        }
    }

    /** The answers are those of a real Doris 4, and are why a copy writes only text at such a path. */
    @Test
    void aTypedPathChangesWhatIsNotText() throws MigrationException {
        try (Doris doris = Doris.open(DorisVersion.V4)) {
            String mapping = ONE.replace("'integer'}", "'integer'}, 'e': {'properties': {'m': {'type': 'text'}}}");
            assumeTrue(run(doris, mapping, "").plan().tables().get(0).version().atLeast(4, 0), "It takes Doris 4.");
            doris.execute(
                    "CREATE TABLE v (n INT, e VARIANT<'m':STRING>) DISTRIBUTED BY RANDOM PROPERTIES ('replication_num' = '1')",
                    "INSERT INTO v VALUES (1, '{\"m\":5.10}'), (2, '{\"m\":1234}'), (3, '{\"m\":[1,2]}'), (4, '{\"m\":{\"x\":1}}')");

            assertEquals(
                    List.of("{\"m\":\"5.1\"}", "{\"m\":\"1234\"}", "{\"m\":\"[1,2]\"}", "{\"m\":{\"x\":1}}"),
                    doris.column("SELECT CAST(e AS STRING) FROM v ORDER BY n"));
        }
    }

    private static List<String> indexes(Doris doris) {
        return doris.select("SHOW INDEX FROM a").stream()
                .map(row -> row.get("Key_name"))
                .sorted()
                .toList();
    }
}
