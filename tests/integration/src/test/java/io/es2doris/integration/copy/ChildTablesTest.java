package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.api.Migration;
import io.es2doris.core.compare.Tally;
import io.es2doris.core.compare.Verification;
import io.es2doris.core.compare.VerifyCode;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.copy.CopyCode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.Event;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.export.format.ExportCode;
import io.es2doris.core.plan.PlanCode;
import io.es2doris.core.record.RecordTable;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.schema.TableResult;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobCode;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.settings.VerifyKeys;
import io.es2doris.core.state.JournalCode;
import io.es2doris.core.types.Model;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.doris.Doris;
import io.es2doris.testkit.doris.DorisDouble;
import io.es2doris.testkit.doris.SqlFault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A nested field as a table of its own, through every verb. */
@Timeout(300)
class ChildTablesTest {
    private static final String CHILD = "copied_items";
    private static final String MAPPING =
            """
            {"mappings": {"properties": {"n": {"type": "long"}, "items": {"type": "nested", "properties": {
              "sku": {"type": "keyword"}, "qty": {"type": "integer"}, "note": {"type": "text"},
              "at": {"type": "date", "format": "dd/MM/yyyy HH:mm"}, "tags": {"type": "keyword"},
              "secret": {"type": "keyword"},
              "parts": {"type": "nested", "properties": {"p": {"type": "long"}}}}}}}}""";

    private final SearchServer es = SearchServers.openSearch();
    private String index;

    @TempDir
    Path folder;

    @AutoClose
    private Rig<? extends Doris> rig;

    /** Three documents, with two objects, one and none. */
    private void start(Rig<? extends Doris> made, Model model) {
        index = es.createIndex("nested", MAPPING);
        rig = made.from(index, model).set(TableKeys.CHILD_TABLES, "items");
        write("1", "a", "b");
        write("2", "c");
        write("3");
    }

    private void start(Model model) {
        start(Rig.plain(folder), model);
    }

    private void write(String id, String... skus) {
        put(id, Stream.of(skus).map(sku -> "{'sku': '" + sku + "'}").toList().toString());
    }

    private void put(String id, String items) {
        es.put("/" + index + "/_doc/" + id + "?refresh=true", ("{'n': 1, 'items': " + items + "}").replace('\'', '"'));
    }

    private void delete(String id) {
        es.delete("/" + index + "/_doc/" + id + "?refresh=true");
    }

    private String rows(String columns) {
        return rig.doris.select("SELECT " + columns + " FROM " + CHILD).stream()
                .map(row -> Stream.of(columns.split(", ", -1))
                        .map(row::get)
                        .map(String::valueOf)
                        .collect(Collectors.joining(":")))
                .sorted()
                .collect(Collectors.joining(" "));
    }

    private void assertChild(String expected) {
        assertEquals(expected, rows("_id, _position, sku"));
    }

    private Verification copiesTo(String expected) {
        Verification found = rig.endsAs(Verdict.EQUAL);
        assertChild(expected);
        assertEquals(Verdict.EQUAL, rig.verify().verdict());
        return found;
    }

    private Migration migration() {
        return Migration.of(rig.job, JdbcTarget.of(rig.job), rig.state);
    }

    private static void assertComplete(RunResult<?> result) {
        assertTrue(result.isComplete(), () -> result.summary() + Severity.ERROR.among(result.allDiagnostics()));
    }

    @Test
    void holdsEachObjectAsElasticsearchReadsIt() {
        start(Model.UNIQUE);
        put("5", "[{}, {'tags': 'v'}]");
        put("3", "{'sku': 1.10, 'qty': '7', 'at': '31/01/2024 10:00', 'secret': 'hidden', 'note': 'Disk is full'}");
        put("4", "[null, {}, {'sku': 'x\\'y', 'tags': ['t\\n', 'u'], 'parts': [{'p': 1}, {'p': 2}]}, [{'qty': 2.5}]]");
        rig.set(TableKeys.COLUMN_SKIP.of("items.secret"), true);
        Verification found = copiesTo("1:0:a 1:1:b 2:0:c 3:0:1.10 4:0:null 4:1:x\"y 4:2:null 5:0:null 5:1:null");
        assertEquals(List.of(5L, 9L), List.of(found.rows(), found.count(Tally.CHILD_ROWS)));
        assertEquals(List.of("7"), rig.doris.column("SELECT qty FROM " + CHILD + " WHERE at = '2024-01-31 10:00:00'"));
        assertEquals(
                List.of("{\"items.qty\":2.5}"),
                rig.doris.column("SELECT CAST(_rescued AS STRING) FROM " + CHILD + " WHERE _rescued IS NOT NULL"));
        assertEquals(Map.of("items.qty", 1L), rig.copy().rescued());
        assertFalse(rig.doris.column("SELECT items FROM copied").toString().contains("hidden"));
        JsonNode hit = es.post(
                "/" + index + "/_search",
                """
                {"query": {"nested": {"path": "items", "inner_hits": {}, "query": {"term": {"items.tags": "v"}}}}}""");
        assertEquals(
                List.of(hit.findPath("offset").asText()),
                rig.doris.column("SELECT _position FROM " + CHILD + " WHERE _id = '5' AND tags IS NOT NULL"));
        if (!(rig.doris instanceof DorisDouble)) {
            assertEquals(List.of("3"), rig.doris.column("SELECT _id FROM " + CHILD + " WHERE note MATCH_ANY 'disk'"));
        }
    }

