package io.es2doris.integration.rows;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.api.Migration;
import io.es2doris.core.compare.Tally;
import io.es2doris.core.compare.Verification;
import io.es2doris.core.compare.VerifyCode;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.settings.VerifyKeys;
import io.es2doris.testkit.FaultyProxy;
import io.es2doris.testkit.HttpFault;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.doris.Doris;
import io.es2doris.testkit.doris.DorisDouble;
import io.es2doris.testkit.doris.SqlFault;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Copies a real index, damages the table, and expects verification to say exactly what was done. */
class VerifyTest {
    private static final int DOCUMENTS = 60;
    private static final String MAPPING =
            """
            {"settings":{"number_of_shards":2},"mappings":{"properties":{
              "at":{"type":"date"},"n":{"type":"long"},"big":{"type":"long"},"price":{"type":"double"},
              "group":{"type":"keyword"},"tags":{"type":"keyword"},"user":{"properties":{"name":{"type":"keyword"}}}}}}""";

    private static SearchServer server;
    private static String index;

    @AutoClose
    private final DorisDouble doris = Doris.openDouble();

    @TempDir
    Path state;

    @BeforeAll
    static void fill() {
        server = SearchServers.openSearch();
        index = server.createIndex("verified", MAPPING);
        server.index(
                index,
                IntStream.rangeClosed(1, DOCUMENTS)
                        .mapToObj(VerifyTest::document)
                        .toArray(String[]::new));
    }

    /** The last one has no time. */
    private static String document(int n) {
        return """
                {"at":%s,"n":%d,"big":9007199254740993,"price":0.30000000000000004,"group":"g%d",\
                "tags":["a\\"b","c"],"user":{"name":"u%d"}}"""
                .formatted(n == DOCUMENTS ? "null" : "\"2024-01-01T10:00:00.120Z\"", n, n % 7, n);
    }

    private Job job() throws MigrationException {
        return target().with(SourceKeys.URL, server.url()).with(SourceKeys.INDEX, index);
    }

    private Job target() throws MigrationException {
        return Job.EMPTY
                .with(JobKeys.DORIS_HOST, doris.host())
                .with(JobKeys.DORIS_PORT, String.valueOf(doris.port()))
                .with(JobKeys.DATABASE, doris.database())
                .with(JobKeys.TABLE_NAME, "t")
                .with(CopyKeys.VERIFY, false);
    }

    private Job copied(Job job) throws MigrationException {
        RunResult<CopiedTable> result =
                Migration.of(job, JdbcTarget.of(job), state).copy(Progress.NONE);
        assertTrue(result.isComplete(), result.allDiagnostics().toString());
        return job;
    }

    private Verification verify(Job job) throws MigrationException {
        return Migration.of(job, JdbcTarget.of(job), state)
                .verify(Progress.NONE)
                .tables()
                .get(0);
    }

    private void addStrayRow() {
        boolean sequenced = doris.rows("t").get(0).containsKey("_seq_no");
        doris.execute("INSERT INTO t " + (sequenced ? "(_id, _seq_no) VALUES ('stray', 0)" : "(_id) VALUES ('stray')"));
    }

