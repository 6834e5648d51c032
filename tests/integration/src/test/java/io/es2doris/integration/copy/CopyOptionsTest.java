package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.es2doris.core.api.Migration;
import io.es2doris.core.api.Narrator;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.copy.CopyCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Verdict;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.plan.PlanCode;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobCode;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.sink.LoadCode;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.state.CopyState;
import io.es2doris.core.state.JournalCode;
import io.es2doris.core.state.SavedCopy;
import io.es2doris.core.types.Model;
import io.es2doris.testkit.SearchServer;
import io.es2doris.testkit.SearchServers;
import io.es2doris.testkit.doris.Doris;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a copy takes, and what it refuses. */
@Timeout(120)
class CopyOptionsTest {
    private static final int COUNT = 60;

    private static String index;

    private final SearchServer es = SearchServers.openSearch();

    @TempDir
    Path folder;

    @AutoClose
    private Rig<Doris> rig;

    @BeforeAll
    static void fill() {
        index = Rig.numbered(SearchServers.openSearch(), 3, COUNT);
    }

    @BeforeEach
    void open() {
        rig = Rig.plain(folder).from(index, Model.DUPLICATE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"n:<=7", "{\"range\": {\"n\": {\"lte\": 7}}}", "{\"query\": {\"range\": {\"n\": {\"lte\": 7}}}}"
            })
    void copiesWhatAQueryMatches(String query) {
        rig.set(CopyKeys.QUERY, query).copiesExactly(7);
    }

    @Test
    void aTimeRangeHasItsStartAndNotItsEnd() {
        rig.set(CopyKeys.FROM, "2023-11-14 22:13:21").fails(JobCode.COPY_OPTION_NEEDS);
        rig.set(CopyKeys.TO, "2023-11-15T06:13:30+08:00")
                .set(CopyKeys.TIME_FIELD, "att")
                .fails(CopyCode.NOT_A_DATE_FIELD);
        rig.set(CopyKeys.TIME_FIELD, "at").copiesExactly(9);
    }

    @ParameterizedTest
    @EnumSource(Model.class)
    void thePartsTogetherCopyEverythingOnce(Model model) {
        long first = rig.from(index, model).set(CopyKeys.PART, "1/2").copy().loaded();
        long second = rig.set(CopyKeys.PART, "2/2").copy().loaded();
        assertTrue(first > 0 && second > 0);
        assertEquals(COUNT, first + second);
        assertEquals(Rig.upTo(COUNT), rig.numbers());
        rig.set(CopyKeys.STATE_DIR, folder.resolve("another")).endsAs(Verdict.EQUAL);
        assertEquals(Rig.upTo(COUNT), rig.numbers());
    }

    @Test
    void rowsFromElsewhereNeedAnExplicitChoice() {
        rig.copiesExactly(COUNT);
        String more = Rig.numbered(es, 1, 0);
        Rig.write(es, more, COUNT + 1, COUNT + 5);
        rig.set(SourceKeys.INDEX, more).set(CopyKeys.RESTART, true).fails(CopyCode.TABLE_NOT_EMPTY);
        assertEquals(
                0,
                rig.set(SourceKeys.INDEX, index).unset(CopyKeys.RESTART).copy().loadedNow());
        rig.set(SourceKeys.INDEX, more)
                .set(CopyKeys.STATE_DIR, folder.resolve("another"))
                .fails(CopyCode.TABLE_NOT_EMPTY);

        rig.set(CopyKeys.APPEND, true).copy();
        assertTrue(rig.unset(CopyKeys.APPEND)
                .copy()
                .verification()
                .orElseThrow()
                .verdict()
                .equals(Verdict.EQUAL));
        assertEquals(Rig.upTo(COUNT + 5), rig.numbers());
    }

