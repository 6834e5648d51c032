package io.es2doris.core.export.datax;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.export.format.ExportFindings;
import io.es2doris.core.export.format.ExportTarget;
import io.es2doris.core.imports.datax.WriterColumn;
import io.es2doris.core.mapping.datax.DataxCode;
import io.es2doris.core.mapping.datax.DataxJob;
import io.es2doris.core.mapping.datax.Placeholders;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.text.Json;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The same job with a doriswriter in place of its elasticsearchwriter. */
public final class Retarget {
    private static final String EXACT_TIME = "yyyy-MM-dd HH:mm:ss.SSSZZ";
    private static final String GROOVY = "dx_groovy";
    private static final String AS_TEXT = "for (int i : %s) { Column value = record.getColumn(i);"
            + " if (value instanceof BytesColumn || value instanceof BoolColumn) {"
            + " record.setColumn(i, new StringColumn(value.asString())); } }; return record;";
    /** They empty the index first. Without them, each run would add its rows to those of the last. */
    private static final List<String> EMPTYING = List.of("truncate", "cleanup");

    private Retarget() {}

    public static String of(DataxJob job, TablePlan table, ExportTarget doris, ExportFindings findings)
            throws MigrationException {

        // A fork's job has another writer for Doris too.
        if (!job.plugin("writer").equalsIgnoreCase(DataxJob.ELASTICSEARCH)) {
            throw DataxCode.DATAX_WRONG_WRITER.failure(job.origin(), job.plugin("writer"), DataxJob.ELASTICSEARCH);
        }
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
        keepText(job, content, findings);
        if (table.columns().stream().anyMatch(column -> column.type().isTime())) {
            root.withObject("/common/column").put("datetimeFormat", EXACT_TIME);
            findings.add(DataxCode.DATAX_DATES_RESPELT.at(job.origin()));
        }
        return DataxJob.pretty(root);
    }

    /** A doriswriter folds bytes into a number and spells a boolean as one, where the old writer sent their text. */
    private static void keepText(DataxJob job, ObjectNode content, ExportFindings findings) throws MigrationException {
        List<WriterColumn> written = WriterColumn.of(job);
        JsonNode read = job.content().at("/reader/parameter/column");
        List<Integer> positions = IntStream.range(0, written.size())
                .filter(at -> written.get(at).type().matches("keyword|string|text|binary|id|routing"))
                .filter(at -> read.path(at).path("type").asText("bytes").matches("(?i)bytes|binary|bool.*"))
                .boxed()
                .toList();
        if (positions.isEmpty()) {
            return;
        }
        // DataX runs only one script in a job.
        if (content.path("transformer").findValuesAsText("name").contains(GROOVY)) {
            findings.lose(DataxCode.DATAX_BYTES_FOLDED.at(job.origin()));
            return;
        }
        content.withArrayProperty("transformer")
                .addObject()
                .put("name", GROOVY)
                .putObject("parameter")
                .put("code", AS_TEXT.formatted(positions));
        findings.add(DataxCode.DATAX_BYTES_AS_TEXT.at(job.origin()));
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
        EMPTYING.stream()
                .filter(key -> old.path(key).asBoolean())
                .forEach(key -> findings.lose(DataxCode.DATAX_OPTION_DROPPED.at(key)));
        Stream.of("ignoreWriteError", "alias", "urlParams", "esPartitionColumn")
                .filter(key -> given.test(key) && !old.path(key).asText().equals("false"))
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
        doris.strictJsonLoad(ZoneOffset.UTC).forEach(headers::put);
        headers.put("strip_outer_array", true);
        // Where every column is derived, strict mode checks no value, and the first NULL ends a back end of Doris
        // 4.
        if (columns.keys.stream().allMatch(key -> table.column(key).isEmpty() || columns.derived.containsKey(key))) {
            headers.put("strict_mode", "false");
        }
        columns.header().ifPresent(header -> headers.put("columns", header));
        return parameters;
    }
}
