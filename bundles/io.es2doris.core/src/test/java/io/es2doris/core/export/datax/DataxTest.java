package io.es2doris.core.export.datax;

import static io.es2doris.core.export.Exports.convert;
import static io.es2doris.core.export.Exports.export;
import static io.es2doris.core.export.Exports.found;
import static io.es2doris.core.export.Exports.pasted;
import static io.es2doris.core.export.Exports.reading;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.Plans;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.export.Export;
import io.es2doris.core.export.format.ExportCode;
import io.es2doris.core.imports.DataxLoadSettings;
import io.es2doris.core.mapping.datax.DataxCode;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.ExportKeys.Kind;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.text.Json;
import io.es2doris.core.types.Model;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DataxTest {
    private static final String TARGET = "doris: {host: fe, database: shop, user: loader, password: doris-secret}";
    private static final String WRITER = "/job/content/0/writer/parameter";

    private static String feed(String reader, String writer) {
        return "{'job': {'content': [{'reader': {'name': 'mysqlreader', 'parameter': {" + reader + "}},\n// the index\n"
                + "'writer': {'name': 'elasticsearchwriter', 'parameter': {'index': 'items', 'accessKey': 'es-secret', "
                + writer + ",}}}]}}";
    }

    private static Export retargeted(String reader, String writer) throws Exception {
        return export(pasted(feed(reader, writer), TARGET), Kind.DATAX);
    }

    private static JsonNode tree(Export export) throws Exception {
        return Json.read("job", export.text().orElseThrow());
    }

    @Test
    void aColumnListIsAMapping() throws Exception {
        TablePlan table = convert(pasted(
                        feed(
                                "",
                                """
                'column': [{'name': 'pk', 'type': 'long'}, {'name': 'title', 'type': 'TEXT', 'analyzer': 'smartcn'},
                  {'name': 'sizes', 'type': 'integer', 'array': true}, {'name': 'v', 'type': 'version'},
                  {'name': 'seen', 'type': 'date', 'format': 'yyyy-MM-dd'}, {'name': 'day', 'type': 'date', 'format': 'yyyy-MM-dd', 'origin': true}]"""),
                        ""))
                .plan()
                .tables()
                .get(0);

        assertEquals("items", table.name());
        assertEquals(
                "_id VARCHAR(512) NOT NULL; title TEXT; sizes ARRAY<INT>; seen DATETIME(3); day DATE",
                Plans.columns(table));
        assertEquals(Model.UNIQUE, table.layout().model());
        assertEquals("chinese", table.indexes().get(0).properties().get("parser"));
    }

    @Test
    void theExampleFeedsTheNewTableByPosition() throws Exception {
        Export export = export(
                reading(Plans.checkout().resolve("examples/datax-mysql-to-elasticsearch.json"), TARGET), Kind.DATAX);
        JsonNode job = tree(export);

        assertEquals("doriswriter", job.at("/job/content/0/writer/name").asText());
        assertEquals(
                List.of("read_1", "title", "read_3", "price", "created_at"), Json.texts(job.at(WRITER + "/column")));
        assertEquals(
                Plans.json("[{'jdbcUrl':'jdbc:mysql://fe:9030/shop','selectedDatabase':'shop','table':['products']}]"),
                job.at(WRITER + "/connection").toString());
        assertEquals("fe:8030", job.at(WRITER + "/loadUrl/0").asText());
        assertEquals(
                "json true true",
                Stream.of("format", "strip_outer_array", "strict_mode")
                        .map(key -> job.at(WRITER + "/loadProps/" + key).asText())
                        .collect(Collectors.joining(" ")));
        String columns = job.at(WRITER + "/loadProps/columns").asText();
        assertTrue(columns.contains("`tags` = split_by_string(`read_3`, ',')"), columns);
        assertTrue(columns.contains("'%Y-%m-%d %H:%i:%s') AS DATETIME(6)), 'Asia/Shanghai', '+00:00')"), columns);
        assertEquals(2, job.at("/job/setting/speed/channel").asInt());
        assertEquals(List.of(), export.losses());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
            'column': [{'name': 'a', 'type': 'id'}, {'name': 'b', 'type': 'id'}, {'name': 'c', 'type': 'long'}]                 | `_id` = ifnull(nullif(ifnull(concat(CAST(`read_1` AS STRING), ifnull(CAST(`read_2` AS STRING), 'null')), CAST(`read_2` AS STRING)), ''), uuid())
            'column': [{'name': 'a', 'type': 'long'}, {'name': 'b', 'type': 'long'}, {'name': 'k', 'type': 'id', 'combineFields': ['b', 'a']}] | `_id` = ifnull(nullif(concat_ws('-', ifnull(CAST(`b` AS STRING), ''), ifnull(CAST(`a` AS STRING), '')), ''), uuid())
            'primaryKeyInfo': {'column': ['a']}, 'column': [{'name': 'a', 'type': 'long'}]                                       | `_id` = ifnull(nullif(concat_ws('', ifnull(CAST(`a` AS STRING), '')), ''), uuid())
            'splitter': '\\\\.', 'column': [{'name': 'a', 'type': 'long', 'array': true}]                                        | `a` = CAST(split_by_string(`read_1`, '.') AS ARRAY<BIGINT>)
            'column': [{'name': 'read_1', 'type': 'ip'}]                                                                         | CAST(IF(instr(`_read_1`, ':') > 0, `_read_1`, concat('::ffff:', `_read_1`)) AS IPV6), NULL)
            """)
    void dorisDoesWhatTheOldWriterDid(String writer, String expression) throws Exception {
        String columns =
                tree(retargeted("", writer)).at(WRITER + "/loadProps/columns").asText();

        assertTrue(columns.endsWith(expression), columns);
    }

    @Test
    void whatCannotCarryOverIsNamedAndMustBeAccepted(@TempDir Path folder) throws Exception {
        Export export = retargeted(
                "",
                """
                'cleanup': true, 'actionType': 'update', 'column': [{'name': 'a', 'type': 'long'}, {'name': 'b', 'type': 'binary'},
                  {'name': 'r', 'type': 'long_range'}, {'name': 'v', 'type': 'version'}]""");

        assertEquals(
                List.of(
                        "DATAX_VALUE_DAMAGED r",
                        "DATAX_COLUMN_DROPPED v",
                        "DATAX_OPTION_DROPPED actionType: update",
                        "DATAX_OPTION_DROPPED cleanup"),
                found(export.losses()));
        assertEquals(
                List.of("a", "b", "read_3", "read_4"), Json.texts(tree(export).at(WRITER + "/column")));

        assertFalse(tree(export).at(WRITER).has("preSql"));
        assertTrue(assertThrows(MigrationException.class, () -> export.save(folder.resolve("job.json")))
                .is(ExportCode.EXPORT_LOSES_DATA));
        assertFalse(Files.exists(folder.resolve("job.json")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'password': 'my-secret'",
                "'userPassword': 'my-secret', 'accessKey': 'other-secret'",
                "'hadoopConfig': {'fs.s3a.secret.key': 'my-secret'}",
                "'connection': [{'jdbcUrl': ['jdbc:mysql://h/d?user=u&password=my-secret&ssl=true']}]",
                "'jdbcUrl': 'jdbc:sqlserver://h;password={my;secret};x=1'",
                "'jdbcUrl': 'jdbc:oracle:thin:scott/my-secret@h:1521:x'",
                "'address': ['mongodb://u:my@secret@h:27017']"
            })
    void noSecretIsWritten(String reader) throws Exception {
        String text = retargeted(reader, "'column': [{'name': 'a', 'type': 'long'}]")
                .text()
                .orElseThrow();

        assertFalse(text.replace("s3a.secret", "").contains("secret"), text);
        assertTrue(text.contains("${SOURCE_PASSWORD}") && text.contains("${DORIS_PASSWORD}"), text);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
            'column': ['a', 'b'] | 'column': [{'name': 'a', 'type': 'long'}]                                  | DATAX_COLUMN_COUNT
            'column': ['*']      | 'deleteBy': [{'a': 1}], 'column': [{'name': 'a', 'type': 'long'}]          | DATAX_NOT_AN_INSERT
            'column': ['*']      | 'column': [{'name': 'a'}]                                                  | DATAX_KEY_MISSING
            'column': ['*']      | 'column': [{'name': 'a', 'type': 'long'}, {'name': 'a', 'type': 'text'}]   | DATAX_COLUMN_TWICE
            """)
    void aJobThatWouldLoadWrongRowsIsRefused(String reader, String writer, DataxCode code) {
        assertEquals(
                code,
                assertThrows(MigrationException.class, () -> retargeted(reader, writer))
                        .diagnostic()
                        .code());
    }

    @Test
    void anAddaxJobInYamlKeepsItsShape() throws Exception {
        Job job = Plans.job(TARGET)
                .with(
                        SourceKeys.TEXT,
                        """
                job:
                  content:
                    reader: {name: streamreader}
                    writer:
                      name: elasticsearchwriter
                      parameter: {index: items, column: [{name: a, type: long, array: false}]}
                """);

        assertEquals(
                "shop",
                tree(export(job, Kind.DATAX))
                        .at("/job/content/writer/parameter/connection/database")
                        .asText());
    }

    private static DataxLoadSettings loading(String parameters) throws Exception {
        return DataxLoadSettings.of(pasted(
                "{'job': {'content': [{'writer': {'name': 'doriswriter', 'parameter': {" + parameters + "}}}]}}", ""));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'feLoadUrl': ['fe:8030'], 'jdbcUrl': 'jdbc:mysql://fe:9031/', 'database': 'd', 'table': 't', 'maxBatchRows': 500, 'maxBatchByteSize': 10485760",
                "'loadUrl': ['fe:8030'], 'connection': [{'jdbcUrl': 'jdbc:mysql://fe:9031/x', 'selectedDatabase': 'd', 'table': ['t']}], 'maxBatchRows': 500, 'batchSize': 10485760",
                "'loadUrl': ['fe:8030'], 'connection': {'jdbcUrl': 'jdbc:mysql://fe:9031', 'database': 'd', 'table': ['t']}, 'batchSize': 500, 'maxBatchSize': 10485760"
            })
    void everyFormOfDoriswriterGivesTheSameSettings(String form) throws Exception {
        DataxLoadSettings settings = loading(
                form + ", 'username': 'u', 'password': 'p', 'loadProps': {'format': 'csv', 'exec_mem_limit': 9}");

        assertEquals(
                Plans.job(
                        """
                        doris: {host: fe, port: 9031, user: mine, database: d}
                        output: {table_name: t}
                        copy: {load_urls: ['fe:8030'], batch_rows: 500, batch_mb: 10, load_properties: {exec_mem_limit: 9}}"""),
                settings.under(Plans.job("doris: {user: mine}"), true));
        assertEquals(
                List.of("DATAX_SETTING_IGNORED password", "DATAX_SETTING_IGNORED loadProps.format"),
                found(settings.diagnostics()));
    }

    @Test
    void sqlIsTakenOnlyOnceConfirmedAndVariablesNever() throws Exception {
        DataxLoadSettings settings =
                loading("'preSql': ['TRUNCATE TABLE @table'], 'postSql': [''], 'table': '${table}'");

        assertEquals(List.of("TRUNCATE TABLE @table"), settings.sql());
        assertEquals(Job.EMPTY, settings.under(Job.EMPTY, false));
        assertEquals(
                settings.sql(),
                settings.under(Job.EMPTY, true).get(CopyKeys.SQL_BEFORE).orElseThrow());
        assertEquals(List.of("DATAX_VALUE_SKIPPED output.table_name"), found(settings.diagnostics()));
    }

    private static Export retargetedText(String job) throws Exception {
        return export(Plans.job(TARGET).with(SourceKeys.TEXT, job), Kind.DATAX);
    }

    @Test
    void aJobIsReadAsDataxReadsItAndKeepsItsVariables() throws Exception {
        Export export = retargetedText(
                """
    {job: {"setting": {"speed": {"channel": ${channels}}}, "content": [{
      "reader": {"name": "mysqlreader", "parameter": {"password": $secret, "querySql": ["select a
         from t -- it's"]}},
      'writer': {'name': 'elasticsearchwriter', 'parameter': {'index': 'items_${day}', 'index': 'items_${day}',
        'column': [{'name': 'a', 'type': 'long'}]}}}]}}""");
        String text = export.text().orElseThrow();
        assertTrue(
                text.contains("\"channel\": ${channels}\n")
                        && text.contains("\"password\": ${secret},")
                        && text.contains("select a\\n"),
                text);
        assertEquals("items-datax.json", export.fileName());
        assertTrue(found(export.diagnostics()).stream().anyMatch(said -> said.startsWith("NAME_HAS_VARIABLE")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'name': 'elasticsearchwriter', 'parameter': {%s}}",
                "{'writer': {'name': 'elasticsearchwriter', 'parameter': {%s}}}",
                "[{'writer': {'name': 'elasticsearch7writer', 'parameter': {%s}}}]",
                "{'content': [{'writer': {'name': 'eswriter', 'parameter': {%s}}}]}",
                "{'steps': [{'stepType': 'elasticsearch', 'category': 'writer', 'parameter': {%s}}]}"
            })
    void aWriterByItselfOrOfAForkIsAMapping(String shape) throws Exception {
        String text = shape.formatted(
                "'index': 'items', 'column': [{'name': 'n', 'type': 'int'}, {'name': 'create_time', 'type': 'date'}]");
        TablePlan table = convert(pasted(text, "")).plan().tables().get(0);
        assertEquals("items: create_time DATETIME(3); n INT", table.name() + ": " + Plans.columns(table));
    }

    @Test
    void aJobThatReadsElasticsearchNamesTheSource() throws Exception {
        Job job = pasted(
                """
    {'job': {'content': [{'writer': {'name': 'doriswriter', 'parameter': {'database': 'd'}},
      'reader': {'name': 'elasticsearchreader', 'parameter': {'endpoint': 'http://u:es-secret@es:9200', 'index': 'firms',
        'accessId': 'reader', 'accessKey': 'es-secret', 'search': [{'size': 5, 'query': {'term': {'a': 1}}}]}}}]}}""",
                "");
        assertTrue(assertThrows(MigrationException.class, () -> convert(job))
                .getMessage()
                .contains("--es-url http://es:9200 --es-index firms"));
        assertEquals(
                Plans.job(
                        "{source: {url: 'http://es:9200', index: firms, user: reader}, doris: {database: d}, copy: {query: '{\"term\":{\"a\":1}}'}}"),
                DataxLoadSettings.of(job).under(Job.EMPTY, false));
    }

    @Test
    void bytesReachATextColumnAsTextOrAreALoss() throws Exception {
        String writer = "'column': [{'name': 'n', 'type': 'long'}, {'name': 'k', 'type': 'keyword'}]";
        assertTrue(tree(retargeted("", writer))
                .at("/job/content/0/transformer/0/parameter/code")
                .asText()
                .startsWith("for (int i : [1])"));
        assertFalse(tree(retargeted("'column': [{'type': 'long'}, {'type': 'string'}]", writer))
                .at("/job/content/0")
                .has("transformer"));
        String scripted = feed("", writer).replace("'reader':", "'transformer': [{'name': 'dx_groovy'}], 'reader':");
        assertTrue(Diagnostic.any(retargetedText(scripted).losses(), DataxCode.DATAX_BYTES_FOLDED));
    }

    @Test
    void aLoadThatDerivesEveryColumnIsNotStrict() throws Exception {
        assertEquals(
                "false",
                tree(retargeted("", "'column': [{'name': 'a', 'type': 'ip'}, {'name': 'b', 'type': 'date'}]"))
                        .at(WRITER + "/loadProps/strict_mode")
                        .asText());
    }
}