    @Test
    void refusesAChangedPlanSourceOrTarget() {
        rig.copiesExactly(COUNT);
        Job original = rig.job;
        assertTrue(rig.set(TableKeys.COLUMN_TYPE.of("n"), "INT")
                .fails(JournalCode.PLAN_CHANGED)
                .contains(": n."));
        rig.job = original;
        rig.set(CopyKeys.QUERY, "n:1").fails(SourceCode.SOURCE_CHANGED);
        rig.job = original;
        rig.set(SourceKeys.INDEX, Rig.numbered(es, 1, 1)).fails(SourceCode.SOURCE_CHANGED);
        rig.job = original;
        assertEquals(
                0,
                rig.set(SourceKeys.URL, es.url())
                        .set(TableKeys.BUCKETS, 3)
                        .copy()
                        .loadedNow());
        rig.doris.execute("DROP TABLE copied");
        rig.fails(LoadCode.TARGET_CHANGED);
        rig.set(CopyKeys.RESTART, true).copiesExactly(COUNT);
    }

    @Test
    void anUnfinishedCopyIsListedAndResumedAndKeepsItsTarget() throws MigrationException {
        AtomicLong read = new AtomicLong();
        rig.set(CopyKeys.READERS, 1).set(CopyKeys.RESTART, true).run(onAdvance(read, () -> read.get() > 40));
        SavedCopy saved = SavedCopy.in(rig.state).get(0);
        assertFalse(saved.finished());
        assertEquals(List.of(Rig.TABLE), saved.tables());

        rig.job = saved.job();
        rig.set(JobKeys.DORIS_PASSWORD, rig.doris.password());
        rig.set(JobKeys.DATABASE, "elsewhere").fails(LoadCode.COPY_UNFINISHED_ELSEWHERE);
        rig.set(JobKeys.DATABASE, rig.doris.database()).copiesExactly(COUNT);
        assertTrue(SavedCopy.in(rig.state).get(0).finished());
        assertEquals(0, rig.copy().loadedNow());
    }

    @Test
    void aClosedIndexGetsNoTableAndForgettingItsJobSparesTheOthers() throws MigrationException {
        String closed = Rig.numbered(es, 1, 1);
        es.post("/" + closed + "/_close", "{}");
        String other = Rig.numbered(es, 1, 1);
        rig.job = rig.job.without(JobKeys.TABLE_NAME).with(SourceKeys.INDEX, List.of(index, closed, other));
        rig.set(CopyKeys.LOADERS, 1);
        List<String> steps = new ArrayList<>();
        RunResult<CopiedTable> result = rig.run(new Narrator() {
            @Override
            public boolean isCancelled() {
                return false;
            }

            @Override
            protected synchronized void showStep(String step, long total) {
                steps.add(step);
            }
        });
        assertTrue(
                result.allDiagnostics().stream().anyMatch(found -> found.code() == CopyCode.CLOSED_INDEX_NOT_COPIED));
        assertEquals(Set.of(index, other), Set.copyOf(rig.doris.tables()));
        assertTrue(steps.stream().anyMatch(step -> step.endsWith(other + " (2/2)")), steps.toString());

        assertTrue(rig.set(SourceKeys.INDEX, index).run(Progress.NONE).isComplete());
    }

    @Test
    void aBegunTableKeepsItsColumnsUntilTheSettingsChange() throws MigrationException {
        String tagged = es.createIndex("tagged", "{\"mappings\": {\"properties\": {\"n\": {\"type\": \"long\"}}}}");
        es.index(tagged, "{\"n\": [1, 2]}");
        assertTrue(rig.from(tagged, Model.UNIQUE).run(Progress.NONE).isComplete());
        Job today = rig.job.with(CopyKeys.ENABLED, true).with(SourceKeys.PROFILE, false);
        List<String> types = new ArrayList<>();
        for (Job job : List.of(today, today.with(TableKeys.BUCKETS, "7"))) {
            TablePlan planned = Plan.of(job, Migration.of(job).survey(Progress.NONE), Optional.empty())
                    .tables()
                    .get(0);
            types.add(new CopyState(job, rig.state, JdbcTarget.of(job).id(), "")
                    .asBegun(planned)
                    .column("n")
                    .orElseThrow()
                    .type()
                    .sql());
        }
        assertEquals(List.of("ARRAY<BIGINT>", "BIGINT"), types);
    }

