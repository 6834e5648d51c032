package io.es2doris.core.mapping;

import static io.es2doris.core.Plans.json;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.Plans;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.text.TextCode;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileShapesTest {
    private static final String A = "{'properties': {'a': {'type': 'long'}}}";
    private static final String B = "{'properties': {'b': {'type': 'ip'}}}";

    @TempDir
    Path folder;

    private static String outline(List<Source> sources) {
        return sources.stream()
                .map(source -> source.name()
                        + FieldUnion.of(source.mappings()).fields().stream()
                                .flatMap(Field::tree)
                                .map(field -> field.path() + ":" + field.type())
                                .toList())
                .collect(Collectors.joining(" "));
    }

    static Stream<Arguments> shapes() {
        return Stream.of(
                Arguments.of(
                        "{'i': {'mappings': " + A + "}, 'j': {'aliases': {}, 'mappings': " + B + "}}",
                        "i[a:long] j[b:ip]"),
                Arguments.of("{'i': {'mappings': {'doc': " + A + "}}}", "i[a:long]"),
                Arguments.of(
                        "{'i': {'mappings': {'_default_': " + B + ", 'x': " + A + ", 'y': {}}}}", "i[b:ip, a:long]"),
                Arguments.of(
                        "{'i': {'mappings': {'x': " + A + ", 'y': {'properties': {'a': {'type': 'string'}}}}}}",
                        "i[a:text]"),
                Arguments.of("{'settings': {}, 'mappings': " + A + "}", "t[a:long]"),
                Arguments.of(A, "t[a:long]"),
                Arguments.of("{\u00A0'properties':\u3000{'a\u00A0b': {'type': 'long'}}}", "t[a\u00A0b:long]"),
                Arguments.of(
                        "{'name': 'x', 'index_template': {'index_patterns': ['x'], 'template': {'mappings': " + A
                                + "}}}",
                        "x[a:long]"),
                Arguments.of("{'component_template': {'template': {'mappings': " + A + "}}}", "t[a:long]"),
                Arguments.of("{'gb': {'tweet': " + A + "}}", "gb[a:long]"),
                Arguments.of("{'index': 'x', 'body': {'mappings': " + A + "}}", "x[a:long]"),
                Arguments.of("{'type': 'index', 'value': {'index': 'x', 'mappings': " + A + "}}", "t[a:long]"),
                Arguments.of(
                        "{'cluster_name': 'c', 'metadata': {'indices': {'i': {'mappings': [{'_doc': " + A + "}]}}}}",
                        "i[a:long]"),
                Arguments.of("{'i': {'mappings': " + A + "}, 'j': {}}", "i[a:long] j[]"),
                Arguments.of("{'mappings': {'dynamic': 'strict', 'doc': " + A + "}}", "t[a:long]"),
                Arguments.of(
                        "PUT i\n{'mappings': " + A
                                + "}\n{'acknowledged': true}\nPut it in a second index too:\nPUT /<j-{now/d}>\n{'mappings': "
                                + B + "}",
                        "i[a:long] j[b:ip]"),
                Arguments.of(
                        "PUT i\n{'mappings': " + A + "}\nPUT j\n{}\nPUT i,j/_mapping\n" + B + "\nPUT j*/_mapping\n" + A,
                        "i[a:long, b:ip] j[b:ip, a:long]"),
                Arguments.of(
                        "PUT _index_template/x\n{'index_patterns': 'l-*', 'template': {'mappings': " + A
                                + "}}\nPUT l-1\n{'mappings': " + B + "}",
                        "x[a:long] l-1[a:long, b:ip]"),
                Arguments.of("```json\r\n" + A + "\r\n```\r\n", "t[a:long]"));
    }

    static Stream<Arguments> moreShapes() {
        return Stream.of(
                Arguments.of("{'tweet': " + A + "}", "t[a:long]"),
                Arguments.of("{'a': {'type': 'long'}, 'o': " + B + "}", "t[a:long, o:object, o.b:ip]"),
                Arguments.of("{'template': 'x-*', 'mappings': {'_default_': " + A + "}}", "t[a:long]"),
                Arguments.of(
                        "{'legacy': {'order': 0, 'index_patterns': ['x'], 'mappings': " + A + "}}", "legacy[a:long]"),
                Arguments.of("{'index_patterns': ['x'], 'template': {'mappings': " + A + "}}", "t[a:long]"),
                Arguments.of("{'template': {'mappings': " + A + "}}", "t[a:long]"),
                Arguments.of("{'template': {'mappings': " + A + "}, '_meta': {'x': 1}}", "t[a:long]"),
                Arguments.of(
                        "{'index_templates': [{'name': 'x', 'index_template': {'composed_of': ['c'], 'template': {'mappings': "
                                + A + "}}}]}\n"
                                + "{'component_templates': [{'name': 'c', 'component_template': {'template': {'mappings': "
                                + B + "}}}]}",
                        "x[b:ip, a:long]"),
                Arguments.of("'{\\'i\\': {\\'mappings\\': " + A.replace("'", "\\'") + "}}'", "i[a:long]"),
                Arguments.of("[{'i': {'mappings': " + A + "}}]", "i[a:long]"),
                Arguments.of("{'method': 'PUT', 'path': '/_template/x', 'body': {'mappings': " + A + "}}", "x[a:long]"),
                Arguments.of(
                        "{'.ds-logs-2024.01.01-000001': {'mappings': " + A
                                + "}, '.ds-logs-2024.02.01-000002': {'mappings': " + B + "}}",
                        "logs[a:long, b:ip]"),
                Arguments.of(
                        "{'properties': {'mappings': " + A + "}, 'j': {'mappings': " + B + "}}",
                        "properties[a:long] j[b:ip]"),
                Arguments.of(
                        "{'properties': {'properties': {'type': 'keyword'}, 'type': {'type': 'ip'}, 'mappings': {'type': 'long'}}}",
                        "t[properties:keyword, type:ip, mappings:long]"),
                Arguments.of(
                        "{'properties': {'properties': {'properties': {'type': {'type': 'ip'}}}}}",
                        "t[properties:object, properties.type:ip]"),
                Arguments.of(
                        "{'properties': {'a.b': {'type': 'long'}, 'a': {'properties': {'c': {'type': 'ip'}}}}}",
                        "t[a:object, a.b:long, a.c:ip]"),
                Arguments.of(
                        "{'subobjects': false, 'properties': {'m.max': {'type': 'long'}, 'm': {'type': 'long'}}}",
                        "t[m.max:long, m:long]"),
                Arguments.of(
                        "{'properties': {'m.max': {'type': 'long'}, 'm': {'type': 'long'}}}", "t[m.max:long, m:long]"),
                Arguments.of(
                        "{'runtime': {'r.x': {'type': 'long'}, 's': {'type': 'long', 'script': 'x'}, 'a': {'type': 'ip'}}, 'properties': {'a': {'type': 'long'}}}",
                        "t[a:long, r:object, r.x:long, s:scripted]"),
                Arguments.of(
                        "{'properties': {'n': {'type': 'multi_field', 'fields': {'n': {'type': 'string', 'index': 'not_analyzed'}, 'w': {'type': 'string'}}}}}",
                        "t[n:keyword]"),
                Arguments.of("PUT /user {'mappings': " + A + "}", "user[a:long]"),
                Arguments.of(
                        "# one\nDELETE i\nput i?pretty\n{'mappings': " + A
                                + "} // two\n\nPOST i/_doc\n{not json}\nPUT i/_mapping\n" + B + "\nGET i/_search\n{}",
                        "i[a:long, b:ip]"),
                Arguments.of("PUT i\n{'mappings': " + A + "}\nDELETE i\nPUT i\n{'mappings': " + B + "}", "i[b:ip]"),
                Arguments.of(
                        "/*\nPUT no\n{}\n*/\nPUT i/doc/_mapping\n" + A + "\nPUT i/_mapping/doc\n{'doc': " + B + "}",
                        "i[a:long, b:ip]"),
                Arguments.of(
                        "PUT i\n{'mappings': {'runtime': {'s': {'type': 'long', 'script': '''\nGET 'x'\n'''}}}}",
                        "i[s:scripted]"),
                Arguments.of("GET i/_mapping\n{'i': {'mappings': " + A + "}}", "i[a:long]"),
                Arguments.of(
                        "PUT _component_template/c\n{'template': {'mappings': " + B
                                + "}}\nPUT _index_template/x\n{'composed_of': ['c']}",
                        "x[b:ip]"));
    }

    @ParameterizedTest
    @MethodSource({"shapes", "moreShapes"})
    void findsTheFields(String text, String expected) {
        assertEquals(expected, outline(Plans.sources(text)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "curl -XPUT 'http://localhost:9200/i?pretty' -H 'Content-Type: application/json' -d 'BODY'",
                "$ curl -u elastic:p/w -k -X PUT \"es.example:9200/i\" \\\r\n -H 'Content-Type: application/json' -d'\r\nBODY\r\n'\r\n",
                "[root@node1 ~]# sudo curl -XPUT https://es/prefix/i -d 'BODY'\n{\"acknowledged\":true}",
                "curl -i localhost:9200/i/_mapping\nHTTP/1.1 200 OK\n\n{\"i\": BODY}",
                "curl --request PUT --data-binary 'BODY' --url https://es/i",
                "curl -x http://proxy/p -b a=b/c --oauth2-bearer x/y -XPUT h:1/i -d 'BODY'",
                "curl -sXPUT $ES/i --json 'BODY' | jq .",
                "curl -XPUT localhost:9200/i -d @- <<'EOF'\nBODY\nEOF\n",
                "curl.exe -XPUT localhost:9200/i ^\n -d \"ESCAPED\"",
                "#!/bin/sh\ncurl -XDELETE localhost:9200/i\ncurl -XPUT localhost:9200/i -d 'BODY'\necho done"
            })
    void readsCurlCommands(String command) throws MigrationException {
        String body = json("{'mappings': " + A + "}");
        assertEquals(
                "i[a:long]",
                outline(FileCatalog.ofText(
                                "t", command.replace("BODY", body).replace("ESCAPED", body.replace("\"", "\\\"")))
                        .sources()));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
            ~ ~                                                   | EMPTY_INPUT        | t: It is empty
            {'name': 'Ada', 'age': 36}                            | NOT_A_MAPPING      | --docs
            {'_index': 'i', '_source': {'a': 1}}                  | NOT_A_MAPPING      | --docs
            {'type': 'Feature', 'properties': {'a': 1}}           | NOT_A_MAPPING      | no mapping
            <html>Bad gateway</html>                              | NOT_A_MAPPING      | no mapping
            {'error': {'reason': 'no such index'}, 'status': 404} | ERROR_REPLY        | no such index
            PUT i {'settings': {}}, 'mappings': {}}               | JSON_SYNTAX        | more of it follows
            GET i/_search                                         | NO_MAPPING_REQUEST | PUT request
            curl -XPUT h:1/i -d '{                                | UNCLOSED_QUOTE     | line 1
            {'properties': {'a': 'keyword'}}                      | FIELD_MALFORMED    | mapping of a is
            {'properties': {'o': {'properties': {'a': null}}}}    | FIELD_MALFORMED    | mapping of o.a is
            {\\n'properties': {\\n  'a' {}}}                      | JSON_SYNTAX        | line 3, column 7
            {'properties': {                                      | JSON_SYNTAX        | line 1, column 17
            GET /\\n\\nPUT i {'a' 1}                              | JSON_SYNTAX        | line 3, column 12
            """)
    void saysWhyItIsNoMapping(String text, String code, String words) {
        MigrationException refusal = assertThrows(
                MigrationException.class,
                () -> FileCatalog.ofText("t", json(text).replace("\\n", "\n")));
        assertEquals(code, refusal.diagnostic().code().name());
        assertTrue(
                refusal.getMessage().contains(words) && !refusal.getMessage().contains("Source:"),
                refusal.getMessage());
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aFileAsPeopleSaveItGivesTheCleanResult(String encoding) throws Exception {
        Path file = Files.write(
                folder.resolve("城.json".replace("城", "city")),
                json("\uFEFF// note\r\n{'properties': { /* x */\r\n# y\r\n'城': {'type': 'long',},},}\r\n")
                        .getBytes(encoding));
        assertEquals(
                "city[城:long]",
                outline(FileCatalog.ofFile(file, StandardCharsets.UTF_8).sources()));
    }

    @Test
    void anotherEncodingIsRefusedRatherThanMisread() throws IOException {
        Path file = Files.write(
                folder.resolve("a.json"),
                json("{'properties': {'größe': {'type': 'long'}}}").getBytes(StandardCharsets.ISO_8859_1));
        assertTrue(assertThrows(MigrationException.class, () -> FileCatalog.ofFile(file, StandardCharsets.UTF_8))
                .is(TextCode.FILE_NOT_UNICODE));
    }

    @Test
    void readsAMappingSavedAsYaml() throws Exception {
        Path file = Files.writeString(
                folder.resolve("a.yaml"), "i:\n  mappings:\n    properties:\n      a:\n        type: long\n");
        assertEquals(
                "i[a:long]",
                outline(FileCatalog.ofFile(file, StandardCharsets.UTF_8).sources()));
    }

    @Test
    void componentsComeFromTheSameFolderAndAMissingOneIsNamed() throws Exception {
        Files.writeString(
                folder.resolve("c.json"),
                json(
                        "{'template': {'mappings': {'properties': {'a': {'type': 'keyword', 'ignore_above': 9}, 'b': {'type': 'ip'}}}}}"));
        Files.writeString(folder.resolve("broken.json"), "{");
        Path file = Files.writeString(
                folder.resolve("x.json"),
                json(
                        "{'composed_of': ['c', 'gone', 'spare'], 'ignore_missing_component_templates': ['spare'], 'template': {'mappings': "
                                + A + "}}"));
        List<Source> sources = FileCatalog.ofFile(file, StandardCharsets.UTF_8).sources();
        assertEquals("x[a:long, b:ip]", outline(sources));
        assertTrue(sources.get(0).mappings().get(0).diagnostics().get(0).cause().contains("composed of gone, which"));
    }

    @Test
    void aFolderKeepsBothIndicesOfOneNameAndGoesPastABadFile() throws Exception {
        Files.writeString(folder.resolve("1.json"), json("{'i': {'mappings': " + A + "}}"));
        Files.writeString(folder.resolve("2.json"), "{");
        Files.writeString(
                folder.resolve("3.json"), json("{'i': {'mappings': " + B + "}, 'i_2': {'mappings': " + A + "}}"));
        FileCatalog catalog = FileCatalog.ofFolder(folder, StandardCharsets.UTF_8);
        assertEquals("i[a:long] i_3[b:ip] i_2[a:long]", outline(catalog.sources()));
        assertEquals("JSON_SYNTAX", Plans.codes(catalog.diagnostics()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"; ", " && ", " && \\\n", "\n"})
    void noRequestIsLostBesideAnother(String between) throws MigrationException {
        String text = String.join(
                between,
                "curl -XPUT h:1/i -d '" + json("{'mappings': " + A + "}") + "'",
                "curl -XPUT h:1/j -d '" + json("{'mappings': " + B + "}") + "'",
                "curl -XPUT h:1/f -d @f.json");
        FileCatalog catalog = FileCatalog.ofText("t", text + json("\nPUT k\n{'mappings': " + A + "}"));
        assertEquals(
                "i[a:long] j[b:ip] k[a:long] BODY_IN_FILE",
                outline(catalog.sources()) + " " + Plans.codes(catalog.diagnostics()));
        assertEquals(
                "VALUE_PASSED_OVER",
                Plans.codes(FileCatalog.ofText("t", json(A + "{'fields': 1}")).diagnostics()));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
            PUT ${prefix}orders\\nBODY                     | orders[a:long] NAME_HAS_VARIABLE
            put {{ env }}-users\\nBODY                     | users[a:long] NAME_HAS_VARIABLE
            PUT $[[PREFIX]]alerts BODY                    | alerts[a:long] NAME_HAS_VARIABLE
            PUT <%= prefix %>logs-$(date +%F)\\nBODY       | logs[a:long] NAME_HAS_VARIABLE
            PUT $INDEX\\nBODY                              | index[a:long] NAME_HAS_VARIABLE
            PUT _template/%NAME%-x\\nBODY                  | x[a:long] NAME_HAS_VARIABLE
            PUT ${p}i\\n{}\\nPUT ${p}i/_mapping\\nFIELDS     | i[a:long] NAME_HAS_VARIABLE
            PUT {{host}}/i\\nBODY                          | i[a:long]
            curl -XPUT "${ES}/${P}goods_v${DAY}" -d ^BODY^ | goods_v[a:long] NAME_HAS_VARIABLE
            curl -XPUT "$ES$ORDERS" -d ^BODY^             | orders[a:long] NAME_HAS_VARIABLE
            PUT stock\\n创建库存索引\\nBODY                   | stock[a:long]
            PUT stock\\nFor {{env}}, send: BODY            | stock[a:long]
            PUT i\\nPUT i/_mapping\\nFIELDS                 | i[a:long]
            # PUT old BODY                                |
            PUT i                                         | REQUEST_WITHOUT_BODY
            curl -XPUT h:1/i -d "$MAPPING"                | REQUEST_WITHOUT_BODY
            1. PUT i\\nBODY                                | MAPPING_PASSED_OVER
            PUT i\\nBODY\\nPUT/j\\nBODY                      | i[a:long] MAPPING_PASSED_OVER
            POST i/_rollover\\nBODY                        | MAPPING_PASSED_OVER REQUESTS_PASSED_OVER
            GET i/_search\\n{}                             | REQUESTS_PASSED_OVER
            """)
    void noRequestIsPassedOverInSilence(String request, String expected) throws MigrationException {
        String text = json(request.replace("\\n", "\n")
                                .replace("BODY", "{'mappings': FIELDS}")
                                .replace("FIELDS", A) + "\nPUT z\n{}")
                .replace('^', '\'');
        FileCatalog catalog = FileCatalog.ofText("t", text);
        assertEquals(
                expected == null ? "" : expected,
                (outline(catalog.sources()).replace("z[]", "") + Plans.codes(catalog.diagnostics())).strip());
        assertEquals(
                outline(catalog.sources()),
                outline(FileCatalog.ofText("t", FileCatalog.definitionsIn(text)).sources()));
    }

    @Test
    void aRepeatedKeyIsReported() throws MigrationException {
        FileCatalog catalog =
                FileCatalog.ofText("t", json("{'properties': {'a': {'type': 'ip'}, 'a': {'type': 'long'}}}"));
        assertEquals("t[a:long] KEY_REPEATED", outline(catalog.sources()) + " " + Plans.codes(catalog.diagnostics()));
    }

    @Test
    void depthIsAcceptedUpToTheLimitAndRefusedPastIt() {
        Function<Integer, String> nested =
                depth -> json("{'properties': {'a': ".repeat(depth) + "{'type': 'long'}" + "}}".repeat(depth));
        assertEquals(
                FieldTree.MAX_DEPTH,
                Plans.sources(nested.apply(FieldTree.MAX_DEPTH))
                        .get(0)
                        .mappings()
                        .get(0)
                        .allFields()
                        .count());
        assertTrue(assertThrows(
                        MigrationException.class, () -> FileCatalog.ofText("t", nested.apply(FieldTree.MAX_DEPTH + 1)))
                .is(MappingCode.MAPPING_TOO_DEEP));
        assertTrue(assertThrows(MigrationException.class, () -> FileCatalog.ofText("t", nested.apply(100_000)))
                .is(TextCode.NESTED_TOO_DEEP));
        String dotted = json("{'properties': {'" + "a.".repeat(20_000) + "a': {'type': 'long'}}}");
        assertTrue(assertThrows(MigrationException.class, () -> FileCatalog.ofText("t", dotted))
                .is(MappingCode.MAPPING_TOO_DEEP));
    }

    @Test
    void tooManyFieldsAreRefused() {
        String wide = IntStream.rangeClosed(0, FieldTree.MAX_FIELDS)
                .mapToObj(i -> "\"f" + i + "\":{}")
                .collect(Collectors.joining(",", "{\"properties\":{", "}}"));
        assertTrue(assertThrows(MigrationException.class, () -> FileCatalog.ofText("t", wide))
                .is(MappingCode.TOO_MANY_FIELDS));
    }
}
