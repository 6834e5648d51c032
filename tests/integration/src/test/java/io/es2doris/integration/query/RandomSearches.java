package io.es2doris.integration.query;

import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Draws documents and requests from one small stock of awkward values, so that requests hit, and at the edges. */
final class RandomSearches {
    static final String DEFINITION = json(
            """
            {'mappings': {'properties': {
              'k': {'type': 'keyword'}, 'ks': {'type': 'keyword', 'ignore_above': 8},
              'low': {'type': 'keyword', 'normalizer': 'lowercase'},
              't': {'type': 'text', 'fields': {'raw': {'type': 'keyword', 'ignore_above': 14}}}, 'ts': {'type': 'text'},
              'n': {'type': 'long'}, 'ns': {'type': 'integer'}, 'd': {'type': 'double'}, 'f': {'type': 'float'},
              'fs': {'type': 'float'}, 'price': {'type': 'scaled_float', 'scaling_factor': 100}, 'b': {'type': 'boolean'},
              'at': {'type': 'date'}, 'ats': {'type': 'date'}, 'nano': {'type': 'date_nanos'},
              'day': {'type': 'date', 'format': 'yyyy-MM-dd'}, 'ip': {'type': 'ip'}, 'ips': {'type': 'ip'},
              'loc': {'type': 'geo_point'},
              'o': {'properties': {'k': {'type': 'keyword'}, 'ks': {'type': 'keyword'}, 't': {'type': 'text'},
                'n': {'type': 'long'}, 'ns': {'type': 'long'}, 'd': {'type': 'double'}, 'f': {'type': 'float'},
                'b': {'type': 'boolean'}, 'utc': {'type': 'date'}, 'ip': {'type': 'ip'},
                'os': {'properties': {'k': {'type': 'keyword'}}}}},
              'os': {'properties': {'k': {'type': 'keyword'}, 'n': {'type': 'long'}}},
              'items': {'type': 'nested', 'properties': {'k': {'type': 'keyword'}, 'ks': {'type': 'keyword'},
                'n': {'type': 'long'}, 'b': {'type': 'boolean'},
                'parts': {'type': 'nested', 'properties': {'k': {'type': 'keyword'}}}}}}}}""");

    private static final List<String> KEYWORDS = List.of(
            "a",
            "A",
            "ab",
            "abc",
            "b",
            "",
            "a b",
            "a_b",
            "a%",
            "it's",
            "q\"r",
            "x\\y",
            "é",
            "日本",
            "[z",
            "a\nb",
            "null",
            "7",
            "longer than 8",
            "a, b");
    private static final List<String> WORDS = Lists.words(
            "the quick Quick brown fox fox. dog's a-b foo_bar 10.1.2.3 www.a.io x=1 北京 Über 3.5 (lazy) of a@b.c --");
    private static final List<String> TIMES = Lists.words(
            """
            2024-03-30T23:00:00Z 2024-03-31T00:59:59.999Z 2024-03-31T01:00:00Z 2024-03-31T22:30:00.500Z 2024-04-01T00:00:00Z
            2024-02-29T12:00:00Z 2024-01-01T00:00:00Z 2023-12-31T23:59:59Z 2023-10-29T00:30:00Z 2023-10-29T01:30:00Z""");
    private static final Map<String, List<String>> STOCK = Map.of(
            "n", Lists.words("0 1 2 3 7 10 25 -1 -10 100"),
            "d", Lists.words("0.0 0.1 0.3 0.7 1.5 2.0 -0.5 10.25 99.99"),
            "b", List.of("true", "false"),
            "ip", Lists.words("10.0.0.1 10.0.1.0 10.0.0.255 192.168.0.1 2001:db8::1 ::1"),
            "at", TIMES,
            "day", Lists.words("2024-03-31 2024-04-01 2024-02-29 2024-01-01 2023-10-29"),
            "k", KEYWORDS);
    private static final String STRINGS = "k ks low t.raw o.k o.ks os.k o.os.k";
    private static final String NUMBERS = "n ns d f fs price o.n o.ns o.d o.f os.n";
    private static final String DATES = "at at ats nano day o.utc";
    private static final String SORTED = STRINGS + " " + NUMBERS + " " + DATES + " b o.b ip ips o.ip";
    private static final String TEXTS = "t t ts o.t";
    private static final String ZONES = "UTC Europe/Berlin Asia/Kolkata -08:00 America/New_York";

