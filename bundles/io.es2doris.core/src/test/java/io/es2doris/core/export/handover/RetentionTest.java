package io.es2doris.core.export.handover;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.Plans;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.export.format.ExportCode;
import io.es2doris.core.export.format.ExportFindings;
import io.es2doris.core.mapping.Catalog;
import io.es2doris.core.mapping.FileCatalog;
import io.es2doris.core.mapping.Lifecycle;
import io.es2doris.core.mapping.MappingCode;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.source.Survey;
import io.es2doris.core.text.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetentionTest {
    private static final String ILM =
            "{'policy': {'phases': {'hot': {'actions': {'rollover': {'max_age': '7d'}}}, 'cold': {'min_age': '1d'}, 'delete': {'min_age': '25d', 'actions': {'delete': {}}}}}}";

    @TempDir
    Path folder;

    private final ExportFindings findings = new ExportFindings(new LinkedHashSet<>(), new LinkedHashSet<>());

    private static String hours(JsonNode policy) throws MigrationException {
        Lifecycle read = Lifecycle.of("p", policy).orElseThrow();
        return read.kept().map(Duration::toHours).orElse(-1L) + " "
                + read.hot().map(Duration::toHours).orElse(-1L) + " " + read.bySize();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
   {'p': {'policy': {'phases': {'delete': {'min_age': '90m', 'actions': {'delete': {}}}}}}} | 1 -1 false
   {'phases': {'delete': {'min_age': '1d', 'actions': {}}}} | -1 -1 false
   {'phases': {'hot': {'actions': {'rollover': {'max_size': '1gb'}}}, 'frozen': {'min_age': '2h'}}} | -1 2 true
   {'default_state': 'a', 'states': [{'name': 'a', 'actions': [{'rollover': {'min_index_age': '1d'}}], 'transitions': [{'state_name': 'b', 'conditions': {'min_rollover_age': '2d'}}]}, {'name': 'b', 'actions': [{'delete': {}}]}]} | 72 -1 false
   {'default_state': 'a', 'states': [{'name': 'a', 'transitions': [{'state_name': 'b', 'conditions': {'min_size': '1gb'}}]}, {'name': 'b', 'actions': [{'delete': {}}]}]} | -1 -1 false
   {'default_state': 'a', 'states': [{'name': 'a', 'actions': [{'warm_migration': {}}], 'transitions': [{'state_name': 'a'}]}]} | -1 0 false
   """)
    void aPolicyMeansTheLongestThatADocumentStays(String policy, String expected) throws Exception {
        assertEquals(expected, hours(Json.read("", Plans.json(policy))));
    }

    @ParameterizedTest
    @CsvSource({
        "ilm-audit, 18720 7920 false",
        "ilm-frozen, -1 2 false",
        "ilm-rollover-only, -1 -1 false",
        "ilm-traffic, 408 288 false",
        "ism-hot-warm-delete, 720 -1 false"
    })
    void publicPoliciesAreRead(String name, String expected) throws Exception {
        assertEquals(
                expected,
                hours(Json.read(name, Files.readString(Plans.shared("queries/lifecycle/" + name + ".json")))));
    }

    private String script(String yaml) throws Exception {
        Job job = Plans.job(yaml)
                .with(
                        ExportKeys.POLICY_FILE,
                        Files.writeString(folder.resolve("p.json"), Plans.json(ILM))
                                .toString());
        Survey survey = new Survey(
                List.of(new Survey.Item(Plans.source("'@timestamp': {'type': 'date'}"), Profile.NONE)), List.of());
        Catalog none = FileCatalog.ofMappings(List.of(), List.of());
        return new Retention(job, "d", none, Instant.parse("2024-03-15T20:00:00Z"), findings)
                .script(Plan.of(job, survey, Optional.empty()), Progress.NONE);
    }

    @ParameterizedTest
    @CsvSource({
        "hour, Z, 768, 2024-02-12 20",
        "day, Z, 32, 2024-02-12 00",
        "day, +08:00, 32, 2024-02-13 00",
        "week, Z, 5, 2024-02-05 00",
        "month, Z, 2, 2024-01-01 00",
        "year, Z, 1, 2023-01-01 00"
    })
    void noRowGoesSoonerThanItsDocumentAndThoseThatGoAreALoss(String unit, String zone, int periods, String first)
            throws Exception {
        String script = script("table: {partition_unit: " + unit + ", time_zone: '" + zone + "'}");
        assertTrue(
                script.contains("\"dynamic_partition.start\" = \"-" + periods + "\"")
                        && script.contains("< '" + first + ":00:00'"),
                script);
        assertEquals(
                Set.of(ExportCode.RETENTION_MAY_DROP_ROWS.at("t", "@timestamp", first + ":00:00")), findings.losses());
    }

    @Test
    void coldStorageNeedsAResourceAndATableThatTakesIt() throws Exception {
        assertTrue(script("export: {storage_resource: s3}")
                .contains("PROPERTIES (\"cooldown_ttl\" = \"691200\", \"storage_resource\" = \"s3\")"));
        assertFalse(
                (script("") + script("{export: {storage_resource: s3}, table: {model: unique}}")).contains("STORAGE"));
        assertEquals(
                "COLD_STORAGE_NEEDS_RESOURCE COLD_STORAGE_REFUSED RETENTION_NEEDS_PARTITIONS",
                Plans.codes(List.copyOf(findings.remarks())));
    }

    @Test
    void aPolicyIsOfferedAndNeverApplied() {
        TablePlan table = Plans.table(
                Plans.sources(
                                "{'settings': {'index.lifecycle.name': 'logs'}, 'mappings': {'properties': {'@timestamp': {'type': 'date'}}}}")
                        .get(0),
                Profile.NONE,
                "");
        assertEquals(
                "logs", Plans.diagnostic(table, MappingCode.POLICY_NOT_CARRIED).field());
        assertFalse(
                table.properties().toString().contains("partition"),
                table.properties().toString());
    }
}
