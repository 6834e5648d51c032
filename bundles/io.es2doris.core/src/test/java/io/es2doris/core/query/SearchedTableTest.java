package io.es2doris.core.query;

import static io.es2doris.core.Plans.json;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.Plans;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.document.Document;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.profile.Count;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.query.sql.Need;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SearchedTableTest {
    private static final String FIELDS =
            """
            'k': {'type': 'keyword'}, 'n': {'type': 'long'}, 'f': {'type': 'float'}, 'at': {'type': 'date'},
            't': {'type': 'text'}, 'brief': {'type': 'match_only_text'}, 'cn': {'type': 'text', 'analyzer': 'ik_smart'},
            'from': {'type': 'keyword', 'copy_to': 'all'}, 'all': {'type': 'text'}, 'skipped': {'type': 'long'},
            'hidden': {'type': 'long', 'index': false}, 'span': {'type': 'long_range'}, 'loc': {'type': 'geo_point'},
            'v': {'type': 'dense_vector', 'dims': 2, 'similarity': 'l2_norm'},
            'o': {'properties': {'k': {'type': 'keyword'}, 'at': {'type': 'date'}, 'open': {'type': 'object'}, 'b': {'type': 'boolean'},
              'local': {'type': 'date', 'format': 'dd/MM/yyyy'}}},
            'items': {'type': 'nested', 'properties': {'k': {'type': 'keyword'}}}""";
    private static final SearchedTable TABLE = SearchedTable.of(
            Plans.table(FIELDS, "copy: {enabled: true}\ntable: {columns: {skipped: {skip: true}}}"), "db");

    private static Translation translate(SearchedTable table, String body) throws MigrationException {
        return table.translate(Json.read("request", json(body)));
    }

    private static String worst(Translation translation) {
        return Plans.codes(Lists.filter(translation.diagnostics(), found -> found.severity() != Severity.NOTE));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
            {'term': {'k': {'value': 'a', 'boost': 2, '_name': 'x'}}}                | ``                      | ``
            {'term': {'k': {'value': 'a', 'novel': 1}}}                              | QUERY_CLAUSE_REFUSED    | ``
            {'term': {'k': 'a', 'n': 1}}                                             | QUERY_MALFORMED         | ``
            {'term': {'n': 'many'}}                                                  | QUERY_VALUE_REFUSED     | ``
            {'term': {'skipped': 1}}                                                 | QUERY_FIELD_NOT_STORED  | COLUMN skipped
            {'term': {'hidden': 1}}                                                  | ``                      | INDEX hidden
            {'term': {'span': 1}}                                                    | QUERY_FIELD_REFUSED     | ``
            {'term': {'o.open.key': 1}}                                              | QUERY_FIELD_GUESSED     | ``
            {'terms': {'k': {'index': 'other', 'id': '1', 'path': 'k'}}}             | QUERY_CLAUSE_REFUSED    | ``
            {'match': {'all': 'a'}}                                                  | QUERY_FIELD_REFUSED     | ``
            {'match': {'cn': '小米'}}                                                | QUERY_WORDS_DIFFER      | ``
            {'match': {'t': {'query': 'a', 'fuzziness': 'AUTO'}}}                    | QUERY_CLAUSE_REFUSED    | ``
            {'match_phrase': {'brief': 'a b'}}                                       | QUERY_PHRASE_DIFFERS    | PHRASES brief
            {'query_string': {'query': 'k:(a'}}                                      | QUERY_MALFORMED         | ``
            {'query_string': {'query': 'k:a~'}}                                      | QUERY_CLAUSE_REFUSED    | ``
            {'regexp': {'k': 'a&b'}}                                                 | QUERY_CLAUSE_REFUSED    | ``
            {'range': {'at': {'gte': 'now-1x'}}}                                     | QUERY_VALUE_REFUSED     | ``
            {'range': {'o.at': {'gte': '2024-01-01'}}}                               | QUERY_VALUES_MISREAD    | COLUMN o.at
            {'range': {'o.local': {'gte': '01/01/2024'}}}                            | QUERY_FIELD_IN_OBJECT   | COLUMN o.local
            {'nested': {'path': 'items', 'query': {'term': {'items.k': 'a'}}}}       | ``                      | CHILD_TABLE items
            {'function_score': {'random_score': {}}}                                 | QUERY_RELEVANCE         | ``
            {'geo_distance': {'distance': '2km', 'loc': [2.35, 48.85]}}              | QUERY_EDGE_DIFFERS      | ``
            {'knn': {'field': 'v', 'query_vector': [1, 2], 'k': 3}}                  | QUERY_ESTIMATED         | ``
            {'knn': {'field': 'v', 'query_vector': [1, 2, 3], 'k': 3}}               | QUERY_MALFORMED         | ``
            """)
    void saysWhyAndWhatTheTableLacks(String query, String codes, String needs) throws MigrationException {
        Translation translation = translate(TABLE, "{'query': " + query + "}");

        assertEquals(codes, worst(translation));
        assertEquals(needs, Lists.join(translation.needs(), need -> need.kind() + " " + need.path(), ", "));
    }

    private static final SearchedTable AWKWARD = SearchedTable.of(
            Plans.table(
                    Plans.sources(
                                    """
                    {'mappings': {'_source': {'excludes': ['secret']}, '_routing': {'required': true}, 'properties': {
                      'secret': {'type': 'text'}, 'n': {'type': 'integer'}, 'price': {'type': 'scaled_float', 'scaling_factor': 100},
                      'sec': {'type': 'date', 'format': 'epoch_second'}, 'day': {'type': 'date', 'format': 'yyyyMMdd'},
                      'split': {'type': 'keyword', 'split_queries_on_whitespace': true}, 'typed': {'type': 'search_as_you_type'},
                      'whole': {'type': 'text', 'analyzer': 'keyword', 'search_analyzer': 'standard'}, 't': {'type': 'text'},
                      'off': {'type': 'object', 'enabled': false, 'properties': {'k': {'type': 'keyword'}}},
                      'attributes': {'type': 'passthrough', 'priority': 1, 'properties': {'host': {'type': 'keyword'}}},
                      'items': {'type': 'nested', 'properties': {'n': {'type': 'long'}}}, 'tags': {'type': 'keyword'}, 'ip': {'type': 'ip'}},
                      '_meta': {'doris': {'array_fields': ['tags']}}}}""")
                            .get(0),
                    Profile.NONE,
                    "copy: {enabled: true}"),
            "");

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
                    {'query': {'term': {'off.k': 'a'}}} | WHERE FALSE
                    {'query': {'term': {'host': 'a'}}} | `attributes`['host']
                    {'query': {'match': {'split': 'a b'}}} | OR `split` = 'b'
                    {'query': {'term': {'price': -0.005}}} | `price` = 0.00
                    {'query': {'exists': {'field': '_routing'}}} | NULLIF(`_routing`, '') IS NOT NULL
                    {'sort': 'sec', 'search_after': [-9223372036854775808]} | `sec` > '0000-01-01
                    {'sort': ['n', 'split'], 'search_after': [9223372036854775807, 'null']} | ~`n` IS NULL\n  AND (`split` > 'null'~
                    {'sort': {'sec': {'missing': 1000}}} | '1970-01-01 00:00:01'
                    {'aggs': {'a': {'missing': {'field': 'attributes'}}}} | COUNT(1)
                    {'aggs': {'a': {'terms': {'field': 'sec', 'include': ['60']}}}} | `sec` = '1970-01-01 00:01:00'
                    {'aggs': {'a': {'min': {'field': 'sec', 'format': 'date', 'time_zone': '-08:00', 'missing': '2024-01-03'}}}} | '2024-01-03 08:00:00'
                    {'aggs': {'a': {'date_range': {'field': 'day', 'ranges': [{'from': 20240101}]}}}} | `day` >= '2024-01-01
                    {'aggs': {'a': {'range': {'field': 'sec', 'ranges': [{'from': 1000}]}}}} | `sec` >= '1970-01-01 00:00:01'
                    {'query': {'terms': {'tags': ['a', 'b', 'c']}}} | array_contains(`tags`, 'c') = TRUE
                    {'aggs': {'a': {'terms': {'field': 'ip', 'missing': '::1'}}}} | COALESCE(CAST(`ip` AS STRING),
                    {'aggs': {'a': {'filter': {'term': {'n': 1}}, 'aggs': {'c': {'value_count': {'field': 'ip'}}}}}} | IF(`n` = 1, CAST(`ip` AS STRING), NULL)
                    {'aggs': {'a': {'terms': {'field': 'ip'}, 'aggs': {'b': {'terms': {'field': 'n'}}}}}} | ON CAST(`ip` AS STRING) = CAST(
                    {'query': {'bool': {'must': [{'bool': {'should': [{'match': {'t': 'a'}}, {'prefix': {'tags': 'a'}}]}}, {'nested': {'path': 'items', 'query': {'term': {'items.n': 1}}}}]}}} | WHERE `t` MATCH_ANY 'a')
                    """)
    void anAwkwardRequestIsReadAsElasticsearchReadsIt(String body, String expected) throws MigrationException {
        Translation translation = translate(AWKWARD, body);
        assertEquals("", worst(translation));
        assertTrue(String.join(";", translation.sql()).contains(expected), translation.sql()::toString);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
                    {'query': {'match': {'secret': 'a'}}} | out of _source
                    {'query': {'term': {'split': 'a\\u0000b'}}} | a NUL character
                    {'sort': 'n', 'search_after': [2147483647]} | without this field
                    {'query': {'match': {'whole': 'A b'}}} | no inverted index
                    {'query': {'match': {'typed._2gram': 'a b'}}} | derives from another
                    {'query': {'prefix': {'t': 'สวั'}}} | may split this text
                    {'aggs': {'a': {'avg': {'field': 'n', 'missing': 2.5}}}} | rounds it
                    {'aggs': {'a': {'sum': {'field': 'price', 'missing': 0.004}}}} | rounds it
                    {'aggs': {'a': {'histogram': {'field': 'price', 'interval': 0.1}}}} | border of two buckets
                    {'aggs': {'a': {'terms': {'field': 'n', 'min_doc_count': 2, 'order': {'_key': 'asc'}}}}} | fewer buckets
                    {'aggs': {'a': {'range': {'field': 'n', 'format': '0.00', 'ranges': [{'to': 1}]}}}} | the format of the numbers
                    {'aggs': {'a': {'terms': {'field': 'n', 'order': {'c': 'desc'}}, 'aggs': {'c': {'cardinality': {'field': 'tags'}}}}}} | holds arrays
                    {'aggs': {'a': {'terms': {'field': 'n', 'order': {'c>m': 'desc'}}, 'aggs': {'c': {'nested': {'path': 'items'}}}}}} | lies in a nested
                    {'aggs': {'a': {'terms': {'field': 'n', 'order': {'c': 'desc'}}}}} | leads to no metric
                    """)
    void whatCannotBeExactSaysWhy(String body, String reason) throws MigrationException {
        List<Diagnostic> found = translate(AWKWARD, body).diagnostics();
        assertTrue(
                found.stream()
                        .anyMatch(one ->
                                one.severity() != Severity.NOTE && one.cause().contains(reason)),
                found::toString);
    }

    @Test
    void anIndexOfVersionFiveSearchesItsAllField() throws MigrationException {
        Source old = Plans.sources(
                        "{'settings': {'index.version.created': '5061699'}, 'mappings': {'log': {'properties': {'k': {'type': 'keyword'}}}}}")
                .get(0);
        SearchedTable table = SearchedTable.of(Plans.table(old, Profile.NONE, "{}"), "");
        assertEquals("QUERY_FIELD_REFUSED", worst(translate(table, "{'query': {'query_string': {'query': 'a'}}}")));
        assertEquals("", worst(translate(table, "{'query': {'query_string': {'query': '*'}}}")));
        assertEquals("", worst(translate(table, "{'query': {'query_string': {'query': 'k:a'}}}")));
    }

    @Test
    void aRefusalNamesItsClause() throws MigrationException {
        Translation translation =
                translate(TABLE, "{'query': {'bool': {'must': [{'match_all': {}}, {'fuzzy': {'k': 'a'}}]}}}");

        assertEquals(
                "query.bool.must[1].fuzzy", translation.diagnostics().get(0).field());
        assertEquals(List.of(), translation.sql());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "doc.n.value",
                "1 / 2 * params.a",
                "def x = params.a; x",
                "params.a > 1",
                "params.b",
                "params.a +",
                "params.a / (1000 * 60 * 60 * 24 * 365)",
                "params.a * 010"
            })
    void anyScriptButArithmeticIsRefused(String script) throws MigrationException {
        String body =
                "{'aggs': {'t': {'terms': {'field': 'k'}, 'aggs': {'s': {'bucket_script': {'buckets_path': {'a': '_count'}, 'script': '%s'}}}}}}";

        assertEquals("QUERY_SCRIPT_REFUSED", worst(translate(TABLE, body.formatted(script))));
    }

    @Test
    void aPlanWithoutACopyScansForWordsAndAsksForIds() throws MigrationException {
        SearchedTable bare = SearchedTable.of(Plans.table("'o': {'properties': {'t': {'type': 'text'}}}", "{}"), "");

        assertEquals(
                List.of(new Need(Need.Kind.WORDS, "o.t")),
                translate(bare, "{'query': {'match': {'o.t': 'a'}}}").needs());
        assertEquals(
                List.of(new Need(Need.Kind.ID, "")),
                translate(bare, "{'query': {'ids': {'values': ['1']}}}").needs());
    }

    @Test
    void indicesThatDisagreeMakeItApproximate() throws MigrationException {
        Source family = Source.merge(
                "logs",
                Plans.sources(
                        """
                {'a': {'mappings': {'properties': {'k': {'type': 'keyword', 'ignore_above': 3}, 'n': {'type': 'integer'},
                   'at': {'type': 'date', 'format': 'epoch_second'}}}},
                 'b': {'mappings': {'properties': {'k': {'type': 'keyword'}, 'at': {'type': 'date'}, 'n': {'type': 'long'}}}}}"""));
        SearchedTable table = SearchedTable.of(Plans.table(family, Profile.NONE, "copy: {enabled: true}"), "");

        assertEquals("QUERY_MAPPINGS_DIFFER", worst(translate(table, "{'query': {'term': {'k': 'abcd'}}}")));
        assertEquals("QUERY_MAPPINGS_DIFFER", worst(translate(table, "{'query': {'term': {'at': 86400000}}}")));
        assertEquals(
                List.of("SELECT COUNT(*) AS `doc_count`\nFROM `logs`\nWHERE `n` = 1\n  AND `_index` = 'b'"),
                translate(
                                table,
                                "{'size': 0, 'query': {'bool': {'filter': [{'term': {'n': 1}}, {'term': {'_index': 'b*'}}]}}}")
                        .sql());
    }

    @Test
    void aListInTheSampleIsSearchedAsOne() throws MigrationException {
        Profile sampled = new Profile(
                OptionalLong.empty(),
                OptionalLong.empty(),
                1,
                0,
                Count.UNKNOWN,
                false,
                Map.of(),
                Map.of(),
                List.of(Document.of("t", "1", json("{'o': {'k': ['a']}}"))),
                List.of());
        String body = "{'size': 0, 'query': {'term': {'o.k': 'a'}}}";

        assertTrue(translate(TABLE, body).sql().get(0).endsWith("WHERE CAST(`o`['k'] AS STRING) = 'a'"));
        assertTrue(translate(TABLE.with(sampled), body).sql().get(0).contains("WHERE array_count("));
    }

    static Stream<String> tooLarge() {
        Function<String, String> lucene =
                text -> "{'query': {'query_string': {'default_field': 'k', 'query': '" + text + "'}}}";
        return Stream.of(
                "{'query': " + "{'bool': {'must': ".repeat(50) + "{}" + "}}".repeat(50) + "}",
                "{'query': {'terms': {'n': [" + "1, ".repeat(20_000) + "1]}}}",
                "{'query': {'term': {'k': '" + "a".repeat(1_000_001) + "'}}}",
                "{'query': {'bool': {'should': [" + "{'term': {'n': 1}}, ".repeat(1_025) + "]}}}",
                "{'query': {'regexp': {'k': '" + "(".repeat(1_001) + "'}}}",
                "{'query': {'match': {'t': '" + "a ".repeat(1_025) + "'}}}",
                "{'query': {'simple_query_string': {'fields': ['k'], 'query': '" + "a + b | ".repeat(200) + "'}}}",
                "{'sort': [" + "'n', ".repeat(101) + "]}",
                "{'from': 100000}",
                lucene.apply("(".repeat(101) + "a" + ")".repeat(101)),
                lucene.apply("a OR ".repeat(100_000) + "a"));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("tooLarge")
    void aRequestPastALimitIsRefused(String body) throws MigrationException {
        assertEquals("QUERY_TOO_LARGE", worst(translate(TABLE, body)));
    }

    @Test
    void aDamagedRequestIsTranslatedOrRefusedButNeverThrows() throws IOException, MigrationException {
        Path folder = Plans.checkout().resolve("tests/integration/src/test/resources/searches");
        Source source =
                Plans.sources(Files.readString(folder.resolve("index.json"))).get(0);
        SearchedTable table = SearchedTable.of(Plans.table(source, Profile.NONE, "copy: {enabled: true}"), "");
        JsonNode odd = Json.read(
                "values",
                json(
                        """
                [null, true, -1, 0, 1e400, 99999999999999999999, 0.5, '', '*', 'now+99999999y', '2024||+99999999y+99999999y+99999999y', '`;--',
                 '\\\\', [], [[]], [null], {}, {'a': 1}, 'at', 'tags', 'user', 'items', 'place', 'title', 'client', 'ok', '_id', 'user.roles']"""));
        Random random = new Random(1);
        for (String line :
                Lists.filter(Files.readAllLines(folder.resolve("requests.txt")), row -> !row.startsWith("#"))) {
            for (int i = 0; i < Integer.getInteger("damages", 40); i++) {
                JsonNode body = Json.read("request", line.split(" \\| ", 3)[2]);
                damage(body, odd.get(random.nextInt(odd.size())), random);

                Translation translation = assertDoesNotThrow(() -> table.translate(body), body::toString);

                assertEquals(
                        translation.fidelity() == Fidelity.REFUSED,
                        translation.sql().isEmpty(),
                        body::toString);
            }
        }
    }

    private static void damage(JsonNode container, JsonNode odd, Random random) {
        int place = random.nextInt(container.size());
        JsonNode child = container.valueStream().toList().get(place);
        if (!child.isEmpty() && random.nextInt(8) > 0) {
            damage(child, odd, random);
        } else if (container instanceof ArrayNode list) {
            list.set(place, odd);
        } else if (odd.isTextual() && random.nextBoolean()) {
            ((ObjectNode) container)
                    .<ObjectNode>without(Json.keys(container).get(place))
                    .set(odd.asText(), child);
        } else {
            ((ObjectNode) container).set(Json.keys(container).get(place), odd);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
                    {'range': {'f': {'gte': 0}}} | = '-0' | -0.0
                    {'match': {'t': 'izmir'}} | x{130} | İ
                    {'nested': {'path': 'items'}} | (null | an inner array
                    {'term': {'o.b': false}} | >= '' | cannot cast
                    """)
    void aRowThatSqlWouldMisreadMakesItApproximate(String query, String breach, String reason)
            throws MigrationException {
        JsonNode body = Json.read("request", json("{'query': " + query + "}"));
        QueryRunner.Rows rows = scan -> {
            String[] tests = scan.split(" AS broken");
            return List.of(IntStream.range(0, tests.length)
                    .boxed()
                    .collect(Collectors.toMap(i -> "broken" + i, i -> tests[i].contains(breach) ? "1" : "0")));
        };
        assertEquals("", worst(new QueryRunner(TABLE, scan -> List.of()).translate(body)));
        List<Diagnostic> found = Severity.WARNING.among(
                new QueryRunner(TABLE, rows).translate(body).diagnostics());
        assertTrue(found.stream().anyMatch(one -> one.cause().contains(reason)), found::toString);
    }
}