    private final Random random;
    private int names;

    RandomSearches(long seed) {
        random = new Random(seed);
    }

    private static String json(String template, Object... parts) {
        return template.replace('\'', '"').formatted(parts);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String pick(String choices) {
        return pick(Lists.words(choices));
    }

    @SafeVarargs
    private String either(Supplier<String>... choices) {
        return choices[random.nextInt(choices.length)].get();
    }

    private String maybe(String part) {
        return random.nextInt(3) == 0 ? part : "";
    }

    private String several(int least, int most, String separator, Supplier<String> item) {
        return Stream.generate(item).limit(random.nextInt(least, most + 1)).collect(Collectors.joining(separator));
    }

    private String list(int least, int most, Supplier<String> item) {
        return "[" + several(least, most, ", ", item) + "]";
    }

    private String words(int most) {
        return several(1, most, " ", () -> pick(WORDS));
    }

    private String value(String field) {
        String kind =
                switch (field.substring(field.lastIndexOf('.') + 1)) {
                    case "n", "ns" -> "n";
                    case "d", "f", "fs", "price" -> "d";
                    case "at", "ats", "nano", "utc" -> "at";
                    case "ip", "ips" -> "ip";
                    case "t", "ts", "raw" -> "t";
                    case "b" -> "b";
                    case "day" -> "day";
                    default -> "k";
                };
        String text = kind.equals("t") ? words(4) : pick(STOCK.get(kind));
        return kind.matches("[ndb]") ? text : Json.quoted(text);
    }

    String document() {
        return object("k ks low t ts n ns d f fs price b at ats nano day ip ips loc o os items");
    }

    /** A name that ends in s may hold a list. */
    private String object(String fields) {
        return Lists.words(fields).stream()
                .filter(any -> random.nextInt(5) > 0)
                .map(field -> {
                    Supplier<String> one = () -> switch (field) {
                        case "o" -> object("k ks t n ns d f b utc ip os").replace("{}", "null");
                        case "os" ->
                            json(
                                    "{'k': %s" + (fields.startsWith("k ks low") ? ", 'n': %s}" : "}"),
                                    value("k"),
                                    value("n"));
                        case "items" -> object("k ks n b parts").replace("{}", json("{'n': 1}"));
                        case "parts" -> json("{'k': %s}", value("k"));
                        case "loc" ->
                            json("{'lat': %s, 'lon': %s}", pick("0 10.1 -45.5 89"), pick("0 20.2 179 -170.7"));
                        default -> random.nextInt(15) == 0 ? "null" : value(field);
                    };
                    return json(
                            "'%s': %s",
                            field, field.endsWith("s") && random.nextInt(4) > 0 ? list(0, 3, one) : one.get());
                })
                .collect(Collectors.joining(", ", "{", "}"));
    }

    String request() {
        names = 0;
        String query = query(2);
        return either(
                () -> json("{'query': %s, 'size': 200, '_source': false}", query),
                () -> json(
                        "{'query': %s, 'from': %s, 'size': 7, 'sort': %s%s}",
                        query(0),
                        pick("0 0 3"),
                        list(1, 2, this::sort),
                        maybe(json(", 'post_filter': %s", neverAll(query)))),
                () -> json(
                        "{'query': %s, 'size': 0, 'aggs': %s}",
                        random.nextBoolean() ? query(0) : json("{'match_all': {}}"), aggregations(2)),
                () -> {
                    String field = pick("k n d at ks ip o.k");
                    return json(
                            "{'query': %s, 'sort': [{'%s': '%s'}, 'ns'], 'search_after': [%s, 2]}",
                            query, field, pick("asc desc"), value(field));
                },
                () -> json("{'query': %s, 'size': 200, '_source': false}", query(0)),
                () -> json("{'size': 0, 'aggs': %s}", aggregations(1)));
    }

    /** OpenSearch 3.5 takes a post_filter that matches all for one on the sort field. */
    private static String neverAll(String query) {
        return json("{'bool': {'must': %s, 'must_not': {'ids': {'values': ['1']}}}}", query);
    }

    private String sort() {
        String field = pick(SORTED);
        String missing = NUMBERS.contains(field + " ") && !field.matches("price|k|b") && random.nextBoolean()
                ? "2"
                : json("'_first'");
        return json(
                "{'%s': {'order': '%s'%s%s}}",
                field,
                pick("asc desc"),
                maybe(json(", 'missing': %s", missing)),
                maybe(json(", 'mode': '%s'", pick("min max"))));
    }

    private String query(int depth) {
        if (depth > 0 && random.nextInt(4) > 0) {
            return bool(() -> query(depth - 1));
        }
        String field = pick(SORTED);
        return either(
                () -> test(field),
                () -> test(field),
                () -> json("{'exists': {'field': '%s'}}", pick(SORTED + " t ts o os items loc absent o.*")),
                () -> json("{'ids': {'values': %s}}", list(1, 9, () -> json("'%s'", random.nextInt(40)))),
                () -> json(
                        "{'range': {'%s': {'%s': '%s', 'time_zone': '%s'}}}",
                        pick("at ats nano o.utc"),
                        pick("gt gte lt lte"),
                        pick(
                                "2024-03-31 2024-03 2024-03-31T02 2023-10-29T02:30 2024-03-31||/M 2024-04-02||-1d/d 2024-03-31||/w+1h now-1y/y now/d-30M"),
                        pick(ZONES)),
                () -> json("{'term': {'%s': '%s'}}", pick("ip ips o.ip"), pick("10.0.0.0/24 10.0.0.0/8 2001:db8::/32")),
                () -> pattern(pick(STRINGS + " " + TEXTS)),
                () -> json(
                        "{'match': {'%s': {'query': %s%s}}}",
                        pick(TEXTS),
                        Json.quoted(words(3)),
                        json(pick(List.of("", ", 'operator': 'and'", ", 'minimum_should_match': 2")))),
                () -> json("{'%s': {'%s': %s}}", pick("match_phrase term"), pick(TEXTS), Json.quoted(words(2))),
                () -> json(
                        "{'multi_match': {'query': %s, 'fields': ['t*', 'k', 'n'], 'lenient': true, 'type': '%s'}}",
                        Json.quoted(words(2)), pick("best_fields phrase")),
                () -> json(
                        "{'query_string': {'query': %s, 'default_field': '%s', 'default_operator': '%s'}}",
                        Json.quoted(lucene(1)), pick("t k"), pick("and or")),
                () -> json(
                        "{'simple_query_string': {'query': %s, 'fields': ['t', 'k'], 'default_operator': '%s'}}",
                        Json.quoted(several(
                                1,
                                4,
                                " ",
                                () -> pick(List.of(
                                        "fox",
                                        "-the",
                                        "+ quick",
                                        "| brown",
                                        "qu*",
                                        "\"the quick\"",
                                        "(a | of)",
                                        "ab")))),
                        pick("and or")),
                () -> json(
                        "{'geo_bounding_box': {'loc': {'top': %s, 'bottom': %s, 'left': %s, 'right': %s}}}",
                        pick("90 10.1 11"), pick("0 -45.5 -90"), pick("0 -180 170"), pick("20.2 180 -170.7")),
                () -> json(
                        "{'nested': {'path': 'items', 'query': %s}}",
                        bool(() -> random.nextInt(5) > 0
                                ? test("items." + pick("k ks n b"))
                                : json("{'nested': {'path': 'items.parts', 'query': %s}}", test("items.parts.k")))));
    }

    private String bool(Supplier<String> clause) {
        return json(
                "{'bool': {'must': %s, 'should': %s, 'must_not': %s%s}}",
                list(0, 1, clause),
                list(0, 3, clause),
                list(0, 1, clause),
                maybe(json(", 'minimum_should_match': '%s'", pick("0 1 2 -1 50% 2<75%"))));
    }

    private String test(String field) {
        return either(
                () -> json("{'%s': {'%s': %s}}", pick("term match"), field, value(field)),
                () -> json("{'terms': {'%s': %s}}", field, list(0, 4, () -> value(field))),
                () -> json("{'range': {'%s': {'%s': %s}}}", field, pick("gt gte lt lte"), value(field)),
                () -> json(
                        "{'range': {'%s': {'%s': %s, '%s': %s}}}",
                        field, pick("gt gte"), value(field), pick("lt lte"), value(field)));
    }

    private String pattern(String field) {
        String kind = pick("prefix wildcard regexp");
        String pattern = pick(
                switch (kind) {
                    case "prefix" -> "a A qu Qu a_ a% x\\ 日 10. q\"";
                    case "wildcard" -> "a* ? *b a?b *o* *\\\\* a_* ?? qu?ck *'s";
                    default -> "a.* [a-b]+ a|b . ab?c? [^a].* a.b (fox|dog).* [0-9.]{3,} \\[z .*\\w";
                });
        return json(
                "{'%s': {'%s': {'value': %s%s}}}",
                kind, field, Json.quoted(pattern), maybe(json(", 'case_insensitive': true")));
    }

    private String lucene(int depth) {
        Supplier<String> clause = () -> pick(List.of("", "", "", "NOT ", "-", "+"))
                + (depth > 0 && random.nextInt(4) == 0
                        ? "(" + lucene(depth - 1) + ")"
                        : pick(List.of(
                                "fox",
                                "Quick",
                                "a",
                                "a-b",
                                "qu*",
                                "\"the quick\"",
                                "k:ab",
                                "n:[1 TO 7}",
                                "n:>=3",
                                "_exists_:d",
                                "ks:*",
                                "t:(the of)",
                                "at:2024-03-31",
                                "k:/a.+/",
                                "t:\\-\\-",
                                "o.n:{* TO 3]")));
        return clause.get() + several(0, 3, "", () -> pick(List.of(" ", " ", " AND ", " OR ")) + clause.get());
    }

    private String aggregations(int depth) {
        return "{"
                + several(
                        1,
                        2,
                        ", ",
                        () -> json(
                                "'a%s': %s", ++names, depth >= 0 && random.nextInt(4) > 0 ? buckets(depth) : metric()))
                + "}";
    }

    private String metric() {
        return either(
                () -> json(
                        "{'%s': {'field': '%s'%s}}",
                        pick("min max sum avg stats extended_stats value_count"),
                        pick(NUMBERS + " absent"),
                        maybe(json(", 'missing': 3"))),
                () -> json("{'%s': {'field': '%s'}}", pick("min max"), pick(DATES)),
                () -> json("{'%s': {'field': '%s'}}", pick("cardinality value_count"), pick(SORTED)),
                () -> json("{'top_hits': {'size': 2, '_source': ['k'], 'sort': [%s]}}", sort()));
    }

    private String buckets(int depth) {
        String number = pick(NUMBERS);
        String inner = aggregations(depth - 1);
        String measured = json(
                "{'m': {'%s': {'field': '%s'}}, %s", pick("min max sum avg"), pick("n ns o.n"), inner.substring(1));
        String pipeline = either(
                () -> json("{'cumulative_sum': {'buckets_path': '%s'}}", pick("m _count")),
                () -> json(
                        "{'%s': {'buckets_path': '%s', 'gap_policy': '%s'}}",
                        pick("derivative serial_diff"), pick("m _count"), pick("skip insert_zeros")),
                () -> json(
                        "{'bucket_sort': {'sort': [{'%s': '%s'}, '_key'], 'size': 3}}",
                        pick("m _count"), pick("asc desc")));
        String field = pick(SORTED);
        return either(
                () -> json(
                        "{'terms': {'field': '%s', 'size': %s%s}, 'aggs': %s}",
                        field, pick("2 3 10"), maybe(json(", 'missing': %s", value(field))), inner),
                () -> json(
                        "{'terms': {'field': '%s', 'size': 4, 'order': {'%s': '%s'}%s}, 'aggs': %s}",
                        field,
                        pick("m m _key _count"),
                        pick("asc desc"),
                        maybe(json(", 'min_doc_count': 2")),
                        measured),
                () -> json(
                        "{'terms': {'field': '%s', '%s': %s}, 'aggs': %s}",
                        pick("k ks o.k"), pick("include exclude"), json(pick(List.of("'a.*'", "['a', 'b']"))), inner),
                () -> json(
                        "{'histogram': {'field': '%s', 'interval': %s, 'min_doc_count': 1, 'offset': %s}, 'aggs': %s}",
                        number, pick("0.1 1 2.5"), pick("0 0 0.05"), inner),
                () -> json(
                        "{'histogram': {'field': '%s', 'interval': %s%s}, 'aggs': {'p': %s, %s}",
                        number,
                        pick("20 33.3"),
                        maybe(json(", 'extended_bounds': {'min': -50, 'max': 30}")),
                        pipeline,
                        measured.substring(1)),
                () -> json(
                        "{'date_histogram': {'field': '%s', %s, 'min_doc_count': 1, 'time_zone': '%s'%s}, 'aggs': %s}",
                        pick(DATES),
                        either(
                                () -> json("'calendar_interval': '%s'", pick("minute 1h day week 1M quarter year")),
                                () -> json("'fixed_interval': '%s'", pick("30s 7m 30m 3h 12h 1d 7d"))),
                        pick(ZONES),
                        maybe(json(", 'offset': '%s'", pick("+6h -30m"))),
                        inner),
                () -> json(
                        "{'date_histogram': {'field': '%s', %s, 'time_zone': '%s'%s}, 'aggs': {'p': %s, %s}",
                        pick(DATES),
                        json(pick(List.of(
                                "'calendar_interval': 'month'",
                                "'calendar_interval': '1q'",
                                "'fixed_interval': '30d'"))),
                        pick(ZONES),
                        maybe(json(", 'extended_bounds': {'min': 1690000000000, 'max': '2024-06-15'}")),
                        pipeline,
                        measured.substring(1)),
                () -> json(
                        "{'range': {'field': '%s', 'keyed': %s, 'ranges': [{'from': 0.3, 'to': 7}, {'to': 1}, {'from': 500}]}, 'aggs': %s}",
                        number, random.nextBoolean(), inner),
                () -> json(
                        "{'date_range': {'field': '%s', 'time_zone': '%s', 'ranges': [{'to': '2024-03-31'}, {'from': '2024-03-31||/M'}]}, 'aggs': %s}",
                        pick("at ats"), pick(ZONES), inner),
                () -> json(
                        "{'filters': {'other_bucket': true, 'filters': {'x': %s, 'y': %s}}, 'aggs': %s}",
                        query(0), query(0), inner),
                () -> json("{'filter': %s, 'aggs': %s}", query(1), inner),
                () -> json("{'missing': {'field': '%s'}, 'aggs': %s}", field, inner),
                () -> json(
                        "{'nested': {'path': 'items'}, 'aggs': {'x': {'terms': {'field': 'items.%s', 'size': 3}, 'aggs': {'y': {'sum': {'field': 'items.n'}}}}}}",
                        pick("k ks b")),
                () -> json(
                        "{'filter': {'match_all': {}}, 'aggs': {'x': {'terms': {'field': '%s'}, 'aggs': %s}, 'y': {'%s_bucket': {'buckets_path': 'x>%s'}}}}",
                        pick("k ks"), measured, pick("min max sum avg stats"), pick("m _count")),
                () -> depth < 2
                        ? metric()
                        : json(
                                "{'composite': {'size': 6, 'sources': [{'x': {'terms': {'field': '%s', 'order': '%s', 'missing_bucket': %s}}}, {'y': {'date_histogram': {'field': 'at', 'calendar_interval': 'month'}}}]%s}, 'aggs': %s}",
                                field,
                                pick("asc desc"),
                                random.nextBoolean(),
                                maybe(json(", 'after': {'x': %s, 'y': 1704067200000}", value(field))),
                                inner));
    }
}