    @ParameterizedTest
    @EnumSource
    void followsUpdatesAndDeletesAndMendsEdits(Model model) throws MigrationException {
        start(model);
        copiesTo("1:0:a 1:1:b 2:0:c");
        write("1", "d");
        write("2");
        write("3", "e", "f");
        write("4", "g");
        write("5", "h");
        copiesTo("1:0:d 3:0:e 3:1:f 4:0:g 5:0:h");

        delete("4");
        rig.endsAs(Verdict.DIFFERS);
        assertChild("1:0:d 3:0:e 3:1:f 4:0:g 5:0:h");
        rig.set(CutoverKeys.DELETES, true);
        assertComplete(migration().reconcile(counted -> {}, Progress.NONE));
        assertChild("1:0:d 3:0:e 3:1:f 5:0:h");
        delete("5");
        rig.unset(CutoverKeys.DELETES).set(CopyKeys.MIRROR_DELETES, true).set(CopyKeys.ACCEPT_REMOVAL, true);
        copiesTo("1:0:d 3:0:e 3:1:f");

        String again = "INSERT INTO " + CHILD + " (_id, _position, sku, _batch) SELECT %s, _batch FROM " + CHILD
                + " WHERE _id = '3'";
        for (String edit : List.of(
                again.formatted("_id, 1 - _position, sku"),
                again.formatted("'9', _position, sku"),
                "DELETE FROM " + CHILD + " WHERE _id = '1'",
                "TRUNCATE TABLE " + CHILD)) {
            rig.doris.execute(edit);
            assertEquals(Verdict.DIFFERS, rig.verify().verdict(), edit);
            copiesTo("1:0:d 3:0:e 3:1:f");
        }

        rig.doris.execute("INSERT INTO " + CHILD + " (_id, _position, sku) VALUES ('1', 7, 'theirs')");
        assertEquals(1, rig.endsAs(Verdict.DIFFERS).extra());
        assertChild("1:0:d 1:7:theirs 3:0:e 3:1:f");
    }

    @ParameterizedTest
    @EnumSource
    void keepsUpWhileFollowing(Model model) {
        start(model);
        rig.set(CopyKeys.FOLLOW, true).set(CopyKeys.FOLLOW_INTERVAL, 1).set(CutoverKeys.DELETES, true);
        IntStream.range(10, 30).forEach(id -> write(String.valueOf(id)));
        AtomicBoolean written = new AtomicBoolean();
        AtomicBoolean arrived = new AtomicBoolean();

        RunResult<CopiedTable> result = rig.run(Progress.of(arrived::get, (table, event) -> {
            if (event instanceof Event.CaughtUp && !written.getAndSet(true)) {
                write("1", "d");
                delete("2");
                write("4", "e", "f");
            } else if (event instanceof Event.CaughtUp) {
                arrived.set(rows("_id, _position, sku").equals("1:0:d 4:0:e 4:1:f"));
            }
        }));

        assertComplete(result);
        assertEquals(Verdict.EQUAL, result.tables().get(0).verdict().verdict());
    }

    @ParameterizedTest
    @EnumSource
    void isCopiedInPartsAndThenCaughtUpWhole(Model model) {
        index = es.createIndex("nested", MAPPING.replaceFirst("\\{", "{\"settings\": {\"number_of_shards\": 2}, "));
        rig = Rig.plain(folder)
                .from(index, model)
                .set(TableKeys.CHILD_TABLES, "items")
                .set(CutoverKeys.DELETES, true);
        Runnable inParts = () -> Stream.of("1/2", "2/2", "1/2")
                .forEach(part -> rig.set(CopyKeys.PART, part).endsAs(Verdict.EQUAL));
        Stream.of("1", "2", "3", "4", "5").forEach(id -> write(id, "a", "b"));
        inParts.run();
        assertChild("1:0:a 1:1:b 2:0:a 2:1:b 3:0:a 3:1:b 4:0:a 4:1:b 5:0:a 5:1:b");

        Stream.of("1", "2", "3", "4").forEach(id -> write(id, "c"));
        delete("5");
        inParts.run();
        assertChild("1:0:c 2:0:c 3:0:c 4:0:c");

        write("1");
        rig.unset(CopyKeys.PART);
        copiesTo("2:0:c 3:0:c 4:0:c");
    }

