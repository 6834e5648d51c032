package io.es2doris.core.imports.datax;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.mapping.datax.DataxCode;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How an elasticsearchwriter makes a document's id.
 *
 * @param positions of the values that it joins; none where Elasticsearch makes up the ids
 */
public record IdRule(List<Integer> positions, String separator) {
    public static IdRule of(JsonNode writer, List<WriterColumn> columns) throws MigrationException {
        JsonNode primaryKey = writer.path("primaryKeyInfo");
        if (!primaryKey.path("column").isEmpty()) {
            String separator = primaryKey
                    .path("fieldDelimiter")
                    .asText(writer.path("fieldDelimiter").asText(""));
            return joining(primaryKey.path("column"), separator, columns);
        }
        if (!writer.path("ids").isEmpty()) {
            return joining(writer.path("ids"), writer.path("keyDelimiter").asText("_"), columns);
        }
        for (WriterColumn column : columns) {
            JsonNode combined = column.definition().path("combineFields");
            if (column.type().equals(WriterColumn.ID) && !combined.isEmpty()) {
                return joining(
                        combined,
                        column.definition().path("combineFieldsValueSeparator").asText("-"),
                        columns);
            }
        }
        return ofType(WriterColumn.ID, columns);
    }

    /** The values of every column of a pseudo-type, one after another. */
    public static IdRule ofType(String type, List<WriterColumn> columns) {
        IntStream positions = IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).type().equals(type));
        return new IdRule(positions.boxed().toList(), "");
    }

    private static IdRule joining(JsonNode names, String separator, List<WriterColumn> columns)
            throws MigrationException {
        List<String> known = Lists.map(columns, WriterColumn::name);
        List<Integer> positions = new ArrayList<>();
        for (String name : Json.texts(names)) {
            if (!known.contains(name)) {
                throw DataxCode.DATAX_KEY_MISSING.failure(name, "column");
            }
            positions.add(known.indexOf(name));
        }
        return new IdRule(positions, separator);
    }
}
