package io.es2doris.integration.copy;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.cli.Console;
import io.es2doris.cli.Main;
import io.es2doris.core.copy.CopiedTable;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.record.RecordTable;
import io.es2doris.core.schema.SearchNote;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.QueryKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.text.Json;
import io.es2doris.testkit.doris.Doris;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code query} on a table that the record knows. */
@Timeout(300)
class QueryOnRecordTest {
    /** The double has no functions for more. */
    private static final String BODY =
            "{\"query\": {\"ids\": {\"values\": [\"4\", \"late-one\"]}}, \"_source\": [\"n\"]}";

    @AutoClose
    private Rig<Doris> rig;

    @TempDir
    Path folder;

    private String index;
    private String output = "";

    @BeforeEach
    void open() {
        rig = Rig.plain(folder);
        index = Rig.numbered(rig.es, 1, 5);
        rig.set(SourceKeys.INDEX, index).unset(CopyKeys.LOAD_URLS);
    }

    /** As on another machine, with no source named. */
    private int run(String stdin, String words) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String line = "%s --doris-host %s --doris-port %s --doris-user %s --doris-db %s"
                .formatted(words, rig.doris.host(), rig.doris.port(), rig.doris.user(), rig.doris.database());
        int code = Main.run(
                new Console(
                        new ByteArrayInputStream(stdin.getBytes(StandardCharsets.UTF_8)),
                        new PrintWriter(out),
                        new PrintWriter(err),
                        Map.of("HOME", folder.resolve("elsewhere").toString(), "DORIS_PASSWORD", rig.doris.password()),
                        false,
                        new AtomicBoolean()),
                line.split(" "));
        output = out.toString() + err;
        return code;
    }

    private String report(String options) throws IOException {
        run("", "report -o " + folder.resolve("report.html") + options);
        return Files.readString(folder.resolve("report.html"));
    }

    @Test
    void aSearchIsAnsweredAfterTheClusterHasGone() throws MigrationException {
        rig.set(TableKeys.COLUMN_NAME.of("n"), "renamed").copy();
        rig.es.delete("/" + index);

        assertEquals(0, run("GET /" + index + "/_search\n" + BODY, "query --request -"), output);
        assertTrue(output.contains("renamed") && output.contains(Rig.TABLE), output);
        assertEquals(0, run(BODY, "query --request - --run -q"), output);
        JsonNode hits = Json.read("", output).path("hits");
        assertEquals(1, hits.at("/total/value").asInt());
        assertEquals(List.of("4"), hits.path("hits").findValuesAsText("_id"));
        assertEquals("{\"n\":4}", hits.at("/hits/0/_source").toString());
        assertEquals(2, run(BODY + "\n{\"size\": 0}", "query --request - --run"));
        assertTrue(output.contains("RUN_TAKES_ONE"), output);
    }

    @Test
    void theLastComparisonOfEachShapeJoinsTheReport() throws IOException, MigrationException {
        rig.copy();
        assertTrue(report("").contains("No search has been compared."));
        assertEquals(0, run(BODY, "query --request - --compare"), output);
        assertTrue(report("").contains("when last compared: 1 of 1."));

        rig.es.put("/" + index + "/_doc/late-one?refresh", Rig.document(6));
        assertEquals(2, run(BODY.replace('4', '3'), "query --request - --compare --format json"), output);
        JsonNode query = Json.read("", output).at("/queries/0");
        assertEquals(
                "exact differs",
                query.path("fidelity").asText() + " " + query.path("verdict").asText());
        assertTrue(query.path("diagnostics").toString().contains("late-one"), output);
        assertTrue(report("").contains("when last compared: 0 of 1."));
        assertFalse(report("").contains("late-one"));
        assertTrue(report(" --report-examples").contains("late-one"));
    }

    @Test
    void aRecordWithoutTheMappingAsksTheSource() {
        rig.copy();
        rig.doris.execute("DELETE FROM " + RecordTable.NAME + " WHERE kind = 'mapping'");
        assertEquals(0, run(BODY, "query --request - --run"), output);
        rig.es.delete("/" + index);
        assertEquals(2, run(BODY, "query --request - --run"), output);
    }

    @Test
    void whatTheSearchesAskedForIsRecordedWithoutTheirFile() throws IOException {
        rig.es.put(
                "/" + index + "/_mapping", "{\"properties\": {\"code\": {\"type\": \"keyword\", \"index\": false}}}");
        Path searches = Files.writeString(folder.resolve("app.kql"), "code : E42");
        CopiedTable table = rig.set(QueryKeys.SEARCHES, searches).copy();
        assertTrue(Rig.reports(table, SearchNote.NEEDED_BY_SEARCH));
        assertTrue(rig.doris.select("SHOW CREATE TABLE " + Rig.TABLE).toString().contains("idx_code"));

        Files.delete(searches);
        assertEquals(0, run("", "verify"), output);
    }
}
