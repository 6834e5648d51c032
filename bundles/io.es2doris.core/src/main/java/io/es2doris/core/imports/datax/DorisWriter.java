package io.es2doris.core.imports.datax;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.mapping.datax.DataxCode;
import io.es2doris.core.mapping.datax.DataxJob;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Secrets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a doriswriter says, in the old form of DataX, the current one or Addax's. Texts are empty where it is silent. */
public record DorisWriter(
        String host,
        String port,
        String user,
        String database,
        String table,
        List<String> frontends,
        List<String> backends,
        String batchRows,
        String batchBytes,
        String labelPrefix,
        Map<String, String> loadProperties,
        List<String> sqlBefore,
        List<String> sqlAfter,
        List<Diagnostic> diagnostics) {
    private static final Pattern JDBC_URL = Pattern.compile(
            "(?is)jdbc:[\\w:]+//(?:[^/@]*@)?(\\[[^]]+]|[^:/,?;@]++)(?::(\\d++|\\$[^/,?;@]++))?([/,][^?;@]*)?([?;].*)?");

    public static DorisWriter of(DataxJob job) throws MigrationException {
        JsonNode writer = job.writer(DataxJob.DORIS);
        JsonNode connection = DataxJob.first(writer.path("connection"));
        // Addax counts batchSize in rows, and DataX in bytes.
        boolean addax = job.isAddax() || connection.has("database");
        String url = firstOf(connection.path("jdbcUrl"), writer.path("jdbcUrl"));
        Matcher address = JDBC_URL.matcher(url);
        boolean located = address.matches();
        List<Diagnostic> diagnostics = new ArrayList<>(job.diagnostics());
        Stream.of(
                        "password",
                        "column",
                        "flushInterval",
                        "flushQueueLength",
                        "connectTimeout",
                        "timeZone",
                        "format",
                        "lineDelimiter",
                        "maxRetries")
                .filter(writer::has)
                .forEach(key -> diagnostics.add(DataxCode.DATAX_SETTING_IGNORED.at(key)));
        if (!located && !url.isEmpty()) {
            throw DataxCode.DATAX_VALUE_UNUSABLE.failure(job.origin(), "jdbcUrl", Secrets.address(url));
        }
        Map<String, String> properties = new LinkedHashMap<>();
        writer.path("loadProps")
                .properties()
                .forEach(property ->
                        properties.put(property.getKey(), property.getValue().asText()));
        JsonNode none = MissingNode.getInstance();
        return new DorisWriter(
                located ? address.group(1) : "",
                located ? Objects.requireNonNullElse(address.group(2), "") : "",
                firstOf(writer.path("username")),
                firstOf(connection.path("selectedDatabase"), connection.path("database"), writer.path("database")),
                firstOf(connection.path("table"), writer.path("table")),
                Json.texts(writer.has("loadUrl") ? writer.path("loadUrl") : writer.path("feLoadUrl")),
                Json.texts(writer.path("beLoadUrl")),
                firstOf(writer.path("maxBatchRows"), addax ? writer.path("batchSize") : none),
                firstOf(
                        addax ? none : writer.path("batchSize"),
                        writer.path("maxBatchSize"),
                        writer.path("maxBatchByteSize")),
                firstOf(writer.path("labelPrefix")),
                properties,
                statements(writer.path("preSql")),
                statements(writer.path("postSql")),
                diagnostics);
    }

    private static String firstOf(JsonNode... candidates) {
        return Stream.of(candidates)
                .flatMap(node -> Json.texts(node).stream())
                .map(String::strip)
                .findFirst()
                .orElse("");
    }

    private static List<String> statements(JsonNode list) {
        return Json.texts(list).stream().filter(sql -> !sql.isBlank()).toList();
    }
}
