package io.es2doris.core.plan;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.es2doris.core.Plans;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.profile.Profile;
import java.util.Objects;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IndexRulesTest {
    private static final String ANALYSIS =
            """
            {'analyzer': {'cased': {'tokenizer': 'whitespace'}, 'cn': {'tokenizer': 'mine', 'filter': ['stop']},
              'stemmed': {'tokenizer': 'standard', 'filter': ['lowercase', 'porter_stem']}, 'grams': {'tokenizer': 'ngram'}},
             'tokenizer': {'mine': {'type': 'ik_smart'}}}""";

    @ParameterizedTest(name = "{1} on {0}")
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
            2.1 | 'keyword'                                       | {} | INVERTED                                       |
            2.1 | 'keyword', 'index': false                       | {} |                                                |
            2.1 | 'string', 'index': 'no'                         | {} |                                                |
            2.1 | 'double'                                        | {array_fields: [f]} |                               |
            2.1 | 'long'                                          | {array_fields: [f]} | INVERTED                      |
            2.1 | 'object'                                        | {} | INVERTED                                       |
            2.1 | 'text'                                          | {} | INVERTED true unicode none true                |
            2.1 | 'match_only_text'                               | {} | INVERTED true unicode none false               |
            2.1 | 'text'                                          | {array_fields: [f]} | INVERTED                      | WORD_SEARCH_LOST
            2.1 | 'wildcard'                                      | {} | INVERTED; NGRAM_BF 1024 3                      |
            2.1 | 'wildcard'                                      | {array_fields: [f]} | INVERTED                      | ARRAY_NOT_PARSED
            3.1 | 'text', 'fields': {'k': {'type': 'keyword'}}    | {} | INVERTED es2doris_standard_lowercase true                |
            3.1 | 'keyword', 'fields': {'t': {'type': 'text'}}    | {} | INVERTED es2doris_standard_lowercase true                |
            4.0 | 'text', 'fields': {'k': {'type': 'keyword'}}    | {} | INVERTED es2doris_standard_lowercase true; INVERTED      |
            2.1 | 'text', 'analyzer': 'keyword'                   | {} | INVERTED                                       |
            2.1 | 'text', 'analyzer': 'english'                   | {} | INVERTED true unicode true                     | ANALYZER_APPROXIMATED
            2.1 | 'text', 'analyzer': 'cased'                     | {} | INVERTED false unicode none true               | ANALYZER_APPROXIMATED
            2.1 | 'text', 'analyzer': 'stemmed'                   | {} | INVERTED true unicode none true                | ANALYZER_APPROXIMATED
            2.1 | 'text', 'analyzer': 'smartcn' | {} | INVERTED true chinese coarse_grained none true | ANALYZER_APPROXIMATED
            2.1 | 'text', 'analyzer': 'jieba_index' | {} | INVERTED true chinese fine_grained none true | ANALYZER_APPROXIMATED
            2.1 | 'text', 'analyzer': 'hanlp_standard' | {} | INVERTED true chinese coarse_grained none true | ANALYZER_APPROXIMATED
            2.1 | 'text', 'analyzer': 'index_ansj' | {} | INVERTED true chinese fine_grained none true | ANALYZER_APPROXIMATED
            2.1 | 'text', 'analyzer': 'mmseg_maxword' | {} | INVERTED true chinese fine_grained none true | ANALYZER_APPROXIMATED
            3.1 | 'text', 'analyzer': 'ik' | {} | INVERTED true ik ik_max_word none true |
            3.1 | 'text', 'analyzer': 'cased' | {} | INVERTED es2doris_whitespace true |
            3.1 | 'text', 'analyzer': 'simple' | {} | INVERTED es2doris_letter_lowercase true |
            3.1 | 'text', 'analyzer': 'stemmed' | {} | INVERTED es2doris_standard_lowercase true | ANALYZER_APPROXIMATED
            3.1 | 'text', 'analyzer': 'english' | {} | INVERTED true unicode true | ANALYZER_APPROXIMATED
            3.1 | 'text', 'search_analyzer': 'simple' | {} | INVERTED es2doris_standard_lowercase true | ANALYZER_APPROXIMATED
            3.1 | 'text' | {custom_analyzers: false} | INVERTED true unicode none true |
            2.1 | 'semantic_text' | {} | INVERTED true unicode none true | SEMANTIC_SEARCH_LOST
            2.1 | 'keyword', 'normalizer': 'lowercase' | {} | INVERTED | NORMALIZER_LOST
            2.1 | 'long', 'null_value': 0 | {} | INVERTED | NULL_VALUE_LOST
            2.1 | 'ip' | {} | INVERTED |
            2.1 | 'date' | {} | INVERTED |
            2.1 | 'date' | {key_columns: [f]} | |
            2.1 | 'long', 'index': false | {} | |
            2.1 | 'long', 'time_series_metric': 'gauge' | {} | |
            2.1 | 'boolean' | {} | |
            3.1 | 'double' | {} | |
            4.0 | 'double' | {} | INVERTED |
            3.0 | 'text', 'analyzer': 'ik_max_word'               | {} | INVERTED true chinese fine_grained none true   | IK_UNAVAILABLE
            3.1 | 'text', 'analyzer': 'cn'                        | {} | INVERTED true ik ik_smart true                 |
            3.1 | 'text', 'fields': {'c': {'type': 'text', 'analyzer': 'ik_smart'}} | {} | INVERTED true ik ik_smart none true | ANALYZER_DROPPED
            2.1 | 'text', 'analyzer': 'grams'                     | {} | INVERTED true unicode none true                | ANALYZER_UNKNOWN
            2.1 | 'text', 'analyzer': 'undefined'                 | {} | INVERTED true unicode none true                | ANALYZER_UNKNOWN
            2.1 | 'text'                                          | {columns: {f: {index: false}}} |                    |
            2.1 | 'long'                                          | {columns: {f: {index: inverted}}} | INVERTED        |
            2.1 | 'double'                                        | {columns: {f: {index: inverted}}} |                 | INDEX_REFUSED
            4.0 | 'dense_vector', 'dims': 3, 'similarity': 'l2_norm' | {} |                                             | VECTOR_NOT_INDEXED
            4.0 | 'dense_vector', 'dims': 3, 'similarity': 'l2_norm' | {columns: {f: {index: ann}}} | ANN 3 hnsw l2_distance | VECTOR_INDEXED
            3.0 | 'dense_vector', 'dims': 3, 'similarity': 'l2_norm' | {columns: {f: {index: ann}}} |                   | VECTOR_NOT_INDEXED
            4.0 | 'dense_vector', 'dims': 3, 'similarity': 'cosine'  | {columns: {f: {index: ann}}} |                   | VECTOR_NOT_INDEXED
            4.0 | 'knn_vector', 'dimension': 3                    | {model: unique, columns: {f: {index: ann}}} |       | VECTOR_NOT_INDEXED
            """)
    void eachFieldHasItsIndexes(String version, String definition, String options, String indexes, String codes) {
        Source source = Plans.sources("{'settings': {'analysis': " + ANALYSIS
                        + "}, 'mappings': {'properties': {'k': {'type': 'long'}, 'f': {'type': " + definition + "}}}}")
                .get(0);
        TablePlan table =
                Plans.table(source, Profile.NONE, "{doris: {version: " + version + "}, table: " + options + "}");
        // Property values, in the order of their names.
        String found = table.indexes().stream()
                .filter(index -> index.column().equals("f"))
                .map(index ->
                        (index.kind() + " " + String.join(" ", index.written().values())).strip())
                .collect(Collectors.joining("; "));
        assertEquals(Objects.requireNonNullElse(indexes, ""), found);
        assertEquals(Objects.requireNonNullElse(codes, ""), Plans.codes(table.diagnostics()));
        assertEquals(found.startsWith("ANN"), !table.column("f").orElseThrow().nullable());
    }
}
