package io.es2doris.core.query.kql;

import static io.es2doris.core.query.QueryJson.all;
import static io.es2doris.core.query.QueryJson.anyOf;
import static io.es2doris.core.query.QueryJson.clause;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.text.Glob;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The clauses that Kibana 8 makes of KQL's conditions, without its bool around a single clause. */
final class KqlClauses {
    private static final Map<String, String> BOUNDS = Map.of("<", "lt", "<=", "lte", ">", "gt", ">=", "gte");

    /** @param nestedIn the path of the closest nested object around it; empty for none */
    private record Searchable(String path, FieldKind kind, String nestedIn) {}

    private final Map<String, Searchable> fields = new LinkedHashMap<>();

    KqlClauses(List<Field> mapped) {
        mapped.forEach(field -> add(field, ""));
    }

    private void add(Field field, String nestedIn) {
        if (field.kind() != FieldKind.OBJECT && field.kind() != FieldKind.NESTED) {
            fields.putIfAbsent(field.path(), new Searchable(field.path(), field.kind(), nestedIn));
        }
        field.multiFields().forEach(way -> add(way, nestedIn));
        field.children().forEach(child -> add(child, field.kind() == FieldKind.NESTED ? field.path() : nestedIn));
    }

    ObjectNode is(String prefix, KqlLiteral name, KqlLiteral value) {
        return name.isAnything() && value.isAnything() && prefix.isEmpty()
                ? all()
                : inEach(prefix, name, field -> is(field, value));
    }

    private static ObjectNode is(Searchable field, KqlLiteral value) {
        boolean keyword = field.kind == FieldKind.KEYWORD;
        if (value.isAnything()) {
            return clause("exists", Map.of("field", field.path));
        } else if (value.hasWildcard() && keyword) {
            return clause("wildcard", Map.of(field.path, Map.of("value", value.asWildcard())));
        } else if (value.hasWildcard()) {
            return clause(
                    "query_string",
                    Json.object().put("query", value.asQueryString()).set("fields", Json.tree(List.of(field.path))));
        } else if (field.kind.isDate()) {
            return clause(
                    "range",
                    Map.of(field.path, Json.object().put("gte", value.text()).put("lte", value.text())));
        }
        return keyword
                ? clause("term", Map.of(field.path, Map.of("value", value.text())))
                : clause(value.quoted() ? "match_phrase" : "match", Map.of(field.path, value.text()));
    }

    ObjectNode range(String prefix, KqlLiteral name, String comparison, KqlLiteral bound) {
        Map<String, String> bounds = Map.of(BOUNDS.getOrDefault(comparison, comparison), bound.text());
        return inEach(prefix, name, field -> clause("range", Map.of(field.path, bounds)));
    }

    /** A name that matches no field is sent as it is. */
    private ObjectNode inEach(String prefix, KqlLiteral name, Function<Searchable, ObjectNode> condition) {
        Glob pattern = new Glob(prefix + name.text());
        List<Searchable> matched =
                name.hasWildcard() ? Lists.filter(fields.values(), field -> pattern.matches(field.path)) : List.of();
        if (matched.isEmpty()) {
            return condition.apply(
                    fields.getOrDefault(pattern.pattern(), new Searchable(pattern.pattern(), FieldKind.OPAQUE, "")));
        }
        return anyOf(Lists.map(
                matched,
                field -> field.nestedIn.isEmpty() || !prefix.isEmpty()
                        ? condition.apply(field)
                        : nested(field.nestedIn, condition.apply(field))));
    }

    static ObjectNode inAnyField(KqlLiteral value) {
        ObjectNode words = Json.object().put("type", value.quoted() ? "phrase" : "best_fields");
        return value.hasWildcard()
                ? clause("query_string", Map.of("query", value.asQueryString()))
                : clause("multi_match", words.put("query", value.text()).put("lenient", true));
    }

    static ObjectNode nested(String path, ObjectNode query) {
        return clause(
                "nested",
                Json.object().put("path", path).put("score_mode", "none").set("query", query));
    }
}
