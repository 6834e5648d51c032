package io.es2doris.core.export.handover;

import static io.es2doris.core.export.Exports.export;
import static io.es2doris.core.export.Exports.found;
import static io.es2doris.core.export.Exports.pasted;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.Plans;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.export.Export;
import io.es2doris.core.export.format.ExportCode;
import io.es2doris.core.settings.ExportKeys;
import io.es2doris.core.settings.ExportKeys.Kind;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.YamlText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the feeds say. Whether Doris loads by them is for the integration tests. */
class FeedsTest {
    private static final String FIELDS =
            "{'mappings': {'properties': {'@timestamp': {'type': 'date'}, 'user name': {'type': 'keyword'}, 'event': {'properties': {'kind': {'type': 'keyword'}}}}}}";

    @TempDir
    Path folder;

    private static Job job(String... indices) throws Exception {
        return pasted(
                "{" + Lists.join(List.of(indices), index -> "'" + index + "': " + FIELDS, ", ") + "}",
                "doris: {host: fe, database: d, user: u, password: doris-secret, version: '4.0'}");
    }

    private Job with(Job job, Key<Path> key, String text) throws Exception {
        return job.with(
                key, Files.writeString(folder.resolve(key + ".txt"), text).toString());
    }

    private Export logstash(String pipeline, String... indices) throws Exception {
        return export(with(job(indices), ExportKeys.LOGSTASH_FILE, pipeline), Kind.LOGSTASH);
    }

    private static String text(Export export) {
        return export.text().orElseThrow();
    }

    @ParameterizedTest
    @EnumSource(names = {"LOGSTASH", "FILEBEAT", "VECTOR", "ROUTINE_LOAD"})
    void aFeedRenamesIsNotStrictAndHoldsNoPassword(Kind kind) throws Exception {
        String text = text(export(job("logs"), kind));
        assertTrue(
                text.contains("`user_name` = IF(length(f")
                        && text.contains(".user name")
                        && text.matches("(?s).*strict_mode\\W+false.*"),
                text);
        assertFalse(text.contains("doris-secret"), text);
    }

    @Test
    void vectorFindsNoVariableButThePassword() throws Exception {
        String text = text(export(job("logs"), Kind.VECTOR));
        assertFalse(text.replace("${DORIS_PASSWORD}", "").contains("$"), text);
        assertTrue(Json.tree(YamlText.read("v.yaml", text))
                .findPath("jsonpaths")
                .asText()
                .startsWith("[\"$.@timestamp\",\"$.timestamp\""));
    }

    @Test
    void onlyTheOutputsOfPlannedTablesChange() throws Exception {
        String before =
                """
    input { elasticsearch { index => "logs" } jdbc { jdbc_password => "${DB}" } }
    filter { if [m] =~ /^[{"]/ { ruby { code => 'x = "}"' } } } # output { elasticsearch {
    output {
      if [a] { elasticsearch { index => "other" } } else {
        """
                                .indent(0)
                        + "    ";
        Export export = logstash(
                before + "elasticsearch { index => 'logs-%{+YYYY.MM.dd}' document_id => \"%{id}\" }\n}}\n",
                "logs-2024.01.01");
        assertTrue(text(export).startsWith(before + "# Needs the plug-in"), text(export));
        assertTrue(
                text(export).contains("`_id` = coalesce(f1, uuid())")
                        && text(export).contains("add_field => { \"es2doris_1\" => \"%{id}\" }"),
                text(export));
        assertTrue(Diagnostic.any(export.diagnostics(), ExportCode.LOGSTASH_OUTPUT_KEPT));
    }

