package io.es2doris.core.plan;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.es2doris.core.Plans;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.profile.Profile;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypeRulesTest {
    @ParameterizedTest(name = "{0} -> {1}")
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
            'byte'                                            | f TINYINT                                |
            'short'                                           | f SMALLINT                               |
            'integer'                                         | f INT                                    |
            'long'                                            | f BIGINT                                 |
            'unsigned_long'                                   | f LARGEINT                               |
            'boolean'                                         | f BOOLEAN                                |
            'float'                                           | f DOUBLE                                 |
            'half_float'                                      | f DOUBLE                                 |
            'scaled_float', 'scaling_factor': 100.0           | f DECIMAL(38, 2)                         |
            'scaled_float', 'scaling_factor': 1               | f DECIMAL(38, 0)                         |
            'scaled_float', 'scaling_factor': 4               | f DOUBLE                                 |
            'scaled_float', 'scaling_factor': 0.1             | f DOUBLE                                 |
            'scaled_float', 'scaling_factor': 1e40            | f DOUBLE                                 |
            'keyword'                                         | f VARCHAR(65533)                         |
            'keyword', 'ignore_above': 256                    | f STRING                                 |
            'keyword', 'index': false                         | f VARCHAR(65533)                         |
            'keyword', 'index': false, 'doc_values': false    | f STRING                                 |
            'constant_keyword', 'value': 'x'                  | f VARCHAR(65533)                         |
            'version'                                         | f VARCHAR(65533)                         |
            'text', 'fields': {'raw': {'type': 'keyword'}}    | f TEXT                                   |
            'search_as_you_type'                              | f TEXT                                   |
            'wildcard'                                        | f STRING                                 |
            'binary'                                          | f STRING                                 |
            'string'                                          | f TEXT                                   |
            'string', 'index': 'not_analyzed'                 | f VARCHAR(65533)                         |
            'date'                                            | f DATETIME(3)                            |
            'date', 'format': 'epoch_second'                  | f DATETIME(3)                            |
            'date', 'format': 'dd MMM yyyy'                   | f DATE                                   |
            ~'date', 'format': 'yyyy-MM-dd||strict_year'~     | f DATE                                   |
            ~'date', 'format': 'yyyy-MM-dd||epoch_millis'~    | f DATETIME(3)                            |
            'date', 'format': 'yyyy-MM-ddXXX'                 | f DATETIME(3)                            |
            'date', 'format': 'date_hour'                     | f DATETIME(3)                            |
            'date_nanos'                                      | f DATETIME(6)                            | NANOSECONDS_CUT
            'ip'                                              | f IPV6                                   |
            'long_range'                                      | f_gte BIGINT; f_lte BIGINT               | RANGE_AS_COLUMNS
            'float_range'                                     | f_gte DOUBLE; f_lte DOUBLE               | RANGE_AS_COLUMNS
            'date_range'                                      | f_gte DATETIME(3); f_lte DATETIME(3)     | RANGE_AS_COLUMNS
            'ip_range'                                        | f_gte VARCHAR(64); f_lte VARCHAR(64)     | RANGE_AS_COLUMNS
            'aggregate_metric_double', 'metrics': ['value_count', 'max'] | f_count BIGINT; f_max DOUBLE  |
            'object'                                          | f VARIANT                                |
            'flattened'                                       | f VARIANT                                | DOTTED_KEYS_NOT_INDEXED VARIANT_PATHS_OPEN
            'nested'                                          | f VARIANT                                | NESTED_AS_VARIANT
            'geo_point'                                       | f VARIANT                                | POINT_AS_VARIANT
            'knn_vector', 'dimension': 3                      | f ARRAY<FLOAT>                           | VECTOR_NOT_INDEXED
            'join'                                            | f_name VARCHAR(65533); f_parent VARCHAR(512) | JOIN_AS_COLUMNS
            'percolator'                                      | f JSON                                   | SEARCH_ONLY_TYPE
            'token_count'                                     | f STRING                                 | KEPT_AS_WRITTEN
            'from_a_plugin'                                   | f JSON                                   | UNKNOWN_TYPE
            'alias', 'path': 'x'                              | ~~                                       | FIELD_COMPUTED NO_FIELDS
            """)
    void eachTypeHasItsColumns(String definition, String columns, String codes) {
        TablePlan table = Plans.table("'f': {'type': " + definition + "}", "");
        assertEquals(columns, Plans.columns(table));
        assertEquals(
                Objects.requireNonNullElse(codes, ""),
                Plans.codes(table.diagnostics()).replaceAll(" ?NO_KEY ?", " ").strip());
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
            {}                                                     | n INT; ip IPV6; u VARIANT                          |
            {ip_type: ipv4, array_fields: [ip, u, u.tags]}         | n INT; ip ARRAY<IPV4>; u VARIANT                   |
            {flatten_fields: [u], array_fields: [u.tags]}          | n INT; ip IPV6; u_tags ARRAY<TEXT>; u_geo VARIANT  |
            {flatten_fields: [u.geo]}                              | n INT; ip IPV6; u_tags TEXT; u_geo_x DOUBLE        |
            {flatten_fields: ['*'], array_fields: [u]}             | n INT; ip IPV6; u_tags ARRAY<TEXT>; u_geo_x ARRAY<DOUBLE> |
            {flatten_fields: ['*'], columns: {u.geo: {flatten: false}}, types: {text: STRING}} | n INT; ip IPV6; u_tags STRING; u_geo VARIANT |
            {flatten_fields: [n]}                                  | n INT; ip IPV6; u VARIANT                          | CANNOT_FLATTEN
            {columns: {n: {name: count, type: bigint}, ip: {skip: true}}, types: {integer: SMALLINT}} | count BIGINT; u VARIANT | FIELD_SKIPPED
            {types: {flaot: FLOAT, byte: INT}}                     | n INT; ip IPV6; u VARIANT                          | OPTION_MATCHES_NOTHING
            {columns: {u.tags: {name: tags}}}                      | n INT; ip IPV6; u VARIANT                          | SETTING_INSIDE_OBJECT
            {array_fields: [nope]}                                 | n INT; ip IPV6; u VARIANT                          | OPTION_MATCHES_NOTHING
            {columns: {U: {name: x}}}                              | n INT; ip IPV6; u VARIANT                          | OPTION_MATCHES_NOTHING
            """)
    void optionsShapeTheColumns(String options, String columns, String codes) {
        TablePlan table = Plans.table(
                "'n': {'type': 'integer'}, 'ip': {'type': 'ip'}, 'u': {'properties': {'tags': {'type': 'text', 'index': false}, 'geo': {'properties': {'x': {'type': 'float'}}}}}",
                "table: " + options);
        assertEquals(columns, Plans.columns(table));
        assertEquals(Objects.requireNonNullElse(codes, ""), Plans.codes(table.diagnostics()));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
            '_source': {'enabled': false}   | {}                                   | SOURCE_DISABLED
            '_source': {'excludes': ['a']}  | {}                                   | SOURCE_PRUNED
            '_source': {'mode': 'synthetic'}| {}                                   | SOURCE_SYNTHETIC
            'dynamic': true                 | {'index': {'mode': 'time_series'}}   | SOURCE_SYNTHETIC
            'dynamic': true                 | {'index.mode': 'logsdb', 'index.mapping.source.mode': 'stored'} | ~~
            'dynamic': 'false'              | {}                                   | DYNAMIC_OFF
            '_meta': {'doris': {'array_fields': ['A']}} | {}                       | ARRAY_HINT_UNMATCHED
            'dynamic': 'strict'             | {}                                   | ~~
            """)
    void warnsWhereDocumentsAreNotWhatTheMappingSays(String root, String settings, String codes) {
        Source source = Plans.sources("{'settings': " + settings + ", 'mappings': {" + root
                        + ", 'properties': {'a': {'type': 'long'}}}}")
                .get(0);
        assertEquals(codes, Plans.codes(Plans.table(source, Profile.NONE, "").diagnostics()));
    }

    @ParameterizedTest
    @CsvSource({"2.1, 1046, a VARIANT; b VARIANT", "2.1, 1047, a VARIANT; b JSON", "3.1, 5000, a VARIANT; b VARIANT"})
    void theWidestObjectsBecomeJsonWhenTheTableWouldPassThePathLimit(String version, int paths, String columns) {
        Function<Integer, String> object = count -> IntStream.range(0, count)
                .mapToObj(i -> "'f" + i + "': {'type': 'long'}")
                .collect(Collectors.joining(",", "{'properties': {", "}}"));
        assertEquals(
                columns,
                Plans.columns(Plans.table(
                        "'a': " + object.apply(1000) + ", 'b': " + object.apply(paths),
                        "doris: {version: " + version + "}")));
    }
}