    @Test
    void catchesUpWithoutAComparisonAndGainsColumns() {
        start(Model.UNIQUE);
        rig.set(CopyKeys.VERIFY, false).copy();
        write("1", "d");
        put("2", "[{'sku': 'e', 'size': 5}]");
        assertEquals(Map.of("items.size", 1L), rig.copy().rescued());
        assertChild("1:0:d 2:0:e");
        rig.set(CutoverKeys.ADD_COLUMNS, true).copy();
        assertEquals("d:null e:5", rows("sku, size"));
        assertEquals(Verdict.EQUAL, rig.verify().verdict());
        rig.doris.execute("DELETE FROM " + CHILD + " WHERE _id = '1'");
        assertEquals(Verdict.DIFFERS, rig.set(VerifyKeys.SAMPLE, 10).verify().verdict());
    }

    @ParameterizedTest
    @EnumSource
    void goesOnFromTheRecordOrFromTheTablesAlone(Model model) throws MigrationException {
        start(model);
        rig.copy();
        assertEquals(
                List.of(CHILD),
                migration().status(Progress.NONE).tables().get(0).children());
        rig.loseState();
        write("1", "d");
        Job recorded =
                migration().resume(List.of(), Map.of(), Progress.NONE).get(0).settings();
        assertEquals(List.of("items"), recorded.list(TableKeys.CHILD_TABLES));
        copiesTo("1:0:d 2:0:c");
        rig.loseState();
        rig.doris.execute("DROP TABLE " + RecordTable.NAME);
        write("3", "e");
        copiesTo("1:0:d 2:0:c 3:0:e");
        rig.doris.execute("DROP TABLE " + CHILD);
        copiesTo("1:0:d 2:0:c 3:0:e");
    }

    @Test
    void survivesBeingKilledBetweenTheTables() throws Exception {
        Rig<DorisDouble> faulty = Rig.faulty(folder);
        start(faulty, Model.UNIQUE);
        rig.copy();
        write("1", "d");
        AtomicReference<Process> run = new AtomicReference<>();
        faulty.doris.onStatement(
                "FROM \\S*" + CHILD + "` WHERE `_id` IN",
                SqlFault.run(() -> run.get().destroyForcibly().onExit().join()));
        run.set(rig.startInSmallHeap());
        assertEquals(137, run.get().waitFor());
        assertChild("1:0:a 1:1:b 2:0:c");
        assertEquals(Verdict.BEHIND, rig.verify().verdict());
        copiesTo("1:0:d 2:0:c");
    }

    @Test
    void comesAndGoesWithARebuildAndIsSwappedBack() throws MigrationException {
        start(Model.UNIQUE);
        rig.unset(TableKeys.CHILD_TABLES).copy();
        rig.set(TableKeys.CHILD_TABLES, "items").fails(JournalCode.PLAN_CHANGED);
        assertComplete(migration().cutover(Progress.NONE));
        assertChild("1:0:a 1:1:b 2:0:c");

        write("1", "d");
        rig.set(TableKeys.COLUMN_NAME.of("items.sku"), "code").fails(JournalCode.PLAN_CHANGED);
        assertComplete(migration().cutover(Progress.NONE));
        assertEquals("c d", rows("code"));
        swapBack();
        assertChild("1:0:a 1:1:b 2:0:c");
        rig.unset(TableKeys.COLUMN_NAME.of("items.sku"));
        copiesTo("1:0:d 2:0:c");

        rig.unset(TableKeys.CHILD_TABLES);
        assertComplete(migration().cutover(Progress.NONE));
        assertFalse(rig.doris.tables().contains(CHILD));
        swapBack();
        rig.set(TableKeys.CHILD_TABLES, "items");
        write("3", "e");
        assertComplete(migration().finish(Progress.NONE));
        rig.doris.execute("INSERT INTO " + CHILD + " (_id, _position, sku) VALUES ('2', 0, 'theirs')");
        rig.set(JobKeys.REOPEN, true).endsAs(Verdict.EQUAL);
        assertChild("1:0:d 2:0:theirs 3:0:e");
    }

