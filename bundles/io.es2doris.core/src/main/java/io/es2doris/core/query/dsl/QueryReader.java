package io.es2doris.core.query.dsl;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.document.Points;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.text.Lists;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the clauses of the query DSL. */
final class QueryReader {
    private static final Map<String, Double> METRES = Map.of(
            "", 1.0, "m", 1.0, "km", 1000.0, "cm", 0.01, "mm", 0.001, "mi", 1609.344, "yd", 0.9144, "ft", 0.3048, "in",
            0.0254, "nmi", 1852.0);

    private static final String SCORING = "functions score_mode boost_mode max_boost weight script script_score"
            + " random_score field_value_factor gauss exp linear";

    private final SearchFields fields;
    private final Consumer<Diagnostic> remarks;
    private final TextQueries texts;
    private final Set<String> scoring = new LinkedHashSet<>();

    QueryReader(SearchFields fields, Consumer<Diagnostic> remarks) {
        this.fields = fields;
        this.remarks = remarks;
        texts = new TextQueries(fields);
    }

    /** The clauses read so far whose purpose is to rank. */
    Set<String> scoring() {
        return scoring;
    }

    Query read(Clause query) {
        return read(query, false);
    }

    Query filter(Clause query) {
        return read(query, true);
    }

    private List<Query> each(Clause queries, boolean filtering) {
        return Lists.map(queries.items(), query -> read(query, filtering));
    }

    private Query read(Clause query, boolean filtering) {
        if (!query.isPresent()) {
            return Query.ALL;
        }
        Clause body = query.onlyMember().object();
        return switch (body.name()) {
            case "match_all", "match_none" -> plain(body).name().equals("match_all") ? Query.ALL : Query.NONE;
            case "bool" -> bool(plain(body), filtering);
            case "constant_score" -> filter(plain(body).at("filter"));
            case "dis_max" -> Query.any(each(plain(body).ignoring("tie_breaker").at("queries"), filtering));
            case "boosting" -> scored(body.ignoring("negative negative_boost"), "positive");
            case "function_score", "script_score" -> scored(body.ignoring(SCORING), "query");
            case "nested" -> nested(plain(body).ignoring("score_mode ignore_unmapped"), filtering);
            case "knn" -> nearest(body.has("field") ? body : body.onlyMember());
            case "ids" -> new Query.AnyOf("_id", plain(body).at("values").texts());
            case "term" -> term(field(body));
            case "terms" -> terms(body);
            case "range" -> range(field(body).object());
            case "exists" -> texts.exists(plain(body).at("field").text());
            case "prefix", "wildcard", "regexp" ->
                like(body.name(), field(body).ignoring("rewrite max_determinized_states"));
            case "match", "match_phrase", "match_phrase_prefix", "match_bool_prefix" ->
                texts.match(body.name(), field(body));
            case "multi_match" -> texts.multiMatch(plain(body));
            case "query_string" -> new LuceneSyntax(texts, plain(body), remarks).read();
            case "simple_query_string" -> new SimpleSyntax(texts, plain(body), remarks).read();
            case "geo_bounding_box" -> box(geo(body).ignoring("type").onlyMember());
            case "geo_distance" -> circle(geo(body));
            default -> throw body.refused();
        };
    }

    /** These change the score or name a clause, and never what matches. */
    private static Clause plain(Clause body) {
        return body.ignoring("boost _name");
    }

    private static Clause field(Clause body) {
        return plain(body.onlyMember());
    }

    private Query bool(Clause body, boolean filtering) {
        body.ignoring("disable_coord").at("adjust_pure_negative").oneOf("true");
        List<Query> optional = each(body.at("should"), filtering);
        // Before 7, a filter needs one of its should clauses even beside a must.
        Optional<String> minimum = body.at("minimum_should_match")
                .optional(Clause::text)
                .or(() -> Optional.of("1").filter(one -> filtering && !optional.isEmpty() && fields.isBeforeSeven()));
        List<Query> required = Lists.concat(each(body.at("must"), filtering), each(body.at("filter"), true));
        return Query.bool(required, optional, each(body.at("must_not"), true), minimum);
    }

    private Query scored(Clause body, String inner) {
        scoring.add(body.path());
        leaveOut(body.at("min_score"));
        return read(plain(body).at(inner));
    }

    void leaveOut(Clause part) {
        if (part.isPresent() && !(part.json().isContainerNode() && part.json().isEmpty())) {
            remarks.accept(QueryCode.QUERY_PART_LEFT_OUT.at(part.path(), part.name()));
        }
    }

    private Query nested(Clause body, boolean filtering) {
        if (body.at("inner_hits").json().isObject()) {
            remarks.accept(QueryCode.QUERY_PART_LEFT_OUT.at(body.path(), "inner_hits"));
        }
        return new Query.Nested(body.at("path").text(), read(body.at("query"), filtering));
    }

