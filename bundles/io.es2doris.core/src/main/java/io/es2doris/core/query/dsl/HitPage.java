package io.es2doris.core.query.dsl;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The hits that a request or a {@code top_hits} asks for.
 *
 * @param after a value for each sort key, or none
 * @param includes patterns of the paths to return; none for no {@code _source}
 */
public record HitPage(
        int from,
        int size,
        List<Sort> sort,
        List<JsonNode> after,
        Optional<String> collapse,
        List<String> includes,
        List<String> excludes) {
    public static final HitPage NONE = new HitPage(0, 0, List.of(), List.of(), Optional.empty(), List.of(), List.of());

    /**
     * @param mode which of several values counts: min, max, sum or avg
     * @param missing _last, _first, or a value
     */
    public record Sort(String field, boolean descending, String mode, String missing, DateStyle dates) {
        /** Whether it is an order that only Lucene knows. */
        public boolean isInternal() {
            return field.matches("_score|_doc|_shard_doc");
        }
    }

    static HitPage of(Clause body, int usualSize, Consumer<Diagnostic> remarks) {
        body.ignoring("version seq_no_primary_term track_scores explain stored_fields");
        // Slow logs write -1 for a number that was not given.
        int from = Math.max(0, body.at("from").count(-1, 0));
        int size =
                body.at("size").count(-1, -1) < 0 ? usualSize : body.at("size").count(0, 0);
        Limit.HITS.check(body.at("size").path(), (long) from + size);
        List<Sort> sort = body.at("sort").orderKeys(HitPage::sort);
        Limit.KEYS.check(body.at("sort").path(), sort.size());
        Clause after = body.at("search_after");
        if (after.isPresent() && after.items().size() != sort.size()) {
            throw after.expected("sortValues");
        }
        Clause collapse = body.at("collapse").ignoring("max_concurrent_group_searches");
        Optional<String> group = collapse.optional(own -> own.at("field").text());
        List<String> includes = includes(body, size > 0, remarks);
        List<String> excludes = body.at("_source").at("excludes", "exclude").texts();
        return new HitPage(from, size, sort, Lists.map(after.items(), Clause::json), group, includes, excludes);
    }

    /** Fields that are asked for beside {@code _source} are returned in it. */
    private static List<String> includes(Clause body, boolean hasHits, Consumer<Diagnostic> remarks) {
        Clause source = body.at("_source");
        List<String> asked = (source.isObject() ? source.at("includes", "include") : source).texts();
        List<String> includes =
                new ArrayList<>(asked.isEmpty() || asked.equals(List.of("true")) ? List.of("*") : asked);
        includes.remove("false");
        for (String key : List.of("fields", "docvalue_fields", "highlight")) {
            Clause shown = body.at(key);
            if (!shown.json().isEmpty() && hasHits) {
                remarks.accept(QueryCode.QUERY_DISPLAY_DIFFERS.at(shown.path(), key));
                if (!key.equals("highlight")) {
                    shown.items()
                            .forEach(field -> includes.add(field.main("field").text()));
                }
            }
        }
        return includes;
    }

    private static Sort sort(String field, Clause options) {
        if (field.matches("_script|_geo_distance")) {
            throw options.refused();
        }
        Clause order = options.ignoring("unmapped_type").main("order");
        boolean descending = field.equals("_score") ? !order.either("desc", "asc") : order.either("asc", "desc");
        String mode = options.at("mode").oneOf(descending ? "max min sum avg" : "min max sum avg");
        DateStyle dates = new DateStyle(options.at("format").optional(Clause::text), Optional.empty());
        return new Sort(field, descending, mode, options.at("missing").text("_last"), dates);
    }
}
