package io.es2doris.core.query.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.query.QueryJson;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads JSON values: bodies, clauses, the lines of a multi-search, a client's parameters, and Kibana's saved objects. */
final class JsonRequests {
    private static final Pattern BODY_KEY = Pattern.compile(
            "query|aggs|aggregations|size|from|sort|_source|(stored_|docvalue_|script_)?fields|track_total_hits|post_filter|knn|retriever|collapse|suggest|search_after|pit|highlight");
    private static final Pattern HEADER_KEY = Pattern.compile(
            "index|indices|type|preference|routing|search_type|request_cache|ignore_\\w+|allow_\\w+|expand_wildcards|ccs_\\w+");
    /** What a header, or a client beside the body, can say that changes the answer. */
    private static final Pattern CHANGES_ANSWER = Pattern.compile("routing|q|size|from_?|sort|terminate_after");

    private static final Pattern CLAUSE = Pattern.compile(
            "bool|terms?|ids|range|exists|prefix|wildcard|regexp|fuzzy|nested|dis_max|(multi_)?match\\w*|\\w*query_string|\\w+_score|geo_\\w+");

    private final RequestGroups found;
    private final List<JsonNode> saved = new ArrayList<>();

    /** Of a multi-search, until its body has come. */
    private Optional<JsonNode> header = Optional.empty();

    JsonRequests(RequestGroups found) {
        this.found = found;
    }

    void read(List<JsonPiece> pieces) throws MigrationException {
        for (int i = 0; i < pieces.size(); i++) {
            JsonPiece piece = pieces.get(i);
            String name = pieces.size() == 1 ? found.origin : found.nameOf(piece.line());
            List<JsonNode> values;
            try {
                values = piece.values().stream()
                        .flatMap(value -> value.isArray() ? value.valueStream() : Stream.of(value))
                        .toList();
            } catch (MigrationException broken) {
                found.add(NamedRequest.unreadable(name, indices(header.orElse(Json.object())), broken.diagnostic()));
                header = Optional.empty();
                continue;
            }
            for (int at = 0; at < values.size(); at++) {
                add(values.size() == 1 ? name : name + "#" + (at + 1), values.get(at), i + 1 < pieces.size());
            }
        }
        new SavedObjects(saved, found).read();
    }

    private void add(String name, JsonNode value, boolean followed) throws MigrationException {
        if (SavedObjects.isOne(value)) {
            saved.add(value);
        } else if (SlowLog.isEntry(value)) {
            found.add(SlowLog.request(name, value));
        } else if (value.path("body").isObject()) {
            found.add(request(
                    value.path("name").asText(value.path("id").asText(name)), value, List.of(), value.path("body")));
        } else if (followed
                && header.isEmpty()
                && value.isObject()
                && Json.keys(value).stream().allMatch(HEADER_KEY.asMatchPredicate())) {
            header = Optional.of(value);
        } else if (!value.has("exportedCount")) {
            found.add(request(name, header.orElse(Json.object()), List.of(), value));
            header = Optional.empty();
        }
    }

    private static List<String> indices(JsonNode header) {
        return Json.texts(header.path(header.has("indices") ? "indices" : "index")).stream()
                .flatMap(names -> Stream.of(names.split(",", -1)))
                .map(String::strip)
                .toList();
    }

    /** @param usual the indices where the header names none */
    static NamedRequest request(String name, JsonNode header, List<String> usual, JsonNode written) {
        List<String> indices = indices(header).isEmpty() ? usual : indices(header);
        try {
            ObjectNode body = body(written);
            List<String> ignored = Lists.filter(Json.keys(header), CHANGES_ANSWER.asMatchPredicate());
            return NamedRequest.of(name, indices, fields -> body)
                    .noting(Lists.map(ignored, key -> InputCode.SEARCH_PARAMETER_IGNORED.at("", key)));
        } catch (MigrationException e) {
            return NamedRequest.unreadable(name, indices, e.diagnostic());
        }
    }

    private static ObjectNode body(JsonNode written) throws MigrationException {
        JsonPiece.requireSmall(written.toString());
        List<String> keys = Json.keys(written);
        if (written instanceof ObjectNode body
                && (keys.isEmpty() || keys.stream().anyMatch(BODY_KEY.asMatchPredicate()))) {
            return body;
        } else if (keys.size() == 1 && CLAUSE.matcher(keys.get(0)).matches()) {
            return QueryJson.clause("query", written);
        }
        throw (written.has("params") ? InputCode.SEARCH_IS_TEMPLATE : InputCode.NOT_A_SEARCH).failure("");
    }
}
