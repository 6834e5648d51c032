package io.es2doris.core.export.datax;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.export.format.ExportFindings;
import io.es2doris.core.export.format.ExportTarget;
import io.es2doris.core.mapping.datax.DataxCode;
import io.es2doris.core.mapping.datax.DataxJob;
import io.es2doris.core.mapping.datax.Placeholders;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.text.Json;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The same job with a doriswriter in place of its elasticsearchwriter. */
public final class Retarget {
    private static final String EXACT_TIME = "yyyy-MM-dd HH:mm:ss.SSSZZ";
    private static final List<String> SWITCHES = List.of("truncate", "cleanup", "ignoreWriteError");

    private Retarget() {}

    public static String of(DataxJob job, TablePlan table, ExportTarget doris, ExportFindings findings)
            throws MigrationException {

        LoadColumns columns = new LoadColumns(job, table, findings);
        requirePairs(job, columns.keys.size());
        checkOptions(job, findings);

        ObjectNode root = job.root().deepCopy();
        ObjectNode content = (ObjectNode) DataxJob.first(root.path("job").path("content"));
        root.withObjectProperty("job")
                .set("content", job.isAddax() ? content : root.arrayNode().add(content));
        ObjectNode writer = content.putObject("writer").put("name", DataxJob.DORIS);
        new Placeholders(findings::add).put("", "", root);
        writer.set("parameter", parameters(job, table, doris, columns));
        if (table.columns().stream().anyMatch(column -> column.type().isTime())) {
            root.withObject("/common/column").put("datetimeFormat", EXACT_TIME);
            findings.add(DataxCode.DATAX_DATES_RESPELT.at(job.origin()));
        }
        return DataxJob.pretty(root);
    }

    private static void requirePairs(DataxJob job, int written) throws MigrationException {
        JsonNode reader = job.content().path("reader").path("parameter");
        JsonNode read = reader.path("column");
        boolean counted = read.isArray()
                && !read.isEmpty()
                && reader.findPath("querySql").isMissingNode()
                && read.valueStream().noneMatch(column -> column.asText().matches("(?s).*[*,$].*"));
        if (counted && read.size() != written) {
            throw DataxCode.DATAX_COLUMN_COUNT.failure(job.origin(), read.size(), written);
        }
    }

    private static void checkOptions(DataxJob job, ExportFindings findings) throws MigrationException {
        JsonNode old = job.writer(DataxJob.ELASTICSEARCH);
        Predicate<String> given =
                key -> !old.path(key).isEmpty() || !old.path(key).asText("").isEmpty();
        String action = old.path("actionType").asText("index").toLowerCase(Locale.ROOT);
        if (action.equals("delete") || given.test("deleteBy")) {
            throw DataxCode.DATAX_NOT_AN_INSERT.failure(
                    job.origin(), action.equals("delete") ? "actionType" : "deleteBy");
        }
        // An update leaves a document's other fields alone, and a create its old values; a load replaces the row.
        if (!action.equals("index")) {
            findings.lose(DataxCode.DATAX_OPTION_DROPPED.at("actionType: " + action));
        }
        Stream.concat(SWITCHES.stream(), Stream.of("alias", "urlParams", "esPartitionColumn"))
                .filter(key -> SWITCHES.contains(key) ? old.path(key).asBoolean() : given.test(key))
                .forEach(key -> findings.add(DataxCode.DATAX_OPTION_DROPPED.at(key)));
    }

    private static ObjectNode parameters(DataxJob job, TablePlan table, ExportTarget doris, LoadColumns columns)
            throws MigrationException {
        ObjectNode parameters = Json.object();
        doris.loadAddresses().forEach(parameters.putArray("loadUrl")::add);
        parameters.put("username", doris.login().user()).put("password", ExportTarget.PASSWORD);
        columns.keys.forEach(parameters.putArray("column")::add);
        String server = doris.login().host() + ":" + doris.login().port();
        ObjectNode connection = job.isAddax()
                ? parameters.putObject("connection")
                : parameters.putArray("connection").addObject();
        connection
                .put("jdbcUrl", "jdbc:mysql://" + server + "/" + doris.database())
                .put(job.isAddax() ? "database" : "selectedDatabase", doris.database())
                .putArray("table")
                .add(table.name());
        if (!job.isAddax()) {
            parameters.put("labelPrefix", ExportTarget.labelPrefix(table) + "_");
        }
        ObjectNode headers = parameters.putObject("loadProps");
        doris.strictJsonLoad(table.zone()).forEach(headers::put);
        headers.put("strip_outer_array", true);
        columns.header().ifPresent(header -> headers.put("columns", header));
        return parameters;
    }
}
