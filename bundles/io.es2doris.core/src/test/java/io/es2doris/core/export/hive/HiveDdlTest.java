package io.es2doris.core.export.hive;

import static io.es2doris.core.export.Exports.HEADER;
import static io.es2doris.core.export.Exports.convert;
import static io.es2doris.core.export.Exports.export;
import static io.es2doris.core.export.Exports.found;
import static io.es2doris.core.export.Exports.pasted;
import static io.es2doris.core.export.Exports.reading;
import static io.es2doris.core.export.Exports.workbook;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.Plans;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.export.Export;
import io.es2doris.core.export.format.ExportCode;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.settings.ExportKeys.Kind;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HiveDdlTest {
    private static final String HIVE = "{output: {dialect: hive}, doris: {database: ods}}";

    @TempDir
    Path folder;

    private Job listing(String rows) throws Exception {
        return reading(workbook(folder, "Data_Dic", HEADER + rows), HIVE);
    }

    @Test
    void aDictionaryBecomesAPartitionedParquetTableInItsOwnOrder() throws Exception {
        assertEquals(
                """
                CREATE TABLE IF NOT EXISTS `ods`.`orders` (
                    `备注` STRING COMMENT 'it\\'s a\\\\b\\073 \\044{x}',
                    `create_time` TIMESTAMP
                )
                COMMENT '订单'
                PARTITIONED BY (`dt` STRING)
                STORED AS PARQUET;
                """,
                convert(listing("ORDERS|订单|备注|text|it's a\\b; ${x}\n||create_time|datetime"))
                        .output());
    }

    @Test
    void aTableIsDroppedOnlyOnRequest() throws Exception {
        assertTrue(convert(listing("t||a|int").with(ExportKeys.HIVE_DROP, true))
                .output()
                .startsWith("DROP TABLE IF EXISTS `ods`.`t`;\nCREATE"));
    }

    @Test
    void thePartitionNeverRepeatsAColumn() throws Exception {
        assertTrue(convert(listing("t||a|int\n||DT|char(8)|Day"))
                .output()
                .contains("`a` INT\n)\nPARTITIONED BY (`DT` STRING COMMENT 'Day')"));
        assertTrue(convert(listing("t||a|int\n||dt|datetime"))
                .output()
                .contains("`dt` TIMESTAMP\n)\nPARTITIONED BY (`dt_2` STRING)"));
    }

    @Test
    void namesThatHiveRefusesStayApart() throws Exception {
        Plan plan = convert(listing("a-b||x.y|int\n||x_y|int\na_b||x|int")).plan();

        assertEquals(
                List.of("a_b_35c2229e", "a_b"),
                plan.tables().stream().map(TablePlan::name).toList());
        assertEquals("x_y_2 INT; x_y INT", Plans.columns(plan.tables().get(0)));
    }

    @Test
    void aMappingGetsHivesTypesAndNoneOfDorissDiagnostics() throws Exception {
        Job job = pasted(
                """
                {'properties': {'n': {'type': 'unsigned_long'}, 'ip': {'type': 'ip'}, 'o': {'type': 'nested'},
                  'v': {'type': 'dense_vector'}, '@timestamp': {'type': 'date'}}}""",
                HIVE);
        Export hive = export(job, Kind.HIVE);

        assertEquals(convert(job).output(), hive.text().orElseThrow());
        assertEquals(
                List.of("`n` DECIMAL(38,0)", "`ip` STRING", "`o` STRING", "`v` ARRAY<FLOAT>", "`@timestamp` TIMESTAMP"),
                hive.text()
                        .orElseThrow()
                        .lines()
                        .filter(line -> line.startsWith(" "))
                        .map(line -> line.strip().split(" COMMENT")[0])
                        .toList());
        assertEquals(List.of("HIVE_RANGE_NARROWER n", "HIVE_JSON_AS_TEXT o"), found(hive.diagnostics()));
    }

    @Test
    void aCommentPastTheMetastoresLimitIsAWarning() throws Exception {
        assertEquals(
                Severity.NOTE, convert(listing("t||a|int|" + "x".repeat(256))).severity());
        assertEquals(
                Severity.WARNING,
                convert(listing("t||a|int|" + "x".repeat(257))).severity());
    }

    @Test
    void whatCannotBeDoneIsRefused() throws Exception {
        Job job = listing("t||a|int");

        assertTrue(assertThrows(MigrationException.class, () -> convert(job.with(JobKeys.EXECUTE, true)))
                .is(ExportCode.HIVE_NOT_RUN));
        assertTrue(assertThrows(MigrationException.class, () -> convert(job.with(JobKeys.DATABASE, "a-b")))
                .is(ExportCode.HIVE_DATABASE_NAME));
    }
}
