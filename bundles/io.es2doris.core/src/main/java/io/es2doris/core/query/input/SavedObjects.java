package io.es2doris.core.query.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.query.QueryJson;
import io.es2doris.core.query.kql.Kql;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the searches and filters that Kibana and OpenSearch Dashboards export, and names the objects that hold none. */
final class SavedObjects {
    private static final Set<String> SEARCHES = Set.of("search", "query");
    private static final Set<String> SENDS_NOTHING =
            Set.of("index-pattern", "tag", "config", "config-global", "url", "links", "space");

    /** As many hits as Discover asks for. */
    private static final int SAMPLE_SIZE = 500;

    private final List<JsonNode> objects;
    private final RequestGroups found;

    /** The attributes of each data view, by its id. */
    private final Map<String, JsonNode> views = new HashMap<>();

    SavedObjects(List<JsonNode> objects, RequestGroups found) {
        this.objects = objects;
        this.found = found;
        objects.stream()
                .filter(object -> part(object, "type").asText().equals("index-pattern"))
                .forEach(view -> views.put(part(view, "id").asText(), attributes(view)));
    }

    static boolean isOne(JsonNode value) {
        return part(value, "type").isTextual() && attributes(value).isObject() && !value.has("_index");
    }

    /** Up to version 6, an export spells its keys as a hit does. */
    private static JsonNode part(JsonNode object, String key) {
        return object.path(object.has(key) ? key : "_" + key);
    }

    private static JsonNode attributes(JsonNode object) {
        return object.path(object.has("attributes") ? "attributes" : "_source");
    }

    void read() throws MigrationException {
        for (JsonNode object : objects) {
            String type = part(object, "type").asText();
            String title =
                    attributes(object).path("title").asText(part(object, "id").asText());
            Optional<NamedRequest> request;
            try {
                request = request(title, object, SEARCHES.contains(type));
            } catch (MigrationException e) {
                request = Optional.of(NamedRequest.unreadable(title, List.of(), e.diagnostic()));
            }
            if (request.isPresent()) {
                found.add(request.get());
            }
            if (!SEARCHES.contains(type)) {
                found.diagnostics.add((SENDS_NOTHING.contains(type)
                                ? InputCode.SAVED_WITHOUT_SEARCH
                                : InputCode.SAVED_WITHOUT_REQUEST)
                        .at(title, type));
            }
        }
    }

    /** Of a dashboard or a chart, only its own query and filters, if it has any. */
    private Optional<NamedRequest> request(String title, JsonNode object, boolean isSearch) throws MigrationException {
        JsonNode attributes = attributes(object);
        JsonNode text = attributes.path("kibanaSavedObjectMeta").path("searchSourceJSON");
        JsonNode source = text.isTextual()
                ? Json.read("", text.asText())
                : attributes.has("state") ? attributes.path("state") : attributes;
        List<ObjectNode> filters = filters(source.path(source.has("filter") ? "filter" : "filters"));
        JsonNode query = source.path("query");
        if (!isSearch
                && filters.isEmpty()
                && (!query.isObject() || query(query, List.of()).equals(QueryJson.all()))) {
            return Optional.empty();
        }
        JsonNode view = view(object, source);
        String time = view.path("timeFieldName").asText("");
        timeRange(attributes)
                .filter(any -> !time.isEmpty())
                .ifPresent(range -> filters.add(QueryJson.clause("range", Map.of(time, range))));
        ObjectNode rest = isSearch ? page(attributes, time) : Json.object().put("size", 0);
        List<String> indices =
                view.has("title") ? List.of(view.path("title").asText().split("\\s*,\\s*", -1)) : List.of();
        return Optional.of(NamedRequest.of(title, indices, fields -> {
            List<ObjectNode> all = Lists.concat(List.of(query(query, fields)), filters);
            return rest.deepCopy()
                    .put("track_total_hits", true)
                    .set("query", QueryJson.allOf(Lists.filter(all, clause -> !clause.equals(QueryJson.all()))));
        }));
    }

