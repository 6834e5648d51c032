package io.es2doris.core.query;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.Plans;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.text.Json;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplyDifferenceTest {
    private static JsonNode read(String text) throws MigrationException {
        return Json.read("reply", Plans.json(text));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
            sum         | {'value': 0.20000000298}                       | {'value': 0.2}                                 | ``
            sum         | {'value': 0.2}                                 | {'value': 0.2001}                              | a.value
            sum         | {'value': 0.0}                                 | {'value': null}                                | a.value
            max         | {'value': 1704067200000.0}                     | {'value': 1704067200001.0}                     | a.value
            avg         | {'value': 1704067200000.5}                     | {'value': 1704067260000.5}                     | a.value
            cardinality | {'value': 10100}                               | {'value': 10000}                               | ``
            cardinality | {'value': 51}                                  | {'value': 50}                                  | a.value
            terms       | {'buckets': [{'key': 'x', 'doc_count': 1001}]} | {'buckets': [{'key': 'x', 'doc_count': 1000}]} | a.buckets["x"].doc_count
            terms       | {'buckets': [{'key': 'x'}, {'key': 'y'}]}      | {'buckets': [{'key': 'y'}, {'key': 'x'}]}      | a.buckets[0]
            terms       | {'buckets': [{'key': 'x'}]}                    | {'buckets': [{'key': 'x'}, {'key': 'y'}]}      | a.buckets[1]
            terms       | {'buckets': [{'key': 'NaN'}]}                  | {'buckets': [{'key': 'Infinity'}]}             | a.buckets[0]
            terms       | {'buckets': [{'key': 2147483647}]}             | {'buckets': [{'key': -2147483648}]}            | a.buckets[0]
            filters     | {'buckets': {'meta': {'doc_count': 1}}}        | {'buckets': {'meta': {'doc_count': 2}}}        | a.buckets.meta.doc_count
            top_hits    | {'hits': {'hits': [{'_id': '1', 'sort': [1]}]}} | {'hits': {'hits': [{'_id': '2', 'sort': [1]}]}} | ``
            top_hits    | {'hits': {'hits': [{'_id': '1', 'sort': [1]}]}} | {'hits': {'hits': [{'_id': '1', 'sort': [2]}]}} | a.hits.hits[0]
            """)
    void namesThePlaceUnlessItIsRoundingOrATie(String type, String theirs, String ours, String place)
            throws MigrationException {
        Optional<Diagnostic> found = ReplyDifference.find(
                read("{'aggs': {'a': {'" + type + "': {}}}}"),
                read("{'aggregations': {'a': " + theirs + "}}"),
                read("{'aggregations': {'a': " + ours + "}}"));

        assertEquals(
                place,
                found.map(difference -> difference.field().replace("aggregations.", ""))
                        .orElse(""));
    }
}