    private static List<String> named(Verification result) {
        return result.findings().stream()
                .map(finding -> (finding.kind() + " " + finding.id() + " " + finding.field()).strip())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"unique", "duplicate"})
    void namesEachKindOfFaultEvenWhenTheCountsAgree(String model) throws Exception {
        Job job = copied(job().with(TableKeys.MODEL, model));
        assertEquals("equal (60 documents, 60 rows)", verify(job).summary());

        doris.removeRows("t", "_id IN ('3', '4')");
        addStrayRow();
        doris.doubleRows("t", "_id = '5'");
        doris.changeRows("t", "_id = '6'", "big", "9007199254740992");
        doris.changeRows("t", "_id = '7'", "user", "'{\"name\":\"other\"}'");
        doris.changeRows("t", "_id = '8'", "tags", "['ab', 'c']");
        doris.changeRows("t", "_id = '9'", "at", "'2024-01-01 10:00:00.121'");
        Verification result = verify(job);
        assertEquals(Verdict.DIFFERS, result.verdict());
        // A UNIQUE table cannot hold a row twice.
        assertEquals(
                Stream.of(
                                "MISSING 3",
                                "MISSING 4",
                                "EXTRA stray",
                                "DOUBLED 5",
                                "DIFFERING 6 big",
                                "DIFFERING 7 user.name",
                                "DIFFERING 8 tags",
                                "DIFFERING 9 at")
                        .filter(line -> model.equals("duplicate") || !line.startsWith("DOUBLED"))
                        .toList(),
                named(result));
        assertTrue(result.report().contains("differing 6 in big: expected 9007199254740993, found 9007199254740992"));
    }

    @Test
    void aSampleComparesValuesAndAWrongCountNamesItsCause() throws Exception {
        Job job = copied(job().with(VerifyKeys.SAMPLE, "10"));
        Verification clean = verify(job);
        assertEquals(
                "sampled (60 documents, 60 rows, 10 compared)",
                clean.summary().replaceFirst("1[01] compared", "10 compared"));

        doris.changeRows("t", "n > 0", "price", "0.31");
        assertEquals(DOCUMENTS, verify(job).count(Tally.DIFFERING));
        assertEquals(DOCUMENTS, verify(job.with(VerifyKeys.EVERYTHING, true)).count(Tally.DIFFERING));

        doris.removeRows("t", "_id = '3'");
        assertEquals(1, verify(job.with(VerifyKeys.SAMPLE, "0")).missing());
    }

    @ParameterizedTest(name = "sample {0}, {1}: {2}")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            10  | partition | equal (60 documents, 59 rows, 1 rejected)
            100 | refused   | equal (60 documents, 59 rows, 1 rejected)
            10  | key       | equal (60 documents, 7 rows, 53 collapsed on the key)
            100 | query     | sampled (20 documents, 20 rows, 20 compared)
            """)
    void knowsWhyATableHasFewerRows(String sample, String cause, String summary) throws Exception {
        Job job = job().with(VerifyKeys.SAMPLE, sample);
        switch (cause) {
            case "partition" -> job = job.with(TableKeys.MODEL, "duplicate").with(TableKeys.PARTITION_FIELD, "at");
            case "key" -> job = job.with(TableKeys.MODEL, "unique").with(TableKeys.KEY_COLUMNS, "group");
            case "query" -> job = job.with(CopyKeys.QUERY, "n:<=20");
            default -> doris.refuseRows(row -> "7".equals(row.get("_id")));
        }
        Verification result = verify(copied(job));
        assertTrue(result.summary().startsWith(summary), result.report());

        doris.removeRows("t", "`group` = 'g1'");
        assertTrue(verify(job).count(Tally.MISSING) > 0);
    }

    @Test
    void otherRowsAreAllowedOnlyOnRequest() throws Exception {
        Job job = copied(job());
        addStrayRow();
        assertEquals(Verdict.DIFFERS, verify(job).verdict());
        Verification allowed = verify(job.with(VerifyKeys.OTHER_ROWS, true));
        assertEquals(
                List.of(VerifyCode.VERIFY_OTHER_ROWS),
                allowed.diagnostics().stream().map(found -> found.code()).toList());
    }

    @ParameterizedTest
    @CsvSource({"duplicate, 61", "unique, 60"})
    void aDumpMayRepeatAnIdAndHoldBadLines(String model, long rows, @TempDir Path files) throws Exception {
        List<String> lines = IntStream.rangeClosed(0, DOCUMENTS + 1)
                .mapToObj(n ->
                        n == 9 ? "{oops" : "{\"_id\":\"" + (n == 0 ? 1 : n) + "\",\"_source\":" + document(n) + "}")
                .toList();
        Job job = copied(target().with(SourceKeys.TEXT, MAPPING)
                .with(SourceKeys.DOCS, Files.write(files.resolve("docs"), lines).toString())
                .with(TableKeys.MODEL, model)
                .with(VerifyKeys.SAMPLE, "60"));
        Verification result = verify(job);
        assertEquals(List.of(true, 61L, rows), List.of(result.isDone(), result.documents(), result.rows()));
    }

    @Test
    void aRowFromBeforeItsColumnWasAddedMustHaveTheValueRescued() throws Exception {
        Job job = copied(job());
        doris.changeRows("t", "_id IN ('1', '2')", "user", "NULL");
        doris.changeRows("t", "_id IN ('1', '2')", "_rescued", "'{\"user\":{\"name\":\"u1\"}}'");
        assertEquals(List.of("DIFFERING 2 user", "DIFFERING 2 _rescued"), named(verify(job)));
    }

    @Test
    void theJournalRemembersThatTheCopyAppended() throws Exception {
        Job job = copied(job().with(CopyKeys.QUERY, "n:1"));
        job = copied(
                job.with(CopyKeys.QUERY, "n:2").with(CopyKeys.RESTART, true).with(CopyKeys.APPEND, true));
        Verification result = verify(job.without(CopyKeys.RESTART).without(CopyKeys.APPEND));
        assertEquals("equal (1 documents, 2 rows, 1 of other writers)", result.summary());
    }

    @Test
    void aPartialReplyNeverPasses() throws Exception {
        try (FaultyProxy proxy = new FaultyProxy(server)) {
            Job job = copied(job().with(SourceKeys.URL, proxy.url()).with(CopyKeys.RETRY_FOR, "1"))
                    .with(SourceKeys.PROFILE, false);
            proxy.on(request -> request.target().matches(".*/_(search|count).*"), HttpFault.missingShard())
                    .always();
            Verification result = verify(job);
            assertFalse(result.isDone());
            assertEquals("not checked", result.summary());
        }
    }

    @Test
    void aLostConnectionNeverPassesAndACancelEndsAWait() throws Exception {
        Job job = copied(job());
        doris.onStatement("SET_VAR", SqlFault.dropConnection()).always();
        assertEquals("not checked", verify(job.with(CopyKeys.RETRY_FOR, "1")).summary());

        doris.clearFaults();
        doris.onStatement("SET_VAR", SqlFault.hang());
        int dropped = doris.statements("SET_VAR").size();
        Progress progress = () -> doris.statements("SET_VAR").size() > dropped;
        assertTrue(assertThrows(MigrationException.class, () -> Migration.of(job, JdbcTarget.of(job), state)
                        .verify(progress))
                .is(GeneralCode.CANCELLED));
    }
}
