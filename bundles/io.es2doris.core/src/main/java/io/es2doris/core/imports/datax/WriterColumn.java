package io.es2doris.core.imports.datax;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.mapping.datax.DataxCode;
import io.es2doris.core.mapping.datax.DataxJob;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One entry of an elasticsearchwriter's column list. It takes the reader's value at the same position. */
public record WriterColumn(String name, String type, JsonNode definition) {
    public static final String ID = "id";
    public static final String ROUTING = "routing";
    /** ChunJun's writer also takes these. */
    private static final Map<String, String> SYNONYMS = Map.of(
            "int",
            "integer",
            "bigint",
            "long",
            "varchar",
            "keyword",
            "timestamp",
            "date",
            "datetime",
            "date",
            "decimal",
            "double");

    private static final Set<String> NO_FIELDS = Set.of(ID, ROUTING, "parent", "version");

    public static List<WriterColumn> of(DataxJob job) throws MigrationException {
        JsonNode listed = job.writer(DataxJob.ELASTICSEARCH).path("column");
        if (!listed.isArray() || listed.isEmpty()) {
            throw DataxCode.DATAX_KEY_MISSING.failure(job.origin(), "column");
        }
        List<WriterColumn> columns = new ArrayList<>();
        Set<String> fields = new HashSet<>();
        for (JsonNode definition : listed) {
            String name = definition.path("name").asText("");
            String written = definition.path("type").asText("").strip().toLowerCase(Locale.ROOT);
            String type = name.matches("pk|_id") ? ID : SYNONYMS.getOrDefault(written, written);
            if (name.isEmpty() || type.isEmpty()) {
                throw DataxCode.DATAX_KEY_MISSING.failure(
                        job.origin(), "column[" + columns.size() + "]." + (name.isEmpty() ? "name" : "type"));
            }
            WriterColumn column = new WriterColumn(name, type, definition);
            if (column.isField() && !fields.add(name)) {
                throw DataxCode.DATAX_COLUMN_TWICE.failure(job.origin(), name);
            }
            columns.add(column);
        }
        return columns;
    }

    public boolean isField() {
        return !NO_FIELDS.contains(type);
    }

    public boolean is(String flag) {
        return definition.path(flag).asBoolean();
    }

    public Optional<String> text(String key) {
        return Optional.of(definition.path(key).asText("")).filter(text -> !text.isEmpty());
    }
}
