package io.es2doris.core.imports.datax;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.mapping.Catalog;
import io.es2doris.core.mapping.FileCatalog;
import io.es2doris.core.mapping.Hints;
import io.es2doris.core.mapping.MappingBody;
import io.es2doris.core.mapping.datax.DataxCode;
import io.es2doris.core.mapping.datax.DataxJob;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The column list of an elasticsearchwriter as the mapping that it stands for. */
public final class DataxSource {
    private static final List<String> MAPPED_KEYS = Lists.words(
            "index doc_values ignore_above analyzer norms fields eager_global_ordinals tree precision dynamic");

    private DataxSource() {}

    public static Catalog read(DataxJob job) throws MigrationException {
        Optional<ElasticsearchReader> reader =
                ElasticsearchReader.of(job).filter(any -> !job.isElasticsearch("writer"));
        if (reader.isPresent()) {
            throw DataxCode.DATAX_NAMES_CLUSTER.failure(
                    job.origin(),
                    reader.get().url().isEmpty() ? "URL" : reader.get().url(),
                    reader.get().index());
        }
        JsonNode writer = job.writer(DataxJob.ELASTICSEARCH);
        List<Diagnostic> diagnostics = new ArrayList<>(job.diagnostics());
        List<WriterColumn> columns = WriterColumn.of(job);
        String index = FileCatalog.withoutVariables(
                job.origin(), writer.path("index").asText("").strip(), diagnostics::add);
        if (index.isEmpty()) {
            throw DataxCode.DATAX_KEY_MISSING.failure(job.origin(), "index");
        }
        ObjectNode body = Json.object();
        ObjectNode properties = body.putObject("properties");
        ArrayNode arrays = body.putObject("_meta").putObject("doris").putArray("array_fields");
        for (WriterColumn column : Lists.filter(columns, WriterColumn::isField)) {
            properties.set(column.name(), definition(column));
            if (column.is("array") || column.is("json_array")) {
                arrays.add(column.name());
            }
        }
        Map<String, String> root = new HashMap<>();
        // A partition column takes no NULL, and the reader may give one.
        root.put(Hints.UNPARTITIONED, "true");
        if (!IdRule.of(writer, columns).positions().isEmpty()) {
            root.put(Hints.UPSERTS, "true");
        }
        if (columns.stream().anyMatch(column -> column.type().equals(WriterColumn.ROUTING))) {
            root.put("_routing.required", "true");
        }
        if (writer.path("dynamic").asBoolean()) {
            diagnostics.add(DataxCode.DATAX_DYNAMIC.at(index));
        }
        return FileCatalog.ofMappings(
                List.of(MappingBody.read(index, body, writer.path("settings")).noting(root)), diagnostics);
    }

    private static ObjectNode definition(WriterColumn column) {
        ObjectNode definition = Json.object().put("type", column.type());
        MAPPED_KEYS.stream()
                .filter(column.definition()::hasNonNull)
                .forEach(key -> definition.set(key, column.definition().get(key)));
        // Otherwise the format describes the reader's text, and Elasticsearch gets ISO 8601.
        if (column.is("origin")) {
            column.text("dstFormat")
                    .or(() -> column.text("format"))
                    .ifPresent(format -> definition.put("format", format));
        }
        if (column.definition().path("other_params") instanceof ObjectNode others) {
            definition.setAll(others);
        }
        return definition;
    }
}