    @Test
    void whereTheEventChoseTheIndexItChoosesTheTable() throws Exception {
        String text = text(logstash(
                "output { elasticsearch { index => 'app-%{type}-%{+YYYY.MM.dd}' } }",
                "app-web-2024.01.01", "app-db2-2024.01.01"));
        assertEquals(
                List.of(
                        "if [es2doris_1] =~ /^(app-db2-[0-9.-]+)$/ {",
                        "} else if [es2doris_1] =~ /^(app-web-[0-9.-]+)$/ {",
                        "} else {"),
                text.replace("output {", "")
                        .lines()
                        .map(String::strip)
                        .filter(line -> line.matches("(if|} else).*"))
                        .toList());
        assertTrue(text.contains("elasticsearch { index => 'app-%{type}"), text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc_password => 'hunter2'",
                "# password => hunter2\n",
                "key => 'hunter2'",
                "shared_key => 'hunter2'",
                "jdbc_connection_string => \"jdbc:mysql://h/d?password=hunter2\"",
                "hosts => ['a', \"https://u:hunter2@h\"]",
                "headers => { \"Authorization\" => \"Basic hunter2\" }",
                "headers => ['Accept', 'text/plain', 'Authorization', 'Bearer hunter2']",
                "custom_headers => { # ours, too\n Accept => 'a}b' 'X-Team' => hunter2 }",
                "urls => { first => 'https://u:hunter2@h/path' }",
                "schema_registry_url => 'https://h/?sig=hunter2'",
                "hosts => ['https://u:hunter2%{x}@h']",
                "headers => { 'X-Team' => 'hunter2-%{id}' }",
                "password => 'hunter2%{'",
                "webhook_url => 'https://h/services/hunter2'",
                "secret_access_key => \"${KEY:hunter2}\"",
                "sasl_jaas_config => \"x required password='hunter2';\""
            })
    void noSecretOfThePipelineIsWritten(String setting) throws Exception {
        String text = text(logstash(
                "input { any { " + setting + " } }\noutput { elasticsearch { password => 'hunter2' } }", "logs"));
        assertTrue(!text.contains("hunter2") && text.contains("${SOURCE_PASSWORD}"), text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "headers => { 'Content-Type' => 'application/json' 'X-Id' => '%{id}' format => json }",
                "headers => ['Authorization', 'Bearer ${TOKEN}']",
                "match => { message => 'https://(?<user>\\w+):(?<rest>a=b)@%{HOST}' }",
                "url => 'https://h/find?q=%{name}'",
                "add_field => { origin => 'https://h:8080/path' }"
            })
    void whatHoldsNoSecretStaysAsItWasWritten(String setting) throws Exception {
        String text = text(logstash("filter { any { " + setting + " } }\noutput { elasticsearch {} }", "logs"));
        assertTrue(text.contains(setting), text);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
   output { elasticsearch {             | LOGSTASH_SYNTAX
   output { elasticsearch { a => "b } } | LOGSTASH_SYNTAX
   output { stdout {} }                 | LOGSTASH_HAS_NO_OUTPUT
   """)
    void aPipelineThatCannotBeRewrittenIsRefused(String pipeline, ExportCode code) {
        assertTrue(assertThrows(MigrationException.class, () -> logstash(pipeline, "logs"))
                .is(code));
    }

    @Test
    void beforeDoris4TheKeysThatALoadCannotSeeAreALoss() throws Exception {
        Export export = export(job("logs").without(JobKeys.DORIS_VERSION), Kind.FILEBEAT);

        assertEquals(List.of("FEED_DROPS_UNMAPPED logs"), found(export.losses()));
        assertFalse(text(export).contains("json_remove"), text(export));
    }

    @Test
    void routineLoadGuessesNoStart() throws Exception {
        assertTrue(text(export(job("logs"), Kind.ROUTINE_LOAD)).contains("_offsets\" = \"${KAFKA_START}\""));
    }

    @Test
    void anUpdateIsALoss() throws Exception {
        assertEquals(
                List.of("LOGSTASH_OPTION_DROPPED logs"),
                found(logstash("output { elasticsearch { action => update } }", "logs")
                        .losses()));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
   {'trim': {'field': 'a'}}, {'grok': {'field': 'm'}}, {'remove': {'field': 'm'}} | trim(a), grok(m)
   {'set': {'field': 'event.kind', 'value': 'x'}}                                | set(event.kind)
   {'set': {'field': 'a', 'value': 'x', 'if': 'ctx.b'}}                          | set(a)
   {'set': {'field': 'a', 'value': '{{b}}-{{c}}'}}                               | set(a)
   {'set': {'field': '_id', 'copy_from': 'a'}}                                   | set(_id)
   {'date': {'field': 'a', 'formats': ['TAI64N']}}                               | date(a)
   {'rename': {'field': 'a', 'target_field': 'b'}}, {'trim': {'field': 'b.c'}}   | rename(a)
   {'pipeline': {'name': 'other'}}                                               | pipeline(other)
   {'rename': {'field': 'u', 'target_field': 'user name'}}                       |
   """)
    void theProcessorsThatDorisCannotStandInForAreNamed(String processors, String named) throws Exception {
        Job job = with(
                job("logs"), ExportKeys.INGEST_PIPELINE, Plans.json("{'p': {'processors': [" + processors + "]}}"));
        assertEquals(
                named == null ? List.of() : List.of(ExportCode.FEED_LACKS_PROCESSORS.at("logs", named)),
                export(job, Kind.FILEBEAT).losses());
    }

    @Test
    void everyPublicPipelineGetsADorisOutput() throws Exception {
        try (Stream<Path> files = Files.list(Plans.shared("queries/logstash"))) {
            for (Path file : files.toList()) {
                String written = Files.readString(file);
                String index = Pattern.compile("\\bindex\\s*=>\\s*\"([\\w-]+)")
                        .matcher(written)
                        .results()
                        .map(found -> found.group(1))
                        .findFirst()
                        .orElse("logs");
                String text = text(logstash(written, index));
                assertTrue(text.contains("doris {") && !text.contains("changeme"), file.toString());
                assertTrue(
                        LogstashText.outputs("", text).size()
                                <= LogstashText.outputs("", written).size(),
                        file.toString());
            }
        }
    }

    @Test
    void routineLoadHasItsPathsBetweenSingleQuotes() throws Exception {
        String text = text(export(job("logs").with(TableKeys.FLATTEN_FIELDS, "event"), Kind.ROUTINE_LOAD));
        assertTrue(text.contains("\"jsonpaths\" = '[") && text.contains("event.kind\\\\\\\"\\\""), text);
    }
}
