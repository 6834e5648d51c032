package io.es2doris.core.query;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.text.Json;
import java.util.List;
import java.util.Map;

/** Builds clauses of the query DSL. */
public final class QueryJson {
    private QueryJson() {}

    public static ObjectNode all() {
        return clause("match_all", Map.of());
    }

    public static ObjectNode allOf(List<ObjectNode> clauses) {
        return clauses.size() == 1 ? clauses.get(0) : clauses.isEmpty() ? all() : bool("filter", clauses);
    }

    public static ObjectNode anyOf(List<ObjectNode> clauses) {
        if (clauses.size() == 1) {
            return clauses.get(0);
        }
        ObjectNode any = bool("should", clauses);
        any.withObjectProperty("bool").put("minimum_should_match", 1);
        return any;
    }

    /** @param query may be missing. It keeps the meaning that it has outside a filter */
    public static ObjectNode within(JsonNode query, ObjectNode filter) {
        return query.isEmpty() ? filter : clause("bool", Map.of("must", query, "filter", filter));
    }

    public static ObjectNode ids(List<String> ids) {
        return clause("ids", Map.of("values", ids));
    }

    public static ObjectNode not(ObjectNode clause) {
        return bool("must_not", List.of(clause));
    }

    private static ObjectNode bool(String occurrence, List<ObjectNode> clauses) {
        ObjectNode bool = Json.object();
        bool.putObject("bool").putArray(occurrence).addAll(clauses);
        return bool;
    }

    public static ObjectNode clause(String type, Object body) {
        return Json.object().set(type, body instanceof JsonNode node ? node : Json.tree(body));
    }
}
