package io.es2doris.core.query.input;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.text.Json;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** A request without its values. What is not known to be a value stays, so that unlike requests are never joined. */
final class RequestShape {
    /** Clauses that are keyed by their field, so that a value can stand under any name. */
    private static final Pattern BY_FIELD = Pattern.compile(
            "terms?|prefix|wildcard|regexp|fuzzy|match(_phrase|_phrase_prefix|_bool_prefix)?|geo_distance");

    private static final Pattern VALUE_KEY = Pattern.compile(
            "values?|query|wildcard|[gl]te?|from|to|min|max|key|search_after|after|id|distance|lat|lon|(top|bottom)_(left|right)|(fixed_)?interval");
    private static final Pattern AGGREGATIONS = Pattern.compile("aggs|aggregations");

    /** A field's name or an operator, which stay; else a phrase or a word. */
    private static final Pattern LUCENE_TOKEN = Pattern.compile(
            "(_exists_:[^\\s()]++|(?<![^\\s():\"])[^\\s():\"]++:|\\b(?:AND|OR|NOT|TO)\\b|[-+!*])|(\")(?:[^\"\\\\]++|\\\\.)*+\"?|(?:[^\\s()\\[\\]{}\"*~<>&|/\\\\]++|\\\\.)++");

    private final StringBuilder shape = new StringBuilder();

    private RequestShape() {}

    static String of(JsonNode body) {
        RequestShape request = new RequestShape();
        request.add(body, List.of("", "", ""));
        return request.shape.toString();
    }

    /** @param keys the last three above it, the closest first */
    private void add(JsonNode node, List<String> keys) {
        String key = keys.get(0);
        if (node.isObject()) {
            // A terms aggregation is no terms query, and names its field in a value.
            boolean aggregation = key.equals("terms")
                    && (node.has("field") || AGGREGATIONS.matcher(keys.get(2)).matches());
            shape.append('{');
            for (String inner : new TreeSet<>(Json.keys(node))) {
                shape.append(Json.quoted(inner));
                add(node.path(inner), List.of(inner, aggregation ? "" : key, keys.get(1)));
            }
            shape.append('}');
        } else if (node.isArray() && !(node.valueStream().allMatch(item -> isValue(item, keys)) && !node.isEmpty())) {
            shape.append('[');
            node.forEach(item -> add(item, keys));
            shape.append(']');
        } else if (key.equals("query") && keys.get(1).endsWith("query_string")) {
            shape.append(
                    LUCENE_TOKEN.matcher(node.asText()).replaceAll(token -> token.group(1) != null ? "$1" : "$2?"));
        } else {
            shape.append(node.isArray() || isValue(node, keys) ? "?" : node);
        }
    }

    private static boolean isValue(JsonNode node, List<String> keys) {
        String key = keys.get(0);
        if (node.isContainerNode()
                || node.isNull()
                || key.equals("minimum_should_match")
                || (key.equals("size") && node.asInt() == 0)) {
            return false;
        }
        return node.isNumber()
                || VALUE_KEY.matcher(key).matches()
                || keys.get(1).equals("after")
                || BY_FIELD.matcher(keys.get(1)).matches();
    }
}
