package io.es2doris.core.query;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.document.ScalarReader;
import io.es2doris.core.elastic.Searches;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.query.dsl.QueryCode;
import io.es2doris.core.query.dsl.SearchField;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds a document for which two answers differ, by asking again for half of the documents: by time while there are many,
 * then by id.
 *
 * @param fields those that the request names
 */
record CauseSearch(BothSides sides, ObjectNode request, List<SearchField> fields, Translation translation) {
    private static final int FEW = 1000;
    private static final int MOST_HALVINGS = 24;
    private static final int VALUES_SHOWN = 5;

    Diagnostic find(JsonNode theirs) throws MigrationException {
        Optional<String> id = sides.plan().has(Content.Meta.ID) ? document() : Optional.empty();
        if (id.isPresent()) {
            return explain(id.get());
        }
        boolean sharded =
                theirs.findValues("doc_count_error_upper_bound").stream().anyMatch(bound -> bound.asLong() != 0);
        return sharded ? QueryCode.ANSWER_OF_SHARDS.at("") : QueryCode.ANSWER_UNEXPLAINED.at("", reason());
    }

    private String reason() {
        return Severity.WARNING.among(translation.diagnostics()).stream()
                .findFirst()
                .map(Diagnostic::message)
                .orElse(Texts.beside(QueryCode.class).get("noReason"));
    }

    private ObjectNode among(ObjectNode filter) {
        return request.deepCopy()
                .<ObjectNode>without("from")
                .set("query", QueryJson.within(request.path("query"), filter));
    }

    private Optional<String> document() throws MigrationException {
        ObjectNode listing = among(narrowed()).retain("query").put("size", FEW).put("_source", false);
        Set<String> seen = new LinkedHashSet<>();
        for (QueryRunner.Engine side : List.of(sides.cluster(), sides.table())) {
            side.search(listing)
                    .at("/hits/hits")
                    .forEach(hit -> seen.add(hit.path("_id").asText()));
        }
        List<String> ids = List.copyOf(seen);
        while (ids.size() > 1) {
            List<String> half = ids.subList(0, ids.size() / 2);
            ids = sides.differ(among(QueryJson.ids(half))) ? half : ids.subList(half.size(), ids.size());
        }
        return ids.isEmpty() || !sides.differ(among(QueryJson.ids(ids))) ? Optional.empty() : Optional.of(ids.get(0));
    }

    /** A filter that few documents pass, and among which the answers still differ; as far as a time can make one. */
    private ObjectNode narrowed() throws MigrationException {
        List<ObjectNode> filters = new ArrayList<>();
        Optional<String> time = sides.plan().columns().stream()
                .filter(CauseSearch::isSearchedTime)
                .max(Comparator.comparing(column -> !column.nullable()))
                .map(Column::path);
        for (int i = 0; i < MOST_HALVINGS && time.isPresent(); i++) {
            Map<String, String> field = Map.of("field", time.get());
            ObjectNode probe = among(QueryJson.allOf(filters)).retain("query").put("size", 0);
            probe.set("aggs", Json.tree(Map.of("first", Map.of("min", field), "last", Map.of("max", field))));
            JsonNode span = sides.cluster().search(probe);
            long first = span.at("/aggregations/first/value").asLong();
            long last = span.at("/aggregations/last/value").asLong();
            if (Searches.total(span) <= FEW / 2 || first == last) {
                break;
            }
            Map<String, Object> half = Map.of("lte", first + (last - first) / 2, "format", "epoch_millis");
            ObjectNode early = QueryJson.clause("range", Map.of(time.get(), half));
            boolean there = sides.differ(among(QueryJson.allOf(Lists.concat(filters, List.of(early)))));
            filters.add(there ? early : QueryJson.not(early));
        }
        return QueryJson.allOf(filters);
    }

    private static boolean isSearchedTime(Column column) {
        Predicate<Field> plain =
                field -> field.isIndexed() && field.parameter("null_value").isEmpty();
        return column.type().isTime()
                && column.field()
                        .filter(field -> field.kind().isDate())
                        .filter(plain)
                        .isPresent();
    }

    private Diagnostic explain(String id) throws MigrationException {
        ObjectNode lookup = Json.object().put("size", FEW).set("query", QueryJson.ids(List.of(id)));
        Map<String, JsonNode> documents = sides.hits(sides.cluster().search(lookup));
        Map<String, JsonNode> rows = sides.hits(sides.table().search(lookup));
        Set<String> values = new LinkedHashSet<>();
        for (String name : Lists.concat(documents.keySet(), rows.keySet())) {
            JsonNode document = documents.get(name);
            JsonNode row = rows.get(name);
            if (document == null || row == null) {
                return (row == null ? QueryCode.ANSWER_LACKS_ROW : QueryCode.ANSWER_HAS_EXTRA_ROW).at("", name);
            }
            for (SearchField field : fields) {
                String path = field.stored().path();
                List<JsonNode> written = values(document.path("_source"), path).toList();
                List<JsonNode> stored = values(row.path("_source"), path).toList();
                String shown = ReplyDifference.shown(Json.tree(written));
                if (!read(written, field).equals(read(stored, field))) {
                    return QueryCode.ANSWER_HAS_OTHER_VALUE.at(
                            path, name, shown, ReplyDifference.shown(Json.tree(stored)));
                } else if (!written.isEmpty()) {
                    values.add(path + " " + shown);
                }
            }
        }
        return QueryCode.ANSWER_READS_DIFFERENTLY.at("", id, Texts.list(values, VALUES_SHOWN), reason());
    }

    private static Stream<JsonNode> values(JsonNode node, String path) {
        if (node.isArray()) {
            return node.valueStream().flatMap(element -> values(element, path));
        } else if (path.isEmpty()) {
            return Stream.of(node).filter(value -> !value.isNull());
        }
        return node.propertyStream()
                .filter(member -> Field.isWithin(path, member.getKey()))
                .flatMap(member -> values(
                        member.getValue(),
                        path.substring(Math.min(path.length(), member.getKey().length() + 1))));
    }

    /** Whatever their spelling. */
    private static List<Object> read(List<JsonNode> values, SearchField field) {
        ScalarReader reader = ScalarReader.of(field.stored(), field.index());
        return Lists.map(values, value -> {
            Object read = reader.read(value.asText());
            return read instanceof BigDecimal number
                    ? number.round(MathContext.DECIMAL64).stripTrailingZeros()
                    : read instanceof Instant time
                            ? (Object) time.toEpochMilli()
                            : Objects.requireNonNullElse(read, value.asText());
        });
    }
}
