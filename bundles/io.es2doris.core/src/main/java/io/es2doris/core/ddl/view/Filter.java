package io.es2doris.core.ddl.view;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.plan.TablePlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** An alias's filter as a condition on the rows of one index. It is exact, or it is refused. */
record Filter(String alias, TablePlan table, IndexMapping index, boolean beforeSeven) {
    /** They change the score or name a clause, and never what matches. */
    private static final Set<String> HARMLESS = Set.of("boost", "_name", "disable_coord");

    private static final Set<String> BOOL_KEYS =
            Set.of("must", "filter", "should", "must_not", "minimum_should_match", "adjust_pure_negative");
    private static final Set<String> RANGE_KEYS =
            Set.of("gt", "gte", "lt", "lte", "from", "to", "include_lower", "include_upper", "format");

    String condition(JsonNode query) throws MigrationException {
        String kind = onlyKey(query, "filter");
        JsonNode body = query.path(kind);
        return switch (kind) {
            case "bool" -> bool(body);
            case "term" -> term(onlyKey(body, kind), body);
            case "terms" -> terms(onlyKey(body, kind), body);
            case "range" -> range(onlyKey(body, kind), body);
            case "exists" -> {
                requireOnly(Set.of("field"), body, kind);
                yield exists(body.path("field").asText());
            }
            default -> throw refused(kind);
        };
    }

    private String bool(JsonNode body) throws MigrationException {
        requireOnly(BOOL_KEYS, body, "bool");
        if (!body.path("adjust_pure_negative").asBoolean(true)) {
            throw refused("bool.adjust_pure_negative");
        }
        List<String> required = conditions(body.path("must"));
        required.addAll(conditions(body.path("filter")));
        List<String> optional = conditions(body.path("should"));
        // Before 7, a filter needs one of its should clauses even beside a must.
        int least = !optional.isEmpty() && (required.isEmpty() || beforeSeven) ? 1 : 0;
        if (body.hasNonNull("minimum_should_match")) {
            String asked = body.path("minimum_should_match").asText();
            if (!asked.matches("\\d{1,4}") || optional.isEmpty() || Integer.parseInt(asked) > optional.size()) {
                throw refused("minimum_should_match: " + asked);
            }
            least = Math.max(Integer.parseInt(asked), required.isEmpty() ? 1 : 0);
        }
        required.add(Conditions.atLeast(least, optional));
        required.add(Conditions.not(Conditions.any(conditions(body.path("must_not")))));
        return Conditions.all(required);
    }

    private List<String> conditions(JsonNode clauses) throws MigrationException {
        List<String> conditions = new ArrayList<>();
        for (JsonNode clause : clauses.isObject() ? List.of(clauses) : clauses) {
            conditions.add(condition(clause));
        }
        return conditions;
    }

    private String term(String path, JsonNode body) throws MigrationException {
        JsonNode value = body.path(path);
        if (value.isObject()) {
            requireOnly(Set.of("value"), value, "term");
        }
        return operand(path).isAnyOf(List.of((value.isObject() ? value.path("value") : value).asText()));
    }

    private String terms(String path, JsonNode body) throws MigrationException {
        if (!body.path(path).isArray()) {
            throw refused("terms lookup");
        }
        return operand(path)
                .isAnyOf(body.path(path).valueStream().map(JsonNode::asText).toList());
    }

    private String range(String path, JsonNode body) throws MigrationException {
        JsonNode range = body.path(path);
        requireOnly(RANGE_KEYS, range, "range");
        Optional<String> format = Optional.ofNullable(range.path("format").textValue());
        Operand operand = operand(path);
        Optional<Operand.Bound> lower = bound(range, "gte", "gt", "from", "include_lower");
        return operand.isBetween(lower, bound(range, "lte", "lt", "to", "include_upper"), format);
    }

    private Optional<Operand.Bound> bound(JsonNode range, String closed, String open, String plain, String flag)
            throws MigrationException {
        List<String> given =
                Stream.of(closed, open, plain).filter(range::hasNonNull).toList();
        if (given.size() > 1 || (range.has(flag) && given.stream().anyMatch(key -> !key.equals(plain)))) {
            throw refused("range: " + String.join(" + ", given));
        }
        return given.stream()
                .findFirst()
                .map(key -> new Operand.Bound(
                        range.path(key).asText(),
                        key.equals(plain) ? range.path(flag).asBoolean(true) : key.equals(closed)));
    }

    /** An object exists where any field inside it does. */
    private String exists(String path) throws MigrationException {
        Optional<Field> object = index.allFields()
                .filter(field -> field.path().equals(path) && field.kind() == FieldKind.OBJECT)
                .findFirst();
        if (object.isEmpty() || object.get().children().isEmpty()) {
            return operand(path).exists();
        }
        List<String> inside = new ArrayList<>();
        for (Field child : object.get().children()) {
            inside.add(exists(child.path()));
        }
        return Conditions.any(inside);
    }

    private Operand operand(String path) throws MigrationException {
        return Operand.of(alias, table, index, path);
    }

    private String onlyKey(JsonNode body, String clause) throws MigrationException {
        List<String> keys = new ArrayList<>();
        body.fieldNames().forEachRemaining(keys::add);
        keys.removeIf(key ->
                body.size() > 1 && HARMLESS.contains(key) && body.path(key).isValueNode());
        if (keys.size() != 1) {
            throw refused(clause + ": " + keys);
        }
        return keys.get(0);
    }

    private void requireOnly(Set<String> known, JsonNode body, String clause) throws MigrationException {
        for (Map.Entry<String, JsonNode> option : body.properties()) {
            if (!known.contains(option.getKey()) && !HARMLESS.contains(option.getKey())) {
                throw refused(clause + "." + option.getKey());
            }
        }
    }

    private MigrationException refused(String clause) {
        return ViewCode.VIEW_CLAUSE_REFUSED.failure(alias, Texts.oneLine(clause));
    }
}