    /** In Elasticsearch's spelling or in OpenSearch's. */
    Query.Nearest nearest(Clause body) {
        remarks.accept(QueryCode.QUERY_ESTIMATED.at(body.path(), "knn"));
        Clause vector =
                plain(body).ignoring("method_parameters rescore rescore_vector").at("query_vector", "vector");
        if (vector.items().isEmpty()) {
            throw vector.expected("value");
        }
        return new Query.Nearest(
                body.at("field").text(body.name()),
                Lists.map(vector.items(), Clause::number),
                body.at("k").count(1, body.at("num_candidates").count(1, 10)),
                Query.all(each(body.at("filter"), true)));
    }

    private Query term(Clause field) {
        String value = field.main("value").text();
        return field.at("case_insensitive").flag(false)
                ? new Query.Like(field.name(), TermPattern.exactly(value), true)
                : texts.terms(field.name(), List.of(value));
    }

    private Query terms(Clause body) {
        Clause field = plain(body).onlyMember();
        if (field.isObject()) {
            throw QueryCode.QUERY_CLAUSE_REFUSED.refusalBecause(field.path(), "clause.lookup");
        }
        return texts.terms(field.name(), field.texts());
    }

    private static Query range(Clause field) {
        field.at("relation").oneOf("intersects within contains");
        Optional<Query.Bound> lower = bound(field, "gte", "gt", "from", "include_lower");
        Optional<Query.Bound> upper = bound(field, "lte", "lt", "to", "include_upper");
        return new Query.Range(field.name(), lower, upper, DateStyle.of(field));
    }

    /** Of several spellings the last one counts, as it does for the server. */
    private static Optional<Query.Bound> bound(Clause range, String closed, String open, String plain, String flag) {
        Optional<String> text = Optional.empty();
        boolean included = true;
        for (String key : range.keys()) {
            if (key.equals(flag)) {
                included = range.at(key).flag(true);
            } else if (List.of(closed, open, plain).contains(key)) {
                text = range.at(key).optional(Clause::text);
                included = key.equals(plain) ? included : key.equals(closed);
            }
        }
        boolean roundsUp = included == closed.equals("lte");
        return text.isPresent() ? Optional.of(new Query.Bound(text.get(), included, roundsUp)) : Optional.empty();
    }

    private static Query like(String kind, Clause field) {
        String text = field.main(field.has(kind) ? kind : "value").text();
        TermPattern pattern =
                switch (kind) {
                    case "prefix" -> TermPattern.prefix(text);
                    case "wildcard" -> TermPattern.wildcard(text);
                    default ->
                        TermPattern.regexp(
                                text, field.at("flags", "flags_value").text("ALL"));
                };
        return new Query.Like(
                field.name(), pattern, field.at("case_insensitive").flag(false));
    }

    private static Clause geo(Clause body) {
        body.at("validation_method").oneOf("strict ignore_malformed coerce");
        return plain(body).ignoring("ignore_unmapped");
    }

    private static Query box(Clause field) {
        if (field.has("top")) {
            List<Double> sides = Lists.map(
                    Lists.words("top left bottom right"), side -> field.at(side).number());
            return new Query.InBox(field.name(), sides.get(0), sides.get(1), sides.get(2), sides.get(3));
        }
        boolean falling = !field.has("top_right");
        Points.Point top = point(field.at("top_left", "top_right"));
        Points.Point bottom = point(field.at("bottom_right", "bottom_left"));
        double left = (falling ? top : bottom).x().doubleValue();
        double right = (falling ? bottom : top).x().doubleValue();
        return new Query.InBox(
                field.name(), top.y().doubleValue(), left, bottom.y().doubleValue(), right);
    }

    private static Query circle(Clause body) {
        Clause distance = body.ignoring("distance_type").at("distance");
        Matcher parts =
                Pattern.compile("(\\d{1,12}(?:\\.\\d*)?(?:[eE]\\d)?) *([a-z]*)").matcher(distance.text());
        Double unit = parts.matches() ? METRES.get(parts.group(2)) : null;
        if (unit == null) {
            throw distance.refused();
        }
        Clause field = body.onlyMember();
        Points.Point centre = point(field);
        double metres = Double.parseDouble(parts.group(1)) * unit;
        return new Query.InCircle(
                field.name(), centre.y().doubleValue(), centre.x().doubleValue(), metres);
    }

    /** A geohash is refused: as the corner of a box it stands for a whole cell. */
    private static Points.Point point(Clause written) {
        boolean hash = written.json().isTextual() && written.text().matches("\\w+");
        return Points.read(written.json(), FieldKind.GEO_POINT)
                .filter(points -> points.size() == 1 && !hash)
                .orElseThrow(written::refused)
                .get(0);
    }
}
