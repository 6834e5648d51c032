package io.es2doris.integration.query;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.query.QueryRunner;
import io.es2doris.core.text.Json;
import io.es2doris.testkit.doris.Doris;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On a real Doris, requests at the edges of mappings and values. None that is called exact may differ. */
class AwkwardSearchesTest {
    private static final String DEFINITION =
            """
            {'mappings': {'_source': {'excludes': ['secret']}, 'properties': {
              'secret': {'type': 'text'}, 'n': {'type': 'long'}, 'small': {'type': 'integer'}, 'd': {'type': 'double'},
              'price': {'type': 'scaled_float', 'scaling_factor': 100}, 'item': {'type': 'keyword'},
              'at': {'type': 'date'}, 'day': {'type': 'date', 'format': 'yyyyMMdd'}, 'sec': {'type': 'date', 'format': 'epoch_second'},
              'split': {'type': 'keyword', 'split_queries_on_whitespace': true}, 't': {'type': 'text'},
              'city': {'type': 'keyword', 'normalizer': 'lowercase'}, 'title': {'type': 'text'},
              'whole': {'type': 'text', 'analyzer': 'keyword', 'search_analyzer': 'standard'},
              'off': {'type': 'object', 'enabled': false, 'properties': {'k': {'type': 'keyword'}}},
              'o': {'properties': {'k': {'type': 'keyword'}, 'flag': {'type': 'keyword'}, 'ks': {'type': 'keyword'}, 'b': {'type': 'boolean'},
                'bs': {'type': 'boolean'}, 'n': {'type': 'long'}, 'big': {'type': 'long'}, 'e': {'type': 'long'}, 'odd': {'type': 'keyword'}}},
              'labels': {'type': 'flat_object'}, 'tags': {'type': 'keyword'}, 'ip': {'type': 'ip'}, 'ips': {'type': 'ip'},
              'items': {'type': 'nested', 'properties': {'k': {'type': 'keyword'}}}}}}""";

    private static final String DOCUMENTS =
            """
            {'secret': 'x', 'n': 1, 'small': 1, 'd': -0.0, 'price': -0.01, 'item': ['a', 'LONG'], 'at': '2023-10-29T00:45:00Z', 'day': '20240301', 'sec': 500, 'split': 'a', 't': '한국어 カタカナ', 'whole': 'a', 'off': {'k': 'a'}, 'o': {'k': 1.50, 'flag': true, 'ks': [1.50, 2], 'b': 'true', 'bs': [true, 'false'], 'n': 7.9, 'big': 9007199254740993, 'e': '1e3', 'odd': '[x]'}, 'labels': {'w': 2.0}, 'ip': '10.0.0.9', 'ips': ['::1', '10.0.0.9'], 'items': [{'k': 'a'}, null]}
            {'n': 9223372036854775807, 'd': 0.0, 'price': 0, 'item': 'b', 'tags': ['b', null, 'c'], 'at': '2023-10-29T01:15:00Z', 'day': '20231231', 'sec': 2000, 'split': 'a b', 't': 'naïve café', 'o': {'k': 2, 'flag': false, 'ks': true, 'b': '', 'n': '8', 'big': 9007199254740992, 'e': 1e3, 'odd': 'null'}, 'labels': {'w': 2}, 'ip': '10.0.0.100', 'ips': '10.0.0.100', 'items': [[{'k': 'b'}]]}
            {'n': 5, 'at': '2023-10-29T00:10:00Z', 'o': {'b': false, 'odd': '{}'}}
            {'small': 3, 'city': 'İstanbul', 'title': 'İzmir', 'split': 'a\\u0000b'}""";

