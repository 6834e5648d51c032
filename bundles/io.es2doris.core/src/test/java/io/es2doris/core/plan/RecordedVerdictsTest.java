package io.es2doris.core.plan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.Plans;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.TextFiles;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.DorisVersion;
import io.es2doris.core.types.Feature;
import io.es2doris.core.types.Model;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the rules against what real front ends answered. Nothing that we allow may have been refused. */
class RecordedVerdictsTest {
    private static final Map<String, DorisVersion> VERSIONS = Map.of(
            "2.1",
            new DorisVersion(2, 1, 7),
            "3.0",
            new DorisVersion(3, 0, 3),
            "master-2026-01",
            new DorisVersion(4, 0, 0));
    private static final Map<String, JsonNode> PROBES = new LinkedHashMap<>();

    @BeforeAll
    static void readProbes() throws MigrationException {
        Json.readAll("verdicts", TextFiles.read(Plans.shared("doris-recorded/ddl-verdicts.jsonl")), 1, key -> {})
                .forEach(probe -> PROBES.put(probe.path("id").asText(), probe));
    }

    private static boolean accepted(JsonNode probe, String version) {
        JsonNode verdict = probe.path("verdicts").path(version);
        return verdict.path("ok").asBoolean()
                && verdict.path("ok_without_planner_fallback").asBoolean(true);
    }

    /** What we allow for one version must have passed on that version and on every later one. */
    private static void check(String ids, int least, BiFunction<Matcher, DorisVersion, Boolean> allowed) {
        int checked = 0;
        for (JsonNode probe : PROBES.values()) {
            Matcher id = Pattern.compile("(?s)" + ids + " :: (?<sql>.*)")
                    .matcher(probe.path("id").asText() + " :: "
                            + probe.path("sql").asText());
            for (DorisVersion version : VERSIONS.values()) {
                if (id.matches() && allowed.apply(id, version)) {
                    checked++;
                    VERSIONS.forEach((name, judge) -> assertTrue(
                            judge.compareTo(version) < 0 || accepted(probe, name),
                            probe.path("id") + " is allowed for " + version + " but refused by " + name));
                }
            }
        }
        assertTrue(checked >= least, ids + " checked only " + checked);
    }

    @Test
    void names() {
        Pattern quoted = Pattern.compile("(?s)`((?:[^`]|``)*)`");
        check(
                "name-(column|table|database|index)/(?:[^/ ]+/(default|unicode-on|unicode-off)|(?:doris|shadow|mv|at-)[^/ ]*)",
                300,
                (id, version) -> {
                    Matcher name = quoted.matcher(id.group("sql"));
                    boolean unicode = "unicode-on".equals(id.group(2))
                            || (version.has(Feature.UNICODE_NAMES) && !"unicode-off".equals(id.group(2)));
                    return name.find()
                            && Names.valueOf(id.group(1).toUpperCase(Locale.ROOT))
                                    .accepts(name.group(1).replace("``", "`"), unicode);
                });
    }

    @Test
    void typesAndKeys() {
        check("type/([A-Z].*?)", 90, (id, version) -> DorisType.parse(id.group(1))
                .isPresent());
        check("type-array/(.*?)", 50, (id, version) -> DorisType.parse("ARRAY<" + id.group(1) + ">")
                .isPresent());
        check("(?:key-type/\\w+-|bucket-type/)(.*?)", 120, (id, version) -> DorisType.parse(id.group(1))
                .filter(DorisType::canBeKey)
                .isPresent());
    }

    private static List<TableIndex> indexes(String type, String choice, DorisVersion version) {
        return DorisType.parse(type).isEmpty()
                ? List.of()
                : Plans.table(
                                "'v': {'type': 'keyword', 'index': false}",
                                "{doris: {version: %s}, table: {columns: {v: {type: '%s', index: %s}}}}"
                                        .formatted(version, type, choice))
                        .indexes();
    }

    @Test
    void indexes() {
        check("index-type/(array-of-)?(.*?)", 75, (id, version) -> !indexes(
                        id.group(1) == null ? id.group(2) : "ARRAY<" + id.group(2) + ">", "inverted", version)
                .isEmpty());
        check("index-parser/unicode-on-(.*?)", 6, (id, version) -> !indexes(id.group(1), "unicode", version)
                .isEmpty());
        check("ngram/([A-Z].*?)", 6, (id, version) -> !indexes(id.group(1), "ngram", version)
                .isEmpty());
        check("index-parser/(english|unicode|chinese|ik)", 10, (id, version) -> id.group(1)
                .equals(indexes("STRING", id.group(1), version)
                        .get(0)
                        .properties()
                        .get("parser")));
    }

    @Test
    void properties() {
        Pattern asked = Pattern.compile("\"([\\w.]+)\"=\"([^\"]*)\"\\)$");

        check("property/(?!repeated|variant-without|bloom-filter-on|[^ ]*-mor ).*?", 40, (id, version) -> {
            Matcher property = asked.matcher(id.group("sql"));
            Model model = id.group("sql").contains("UNIQUE KEY") ? Model.UNIQUE : Model.DUPLICATE;
            if (!property.find()) {
                return false;
            }
            String job = "{doris: {version: %s}, table: {model: %s, properties: {'%s': '%s'}}}";
            TablePlan table = Plans.table(
                    "'v': {'type': 'text'}", job.formatted(version, model, property.group(1), property.group(2)));
            return !Plans.codes(table.diagnostics()).contains("PROPERTY_");
        });
    }

    @ParameterizedTest
    @CsvSource({
        "IK_PARSER, index-property/ik-smart",
        "UNICODE_NAMES, name-column/cjk/default",
        "TWO_INVERTED_INDEXES, index-multiple/plain-and-parsed-format-v2",
        "INDEX_FORMAT_V3, property/inverted_index_storage_format=V3",
        "PARTITION_RETENTION, auto-partition/retention-count",
        "ANN_INDEX, ann/l2_distance",
        "ANN_INDEX_ON_UNIQUE, ann/unique-mow"
    })
    void aFeatureBeginsWhereDorisFirstAcceptedIt(Feature feature, String probe) {
        VERSIONS.forEach(
                (name, version) -> assertEquals(accepted(PROBES.get(probe), name), version.has(feature), name));
    }
}
