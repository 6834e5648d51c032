package io.es2doris.core.plan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import io.es2doris.core.Plans;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.IndexMapping;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.types.Model;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayoutTest {
    private static final String FIELDS =
            "'birthday': {'type': 'date'}, 'user': {'type': 'keyword', 'ignore_above': 9}, 'price': {'type': 'float'}, '@timestamp': {'type': 'date'}";

    static String outline(TablePlan table) {
        Layout layout = table.layout();
        return layout.model() + "" + layout.keys()
                + layout.partition()
                        .map(by -> " " + by.unit() + " of " + by.column())
                        .orElse("") + (layout.hashColumns().isEmpty() ? "" : " hash" + layout.hashColumns());
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
            {}                                                  | DUPLICATE[@timestamp] DAY of @timestamp      |
            {partition_unit: none}                              | DUPLICATE[@timestamp]                        |
            {partition_field: birthday, partition_unit: year}   | DUPLICATE[birthday] YEAR of birthday         |
            {partition_field: user}                             | DUPLICATE[@timestamp]                        | PARTITION_REFUSED
            {partition_field: nope}                             | DUPLICATE[@timestamp]                        | PARTITION_REFUSED
            {array_fields: ['@timestamp']}                      | DUPLICATE[birthday]                          |
            {key_columns: [user, USER], bucket_strategy: hash(user)} | DUPLICATE[user] DAY of @timestamp hash[user] | KEY_LENGTH_LIMITED
            {bucket_strategy: hash(price)}                      | DUPLICATE[@timestamp] DAY of @timestamp      | BUCKETS_REFUSED
            {model: unique}                                     | UNIQUE[_id] hash[_id]                        |
            {table_model: unique, bucket_strategy: random}      | UNIQUE[_id] hash[_id]                        | BUCKETS_REFUSED
            {model: unique, bucket_strategy: hash(user)}        | UNIQUE[_id] hash[_id]                        | BUCKETS_REFUSED
            {model: unique, partition_field: '@timestamp'}      | UNIQUE[_id] hash[_id]                        | PARTITION_REFUSED
            {model: unique, key_columns: [_id, '@timestamp'], bucket_strategy: hash(_id)} | UNIQUE[_id, @timestamp] DAY of @timestamp hash[_id] |
            {model: unique, key_columns: [birthday]}            | UNIQUE[birthday] hash[birthday]              | ROWS_MAY_COLLAPSE
            {model: unique, key_columns: [birthday, nope]}      | UNIQUE[_id] hash[_id]                        | KEY_NOT_FOUND
            {key_columns: [price]}                              | DUPLICATE[@timestamp] DAY of @timestamp      | KEY_TYPE_REFUSED
            {key_columns: [user], array_fields: [user]}         | DUPLICATE[@timestamp] DAY of @timestamp      | ARRAY_IN_KEY
            """)
    void optionsNeverMakeAnIllegalLayout(String options, String layout, String codes) {
        TablePlan table = Plans.table(FIELDS, "table: " + options);
        assertEquals(layout, outline(table));
        assertEquals(Objects.requireNonNullElse(codes, ""), Plans.codes(table.diagnostics()));
        assertEquals(
                table.layout().keys(),
                table.columns().stream()
                        .limit(table.layout().keys().size())
                        .map(Column::name)
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
            'birthday': {'type': 'date'}, 'ip': {'type': 'ip'}        | DUPLICATE[ip]
            'ip': {'type': 'ip'}, 'shipped_at': {'type': 'date'}      | DUPLICATE[shipped_at]
            'updated_at': {'type': 'date'}, 'createTime': {'type': 'date'} | DUPLICATE[createTime] DAY of createTime
            'body': {'type': 'text'}, 'ok': {'type': 'boolean'}, 'n': {'type': 'long'} | DUPLICATE[n]
            'body': {'type': 'text'}                                  | DUPLICATE[]
            """)
    void onlyAnEventTimePartitions(String fields, String layout) {
        TablePlan table = Plans.table(fields, "");
        assertEquals(layout, outline(table));
        assertEquals(layout.endsWith("[]"), table.properties().containsKey("enable_duplicate_without_keys_by_default"));
        assertFalse(table.properties().containsKey("compaction_policy"));
    }

    @ParameterizedTest(name = "{0} {2}")
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            INDEX       | true  | {}                   | UNIQUE[_id] hash[_id]                 | _id _seq_no _batch _rescued
            INDEX       | false | {}                   | UNIQUE[_id] hash[_id]                 | _id _batch _rescued
            ALIAS       | true  | {}                   | UNIQUE[_id, _index] hash[_id, _index] | _id _index _seq_no _batch _rescued
            DATA_STREAM | true  | {}                   | DUPLICATE[@timestamp] DAY of @timestamp | _id _index _batch _rescued
            INDEX       | true  | {append_only: true}  | DUPLICATE[@timestamp]                 | _id _batch _rescued
            FILE        | false | {}                   | DUPLICATE[@timestamp]                 | _id _batch _rescued
            INDEX       | true  | {key_columns: [birthday]} | UNIQUE[birthday] hash[birthday]              | _id _batch _rescued
            INDEX       | true  | {key_columns: [birthday], append_only: true} | DUPLICATE[birthday]       | _id _batch _rescued
            INDEX       | true  | {model: unique, key_columns: [birthday]} | UNIQUE[birthday] hash[birthday] | _id _batch _rescued
            """)
    void aCopyKeepsEveryDocumentApart(
            Source.Kind kind, boolean sequenced, String options, String layout, String ownColumns) {
        Source source = new Source(
                "t",
                kind,
                List.of(new Source.Member(Plans.source(FIELDS).mappings().get(0), List.of(), sequenced)));
        TablePlan table = Plans.table(source, Profile.NONE, "{copy: {enabled: true}, table: " + options + "}");
        assertEquals(layout, outline(table));
        assertEquals(
                ownColumns,
                table.columns().stream()
                        .filter(column -> column.field().isEmpty())
                        .map(Column::name)
                        .collect(Collectors.joining(" ")));
        assertEquals(ownColumns.contains("_seq_no"), table.properties().containsKey("function_column.sequence_col"));
    }

    @Test
    void aFieldNamedLikeTheIdentityIsNotTakenForIt() {
        assertEquals(
                "_id VARCHAR(512) NOT NULL; _id_2 BIGINT",
                Plans.columns(Plans.table("'_id': {'type': 'long'}", "table: {model: unique}")));
    }

    @Test
    void routingAndTypesArePartOfTheIdentity() {
        Source source = Plans.sources(
                        "{'mappings': {'a': {'_routing': {'required': true}, 'properties': {'n': {'type': 'long'}}}, 'b': {}}}")
                .get(0);
        assertEquals(
                List.of("_id", "_routing", "_type"),
                Plans.table(source, Profile.NONE, "table: {model: unique}")
                        .layout()
                        .keys());
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
            {properties: {colocate_with: g}}                              | colocate_with          |     | PROPERTY_REFUSED
            {properties: {bloom_filter_columns: 'user,USER'}}             | bloom_filter_columns   |     | PROPERTY_REFUSED
            {properties: {compression: LZ4}}                              | compression            | LZ4 |
            {properties: {inverted_index_storage_format: V3}}             | inverted_index_storage_format | V2 | PROPERTY_REFUSED
            {model: unique, properties: {compaction_policy: time_series}} | compaction_policy      |     | PROPERTY_REFUSED
            {properties: {replication_allocation: 'tag.location.a: 1'}}   | replication_num        |     | PROPERTY_UNCHECKED
            ~{properties: {x: '1"); DROP TABLE t; --'}}~                  | x                      |     | PROPERTY_MALFORMED
            """)
    void aPropertyIsWrittenOnlyWhereDorisTakesIt(String options, String property, String value, String codes) {
        TablePlan table = Plans.table(FIELDS, "table: " + options);
        assertEquals(value, table.properties().get(property));
        assertEquals(Objects.requireNonNullElse(codes, ""), Plans.codes(table.diagnostics()));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            FAMILY | a-2024.01.01 a-2024.01.02 | created_at | {}                   | DUPLICATE
            FAMILY | a-2024.01.01 a-2024.01.02 | created_at | {append_only: false} | UNIQUE
            FAMILY | a-2024.01.01 a-2024.01.02 | created_at | {key_columns: [_id]} | UNIQUE
            FAMILY | a-2024.01.01 a-2024.01.02 | birthday   | {}                   | UNIQUE
            FAMILY | a-east a-west             | @timestamp | {}                   | UNIQUE
            ALIAS  | a-000001                  | created_at | {}                   | DUPLICATE
            ALIAS  | products_20240101         | created_at | {}                   | UNIQUE
            """)
    void onlyASeriesWithAnEventTimeIsTakenForALog(
            Source.Kind kind, String indices, String time, String options, Model model) {
        List<Field> fields = Plans.source("'" + time + "': {'type': 'date'}")
                .mappings()
                .get(0)
                .fields();
        List<Source.Member> members = Stream.of(indices.split(" ", -1))
                .map(index -> new IndexMapping(index, fields, Map.of(), Map.of(), List.of(), List.of()))
                .map(mapping -> new Source.Member(mapping, List.of(), true))
                .toList();

        TablePlan table = Plans.table(
                new Source("a", kind, members), Profile.NONE, "{copy: {enabled: true}, table: " + options + "}");

        assertEquals(model, table.layout().model());
    }
}
