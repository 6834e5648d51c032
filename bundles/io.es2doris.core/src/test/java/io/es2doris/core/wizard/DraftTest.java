package io.es2doris.core.wizard;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobCode;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DraftTest {
    private static final String MAPPINGS =
            """
            {"orders": {"mappings": {"properties": {
              "at": {"type": "date"}, "n": {"type": "long"}, "sku": {"type": "keyword"}, "span": {"type": "long_range"},
              "user": {"properties": {"name": {"type": "keyword"}, "age": {"type": "byte"}}}}}},
             "logs-2024.01.30": {"mappings": {"properties": {"@timestamp": {"type": "date"}}}},
             "logs-2024.01.31": {"mappings": {"properties": {"line": {"type": "text"}}}}}""";

    @TempDir
    Path folder;

    private Draft draft;

    @BeforeEach
    void paste() throws MigrationException {
        draft = new Draft(new OfflineHost(folder));
        draft.source().choose(SourceChoice.Kind.TEXT);
        draft.settings().type(SourceKeys.TEXT, MAPPINGS);
        new DraftReader(draft).list(Progress.NONE);
        new DraftReader(draft).survey(Progress.NONE);
    }

    private TableEdits orders() {
        return new TableEdits(
                draft.settings(), draft.planner().get().plan().tables().get(1));
    }

    private List<ColumnRow> rows() {
        return ColumnRow.of(orders().table(), Profile.NONE);
    }

    private ColumnRow row(String path) {
        return rows().stream()
                .filter(row -> row.path().equals(path))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void everyFieldKeepsARowWhetherStoredFlattenedOrLeftOut() {
        orders().flatten(row("user"), true);
        orders().include(row("user.age"), false);
        orders().include(row("span_lte"), false);

        assertEquals(
                List.of(
                        "at at",
                        "n n",
                        "sku sku",
                        "span_gte span_gte",
                        "span_lte (left out)",
                        "user (flattened)",
                        "user.age (left out)",
                        "user.name user_name"),
                rows().stream()
                        .map(row -> row.path() + " " + row.columnName())
                        .sorted()
                        .toList());
    }

    @Test
    void theArrayFlagOverrulesATypeChosenBefore() {
        draft.settings().type(orders().key(TableKeys.COLUMN_TYPE, row("n")), "INT");

        orders().array(row("n"), true);
        assertEquals("ARRAY<INT>", row("n").dorisType());
        orders().array(row("n"), false);
        assertEquals("INT", row("n").dorisType());
    }

    @Test
    void aKeyColumnJoinsTheKeyAsItStands() {
        List<String> before = orders().table().layout().keys();

        orders().useAsKey(row("sku"), true);
        assertEquals(
                Stream.concat(before.stream(), Stream.of("sku")).toList(),
                orders().table().layout().keys());
        orders().useAsKey(row("sku"), false);
        assertEquals(before, orders().table().layout().keys());
    }

    @Test
    void documentsAloneAreASourceAndArePlannedAsForACopy() throws Exception {
        Path dump = Files.writeString(folder.resolve("events.jsonl"), "{\"n\": 1}\n");
        draft.start(Job.EMPTY.with(SourceKeys.DOCS, dump.toString()));
        assertTrue(draft.source().isNamed());

        new DraftReader(draft).list(Progress.NONE);
        new DraftReader(draft).survey(Progress.NONE);

        assertEquals(SourceChoice.Kind.FILE, draft.source().kind());
        assertTrue(
                draft.lastPreview().script().matches("(?s).*`n` .*`_rescued` .*"),
                draft.lastPreview().script());
    }

    @Test
    void aDictionarysUnknownHeadersAreNamedInTheWizard() throws Exception {
        Path dictionary = Files.writeString(folder.resolve("orders.csv"), "Wort,Sorte\nsku,varchar(9)\n");
        draft.start(Job.EMPTY.with(SourceKeys.FILE, dictionary.toString()));
        MigrationException unknown =
                assertThrows(MigrationException.class, () -> new DraftReader(draft).list(Progress.NONE));
        assertTrue(Notice.of(unknown.diagnostic()).text().contains("\u201cHeaders\u201d"), unknown.getMessage());

        draft.settings().typePairs(SourceKeys.HEADER, "Wort = column\nSorte = type");
        new DraftReader(draft).list(Progress.NONE);
        new DraftReader(draft).survey(Progress.NONE);

        assertTrue(draft.lastPreview().script().contains("`sku`"));
    }

    @Test
    void theEditsOfAnUntickedTableLeaveTheJobAndReturnWithIt() throws MigrationException {
        orders().include(row("n"), false);
        Job withOrders = draft.job();

        draft.indices().tick(draft.indices().choices("orders", false), false);
        new DraftReader(draft).survey(Progress.NONE);
        assertFalse(JobFile.text(draft.job().without(SourceKeys.TEXT)).contains("orders"));

        draft.indices().tick(draft.indices().choices("orders", false), true);
        new DraftReader(draft).survey(Progress.NONE);
        assertEquals(withOrders, draft.job());
    }

    @Test
    void aSavedJobLoadsIntoTheSamePreview() throws MigrationException {
        orders().flatten(row("user"), true);
        draft.settings().type(orders().key(TableKeys.COLUMN_NAME, row("user.name")), "buyer");
        JobFile.save(draft.job(), folder.resolve("job.yaml"));

        Draft again = new Draft(new OfflineHost(folder));
        again.start(JobFile.load(folder.resolve("job.yaml"), Map.of()));
        new DraftReader(again).list(Progress.NONE);
        new DraftReader(again).survey(Progress.NONE);

        assertEquals(SourceChoice.Kind.TEXT, again.source().kind());
        assertTrue(again.lastPreview().script().contains("`buyer`"));
        assertEquals(draft.planner().get().script(), again.lastPreview().script());
    }

    @Test
    void aLoadedJobMayLackASecretButNoOtherVariable() throws MigrationException {
        draft.start(JobFile.parse("job", "source: {url: here, password: '${ES_PASSWORD}'}", Map.of()));
        assertEquals(List.of(SourceKeys.URL), draft.settings().job().keys());

        Job incomplete = JobFile.parse("job", "source: {url: '${WHERE}'}", Map.of());
        assertTrue(assertThrows(MigrationException.class, () -> draft.start(incomplete))
                .is(JobCode.VARIABLE_UNSET));
    }

    @Test
    void eachKindOfSourceKeepsWhatWasTypedForIt() {
        draft.source().choose(SourceChoice.Kind.CLUSTER);
        draft.settings().type(SourceKeys.PASSWORD, "secret");
        assertFalse(draft.source().isNamed());

        draft.source().choose(SourceChoice.Kind.TEXT);
        assertEquals(List.of(SourceKeys.TEXT), draft.source().access().keys());
        draft.source().choose(SourceChoice.Kind.CLUSTER);
        assertEquals("secret", draft.settings().text(SourceKeys.PASSWORD));
    }

    @Test
    void aScriptNeverLeavesOutATableSilently() {
        orders().useAsKey(row("user"), true);
        Preview preview = draft.planner().get();

        assertTrue(preview.blocker().orElseThrow().field().startsWith("orders"));
        assertThrows(MigrationException.class, preview::script);
    }

    @Test
    void anExportedDictionaryCarriesItsEditsIntoAnotherDraft() throws MigrationException {
        draft.settings().type(orders().key(TableKeys.COLUMN_TYPE, row("n")), "INT");
        PendingExport export =
                new DraftFiles(draft).export(ExportKeys.Kind.DICTIONARY, Optional.empty(), Progress.NONE);
        Path workbook = folder.resolve(export.export().fileName());
        export.save(workbook);

        paste();
        assertEquals("BIGINT", row("n").dorisType());
        new DraftFiles(draft).importDictionary(workbook, Progress.NONE);

        assertEquals("INT", row("n").dorisType());
        assertTrue(draft.exports().contains(ExportKeys.Kind.HIVE)
                && !draft.exports().contains(ExportKeys.Kind.CATALOG));
    }
}