    private void swapBack() throws MigrationException {
        Job offline = rig.job.without(SourceKeys.URL).with(CutoverKeys.SWAP_BACK, Rig.TABLE);
        assertComplete(migration().with(offline).swapBack(Progress.NONE));
    }

    @Test
    void aSwapThatStoppedBeforeTheChildIsCompleted() throws MigrationException {
        Rig<DorisDouble> faulty = Rig.faulty(folder);
        start(faulty, Model.UNIQUE);
        rig.copy();
        rig.set(TableKeys.COLUMN_NAME.of("items.sku"), "code");
        faulty.doris.onStatement(CHILD + "` REPLACE", SqlFault.dropConnection());
        assertFalse(migration().cutover(Progress.NONE).isComplete());
        rig.fails(CopyCode.SWAP_UNDER_WAY);
        assertComplete(migration().cutover(Progress.NONE));
        assertEquals("a b c", rows("code"));
    }

    @Test
    void historyGetsItsChildrenInARebuild() throws MigrationException {
        start(Model.UNIQUE);
        String old = index;
        index = es.createIndex("nested", MAPPING);
        write("4", "d");
        String alias = SearchServer.uniqueName("both");
        es.put("/" + old + "," + index + "/_alias/" + alias, "{}");
        rig.set(SourceKeys.INDEX, alias).unset(TableKeys.CHILD_TABLES).copy();
        es.delete("/" + old);
        rig.set(TableKeys.CHILD_TABLES, "items");
        assertComplete(migration().cutover(Progress.NONE));
        assertChild("1:0:a 1:1:b 2:0:c 4:0:d");
    }

    @ParameterizedTest
    @CsvSource({"UNIQUE, 1:0:c", "DUPLICATE, 1:0:a 1:0:c 1:1:b"})
    void takesADumpWithAnIdTwiceAndTellsOfWhatItCannotHold(Model model, String expected) throws IOException {
        String hits =
                """
                {"_id": "1", "_source": {"items": [{"sku": "a"}, {"sku": "b"}]}}
                {"_id": "1", "_source": {"items.sku": "c"}}
                {"_id": "2", "_source": {"items": [{"sku": "%s"}]}}
                {"_id": "3", "_source": {"items": 5}}
                """
                        .formatted("x".repeat(1 << 20));
        rig = Rig.plain(folder)
                .unset(SourceKeys.URL)
                .set(SourceKeys.FILE, Files.writeString(folder.resolve("mapping.json"), MAPPING))
                .set(SourceKeys.DOCS, Files.writeString(folder.resolve("hits.jsonl"), hits))
                .set(TableKeys.MODEL, model)
                .set(CopyKeys.VALUE_LIMIT_MB, 1)
                .set(TableKeys.CHILD_TABLES, "*");
        for (int run = 0; run < 2; run++) {
            assertEquals(2, rig.endsAs(Verdict.DIFFERS).count(Tally.CHILD_ROWS_LACKING));
            assertChild(expected);
        }
        rig.fails(VerifyCode.CHILD_ROWS_MISSING);
        assertEquals(Verdict.DIFFERS, rig.verify().verdict());
    }

    @Test
    void leavesAnotherTableOfItsNameAloneAndIsNotWrittenToFiles() throws MigrationException {
        start(Model.UNIQUE);
        rig.unset(TableKeys.CHILD_TABLES).set(JobKeys.TABLE_NAME, CHILD).copy();
        rig.set(TableKeys.CHILD_TABLES, "items")
                .set(JobKeys.TABLE_NAME, Rig.TABLE)
                .set(JobKeys.ALTER, true);
        rig.fails(PlanCode.CHILD_TABLE_NAME_TAKEN);
        assertTrue(
                Diagnostic.any(migration().cutover(Progress.NONE).allDiagnostics(), PlanCode.CHILD_TABLE_NAME_TAKEN));
        assertEquals("1 2 3", rows("_id"));
        assertTrue(Diagnostic.any(
                migration().export(ExportKeys.Kind.ROUTINE_LOAD, Progress.NONE).losses(),
                ExportCode.EXPORT_LACKS_CHILD_TABLE));
        rig.set(CopyKeys.TO_DIR, folder.resolve("out")).fails(JobCode.COPY_OPTION_CLASH);
    }

    @Test
    void fillsTablesThatWereCreatedFirst() throws MigrationException {
        start(Model.DUPLICATE);
        assertEquals(
                TableResult.Status.CREATED,
                migration().createTables(Progress.NONE).results().get(0).status());
        assertChild("");
        copiesTo("1:0:a 1:1:b 2:0:c");
    }
}
