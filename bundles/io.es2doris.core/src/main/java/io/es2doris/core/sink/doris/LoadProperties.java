package io.es2doris.core.sink.doris;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.sink.LoadCode;
import io.es2doris.core.text.Secrets;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The headers of a Stream Load. */
public final class LoadProperties {
    private static final Map<String, String> FIXED = Map.of(
            "format", "json",
            "read_json_by_line", "true",
            "strict_mode", "true",
            "max_filter_ratio", "0",
            "timezone", "+00:00",
            "group_commit", "off_mode");

    private static final Set<String> RESERVED = Set.of(("columns jsonpaths json_root strip_outer_array fuzzy_parse"
                    + " num_as_string column_separator line_delimiter enclose escape trim_double_quotes skip_lines"
                    + " compress_type where partitions temporary_partitions negative merge_type delete hidden_columns"
                    + " partial_columns unique_key_update_mode function_column.sequence_col label time_zone timeout"
                    + " two_phase_commit sql txn_id txn_operation authorization expect host connection upgrade"
                    + " content-length content-encoding transfer-encoding")
            .split(" ", -1));

    private LoadProperties() {}

    /** Whether the copy sets this property itself, or depends on its being absent. */
    public static boolean isReserved(String name) {
        String key = name.toLowerCase(Locale.ROOT);
        return FIXED.containsKey(key) || RESERVED.contains(key);
    }

    public static void check(Map<String, String> properties) throws MigrationException {
        for (Map.Entry<String, String> property : properties.entrySet()) {
            if (isReserved(property.getKey())) {
                throw LoadCode.LOAD_PROPERTY_RESERVED.failure(property.getKey());
            }
            if (!property.getKey().matches("[-.\\w]+") || !property.getValue().matches("[ -~]*")) {
                throw LoadCode.LOAD_PROPERTY_INVALID.failure(Secrets.start(property.getKey()));
            }
        }
    }

    static Map<String, String> headers(Map<String, String> extra, Duration timeout) {
        Map<String, String> headers = new TreeMap<>(extra);
        headers.putAll(FIXED);
        headers.put("Expect", "100-continue");
        headers.put("timeout", String.valueOf(timeout.toSeconds()));
        return headers;
    }
}
