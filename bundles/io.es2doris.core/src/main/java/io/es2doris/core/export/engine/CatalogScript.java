package io.es2doris.core.export.engine;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.ddl.CreateTable;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.export.format.ExportTarget;
import io.es2doris.core.export.format.JobText;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.plan.PlanCode;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.profile.Profile;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** SQL that makes Doris's back ends pull tables from Elasticsearch themselves, one labelled INSERT for each slice. */
public final class CatalogScript {
    private static final Set<PlanCode> STOPPERS = EnumSet.of(
            PlanCode.VALUES_DO_NOT_FIT,
            PlanCode.VALUES_TOO_LONG,
            PlanCode.FRACTIONS_IN_INTEGER,
            PlanCode.ARRAY_IN_SCALAR,
            PlanCode.PARTITION_REJECTS);
    private static final DateTimeFormatter RUN =
            DateTimeFormatter.ofPattern("uuuuMMddHHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final String PREFACE =
            """
            -- Run this in one session, in order, and stop at an error. Each INSERT is one transaction: after a failure,
            -- go on from that statement. Doris refuses a label that has been loaded, but forgets labels within hours.
            """;

    private final Reading reading;
    private final String database;
    private final int documentsPerSlice;
    private final String run;
    private final StringBuilder sql = new StringBuilder(PREFACE);
    private final List<Diagnostic> diagnostics = new ArrayList<>();
    private final Set<Diagnostic> losses = new LinkedHashSet<>();
    private int inserts;

    /** @param now names the catalog and the labels, so that those of another export are never taken for them */
    public CatalogScript(Reading reading, String database, int documentsPerSlice, Instant now) {
        this.reading = reading;
        this.database = database;
        this.documentsPerSlice = documentsPerSlice;
        run = RUN.format(now);
        Map<String, String> properties = new LinkedHashMap<>();
        properties.put("type", "es");
        properties.put("hosts", reading.url());
        if (!reading.user().isEmpty()) {
            properties.put("user", reading.user());
            properties.put("password", Reading.PASSWORD);
            sql.append(
                    "-- Put the password in place of the placeholder first. Doris keeps it until the catalog is dropped.\n");
        }
        properties.put("ssl", String.valueOf(reading.url().regionMatches(true, 0, "https", 0, "https".length())));
        properties.put("nodes_discovery", "false");
        properties.put("mapping_es_id", "true");
        properties.put("include_hidden_index", "true");
        // Doc values give only the first of several values, and nothing above ignore_above.
        properties.put("enable_docvalue_scan", "false");
        sql.append("CREATE CATALOG IF NOT EXISTS ")
                .append(catalog())
                .append(" PROPERTIES (\n    ")
                .append(Sql.properties(properties, ",\n    "))
                .append("\n);\n")
                .append(CreateTable.database(database))
                .append(";\nSET time_zone = ")
                .append(Sql.literal(CatalogColumns.UTC))
                .append(";\nSET enable_insert_strict = true;\n");
    }

    private String catalog() {
        return Sql.name("es2doris_" + run);
    }

    public void add(TablePlan table, Profile profile) {
        diagnostics.add(CommonLosses.caveat(table, profile));
        losses.addAll(CommonLosses.of(table, profile, STOPPERS));
        sql.append('\n').append(CreateTable.script(table, database));
        List<List<JsonNode>> slices = TimeSlices.of(table, profile, documentsPerSlice);
        // An index at a time: the catalog gives an alias the mapping of its first index only.
        for (IndexMapping mapping : table.source().mappings()) {
            CatalogColumns columns = new CatalogColumns(table, profile, mapping, losses::add);
            Map<String, String> values = new LinkedHashMap<>();
            table.columns()
                    .forEach(column -> columns.expression(column).ifPresent(value -> values.put(column.name(), value)));
            slices.forEach(slice -> insert(table, mapping.name(), values, slice));
        }
    }

    private void insert(TablePlan table, String index, Map<String, String> values, List<JsonNode> slice) {
        sql.append("\nINSERT INTO ")
                .append(new TableRef(database, table.name()).sql())
                .append(" WITH LABEL ")
                .append(Sql.name(ExportTarget.labelPrefix(table) + "_" + run + "_" + ++inserts))
                .append("\n    (")
                .append(Sql.names(values.keySet()))
                .append(")\nSELECT\n    ")
                .append(String.join(",\n    ", values.values()))
                .append("\nFROM ")
                .append(catalog())
                .append('.')
                .append(new TableRef("default_db", index).sql());
        if (!slice.isEmpty() || !reading.filters().isEmpty()) {
            sql.append("\nWHERE esquery(`_id`, ")
                    .append(Sql.literal(reading.query(slice).toString()))
                    .append(')');
        }
        sql.append(";\n");
    }

    public JobText finish() {
        return new JobText(
                sql + "\n-- When es2doris verify has passed: DROP CATALOG " + catalog() + "\n",
                diagnostics,
                List.copyOf(losses));
    }
}
