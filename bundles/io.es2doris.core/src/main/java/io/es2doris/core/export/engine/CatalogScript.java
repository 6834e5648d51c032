package io.es2doris.core.export.engine;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.ddl.CreateTable;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Code;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.export.format.DateSql;
import io.es2doris.core.export.format.ExportCode;
import io.es2doris.core.export.format.ExportFindings;
import io.es2doris.core.export.format.ExportTarget;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.plan.PlanCode;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.text.TextTemplate;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** SQL that makes Doris's back ends pull tables from Elasticsearch themselves, one labelled INSERT for each slice. */
public final class CatalogScript {
    private static final Set<Code> STOPPERS = Set.of(
            PlanCode.VALUES_DO_NOT_FIT,
            PlanCode.VALUES_TOO_LONG,
            PlanCode.FRACTIONS_IN_INTEGER,
            PlanCode.ARRAY_IN_SCALAR,
            PlanCode.PARTITION_REJECTS);
    private static final DateTimeFormatter RUN =
            DateTimeFormatter.ofPattern("uuuuMMddHHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final String REMINDER =
            "-- Put the password in place of the placeholder first. Doris keeps it until the catalog is dropped.\n";
    private static final String INSERT = "\nINSERT INTO %s WITH LABEL %s\n    (%s)\nSELECT\n    %s\nFROM %s.%s%s;\n";

    private CatalogScript() {}

    /** @param now names the catalog and the labels, so that those of another export are never taken for them */
    public static String of(Job job, Plan plan, Instant now, ExportFindings findings) throws MigrationException {
        Reading reading = Reading.of(job, findings);
        String database = ExportTarget.of(job).database();
        if (reading.isEncrypted() && reading.verifiesCertificate()) {
            findings.lose(ExportCode.CATALOG_TRUSTS_ANY_SERVER.at(SourceKeys.VERIFY_SSL.toString()));
        }
        String catalog = Sql.name("es2doris_" + RUN.format(now));
        StringBuilder sql = new StringBuilder();
        int inserts = 0;
        for (TablePlan table : plan.tables()) {
            Profile profile = plan.profile(table);
            CommonLosses.find(table, profile, STOPPERS, findings);
            sql.append('\n').append(CreateTable.script(table, database));
            // An index at a time: the catalog gives an alias the mapping of its first index only.
            for (IndexMapping mapping : table.source().mappings()) {
                Map<String, String> values = new CatalogColumns(table, profile, mapping, findings).expressions();
                for (List<JsonNode> slice : TimeSlices.of(table, profile, job.value(ExportKeys.SLICE_DOCUMENTS))) {
                    String query = Sql.literal(reading.query(slice).toString());
                    sql.append(INSERT.formatted(
                            new TableRef(database, table.name()).sql(),
                            Sql.name(ExportTarget.labelPrefix(table) + "_" + RUN.format(now) + "_" + ++inserts),
                            Sql.names(values.keySet()),
                            String.join(",\n    ", values.values()),
                            catalog,
                            new TableRef("default_db", mapping.name()).sql(),
                            slice.isEmpty() && reading.filters().isEmpty()
                                    ? ""
                                    : "\nWHERE esquery(`_id`, " + query + ")"));
                }
            }
        }
        return new TextTemplate(CatalogScript.class, "catalog.sql")
                .set("REMINDER", reading.user().isEmpty() ? "" : REMINDER)
                .set("CATALOG", catalog)
                .set("PROPERTIES", Sql.properties(properties(reading), ",\n    "))
                .set("DATABASE", CreateTable.database(database))
                .set("ZONE", Sql.literal(DateSql.UTC))
                .set("TABLES", sql)
                .text();
    }

    private static Map<String, String> properties(Reading reading) {
        Map<String, String> properties = new LinkedHashMap<>(Map.of("type", "es"));
        properties.put("hosts", reading.url());
        if (!reading.user().isEmpty()) {
            properties.put("user", reading.user());
            properties.put("password", Reading.PASSWORD);
        }
        properties.put("ssl", String.valueOf(reading.isEncrypted()));
        properties.put("nodes_discovery", "false");
        properties.put("mapping_es_id", "true");
        properties.put("include_hidden_index", "true");
        // Doc values give only the first of several values, and nothing above ignore_above.
        properties.put("enable_docvalue_scan", "false");
        return properties;
    }
}