    /** Counts the documents of the copying step. */
    private static Progress onAdvance(AtomicLong read, BooleanSupplier cancelled) {
        return new Narrator() {
            private volatile boolean copying;

            @Override
            public boolean isCancelled() {
                return cancelled.getAsBoolean();
            }

            @Override
            protected void showStep(String step, long total) {
                copying = step.startsWith("Copying");
            }

            @Override
            protected void showWork(long units) {
                read.addAndGet(copying ? units : 0);
            }
        };
    }

    @Test
    void aRateLimitMakesPagesSmall() {
        AtomicLong read = new AtomicLong();
        rig.set(CopyKeys.RATE_LIMIT, 50).set(CopyKeys.VERIFY, false).run(onAdvance(read, () -> false));
        assertEquals(COUNT, read.get());
        assertTrue(rig.proxy.requests().stream()
                        .filter(request -> request.target().contains("_shards:"))
                        .count()
                >= COUNT / 5);
    }

    @Test
    void runsTheUsersSqlOnceAndOnlyWhatNamesATableForEach() {
        String prefix = SearchServer.uniqueName("pair");
        Rig.numbered(es, prefix + "_a", 1, 3);
        Rig.numbered(es, prefix + "_b", 1, 4);
        rig.doris.execute(
                "CREATE TABLE log (what VARCHAR(20)) DISTRIBUTED BY RANDOM PROPERTIES ('replication_num' = '1')");
        rig.unset(JobKeys.TABLE_NAME).set(SourceKeys.INDEX, prefix + "_*");
        rig.set(CopyKeys.SQL_BEFORE, "INSERT INTO log VALUES ('before')", "TRUNCATE TABLE @table");
        rig.set(
                CopyKeys.SQL_AFTER,
                "INSERT INTO log SELECT COUNT(*) FROM @table",
                "INSERT INTO nowhere VALUES ('after')");
        rig.fails(CopyCode.USER_SQL_FAILED);
        rig.set(CopyKeys.SQL_AFTER, "INSERT INTO log SELECT COUNT(*) FROM @table", "INSERT INTO log VALUES ('after')")
                .copy();
        assertEquals(2, rig.run().tables().size());
        assertEquals(List.of("3", "4", "after", "before"), rig.doris.column("SELECT what FROM log ORDER BY what"));

        // A statement is known by its text, wherever it stands and whichever tables the job has by now.
        es.delete("/" + prefix + "_a");
        Rig.numbered(es, prefix + "_c", 1, 1);
        rig.set(CopyKeys.SQL_AFTER, "INSERT INTO log VALUES ('changed')", "INSERT INTO log VALUES ('after')")
                .copy();
        assertEquals(
                List.of("3", "4", "after", "before", "changed"),
                rig.doris.column("SELECT what FROM log ORDER BY what"));
        rig.set(CopyKeys.SQL_BEFORE, "INSERT INTO log VALUES ('late')").fails(CopyCode.SQL_BEFORE_TOO_LATE);
    }

    @Test
    void refusesLoadPropertiesThatWouldChangeTheRows() {
        rig.set(CopyKeys.LOAD_PROPERTY.of("Max_Filter_Ratio"), 1).fails(LoadCode.LOAD_PROPERTY_RESERVED);
    }

    @Test
    void refusesAnIndexWithoutSourceBeforeAnythingStarts() {
        rig.set(SourceKeys.INDEX, es.createIndex("bare", "{\"mappings\": {\"_source\": {\"enabled\": false}}}"))
                .fails(PlanCode.SOURCE_NEEDED);
        assertEquals(List.of(), rig.doris.tables());
    }

