package io.es2doris.core.export.format;

import io.es2doris.core.plan.TablePlan;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The Doris that an exported job loads. It has no password: exports hold {@link #PASSWORD} in its place.
 *
 * @param loadAddresses each as {@code host:port}
 * @param loadProperties the user's Stream Load headers
 * @param appends whether the table may already hold rows
 */
public record ExportTarget(
        String host,
        int port,
        String user,
        String database,
        List<String> loadAddresses,
        Map<String, String> loadProperties,
        boolean appends) {
    public static final String PASSWORD = "${DORIS_PASSWORD}";

    public ExportTarget {
        loadAddresses = List.copyOf(loadAddresses);
        loadProperties = Map.copyOf(loadProperties);
    }

    /** The headers of a load that takes every row or fails. The user's cannot overrule them. */
    public Map<String, String> strictJsonLoad(ZoneId zone) {
        Map<String, String> headers = new TreeMap<>(loadProperties);
        headers.put("format", "json");
        headers.put("strict_mode", "true");
        headers.put("max_filter_ratio", "0");
        headers.put("timezone", zoneName(zone));
        return headers;
    }

    /** As Doris spells it. */
    public static String zoneName(ZoneId zone) {
        return zone.normalized().getId().replaceFirst("^Z$", "+00:00");
    }

    /** The start of a load's label, which takes fewer characters than a table's name. */
    public static String labelPrefix(TablePlan table) {
        return "es2doris_" + table.name().replaceAll("[^A-Za-z0-9_-]", "_");
    }
}
