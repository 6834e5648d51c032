package io.es2doris.core.query;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.query.dsl.QueryCode;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The first place at which Doris's reply says something else than the cluster's. */
final class ReplyDifference {
    /** These rank, spell a value again, or tell how the cluster worked. */
    private static final Pattern UNCOMPARED =
            Pattern.compile(".*_(as_string|population|sampling)|meta|doc_count_error_upper_bound");

    private static final Pattern NO_VALUE = Pattern.compile("-?Infinity|NaN|-?(922337203685477580|214748364)[78]");
    /** Where a small error is not small beside the value. */
    private static final Pattern NEAR_ZERO = Pattern.compile(".*\\.(variance|std_deviation|upper|lower|lat|lon)");
    /** A float has seven digits, and a sum depends on the order of its terms. */
    private static final double ROUNDING = 1e-6;

    private static final double ESTIMATE = 0.05;
    /** Up to here an estimate of distinct values is the count. */
    private static final int FEW = 100;

    private static final int SHOWN = 200;

    private ReplyDifference() {}

    static Optional<Diagnostic> find(JsonNode request, JsonNode theirs, JsonNode ours) {
        return hits("hits", theirs.path("hits"), ours.path("hits"))
                .or(() -> object("aggregations", request, theirs.path("aggregations"), ours.path("aggregations")));
    }

    static Diagnostic at(String place, JsonNode theirs, JsonNode ours) {
        return QueryCode.ANSWERS_DIFFER.at(place, shown(theirs), shown(ours));
    }

    static String shown(JsonNode value) {
        String text = value.isMissingNode() ? "null" : value.toString();
        return text.length() <= SHOWN ? text : text.substring(0, SHOWN) + "...";
    }

    /** Hits that tie may come in any order, and a page may end among them; so their sort values are compared. */
    private static Optional<Diagnostic> hits(String place, JsonNode theirs, JsonNode ours) {
        JsonNode total = theirs.path("total").isObject() ? theirs.at("/total/value") : theirs.path("total");
        if (ours.has("total") && total.asLong() != ours.at("/total/value").asLong()) {
            return Optional.of(at(place + ".total", total, ours.at("/total/value")));
        }
        JsonNode expected = theirs.path("hits");
        JsonNode found = ours.path("hits");
        Map<String, JsonNode> byId = new HashMap<>();
        expected.forEach(hit ->
                byId.put(hit.path("_index").asText() + "/" + hit.path("_id").asText(), hit));
        for (int i = 0; i < Math.max(expected.size(), found.size()); i++) {
            JsonNode hit = found.path(i);
            JsonNode same = byId.getOrDefault(
                    hit.path("_index").asText() + "/" + hit.path("_id").asText(), expected.path(i));
            for (JsonNode other : List.of(expected.path(i), same)) {
                if (i >= Math.min(expected.size(), found.size()) || !sortsAlike(other.path("sort"), hit.path("sort"))) {
                    return Optional.of(at(place + ".hits[" + i + "]", brief(other), brief(hit)));
                }
            }
        }
        return Optional.empty();
    }

    static JsonNode brief(JsonNode hit) {
        return hit instanceof ObjectNode whole
                ? Json.object().<ObjectNode>setAll(whole).retain("_id", "sort")
                : hit;
    }

    /** Doris has no value for a score, or for a document's place in its shard. */
    static boolean sortsAlike(JsonNode theirs, JsonNode ours) {
        return IntStream.range(0, theirs.size())
                .allMatch(i -> (!ours.hasNonNull(i) && theirs.path(i).isNumber())
                        || (isNothing(theirs.path(i)) && isNothing(ours.path(i)))
                        || same(theirs.path(i), ours.path(i), 0, 0));
    }

    /** @param asked the part of the request that this answers */
    private static Optional<Diagnostic> object(String place, JsonNode asked, JsonNode theirs, JsonNode ours) {
        Set<String> keys = new LinkedHashSet<>(Lists.concat(Json.keys(theirs), Json.keys(ours)));
        for (String key : keys) {
            JsonNode inner =
                    asked.path(asked.has("aggs") ? "aggs" : "aggregations").path(key);
            boolean untold =
                    (UNCOMPARED.matcher(key).matches() && !place.endsWith(".buckets") && !place.endsWith(".key"))
                            || (key.equals("sum_other_doc_count") && !ours.has(key));
            Optional<Diagnostic> found = Optional.empty();
            if (inner.isObject()) {
                found = object(place + "." + key, inner, theirs.path(key), ours.path(key));
            } else if (key.equals("hits") && asked.has("top_hits")) {
                found = hits(place + ".hits", theirs.path(key), ours.path(key));
            } else if (!untold) {
                found = value(place + "." + key, asked, theirs.path(key), ours.path(key));
            }
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    private static Optional<Diagnostic> value(String place, JsonNode asked, JsonNode theirs, JsonNode ours) {
        if (theirs.isObject() || ours.isObject()) {
            return object(place, asked, theirs, ours);
        } else if (theirs.isArray() || ours.isArray()) {
            return IntStream.range(0, Math.max(theirs.size(), ours.size()))
                    .mapToObj(i -> element(place, i, asked, theirs.path(i), ours.path(i)))
                    .flatMap(Optional::stream)
                    .findFirst();
        }
        boolean estimated = asked.has("percentiles") || (asked.has("cardinality") && ours.asLong() > FEW);
        boolean absent =
                !place.endsWith(".key") && Stream.of(theirs, ours).allMatch(own -> !own.isNumber() && isNothing(own));
        boolean near = same(
                theirs, ours, estimated ? ESTIMATE : 0, NEAR_ZERO.matcher(place).matches() ? ROUNDING : 0);
        return absent || near ? Optional.empty() : Optional.of(at(place, theirs, ours));
    }

    private static Optional<Diagnostic> element(
            String place, int index, JsonNode asked, JsonNode theirs, JsonNode ours) {
        if (theirs.isMissingNode()
                || ours.isMissingNode()
                || value(place + ".key", asked, theirs.path("key"), ours.path("key"))
                        .isPresent()) {
            return Optional.of(at(place + "[" + index + "]", theirs, ours));
        }
        JsonNode key = theirs.has("key_as_string") ? theirs.path("key_as_string") : theirs.path("key");
        return value(place + "[" + (key.isMissingNode() ? index : shown(key)) + "]", asked, theirs, ours);
    }

    private static boolean same(JsonNode theirs, JsonNode ours, double share, double amount) {
        if (!theirs.isNumber()
                || !ours.isNumber()
                || (theirs.isIntegralNumber() && ours.isIntegralNumber() && share == 0)) {
            return theirs.asText("").equals(ours.asText("")) && theirs.isTextual() == ours.isTextual();
        }
        double size = Math.max(Math.abs(theirs.asDouble()), Math.abs(ours.asDouble()));
        // Times and sums of integers are whole, and must agree to the unit while a double can tell.
        boolean whole = theirs.asDouble() % 1 == 0 && ours.asDouble() % 1 == 0;
        double rounding = whole ? size * 1e-14 : Math.max(Math.min(size * ROUNDING, Math.max(1, size * 1e-12)), 1e-12);
        return Math.abs(theirs.asDouble() - ours.asDouble()) <= Math.max(Math.max(rounding, size * share), amount);
    }

    private static boolean isNothing(JsonNode value) {
        return value.isMissingNode()
                || value.isNull()
                || NO_VALUE.matcher(value.asText()).matches();
    }
}
