package io.es2doris.core.state;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.es2doris.core.text.Lists;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a copy was begun with, and must go on with.
 *
 * @param source the name of the index, alias, stream or family
 * @param address of the cluster, without credentials; for a dump, its size and checksum
 * @param subset the query, time range and part
 * @param settings the user's table settings
 */
public record Terms(String source, String address, String subset, String settings, Table table) {
    /**
     * @param skipped the paths that the user left out
     * @param children by their fields' paths
     */
    public record Table(
            String model,
            List<String> keys,
            String zone,
            List<String> skipped,
            List<Shape> columns,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
                    Map<String, Table> children) {
        public Table withColumns(List<Shape> others) {
            return new Table(model, keys, zone, skipped, others, children);
        }

        public Table withChild(String path, Table child) {
            Map<String, Table> all = new TreeMap<>(children);
            all.put(path, child);
            return new Table(model, keys, zone, skipped, columns, all);
        }

        /** Its digest is stored, so it must never change. */
        public String fingerprint() {
            List<String> shapes = Lists.map(columns, column -> "Shape[name=%s, type=%s, nullable=%s, content=%s]"
                    .formatted(column.name, column.type, column.nullable, column.content));
            return "Table[model=%s, keys=%s, zone=%s, skipped=%s, columns=%s]"
                            .formatted(model, keys, zone, skipped, shapes)
                    + Lists.join(new TreeMap<>(children).values(), Table::fingerprint, "");
        }
    }

    /** @param content a part and a field's path, or the name of a meta column */
    public record Shape(String name, String type, boolean nullable, String content) {}

    public Terms with(Table other) {
        return new Terms(source, address, subset, settings, other);
    }
}