    @Test
    void aDocumentThatNoRowCanHoldIsRejectedWhole() throws IOException {
        String partial = Rig.numbered(es, 1, 2);
        es.put("/" + partial + "/_doc/3?refresh", "{\n  \"n\": 12345678901234567.10\n}");
        CopiedTable table = rig.set(SourceKeys.INDEX, partial)
                .set(TableKeys.PARTITION_FIELD, "at")
                .copy();
        assertEquals(List.of(3L, 2L, 1L), List.of(table.read(), table.loaded(), table.rejected()));
        List<String> rejects = Files.readAllLines(rig.copy().rejectsFile().orElseThrow());
        assertEquals(1, rejects.size());
        assertTrue(
                rejects.get(0).matches(".*\"_id\":\"3\".*\"field\":\"at\".*\"n\": 12345678901234567\\.10 }}"),
                rejects.get(0));
    }

    @Test
    void writesFilesAndWritesThemAgainOnceTheyAreGone() throws IOException {
        Path out = folder.resolve("out");
        rig.set(CopyKeys.TO_DIR, out).copy();
        assertTrue(Files.readString(out.resolve("copied.sql")).contains("CREATE TABLE"));
        assertEquals(0, rig.copy().loadedNow());
        List<Long> numbers = new ArrayList<>();
        try (Stream<Path> files = Files.list(out)) {
            for (Path file :
                    files.filter(file -> file.toString().endsWith(".jsonl")).toList()) {
                for (String line : Files.readAllLines(file)) {
                    numbers.add(new ObjectMapper().readTree(line).path("n").asLong());
                }
                Files.delete(file);
            }
        }
        assertEquals(Rig.upTo(COUNT), numbers.stream().sorted().toList());
        assertEquals(COUNT, rig.copy().loadedNow());
        assertEquals(List.of(), rig.doris.tables());
    }

    @ParameterizedTest
    @EnumSource(Model.class)
    void copiesAndResumesADumpWithBadLines(Model model) throws IOException {
        Path dump = Files.writeString(
                folder.resolve("docs.jsonl"),
                IntStream.rangeClosed(1, 200)
                        .mapToObj(n -> Rig.document(n) + (n % 50 == 0 ? "\n\nnot json\n" : "\n"))
                        .collect(Collectors.joining()));
        rig.unset(SourceKeys.URL)
                .unset(SourceKeys.INDEX)
                .set(SourceKeys.TEXT, Rig.MAPPING)
                .fails(SourceCode.COPY_NEEDS_DOCUMENTS);
        rig.set(SourceKeys.DOCS, dump).set(TableKeys.MODEL, model).set(CopyKeys.LOADERS, 1);
        rig.cancelWhen(() -> rig.doris.tables().contains(Rig.TABLE) && rig.doris.count(Rig.TABLE) >= 40);
        CopiedTable table = rig.copiesExactly(200);
        assertEquals(4, table.rejected());
        assertEquals(4, Files.readAllLines(table.rejectsFile().orElseThrow()).size());
        Files.writeString(dump, Rig.document(201), StandardOpenOption.APPEND);
        rig.fails(SourceCode.SOURCE_CHANGED);
    }

    @Test
    void aDumpOfHitsIsDividedAmongItsIndicesTables() throws IOException {
        Path dump = Files.writeString(
                folder.resolve("hits.jsonl"),
                """
                {"_index": "a", "_id": "1", "_source": {"n": 1}}
                {"_index": "b", "_id": "1", "_source": {"n": 2}}
                """);
        rig.unset(SourceKeys.URL)
                .unset(SourceKeys.INDEX)
                .unset(JobKeys.TABLE_NAME)
                .set(SourceKeys.DOCS, dump);
        rig.set(
                        SourceKeys.TEXT,
                        "{\"a\": {\"mappings\": " + Rig.MAPPING + "}, \"b\": {\"mappings\": " + Rig.MAPPING + "}}")
                .copy();
        assertEquals(
                List.of(List.of("1"), List.of("2")),
                List.of(rig.doris.column("SELECT n FROM a"), rig.doris.column("SELECT n FROM b")));
        Files.writeString(dump, "{\"n\": 3}\n", StandardOpenOption.APPEND);
        rig.fails(SourceCode.DOCS_NEED_ONE_TABLE);
    }
}
