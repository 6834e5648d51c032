package io.es2doris.core.elastic;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.text.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * How to search some of a source's indices and nothing else, with the filters of its aliases in force.
 *
 * @param names for the request's path
 * @param aliased whether those are aliases, which may lead to other indices as well
 */
public record Scope(List<String> names, List<String> indices, boolean aliased) {

    public static Scope of(Source.Member member) {
        return of(member.aliases(), List.of(member.index()));
    }

    /** Scopes of at most {@code most} indices that hold each member once. */
    public static List<Scope> covering(List<Source.Member> members, int most) {
        Map<List<String>, List<String>> byAliases = new LinkedHashMap<>();
        members.forEach(member -> byAliases
                .computeIfAbsent(member.aliases(), aliases -> new ArrayList<>())
                .add(member.index()));
        List<Scope> scopes = new ArrayList<>();
        byAliases.forEach(
                (aliases, indices) -> Request.batches(indices, most).forEach(batch -> scopes.add(of(aliases, batch))));
        return scopes;
    }

    private static Scope of(List<String> aliases, List<String> indices) {
        return new Scope(aliases.isEmpty() ? indices : aliases, indices, !aliases.isEmpty());
    }

    /** Finds nothing, but tells how many shards the names lead to. */
    public Request emptySearch() {
        return Request.search(names, Searches.object("query", Searches.object("match_none", Json.object())));
    }

    /** The query, held to these indices. */
    public JsonNode restrict(JsonNode query) {
        if (!aliased) {
            return query;
        }
        return Searches.object(
                "bool",
                Searches.object("must", query).set("filter", Json.tree(Map.of("terms", Map.of("_index", indices)))));
    }
}