    /** The one that it names or holds, else the first that it refers to. */
    private JsonNode view(JsonNode object, JsonNode source) {
        Stream<String> referred = object.path("references")
                .valueStream()
                .sorted(Comparator.comparing(
                        reference -> !reference.path("name").equals(source.path("indexRefName"))))
                .map(reference -> reference.path("id").asText());
        return source.path("index").isObject()
                ? source.path("index")
                : Stream.concat(Stream.of(source.path("index").asText()), referred)
                        .flatMap(id -> Stream.ofNullable(views.get(id)))
                        .findFirst()
                        .orElse(Json.object());
    }

    private static ObjectNode query(JsonNode saved, List<Field> fields) throws MigrationException {
        String language =
                saved.path("language").asText(saved.has("esql") ? "ES|QL" : saved.has("sql") ? "SQL" : "lucene");
        if (!language.matches("lucene|kuery")) {
            throw InputCode.SEARCH_LANGUAGE_UNKNOWN.failure("", language);
        }
        JsonNode query = saved.has("language") ? saved.path("query") : saved;
        return query instanceof ObjectNode clause && !clause.isEmpty()
                ? clause
                : typed(query.asText(""), language.equals("kuery"), fields);
    }

    /** What Kibana sends for a string in its search bar. */
    static ObjectNode typed(String string, boolean kql, List<Field> fields) throws MigrationException {
        JsonPiece.requireSmall(string);
        return kql || string.isBlank()
                ? Kql.query(string, fields)
                : QueryJson.clause(
                        "query_string", Json.object().put("query", string).put("analyze_wildcard", true));
    }

    private static List<ObjectNode> filters(JsonNode saved) {
        List<ObjectNode> clauses = new ArrayList<>();
        for (JsonNode filter : saved) {
            JsonNode meta = filter.path("meta");
            if (filter instanceof ObjectNode written && !meta.path("disabled").asBoolean()) {
                ObjectNode clause = !meta.path("type").asText().equals("combined")
                        ? clause(written)
                        : meta.path("relation").asText().equals("OR")
                                ? QueryJson.anyOf(filters(meta.path("params")))
                                : QueryJson.allOf(filters(meta.path("params")));
                clauses.add(meta.path("negate").asBoolean() ? QueryJson.not(clause) : clause);
            }
        }
        return clauses;
    }

    /** Up to version 7 most kinds stand beside their description, and a phrase is a type of match. */
    private static ObjectNode clause(ObjectNode filter) {
        ObjectNode clause = filter.path("query") instanceof ObjectNode inner
                ? inner
                : filter.deepCopy().without(List.of("meta", "$state"));
        for (Map.Entry<String, JsonNode> field : clause.path("match").properties()) {
            if (field.getValue().path("type").asText().equals("phrase")) {
                return QueryJson.clause(
                        "match_phrase", Map.of(field.getKey(), field.getValue().path("query")));
            }
        }
        return clause.isEmpty() ? QueryJson.all() : clause;
    }

    /** Only where it was saved with the object; otherwise it is whatever the time picker says. */
    private static Optional<ObjectNode> timeRange(JsonNode attributes) {
        JsonNode range = attributes.path(attributes.has("timefilter") ? "timefilter" : "timeRange");
        String from = range.path("from").asText(attributes.path("timeFrom").asText(""));
        String to = range.path("to").asText(attributes.path("timeTo").asText("now"));
        return Optional.of(Json.object().put("gte", from).put("lte", to).put("format", "strict_date_optional_time"))
                .filter(any -> !from.isEmpty() && attributes.path("timeRestore").asBoolean(true));
    }

    private static ObjectNode page(JsonNode attributes, String time) {
        ObjectNode page =
                Json.object().put("size", attributes.path("sampleSize").asInt(SAMPLE_SIZE));
        JsonNode sort = attributes.path("sort");
        List<JsonNode> pairs = sort.path(0).isTextual()
                ? List.of(sort)
                : sort.isEmpty() && !time.isEmpty()
                        ? List.of(Json.tree(List.of(time, "desc")))
                        : sort.valueStream().toList();
        pairs.forEach(pair -> page.withArrayProperty("sort")
                .addObject()
                .put(pair.path(0).asText(), pair.path(1).asText("desc")));
        List<String> columns = Json.texts(attributes.path("columns"));
        if (!columns.isEmpty() && !columns.contains("_source")) {
            Set<String> shown = new LinkedHashSet<>(Lists.concat(List.of(time), columns));
            page.set("_source", Json.tree(Lists.filter(shown, column -> !column.isEmpty())));
        }
        return page;
    }
}
