package io.es2doris.core.row;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.document.Document;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.schema.SampleRows;
import io.es2doris.core.types.DorisVersion;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowConverterTest {
    private static final String FIELDS =
            """
            "n":{"type":"long"},
            "u":{"properties":{"a":{"type":"keyword"},"b":{"type":"long"},"secret":{"type":"keyword"}}},
            "v":{"properties":{"ok":{"type":"boolean"},"k":{"type":"keyword"},
            "secret":{"type":"keyword"},"flat":{"type":"flattened"}}},
            "q":{"type":"percolator"},
            "r":{"type":"long_range"},
            "d":{"type":"double_range"},
            "m":{"type":"aggregate_metric_double","metrics":["min","value_count"]},
            "j":{"type":"join","relations":{"post":"reply"}}""";
    private static final String OPTIONS =
            "flatten_fields: [u], array_fields: [u], columns: {u.secret: {skip: true}, v.secret: {skip: true}}";

    private static void assertRow(String expected, Row row) {
        assertEquals(Tables.json(expected), Tables.values(row));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
            {}                                       | {}
            { /* note */ "\\u006e" : 1 }             | {"n":1}
            {"n":1,"n":2}                            | {"_rescued":{"n":[1,2]}}
            {"x":{"y":1},"n.z":2,"e":[],"f":null}    | {"_rescued":{"x":{"y":1},"n.z":2}}
            {"x":0.1234567890123456}                 | {"_rescued":{"x":"0.1234567890123456"}}
            {"x":[99999999999999999999,"a"]}         | {"_rescued":{"x":"[99999999999999999999,\\"a\\"]"}}
            {"":1}                                   | {"_rescued":{"_source":"{\\"\\":1}"}}
            {"u.a":"x","u":{"a":"y","new":1}}        | {"u_a":["x","y"],"_rescued":{"u.new":1}}
            {"u":5}                                  | {"_rescued":{"u":5}}
            {"u":[{"a":"x","b":1},{"b":2,"a":null}]} | {"u_a":["x",null],"u_b":[1,2]}
            {"u":[{"a":"x"},{"b":2,"secret":"s"}]}   | {"u_a":["x"],"u_b":[2],"_rescued":{"u":[{"a":"x"},{"b":2}]}}
            {"u":[{"b":1},{"b":2}],"u.b":3}          | {"u_b":[1,2,3],"_rescued":{"u":[{"b":1},{"b":2}]}}
            {"u":[{"b":1},7]}                        | {"u_b":[1],"_rescued":{"u":[{"b":1},7]}}
            {"u.secret":"s","v.secret":"s"}          | {}
            {"v":[{"secret":"s","a":1}]}             | {"v":[{"a":1}]}
            {"v":{"a.b":1,"a":{"c":2}},"v.a.b":3}    | {"v":{"a":{"b":[1,3],"c":2}}}
            {"v":{"m":1,"m.max":3}}                  | {"v":{"m":1,"m.max":3}}
            {"v":{"flat":{"app":"x","k8s.io/n":1}}}  | {"v":{"flat":{"app":"x","k8s.io/n":1}}}
            {"v":{"flat":{"a.b":1,"a":{"b":2}}}}     | {"v":{"flat":{"a":{"b":[1,2]}}}}
            {"v":{"ok":true,"other":false}}          | {"v":{"ok":true,"other":false},"_rescued":{"v.other":false}}
            {"v":{"a":[1,{"b":true}]}}               | {"v":{"a":[1,{"b":true}]},"_rescued":{"v.a":[1,{"b":true}]}}
            {"v":{"a":18446744073709551615}}         | {"v":{"a":"18446744073709551615"},"_rescued":{"v.a":18446744073709551615}}
            {"v":{"a":0.1234567890123456789}}        | {"v":{"a":0.12345678901234568},"_rescued":{"v.a":"0.1234567890123456789"}}
            {"v":{"k":1.50,"a":1.5}}                 | {"v":{"k":"1.50","a":1.5}}
            {"v":{"flat":{"a":1.50,"b":{"c":[2.0]}}}} | {"v":{"flat":{"a":"1.50","b":{"c":["2.0"]}}}}
            {"v.flat.a":1.50,"v":{"flat.b":-0}}      | {"v":{"flat":{"a":"1.50","b":"-0"}}}
            {"v":{"k":[-0,0,-7]}}                    | {"v":{"k":["-0",0,-7]}}
            {"v":{"k":[1e3,7,"x"]}}                  | {"v":{"k":["1e3",7,"x"]}}
            {"v":{"":1,"a":2}}                       | {"v":{"a":2},"_rescued":{"v.":1}}
            {"q":{"term":{"user.name":true}}}        | {"q":{"term":{"user.name":true}}}
            {"r":{"gt":1,"lte":"5"}}                 | {"r_gte":2,"r_lte":5}
            {"r":[{"gte":1},{"gte":2}]}              | {"_rescued":{"r":[{"gte":1},{"gte":2}]}}
            {"d":{"lt":1.5}}                         | {"d_lte":1.5,"_rescued":{"d":{"lt":1.5}}}
            {"m":{"min":-1.5,"value_count":3}}       | {"m_min":-1.5,"m_count":3}
            {"j":{"name":"reply","parent":1}}        | {"j_name":"reply","j_parent":"1"}
            {"j":{"name":"reply","x":1}}             | {"j_name":"reply","_rescued":{"j":{"name":"reply","x":1}}}
            """)
    void documents(String source, String expected) throws MigrationException {
        assertRow(expected, Tables.row(Tables.ofFields(FIELDS, OPTIONS), source));
    }

    @Test
    void aNewerVariantKeepsUnsignedIntegersAndTheBooleansOfListedObjects() throws MigrationException {
        TablePlan plan = Tables.of("{\"properties\":{\"v\":{\"type\":\"flattened\"}}}", "", new DorisVersion(4, 0, 0));
        String source = "{\"v\":{\"a\":[{\"c\":true}],\"b\":18446744073709551615}}";
        assertRow(source, Tables.row(plan, source));
        assertEquals(
                Tables.json("{\"v.a\":true,\"v.b\":[true,2]}"),
                Tables.values(Tables.row(plan, "{\"v\":{\"a\":true,\"b\":[true,2]}}"))
                        .get("_rescued"));
    }

    @Test
    void longKeysAndDeepNestingAreRescuedAsText() throws MigrationException {
        TablePlan plan = Tables.ofFields(FIELDS, "");
        String longest = "{\"v\":{\"" + "k".repeat(254) + "\":1}}";
        assertRow(longest, Tables.row(plan, longest));
        String key = "k".repeat(255);
        JsonNode row = Tables.values(Tables.row(plan, "{\"v\":{\"" + key + "\":1}}"));
        assertEquals("{\"v." + key + "\":1}", row.at("/_rescued/_source").asText());

        String deep = "[".repeat(900) + "1" + "]".repeat(900);
        assertEquals(
                deep,
                Tables.values(Tables.row(plan, "{\"q\":" + deep + "}"))
                        .at("/_rescued/q")
                        .asText());
        String dotted = "v" + ".a".repeat(100_000);
        row = Tables.values(Tables.row(plan, "{\"" + dotted + "\":1}"));
        assertEquals("{\"" + dotted + "\":1}", row.at("/_rescued/_source").asText());
    }

    @Test
    void eachIndexOfAFamilyIsReadByItsOwnMapping() throws MigrationException {
        RowConverter converter = new RowConverter(Tables.of(
                """
                {"a":{"mappings":{"properties":{"at":{"type":"date","format":"epoch_second"},
                   "ds":{"properties":{"type":{"type":"constant_keyword","value":"logs"}}}}}},
                 "b":{"mappings":{"properties":{"at":{"type":"date"},"env":{"type":"constant_keyword","value":"prod"}}}}}
                """,
                "",
                DorisVersion.OLDEST));
        assertRow(
                "{\"at\":\"1970-01-02 00:00:00.000\",\"ds\":{\"type\":\"logs\",\"x\":1}}",
                converter.convert(Document.of("a", "1", "{\"at\":86400,\"ds\":{\"x\":1}}")));
        assertRow("{\"ds\":{\"type\":\"logs\"}}", converter.convert(Document.of("a", "1", "{\"ds.type\":\"logs\"}")));
        assertRow(
                "{\"at\":\"1970-01-01 00:01:26.400\",\"env\":\"prod\"}",
                converter.convert(Document.of("b", "1", "{\"at\":86400}")));
        assertRow("{\"env\":\"prod\"}", converter.convert(Document.of("b", "1", "{ }")));
        assertRow("{}", converter.convert(Document.of("later", "1", "{}")));
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
            partition_field: at              | {"n":1}       | at      | REJECT_VALUE_MISSING
            partition_field: at              | {"at":"soon"} | at      | REJECT_VALUE_UNFIT
            model: unique, key_columns: [n]  | {"n":7.9}     | n       | REJECT_VALUE_UNFIT
            model: unique, key_columns: [n]  | {"n":[1,2]}   | n       | REJECT_VALUE_UNFIT
            model: unique, key_columns: [n]  | {}            | n       | REJECT_NO_KEY
            ``                               | {"n":         | _source | REJECT_NOT_JSON
            ``                               | [1]           | _source | REJECT_NOT_JSON
            ``                               | ``            | _source | REJECT_NO_SOURCE
            """)
    void rejects(String options, String source, String field, RowCode code) throws MigrationException {
        RowConverter converter =
                new RowConverter(Tables.ofFields("\"at\":{\"type\":\"date\"},\"n\":{\"type\":\"long\"}", options));
        Diagnostic cause =
                converter.convert(Document.of("t", "d7", source)).reject().orElseThrow();
        assertEquals(List.of(field, code), List.of(cause.field(), cause.code()));
        assertTrue(cause.cause().contains("d7"));
        assertEquals(Map.of(), converter.rescues().counts());
        assertRow(
                "{\"at\":\"2024-01-01 00:00:00.000\",\"n\":1}",
                converter.convert(Document.of("t", "d8", "{\"at\":\"2024\",\"n\":1}")));
    }

    @Test
    void aValuePastTheLimitOfDorisFitsOnlyAFile() throws MigrationException {
        TablePlan plan = Tables.ofFields("\"t\":{\"type\":\"text\"}", "");
        String longest = "x".repeat(1 << 20);
        assertFalse(Tables.row(plan, "{\"t\":\"" + longest + "\"}").rescued());
        Document over = Document.of("t", "1", "{\"t\":\"" + longest + "x\"}");
        RowConverter forDoris = new RowConverter(plan);
        assertTrue(
                Tables.values(forDoris.convert(over)).at("/_rescued/t").asText().contains("oversized, 1048577 bytes"));
        assertTrue(forDoris.leftOutOversized());
        RowConverter forFiles =
                new RowConverter(plan, ValueLimits.of(plan.version()).forFiles());
        assertEquals(
                longest + "x",
                Tables.values(forFiles.convert(over)).at("/_rescued/t").asText());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            textBlock =
                    """
            ["a,b","it's","[x]","","caf\\u00e9","a\\/b"] | false
            ["5\\" disk"]                                | true
            ["a\\nb"]                                    | true
            ["C:\\\\"]                                   | true
            ["'x'"]                                      | true
            "NULL"                                       | true
            """)
    void stringArraysThatStreamLoadWouldDamageNeedAnInsert(String value, boolean insert) throws MigrationException {
        TablePlan plan = Tables.ofFields("\"a\":{\"type\":\"keyword\"},\"s\":{\"type\":\"text\"}", "array_fields: [a]");
        assertEquals(
                insert, Tables.row(plan, "{\"s\":\"\\\"\",\"a\":" + value + "}").needsInsert());
    }

    @Test
    void theThreeFormsOfARow() throws MigrationException {
        TablePlan plan = Tables.ofFields(
                """
                "a":{"type":"keyword"},"d":{"type":"double"},"n":{"type":"long"},"q":{"type":"geo_shape"}""",
                "array_fields: [a], model: unique");
        Row row = Tables.row(plan, "{\"q\":\"123\",\"d\":1.5,\"a\":[\"it's\\n\",null]}");
        RowBuffer out = new RowBuffer(0);
        row.appendLoadLine(out, 7);
        row.appendFileLine(out, 7);
        row.appendTuple(out, 7);
        assertEquals(
                """
                {"_id":"1","_index":"t","q":"\\"123\\"","d":"1.5","a":["it's\\n",null]}
                {"_id":"1","_index":"t","a":["it's\\n",null],"d":1.5,"n":null,"q":"123","_seq_no":null,"_rescued":null}
                ('1','t',['it\\'s\\n',NULL],'1.5',NULL,'\\"123\\"',NULL,NULL)""",
                out.toString());
    }

    @Test
    void theTallyStaysSmallWhenEveryDocumentHasItsOwnKey() throws MigrationException {
        RowConverter converter = new RowConverter(Tables.ofFields(FIELDS, ""));
        for (int i = 0; i < 3000; i++) {
            converter.convert(Document.of("t", "1", "{\"key" + i + "\":1}"));
        }
        assertEquals(RescueTally.MAX_KEYS + 1, converter.rescues().counts().size());
        assertEquals(2000, converter.rescues().byField().get(RescueTally.OTHER_FIELDS));
    }

    @Test
    void sampleRowsShowPlainValuesRescuesAndRejects() throws MigrationException {
        TablePlan plan = Tables.ofFields("\"k\":{\"type\":\"keyword\"}", "model: unique");
        SampleRows sample = SampleRows.of(
                plan, List.of(Document.of("t", "1", "{\"k\":\"a\\\"b\",\"x\":1}"), Document.of("t", "2", "{")));
        assertEquals(List.of("_id", "_index", "k", "_seq_no", "_rescued"), sample.columns());
        assertEquals(
                List.of(
                        Optional.of("1"),
                        Optional.of("t"),
                        Optional.of("a\"b"),
                        Optional.empty(),
                        Optional.of("{\"x\":1}")),
                sample.rows().get(0).values());
        assertTrue(sample.rows().get(1).reject().isPresent());
        assertEquals(RowCode.RESCUED_UNMAPPED, sample.diagnostics().get(0).code());
    }
}
