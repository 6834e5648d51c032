package io.es2doris.core.query.input;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.mapping.ConsoleRequest;
import io.es2doris.core.query.QueryJson;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the searches among console requests and curl commands. */
final class HttpRequests {
    private static final Pattern SEARCH = Pattern.compile("(_search|_msearch|_async_search|_count)(/template)?");
    private static final Pattern OTHER_LANGUAGE = Pattern.compile("(?:_plugins/)?_(sql|eql|ppl|query)(?:/search)?");
    private static final Pattern REPLY = Pattern.compile("\\{\\s*+\"(?:took|count)\"");

    /** Parameters that do not change which documents and buckets there are. */
    private static final Pattern HARMLESS = Pattern.compile(
            "pretty|human|format|filter_path|error_trace|preference|timeout|scroll|typed_keys|search_type"
                    + "|request_cache|rest_total_hits_as_int|expand_wildcards|explain|version|stats|(ignore|allow|ccs|max_concurrent|batched|pre_filter|keep|wait_for)_\\w+");

    private static final int LINES_SHOWN = 10;

    private final RequestGroups found;

    HttpRequests(RequestGroups found) {
        this.found = found;
    }

    void read(List<ConsoleRequest> requests) throws MigrationException {
        List<String> others = new ArrayList<>();
        for (ConsoleRequest request : requests) {
            if (!request.method().isEmpty() && !read(request)) {
                others.add(String.valueOf(request.line()));
            }
        }
        if (!others.isEmpty()) {
            found.diagnostics.add(InputCode.NOT_SEARCHES.at(found.origin, Texts.list(others, LINES_SHOWN)));
        }
    }

    /** Returns whether it is a search. */
    private boolean read(ConsoleRequest request) throws MigrationException {
        List<String> steps = request.steps();
        int before = (int) steps.stream()
                .takeWhile(step -> !step.startsWith("_") || step.matches("_all|_doc"))
                .count();
        String api = String.join("/", steps.subList(before, steps.size()));
        // Date math is lost in the steps, and what is left could be another index's name.
        List<String> indices = before == 0
                ? List.of()
                : List.of((request.hasDateMath() ? "<" + steps.get(0) + ">" : steps.get(0)).split(",", -1));
        String name = found.nameOf(request.line());
        Matcher language = OTHER_LANGUAGE.matcher(api);
        if (language.matches()) {
            String called = language.group(1).equals("query")
                    ? "ES|QL"
                    : language.group(1).toUpperCase(Locale.ROOT);
            found.add(NamedRequest.unreadable(name, indices, InputCode.SEARCH_LANGUAGE_UNKNOWN.at("", called)));
            return true;
        } else if (!SEARCH.matcher(api).matches() || request.method().equals("DELETE")) {
            return false;
        }
        List<NamedRequest> searches = new ArrayList<>();
        try {
            if (api.endsWith("template")) {
                throw InputCode.SEARCH_IS_TEMPLATE.failure("");
            }
            List<JsonPiece> pieces = pieces(request);
            if (!api.equals("_msearch")) {
                ObjectNode body =
                        pieces.isEmpty() ? Json.object() : pieces.get(0).body();
                searches.add(NamedRequest.of(name, indices, fields -> body)
                        .noting(apply(request, body, api.equals("_count"))));
            } else if (pieces.size() < 2) {
                throw InputCode.NOT_A_SEARCH.failure("");
            }
            for (int i = 1; api.equals("_msearch") && i < pieces.size(); i += 2) {
                JsonPiece body = pieces.get(i);
                ObjectNode header = pieces.get(i - 1).body();
                searches.add(JsonRequests.request(found.nameOf(body.line()), header, indices, body.body()));
            }
        } catch (MigrationException e) {
            searches.add(NamedRequest.unreadable(name, indices, e.diagnostic()));
        }
        for (NamedRequest search : searches) {
            found.add(search);
        }
        return true;
    }

    /** None if a request has no body. One that is there and cannot be read must not pass for a search of everything. */
    private static List<JsonPiece> pieces(ConsoleRequest request) throws MigrationException {
        List<JsonPiece> pieces = JsonPiece.split(request.afterUrl(), request.line());
        String start =
                pieces.isEmpty() ? "" : Texts.firstLine(pieces.get(0).text()).strip();
        if (start.startsWith("@") || start.startsWith("$")) {
            throw InputCode.SEARCH_BODY_ELSEWHERE.failure("", Lists.words(start).get(0));
        }
        boolean sameLine = !pieces.isEmpty() && pieces.get(0).line() == request.line() && !start.matches("[|;&].*");
        return pieces.stream()
                .dropWhile(piece -> !sameLine && !piece.text().contains("{"))
                .takeWhile(piece -> !REPLY.matcher(piece.text()).lookingAt())
                .toList();
    }

    /** Puts the parameters into the body, over what it says, and warns of those that have no place there. */
    private static List<Diagnostic> apply(ConsoleRequest request, ObjectNode body, boolean counts) {
        List<Diagnostic> ignored = new ArrayList<>();
        ObjectNode string = Json.object();
        request.parameters().forEach((parameter, value) -> {
            List<String> items = List.of(value.split(",", -1));
            JsonNode scalar =
                    value.matches("\\d{1,18}") ? Json.tree(Long.valueOf(value)) : Json.tree(!value.equals("false"));
            switch (parameter) {
                case "q" -> string.put("query", value);
                case "df" -> string.put("default_field", value);
                case "default_operator", "analyzer" -> string.put(parameter, value);
                case "analyze_wildcard", "lenient" -> string.set(parameter, scalar);
                case "size", "from", "terminate_after", "track_total_hits" ->
                    body.set(parameter, value.matches("\\d{1,18}|true|false|") ? scalar : Json.tree(value));
                case "sort" -> items.forEach(item -> sorts(body).add(sort(item)));
                case "_source" -> body.set(parameter, value.matches("true|false") ? scalar : Json.tree(items));
                case "_source_includes", "_source_excludes" ->
                    sourceFilter(body).set(parameter.replace("_source_", ""), Json.tree(items));
                case "stored_fields", "docvalue_fields" -> body.set(parameter, Json.tree(items));
                default -> {
                    if (!HARMLESS.matcher(parameter).matches()) {
                        ignored.add(InputCode.SEARCH_PARAMETER_IGNORED.at("", Secrets.start(parameter)));
                    }
                }
            }
        });
        if (string.has("query")) {
            body.set("query", QueryJson.clause("query_string", string));
        }
        if (counts) {
            body.put("size", 0).put("track_total_hits", true);
        }
        return ignored;
    }

    /** The parameter's keys come after the body's. */
    private static ArrayNode sorts(ObjectNode body) {
        JsonNode own = body.path("sort");
        if (own.isMissingNode()) {
            return body.putArray("sort");
        }
        return own instanceof ArrayNode list ? list : body.putArray("sort").add(own);
    }

    private static JsonNode sort(String item) {
        int colon = item.lastIndexOf(':');
        return Json.tree(colon < 0 ? item : Map.of(item.substring(0, colon), item.substring(colon + 1)));
    }

    private static ObjectNode sourceFilter(ObjectNode body) {
        return body.path("_source") instanceof ObjectNode filter ? filter : body.putObject("_source");
    }
}
