package io.es2doris.core.compare;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.document.Document;
import io.es2doris.core.document.SourceJson;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.row.Row;
import io.es2doris.core.row.RowConverter;
import io.es2doris.core.text.Lists;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Allows for columns that were added after a row was loaded. Such a row has NULL there and the value in
 * {@code _rescued}, which is no fault as long as that value is the document's.
 */
final class AddedColumns implements BiFunction<Entry, Entry, List<Finding>> {
    private final List<Column> columns;
    private final int rescued;
    private final RowConverter converter;
    private final RowComparison comparison;

    AddedColumns(List<Column> columns, RowConverter converter, RowComparison comparison) {
        this.columns = columns;
        this.converter = converter;
        this.comparison = comparison;
        rescued = Lists.map(columns, Column::content).indexOf(Content.Meta.RESCUED);
    }

    @Override
    public List<Finding> apply(Entry document, Entry row) {
        List<Finding> differences = comparison.differences(document, row);
        if (differences.isEmpty() || !(parse(row.values().get(rescued)) instanceof ObjectNode kept)) {
            return differences;
        }
        // Its keys are paths, so it reads as a document with dotted keys.
        Row fromRescued = converter.convert(
                Document.of(document.identity().index(), document.identity().id(), kept.toString()));
        ObjectNode wanted = parse(document.values().get(rescued)) instanceof ObjectNode own ? own : kept.objectNode();
        ObjectNode found = kept.deepCopy();
        Map<Integer, String> expected = new HashMap<>(document.values());
        document.values().forEach((column, value) -> {
            String path = columns.get(column).path();
            if (!row.values().containsKey(column)
                    && kept.propertyStream().anyMatch(member -> Field.overlap(member.getKey(), path))
                    && value.equals(fromRescued.text(column))) {
                expected.remove(column);
                wanted.properties().removeIf(member -> Field.overlap(member.getKey(), path));
                found.properties().removeIf(member -> Field.overlap(member.getKey(), path));
            }
        });
        if (expected.size() == document.values().size()) {
            return differences;
        }
        Map<Integer, String> stored = new HashMap<>(row.values());
        expected.put(rescued, wanted.toString());
        stored.put(rescued, found.toString());
        return comparison.differences(document.with(expected), row.with(stored));
    }

    static JsonNode parse(@Nullable String printed) {
        try {
            return SourceJson.tree(Document.of("", "", JsonComparison.escaped(String.valueOf(printed))));
        } catch (IOException | NumberFormatException notJson) {
            return MissingNode.getInstance();
        }
    }
}
