package io.es2doris.core.imports.dictionary;

import static io.es2doris.core.export.Exports.HEADER;
import static io.es2doris.core.export.Exports.convert;
import static io.es2doris.core.export.Exports.export;
import static io.es2doris.core.export.Exports.found;
import static io.es2doris.core.export.Exports.pasted;
import static io.es2doris.core.export.Exports.reading;
import static io.es2doris.core.export.Exports.workbook;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.Plans;
import io.es2doris.core.api.Migration;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.export.Export;
import io.es2doris.core.imports.DictionarySettings;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.settings.ExportKeys.Kind;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobCode;
import io.es2doris.core.settings.TableKeys;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.zip.ZipFile;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DictionaryRoundTripTest {
    private static final String MAPPING =
            """
            {'logs': {'mappings': {'properties': {'at': {'type': 'date'}, '=cmd': {'type': 'keyword'},
              'span': {'type': 'long_range'}, 'user': {'properties': {'name': {'type': 'keyword'}}}, 'where': {'type': 'geo_point'}}}}}""";

    @TempDir
    Path folder;

    private Path exported(Job job) throws Exception {
        return export(job, Kind.DICTIONARY).save(folder.resolve("out.xlsx")).get(0);
    }

    /** The exported sheet, with a change made to its text. */
    private Job edited(Job job, UnaryOperator<String> edit) throws Exception {
        String rows = DictionarySheet.readAll(exported(job), StandardCharsets.UTF_8).get(0).lines().stream()
                .map(line -> String.join("|", line.cells().subList(0, 8)))
                .collect(Collectors.joining("\n"));
        return job.with(
                ExportKeys.DICTIONARY,
                workbook(folder, "Data_Dic", edit.apply(rows)).toString());
    }

    @Test
    void theSheetHasTheFiveColumnsThenTheSourceAndDiagnostics() throws Exception {
        DictionarySheet sheet = DictionarySheet.readAll(exported(pasted(MAPPING, "")), StandardCharsets.UTF_8)
                .get(0);
        List<String> last = sheet.lines().get(sheet.lines().size() - 1).cells();

        assertEquals("Data_Dic", sheet.name());
        assertEquals(
                List.of(
                        "logs",
                        "From Elasticsearch: logs",
                        "where",
                        "VARIANT",
                        "geo_point",
                        "logs",
                        "where",
                        "geo_point",
                        ""),
                last.subList(0, 9));
        assertTrue(last.get(9).startsWith("POINT_AS_VARIANT: "));
    }

    @Test
    void textThatStartsWithAnEqualsSignIsNoFormula() throws Exception {
        Path file = exported(pasted(MAPPING, "table: {comment: '=1+1'}"));

        assertEquals(
                "=1+1",
                DictionarySheet.readAll(file, StandardCharsets.UTF_8)
                        .get(0)
                        .lines()
                        .get(1)
                        .cell(1));
        try (ZipFile zip = new ZipFile(file.toFile())) {
            assertFalse(new String(
                            zip.getInputStream(zip.getEntry("xl/worksheets/sheet1.xml"))
                                    .readAllBytes(),
                            StandardCharsets.UTF_8)
                    .contains("<f>"));
        }
    }

    @Test
    void anUneditedDictionaryChangesNothing() throws Exception {
        Job job = pasted(MAPPING, "table: {model: unique}");
        List<Diagnostic> findings = new ArrayList<>();

        assertEquals(
                job,
                DictionarySettings.apply(job, Migration.of(job).survey(Progress.NONE), exported(job), findings::add));
        assertEquals(List.of(), findings);
    }

    @Test
    void editsBecomeSettingsAndWinOverTheJobs() throws Exception {
        Job job = pasted(MAPPING, "{output: {table_name: first}, table: {columns: {at: {name: moment}}}}");
        TablePlan table = convert(edited(job, rows -> rows.replace("first|From Elasticsearch: logs", "events|事件")
                        .replace("|moment|DATETIME(3)|at: date", "|happened|datetime(6)|When")
                        .replace("|span_lte|BIGINT", "|upto|int unsigned")))
                .plan()
                .tables()
                .get(0);

        assertEquals("events 事件", table.name() + " " + table.comment());
        assertEquals(
                "happened DATETIME(6); _cmd VARCHAR(65533); span_gte BIGINT; upto BIGINT; user VARIANT; where VARIANT",
                Plans.columns(table).replace(" NOT NULL", ""));
        assertEquals("When (UTC)", table.column("happened").orElseThrow().comment());
    }

    @Test
    void aRowForAnInnerFieldSplitsItsObject() throws Exception {
        Path flat = exported(pasted(MAPPING, "table: {flatten_fields: [user]}"));
        TablePlan table = convert(pasted(MAPPING, "").with(ExportKeys.DICTIONARY, flat.toString()))
                .plan()
                .tables()
                .get(0);

        assertEquals("user.name", table.column("user_name").orElseThrow().path());
    }

    @Test
    void fiveColumnsMatchByName() throws Exception {
        Path file = workbook(folder, "Data_Dic", HEADER + "LOGS|Logs|at|datetime(0)|When\n||nope|int");
        Plan plan = convert(pasted(MAPPING, "").with(ExportKeys.DICTIONARY, file.toString()))
                .plan();

        assertEquals(
                "DATETIME(0)",
                plan.tables().get(0).column("at").orElseThrow().type().sql());
        assertEquals(List.of("ROW_MATCHES_NOTHING Data_Dic!C3"), found(plan.diagnostics()));
    }

    @Test
    void aCellThatCannotBeUnderstoodStopsTheImport() throws Exception {
        Job job = pasted(MAPPING, "");
        Job badType = edited(job, rows -> rows.replace("DATETIME(3)", "moment"));
        Job twoNames = edited(job, rows -> rows.replaceFirst("\nlogs", "\nother"));

        assertEquals(
                List.of("CELL_TYPE_UNKNOWN Data_Dic!D2"),
                found(List.of(assertThrows(MigrationException.class, () -> convert(badType))
                        .diagnostic())));
        assertTrue(
                assertThrows(MigrationException.class, () -> convert(twoNames)).is(DictionaryCode.TABLE_NAMES_DIFFER));
    }

    @Test
    void anExportedDictionaryIsASourceOfTheSameColumns() throws Exception {
        Job job = pasted(MAPPING, "table: {include_id: true, array_fields: ['=cmd']}");

        assertEquals(
                Set.of(Plans.columns(convert(job).plan().tables().get(0)).split("; ")),
                Set.of(Plans.columns(convert(reading(exported(job), ""))
                                .plan()
                                .tables()
                                .get(0))
                        .split("; ")));
    }

    @Test
    void theEditedDictionaryIsNeverOverwritten() throws Exception {
        Path file = exported(pasted(MAPPING, ""));
        Export again = export(pasted(MAPPING, "").with(ExportKeys.DICTIONARY, file.toString()), Kind.DICTIONARY);

        assertTrue(
                assertThrows(MigrationException.class, () -> again.save(file)).is(JobCode.OUTPUT_IS_INPUT));
    }

    @Property(tries = 25, seed = "8")
    void anyCommentComesBackAsItWasWritten(
            @ForAll @StringLength(max = 12) @Chars({'=', '<', '&', '"', '\'', '\\', '中', 'a', '1', '\n', ' ', '$', '{'})
                    String text)
            throws Exception {
        String comment = DictionarySheet.stripped(text);
        Path file = Files.createTempFile("dictionary", ".xlsx");
        try {
            export(pasted(MAPPING, "").with(TableKeys.COLUMN_COMMENT.of("at"), comment), Kind.DICTIONARY)
                    .save(file);
            TablePlan table = convert(pasted(MAPPING, "").with(ExportKeys.DICTIONARY, file.toString()))
                    .plan()
                    .tables()
                    .get(0);

            assertEquals(comment, table.column("at").orElseThrow().comment());
        } finally {
            Files.delete(file);
        }
    }
}
