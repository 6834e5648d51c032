package io.es2doris.testkit.doris;

import static io.es2doris.testkit.doris.DorisVersion.V2_1;
import static io.es2doris.testkit.doris.DorisVersion.V3_0;
import static io.es2doris.testkit.doris.DorisVersion.V4;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds the double against what real front ends answered. */
class RecordedVerdictsTest {
    static final Path RECORDINGS =
            Path.of(System.getProperty("es2doris.root"), "tests/integration/src/test/resources/doris-recorded");
    static final Map<DorisVersion, String> RECORDED_AS = Map.of(V2_1, "2.1", V3_0, "3.0", V4, "master-2026-01");

    /** Statements that Doris takes and the product never writes. */
    private static final Pattern NEVER_WRITTEN =
            Pattern.compile("AGGREGATE KEY|AUTO_INCREMENT|CREATE CATALOG|ARRAY<STRUCT<a:VARIANT");

    @ParameterizedTest
    @EnumSource(names = {"V2_1", "V3_0", "V4"})
    void theDoubleTakesWhatDorisTookAndRefusesWhatItRefused(DorisVersion version) throws IOException {
        List<String> differences = new ArrayList<>();
        List<String> probes = Files.readAllLines(RECORDINGS.resolve("ddl-verdicts.jsonl"));
        for (String line : probes) {
            JsonNode probe = Document.JSON.readTree(line);
            JsonNode verdict = probe.path("verdicts").path(RECORDED_AS.get(version));
            boolean accepted = verdict.path("ok").asBoolean()
                    && verdict.path("ok_without_planner_fallback").asBoolean(true);
            String sql = probe.path("sql").asText();
            try (DorisDouble doris = DorisDouble.start(version)) {
                doris.setSchemaChangeTime(Duration.ZERO);
                probe.path("setup")
                        .forEach(setup -> doris.execute(setup.asText().replaceFirst("^SET ", "SET GLOBAL ")));
                doris.execute(sql);
                if (!accepted) {
                    differences.add(probe.path("id") + " is accepted, but Doris said " + verdict.path("error"));
                } else if (probe.path("check").asText().matches("DESC t|SHOW FULL COLUMNS FROM t")) {
                    compare(
                            probe,
                            verdict.path("observed"),
                            doris.select(probe.path("check").asText()),
                            differences);
                }
            } catch (IllegalStateException e) {
                if (accepted && !NEVER_WRITTEN.matcher(sql).find()) {
                    differences.add(probe.path("id") + " is refused: " + e.getMessage());
                }
            }
        }
        assertTrue(probes.size() > 1000);
        assertEquals("", String.join("\n", differences));
    }

    @ParameterizedTest
    @EnumSource(names = {"V2_1", "V3_0", "V4"})
    void tablesAreDescribedAndErrorsCodedAsRecorded(DorisVersion version) throws IOException, SQLException {
        JsonNode recorded = Document.JSON
                .readTree(RECORDINGS.resolve("replies.json").toFile())
                .path("replies")
                .path(RECORDED_AS.get(version));
        List<String> differences = new ArrayList<>();
        try (DorisDouble doris = DorisDouble.start(version)) {
            recorded.path("setup")
                    .valueStream()
                    .map(JsonNode::asText)
                    .filter(sql -> !sql.matches("(CREATE USER|GRANT).*"))
                    .forEach(doris::execute);
            doris.addUser("loader", "example", Privilege.SELECT, Privilege.LOAD);
            for (JsonNode query : recorded.path("queries")) {
                if (query.path("sql").asText().matches("(DESC|SHOW (FULL|TABLES|INDEX|CREATE)).*")) {
                    compare(
                            query.path("sql"),
                            query,
                            doris.select(query.path("sql").asText()),
                            differences);
                }
            }
            compareErrors(recorded.path("errors_as_root"), doris.connect("root", ""), differences);
            compareErrors(recorded.path("as_user_loader"), doris.connect("loader", "example"), differences);
        }
        assertEquals("", String.join("\n", differences));
    }

    private static void compare(
            JsonNode probe, JsonNode recorded, List<Map<String, String>> rows, List<String> differences) {
        JsonNode actual =
                Document.JSON.valueToTree(rows.stream().map(Map::values).toList());
        if (!actual.equals(recorded.path("rows"))) {
            differences.add(probe.path("id").asText(probe.asText()) + " gives " + actual + "\n and Doris gave "
                    + recorded.path("rows"));
        }
    }

    private static void compareErrors(JsonNode cases, Connection connection, List<String> differences)
            throws SQLException {
        try (connection;
                Statement statement = connection.createStatement()) {
            for (JsonNode recorded : cases) {
                int code = 0;
                try {
                    statement.execute(recorded.path("sql").asText());
                } catch (SQLException e) {
                    code = e.getErrorCode();
                }
                if (code != recorded.path("code").asInt()) {
                    differences.add(
                            recorded.path("sql") + " gives code " + code + " and Doris gave " + recorded.path("code"));
                }
            }
        }
    }
}