    private static final String REQUESTS =
            """
            {'query': {'match': {'secret': 'x'}}}
            {'query': {'term': {'off.k': 'a'}}}
            {'query': {'exists': {'field': 'off'}}}
            {'query': {'match': {'split': 'a b'}}}
            {'query': {'match': {'whole': 'A b'}}}
            {'query': {'prefix': {'t': '한국'}}}
            {'query': {'prefix': {'t': 'カタ'}}}
            {'query': {'match': {'t': 'caf na'}}}
            {'query': {'wildcard': {'t': 'caf?'}}}
            {'query': {'regexp': {'t': '.{3}'}}}
            {'query': {'match': {'title': 'izmir'}}}
            {'query': {'term': {'city': 'istanbul'}}}
            {'query': {'term': {'split': 'a\\u0000b'}}}
            {'query': {'term': {'price': -0.005}}}
            {'query': {'term': {'d': 0.0}}}
            {'query': {'range': {'d': {'gte': 0}}}}
            {'query': {'term': {'item': 'LONG'}}}
            {'query': {'term': {'o.k': '2'}}}
            {'query': {'term': {'o.flag': 'true'}}}
            {'query': {'terms': {'o.ks': ['1.50', 'true']}}}
            {'query': {'term': {'labels.w': '2.0'}}}
            {'query': {'term': {'labels.w': '2'}}}
            {'aggs': {'a': {'terms': {'field': 'ip', 'missing': '10.0.0.20', 'order': {'_key': 'asc'}}}}}
            {'aggs': {'a': {'terms': {'field': 'ips', 'missing': '10.0.0.20', 'order': {'_key': 'asc'}}}}}
            {'aggs': {'a': {'cardinality': {'field': 'ip', 'missing': '10.0.0.20'}}}}
            {'aggs': {'a': {'filter': {'term': {'item': 'b'}}, 'aggs': {'c': {'value_count': {'field': 'ip'}}}}}}
            {'aggs': {'a': {'filter': {'term': {'item': 'b'}}, 'aggs': {'c': {'value_count': {'field': 'ips', 'missing': '::2'}}}}}}
            {'aggs': {'a': {'terms': {'field': 'ip', 'size': 1}, 'aggs': {'b': {'terms': {'field': 'ips'}, 'aggs': {'c': {'range': {'field': 'n', 'ranges': [{'to': 0}]}}}}}}}}
            {'aggs': {'x': {'terms': {'field': 'n', 'order': {'_key': 'desc'}}}, 'y': {'max_bucket': {'buckets_path': 'x>_count'}}}}
            {'query': {'bool': {'must': [{'range': {'o.big': {'gt': 0}}}, {'bool': {'should': [{'match': {'t': 'x'}}, {'term': {'ips': '10.0.0.0/8'}}]}}, {'bool': {'should': [{'term': {'n': 1}}, {'nested': {'path': 'items', 'query': {'term': {'items.k': 'a'}}}}]}}]}}}
            {'query': {'terms': {'tags': ['x', 'b', 'y']}}}
            {'query': {'bool': {'should': [{'term': {'tags': 'x'}}, {'term': {'tags': 'b'}}, {'term': {'tags': 'y'}}]}}}
            {'query': {'bool': {'must_not': {'terms': {'tags': ['x', 'b', 'y']}}}}}
            {'aggs': {'x': {'date_histogram': {'field': 'at', 'calendar_interval': 'hour', 'format': 'yyyy-MM-dd'}}, 'y': {'max_bucket': {'buckets_path': 'x>_count'}}}}
            {'query': {'term': {'o.b': false}}}
            {'query': {'term': {'o.bs': true}}}
            {'query': {'term': {'o.n': 7}}}
            {'query': {'term': {'o.e': 1000}}}
            {'query': {'term': {'o.big': 9007199254740993}}}
            {'query': {'terms': {'o.odd': ['[x]', 'null', '{}']}}}
            {'query': {'nested': {'path': 'items', 'query': {'term': {'items.k': 'b'}}}}}
            {'query': {'nested': {'path': 'items', 'query': {'bool': {'must_not': {'term': {'items.k': 'a'}}}}}}}
            {'sort': ['n'], 'search_after': [-9223372036854775808]}
            {'sort': ['small', 'n'], 'search_after': [2147483647, 6]}
            {'sort': [{'sec': {'missing': 1000000}}]}
            {'aggs': {'a': {'nested': {'path': 'items'}}}}
            {'aggs': {'a': {'missing': {'field': 'o'}}}}
            {'aggs': {'a': {'avg': {'field': 'small', 'missing': 2.5}}}}
            {'aggs': {'a': {'sum': {'field': 'price', 'missing': 0.004}}}}
            {'aggs': {'a': {'terms': {'field': 'd'}}}}
            {'aggs': {'a': {'terms': {'field': 'at', 'include': ['2023-10-29']}}}}
            {'aggs': {'a': {'date_histogram': {'field': 'sec', 'calendar_interval': 'day', 'format': 'yyyy-MM-dd', 'time_zone': '-08:00', 'missing': '1970-01-03'}}}}
            {'aggs': {'a': {'date_range': {'field': 'day', 'ranges': [{'from': 20240101}]}}}}
            {'aggs': {'a': {'range': {'field': 'sec', 'ranges': [{'from': 1000}]}}}}
            {'aggs': {'a': {'range': {'field': 'small', 'format': '0.00', 'ranges': [{'from': 2}]}}}}
            {'aggs': {'a': {'terms': {'field': 'small'}, 'aggs': {'s': {'bucket_script': {'buckets_path': {'c': '_count'}, 'script': 'params.c * (1000 * 60 * 60 * 24 * 365)'}}}}}}""";

    @Test
    void whatIsCalledExactIsEqual(@TempDir Path state) throws MigrationException {
        try (Doris doris = SearchedCopy.realDoris();
                SearchedCopy copy = new SearchedCopy(
                        SearchedCopy.fullestServer(),
                        json(DEFINITION),
                        json(DOCUMENTS).lines().toList())) {
            QueryRunner runner = new QueryRunner(copy.copy(doris, state), copy::query);
            Outcomes outcomes = new Outcomes();
            for (String request : json(REQUESTS).lines().toList()) {
                outcomes.compare(request, Json.read("request", request), runner, copy);
            }
            System.out.println(outcomes.counts);
            assertEquals(List.of(), outcomes.faults);
        }
    }

    private static String json(String text) {
        return text.replace('\'', '"').replace("LONG", "long".repeat(100));
    }
}
