package io.es2doris.core.query.input;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.Plans;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.settings.QueryKeys;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RequestFileTest {
    private static final String TERM = "{'query':{'term':{'a':1}}}";

    private static RequestFile parse(String text) throws MigrationException {
        return RequestFile.parse("f", text, Optional.empty());
    }

    /** A line for each shape: its name, indices, count, and its body or why it has none. */
    private static String read(String text) throws MigrationException {
        return Lists.join(
                parse(text).groups(),
                group -> group.first().name() + " " + group.first().indices() + " " + group.count() + " "
                        + body(group.first()),
                "\n");
    }

    private static String body(NamedRequest request) {
        try {
            return (request.body().against(List.of()) + " " + Plans.codes(request.diagnostics()))
                    .replace('"', '\'')
                    .strip();
        } catch (MigrationException e) {
            return e.diagnostic().code().name();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                TERM,
                "\uFEFF" + TERM + "\r\n",
                "```json\n" + TERM + "\n```",
                "# mine\n// too\n{'query':\n{'term':{'a':1},},\n}",
                "{'term':\u00A0{'a':1}}",
                "[" + TERM + "]"
            })
    void aBodyIsReadHoweverItWasSaved(String text) throws MigrationException {
        assertEquals("f [] 1 " + TERM, read(Plans.json(text)));
    }

    @Test
    void whatAClientSaysBesideTheBodyIsNotPassedOverInSilence() throws MigrationException {
        assertEquals(
                "f [orders] 1 " + TERM + " SEARCH_PARAMETER_IGNORED",
                read(Plans.json("{'index': 'orders', 'from': 20, 'body': " + TERM + "}")));
    }

    @Test
    void consoleTextHoldsManyRequests() throws MigrationException {
        String text = Plans.json(
                """
                # A comment
                PUT /orders/_doc/1
                {'a': 1}

                GET /orders,old-*/_search?size=3&sort=n:desc,m&pretty
                {'size': 9, 'query': {'query_string': {'query': \"""a:'b' c\"""}}}
                GET orders/_count?q=a:1 AND b:%22x+y%22&default_operator=AND
                POST /orders/_msearch
                {}
                {'size': 0}
                {'index': 'users', 'routing': 'u'}
                {'query': {'term': {'a': 1}}}
                GET _search

                # The reply:
                {'took': 1}
                GET /orders/_search?routing=7
                GET /%3Clogs-%7Bnow%2Fd%7D%3E/_search
                POST /orders/_search/template
                {'id': 't'}
                POST /_sql
                GET /orders/_search
                {'query': {'term': {'a': 1}, 'term': {'b': 1}}}
                GET /orders/_search
                {'query': {
                """);
        assertEquals(
                """
                f:5 [orders, old-*] 1 {'size':3,'query':{'query_string':{'query':'a:\\'b\\' c'}},'sort':[{'n':'desc'},'m']}
                f:7 [orders] 1 {'query':{'query_string':{'query':'a:1 AND b:\\'x y\\'','default_operator':'AND'}},'size':0,'track_total_hits':true}
                f:10 [orders] 1 {'size':0}
                f:12 [users] 1 {'query':{'term':{'a':1}}} SEARCH_PARAMETER_IGNORED
                f:13 [] 1 {}
                f:17 [orders] 1 {} SEARCH_PARAMETER_IGNORED
                f:18 [<logs>] 1 {}
                f:19 [orders] 1 SEARCH_IS_TEMPLATE
                f:21 [] 1 SEARCH_LANGUAGE_UNKNOWN
                f:22 [orders] 1 SEARCH_KEY_REPEATED
                f:24 [orders] 1 JSON_SYNTAX""",
                read(text));
        assertEquals("NOT_SEARCHES", Plans.codes(parse(text).diagnostics()));
    }

    @Test
    void curlKeepsItsParametersAndNeverLosesABodyInSilence() throws MigrationException {
        String script =
                """
                #!/bin/sh
                curl -u elastic:hunter2 "https://ann:hunter2@es:9200/a/_search?q=n:{1 TO 5}" | jq .
                curl -XPOST $ES/b/_search -H 'Content-Type: application/json' \\
                  -d '{"query": {"term": {"a": 1}}}' > out.json
                curl localhost:9200/c/_search -d @body.json
                curl localhost:9200/d/_search -d "$BODY"
                curl -G localhost:9200/e/_search --data-urlencode 'q=a:1'
                curl localhost:9200/f/_search
                echo done
                """;
        assertEquals(
                """
                f:2 [a] 1 {'query':{'query_string':{'query':'n:{1 TO 5}'}}}
                f:3 [b] 1 {'query':{'term':{'a':1}}}
                f:5 [c] 1 SEARCH_BODY_ELSEWHERE
                f:6 [d] 1 SEARCH_BODY_ELSEWHERE
                f:7 [e] 1 JSON_SYNTAX
                f:8 [f] 1 {}""",
                read(script));
        assertFalse(parse(script).toString().contains("hunter2"));
    }

    @Test
    void aBrokenLineTakesNoOtherWithIt() throws MigrationException {
        assertEquals(
                """
                f:1 [] 2 {'query':{'term':{'a':1}}}
                f:2 [] 1 JSON_SYNTAX
                f:6 [logs] 1 {'size':0}
                mine [a, b] 1 {'size':1}
                f:8 [] 1 NOT_A_SEARCH""",
                read(
                        Plans.json(
                                """
                {'query':{'term':{'a':1}}}
                {'query':{'term':{'a
                {'query':{'term':{'a':2}}}

                {'index':'logs'}
                {'size':0}
                {'id':'mine','index':'a,b','body':{'size':1}}
                {'mappings':{}}
                """)));
    }

    @Test
    void everySlowLogIsRead() throws MigrationException {
        String log =
                """
                [2024-01-31T10:00:00,001][WARN ][index.search.slowlog.query] [n1] [six][0] took[1ms], took_millis[1], total_hits[1], types[], stats[], search_type[QUERY_THEN_FETCH], total_shards[1], source[{"query":{"term":{"a":"], id["}}}], id[],
                [2024-01-31T10:00:00,002][INFO ][o.e.n.Node] [n1] started
                {"type": "index_search_slowlog", "message": "[seven][0]", "took_millis": "1", "search_type": "QUERY_THEN_FETCH", "total_shards": "1", "source": "{\\"size\\":1}", "id": "x" }
                es01 | {"elasticsearch.slowlog.message":"[eight][2]","elasticsearch.slowlog.search_type":"QUERY_THEN_FETCH","elasticsearch.slowlog.source":"{\\\\\\"size\\\\\\":1}"}
                [2024-01-31T10:00:00,003][TRACE][c.s.r.slowlog] [n1] took[2ms], took_millis[2], phase_took_millis[{query=1}], total_hits[0 hits], search_type[QUERY_THEN_FETCH], shards[{total: 1}], source[{"size":0}], id[]
                [2024-01-31T10:00:00,004][WARN ][i.s.s.fetch] [n1] [six][1] took[1ms], took_millis[1], stats[], search_type[QUERY_THEN_FETCH], total_shards[1], source[{"query":{"te
                {"message": "[six][0]", "took_millis": "1", "search_type": "QUERY_THEN_FETCH", "total_shards": "1", "source": "{\\"si
                [2024-01-31T10:00:00,005][WARN ][i.i.s.index] [n1] [six/Uu] took[1ms], took_millis[1], id[1], routing[], source[{"a":1}]
                """;
        assertEquals(
                """
                f:1 [six] 1 {'query':{'term':{'a':'], id['}}}
                f:3 [seven] 1 {'size':1}
                f:4 [eight] 1 {'size':1}
                f:5 [] 1 {'size':0}
                f:6 [six] 2 SLOW_LOG_CUT""",
                read(log));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            textBlock =
                    """
            status:200 AND NOT a:[1 TO 5] ; Lucene
            a:>=5 b:"x and y"             ; Lucene
            a:{1 TO 5} OR b:c             ; Lucene
            "a phrase"                    ; Lucene
            a:1 and not b:2               ; KQL
            a >= 5                        ; KQL
            a : "x"                       ; KQL
            items:{ sku:1 }               ; KQL
            """)
    void aStringIsInTheLanguageThatItShows(String string, String language) throws MigrationException {
        NamedRequest request = parse(string).groups().get(0).first();
        assertEquals(
                "The text is read as " + language + ".",
                request.diagnostics().get(0).cause());
        assertEquals(language.equals("Lucene"), body(request).contains("query_string"));
    }

    @Test
    void eachLineIsAStringUnlessItGoesOn() throws MigrationException {
        RequestFile file = RequestFile.parse(
                "f", "a:1\n\n# note\nb:1 or\n  c:1\n  and d:1\ne:1", Optional.of(QueryKeys.Language.KQL));
        assertEquals(List.of("f:1", "f:4", "f:7"), Lists.map(file.groups(), group -> group.first()
                .name()));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            textBlock =
                    """
            {'query':{'term':{'a':'x'}},'size':5}                 ; {'size':9,'query':{'term':{'a':'y'}}}                 ; 1
            {'terms':{'a':['x']}}                                 ; {'terms':{'a':['y','z']}}                             ; 1
            {'range':{'t':{'gte':'now-1d'}}}                      ; {'range':{'t':{'gte':1700000000000}}}                 ; 1
            {'query_string':{'query':'a:x AND b:[1 TO 5]'}}       ; {'query_string':{'query':'a:yy AND b:[2 TO 70]'}}     ; 1
            {'query_string':{'query':'a:x'}}                      ; {'query_string':{'query':'b:x'}}                      ; 2
            {'query_string':{'query':'a:x'}}                      ; {'query_string':{'query':'a:x*'}}                     ; 2
            {'term':{'a':'x'}}                                    ; {'term':{'b':'x'}}                                    ; 2
            {'exists':{'field':'a'}}                              ; {'exists':{'field':'b'}}                              ; 2
            {'aggs':{'t':{'terms':{'field':'a'}}}}                ; {'aggs':{'t':{'terms':{'field':'b'}}}}                ; 2
            {'match':{'a':{'query':'x','operator':'or'}}}         ; {'match':{'a':{'query':'x','operator':'and'}}}        ; 2
            {'sort':[{'a':'asc'}]}                                ; {'sort':[{'a':'desc'}]}                               ; 2
            {'size':0}                                            ; {'size':1}                                            ; 2
            """)
    void requestsThatDifferOnlyInValuesAreOneShape(String one, String other, int shapes) throws MigrationException {
        assertEquals(shapes, parse(Plans.json(one + "\n" + other)).groups().size());
    }

    @Test
    void aKibanaExportGivesItsSearchesAndNamesTheRest() throws MigrationException {
        String source = Plans.json(
                """
                {'query': {'language': 'kuery', 'query': 'a > 1'}, 'indexRefName': 'ref', 'filter': [
                  {'meta': {'negate': true}, 'query': {'match': {'b': {'query': 'x', 'type': 'phrase'}}}},
                  {'meta': {'disabled': true}, 'query': {'match_phrase': {'off': 1}}},
                  {'meta': {'type': 'combined', 'relation': 'OR', 'params': [
                    {'meta': {}, '$state': {}, 'exists': {'field': 'c'}}, {'meta': {}, 'query': {'exists': {'field': 'd'}}}]}}]}""");
        String export = Plans.json(
                        """
                {'type': 'search', 'id': 's', 'references': [{'name': 'ref', 'id': 'v'}], 'attributes': {'title': 'Errors', 'columns': ['a'], 'kibanaSavedObjectMeta': {'searchSourceJSON': %s}}}
                {'type': 'index-pattern', 'id': 'v', 'attributes': {'title': 'logs-*', 'timeFieldName': 'at'}}
                {'type': 'lens', 'id': 'l', 'references': [{'id': 'v'}], 'attributes': {'title': 'Chart', 'state': {'query': {'language': 'lucene', 'query': 'a:1'}, 'filters': []}}}
                {'type': 'dashboard', 'id': 'd', 'attributes': {'title': 'Board', 'kibanaSavedObjectMeta': {'searchSourceJSON': '{}'}}}
                {'type': 'query', 'id': 'q', 'attributes': {'title': 'Piped', 'query': {'esql': 'FROM logs'}}}
                {'exportedCount': 5}""")
                .formatted(Json.quoted(source));
        assertEquals(
                """
                Errors [logs-*] 1 {'size':500,'sort':[{'at':'desc'}],'_source':['at','a'],'track_total_hits':true,'query':{'bool':{'filter':[\
                {'range':{'a':{'gt':'1'}}},{'bool':{'must_not':[{'match_phrase':{'b':'x'}}]}},\
                {'bool':{'should':[{'exists':{'field':'c'}},{'exists':{'field':'d'}}],'minimum_should_match':1}}]}}}
                Chart [logs-*] 1 {'size':0,'track_total_hits':true,'query':{'query_string':{'query':'a:1','analyze_wildcard':true}}}
                Piped [] 1 SEARCH_LANGUAGE_UNKNOWN""",
                read(export));
        assertEquals(
                List.of("logs-* SAVED_WITHOUT_SEARCH", "Chart SAVED_WITHOUT_REQUEST", "Board SAVED_WITHOUT_REQUEST"),
                Lists.map(parse(export).diagnostics(), found -> found.field() + " " + found.code()));
    }

    @Test
    void everyPublicExportIsReadWhole() throws IOException, MigrationException {
        try (Stream<Path> files = Files.list(Plans.shared("queries/kibana"))) {
            for (Path path : files.toList()) {
                RequestFile file = parse(TextFiles.read(path));
                Set<String> named = Stream.concat(
                                file.diagnostics().stream().map(Diagnostic::field),
                                file.groups().stream()
                                        .flatMap(group -> group.variants().stream())
                                        .map(NamedRequest::name))
                        .collect(Collectors.toSet());
                for (JsonNode object : Json.readAll("", TextFiles.read(path), 1, key -> {})) {
                    JsonNode title = object.path("attributes").path("title");
                    assertTrue(title.isMissingNode() || named.contains(title.asText()), path + " " + title);
                }
                file.groups()
                        .forEach(group -> assertTrue(
                                body(group.first()).startsWith("{")
                                        && !group.first().indices().isEmpty(),
                                group.toString()));
            }
        }
    }

    @Test
    void pastALimitItIsRefused() throws MigrationException {
        assertEquals(
                "f [] 1 SEARCH_TOO_LARGE",
                read(Plans.json("{'query':{'term':{'a':'" + "x".repeat(JsonPiece.MAX_CHARACTERS) + "'}}}")));
        assertEquals("f [] 1 NESTED_TOO_DEEP", read(Plans.json("{'query':".repeat(100_000))));
        String many = IntStream.rangeClosed(0, RequestGroups.MAX_SHAPES)
                .mapToObj(n -> "{\"sort\":\"f" + n + "\"}\n")
                .collect(Collectors.joining());
        assertTrue(assertThrows(MigrationException.class, () -> parse(many)).is(InputCode.TOO_MANY_SHAPES));
        assertEquals("NO_SEARCH_FOUND", Plans.codes(parse(" \n").diagnostics()));
    }
}
