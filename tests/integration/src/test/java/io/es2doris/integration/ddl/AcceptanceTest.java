package io.es2doris.integration.ddl;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.api.Migration;
import io.es2doris.core.convert.Conversion;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.schema.TableResult;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.text.Json;
import io.es2doris.core.types.IndexChoice;
import io.es2doris.core.types.PartitionUnit;
import io.es2doris.testkit.SharedFiles;
import io.es2doris.testkit.doris.Doris;
import io.es2doris.testkit.doris.DorisVersion;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Doris accepts every statement that we write. With DORIS_URL set, the judge is that real cluster. */
class AcceptanceTest {
    private static final List<String> NAMES = List.of(
            "a",
            "A",
            "a_b",
            "a.b",
            "b",
            "_id",
            "_rescued",
            "mv_x",
            "__DORIS_X",
            "@timestamp",
            "time",
            "order",
            "a b",
            "a`b",
            "it's",
            "q\"",
            "x\\",
            "城市",
            "é",
            "😀",
            "-",
            "$",
            "1",
            "a-b",
            "a,b",
            "a/b?#%^&*+",
            "l".repeat(300));
    private static final List<String> TYPES = List.of(
            "byte",
            "unsigned_long",
            "boolean",
            "float",
            "scaled_float",
            "keyword",
            "text",
            "match_only_text",
            "wildcard",
            "binary",
            "date",
            "date",
            "date_nanos",
            "ip",
            "date_range",
            "ip_range",
            "aggregate_metric_double",
            "flattened",
            "nested",
            "geo_point",
            "dense_vector",
            "join",
            "percolator",
            "object",
            "object");

    private static void assertAllCreated(Doris doris, Job job, int least) throws MigrationException {
        Conversion conversion = Migration.of(job).convert(Progress.NONE);
        conversion
                .results()
                .forEach(result -> assertEquals(
                        TableResult.Status.CREATED,
                        result.status(),
                        () -> result.diagnostics() + "\n"
                                + conversion.plan().tables().stream()
                                        .filter(table -> table.name()
                                                .equals(result.table().table()))
                                        .map(conversion.plan()::script)
                                        .toList()));
        assertTrue(
                conversion.results().size() >= least,
                conversion.plan().diagnostics().toString());
        assertEquals(conversion.results().size(), doris.tables().size());
        Migration.of(job)
                .convert(Progress.NONE)
                .results()
                .forEach(again -> assertEquals(
                        List.of(DorisCode.TABLE_EXISTS),
                        again.diagnostics().stream().map(Diagnostic::code).toList(),
                        again.toString()));
    }

    static Stream<Arguments> versionsAndModes() {
        return DorisVersion.releases().stream().flatMap(version -> Stream.of(
                        "{}", "{model: unique}", "{flatten_fields: '*'}", "{}\ncopy: {enabled: true}")
                .map(mode -> Arguments.of(version, mode)));
    }

    @ParameterizedTest
    @MethodSource("versionsAndModes")
    void everyPublicMapping(DorisVersion version, String mode) throws MigrationException {
        Path mappings = SharedFiles.require("mappings");
        try (Doris doris = Doris.open(version)) {
            assertAllCreated(
                    doris, CreateTablesTest.job(doris, "table: " + mode).with(SourceKeys.DIR, mappings.toString()), 52);
        }
    }

    @ParameterizedTest
    @CsvSource({"V2_1, false", "V3_0, false", "V4, false", "V4, true"})
    void generatedMappingsUnderGeneratedOptions(DorisVersion version, boolean writtenForTheOldest)
            throws MigrationException {
        Random random = new Random(20_240_131);
        try (Doris doris = Doris.open(version)) {
            Job job = CreateTablesTest.job(doris, writtenForTheOldest ? "doris: {version: '2.1'}" : "")
                    .with(SourceKeys.INDEX, "*,.*");
            ObjectNode indices = Json.MAPPER.createObjectNode();
            for (int i = 0; i < 150; i++) {
                String index =
                        pick(random, NAMES).replace("*", "").replace(",", "").replaceFirst("^-", ".") + i;
                ObjectNode mapping = fields(random, 2);
                indices.putObject(index).set("mappings", mapping);
                job = withOptions(
                        job,
                        index,
                        mapping.path("properties")
                                .propertyStream()
                                .map(Map.Entry::getKey)
                                .toList(),
                        random);
            }
            assertAllCreated(doris, job.with(SourceKeys.TEXT, indices.toString()), 90);
        }
    }

    private static ObjectNode fields(Random random, int depth) {
        ObjectNode holder = Json.MAPPER.createObjectNode();
        holder.put("subobjects", random.nextInt(4) > 0);
        for (int i = random.nextInt(8); i >= 0; i--) {
            String type = pick(random, TYPES);
            ObjectNode field = type.equals("object") && depth > 0
                    ? fields(random, depth - 1)
                    : Json.MAPPER.createObjectNode().put("type", type);
            field.put("null_value", pick(random, NAMES))
                    .put("scaling_factor", 100)
                    .put("dims", 3)
                    .put("similarity", "l2_norm")
                    .put(
                            "analyzer",
                            pick(
                                    random,
                                    List.of(
                                            "standard",
                                            "english",
                                            "whitespace",
                                            "ik_smart",
                                            "ik_max_word",
                                            "smartcn")));
            if (random.nextInt(3) == 0) {
                field.putObject("fields")
                        .putObject("other")
                        .put("type", pick(random, List.of("keyword", "text", "wildcard")));
            }
            holder.withObjectProperty("properties").set(pick(random, NAMES), field);
        }
        return holder;
    }

    private static Job withOptions(Job start, String index, List<String> fields, Random random)
            throws MigrationException {
        Job job = start;
        List<Map.Entry<Key<?>, String>> options = List.of(
                Map.entry(TableKeys.MODEL, "unique"),
                Map.entry(TableKeys.INCLUDE_ID, "true"),
                Map.entry(TableKeys.FLATTEN_FIELDS, "*"),
                Map.entry(TableKeys.UNICODE_NAMES, "true"),
                Map.entry(TableKeys.ARRAY_FIELDS, pick(random, fields)),
                Map.entry(TableKeys.KEY_COLUMNS, pick(random, fields)),
                Map.entry(TableKeys.PARTITION_FIELD, pick(random, fields)),
                Map.entry(
                        TableKeys.PARTITION_UNIT,
                        pick(random, List.of(PartitionUnit.values())).name()),
                Map.entry(TableKeys.BUCKET_STRATEGY, "hash(" + pick(random, fields) + ")"),
                Map.entry(TableKeys.COMMENT, pick(random, NAMES)),
                Map.entry(TableKeys.COLUMN_NAME.of(pick(random, fields)), pick(random, NAMES)),
                Map.entry(
                        TableKeys.COLUMN_INDEX.of(pick(random, fields)),
                        pick(random, List.of(IndexChoice.values())).name()),
                Map.entry(
                        TableKeys.COLUMN_TYPE.of(pick(random, fields)),
                        pick(
                                random,
                                List.of(
                                        "VARIANT",
                                        "JSON",
                                        "STRING",
                                        "FLOAT",
                                        "DATE",
                                        "ARRAY<DOUBLE>",
                                        "DECIMAL(9,2)"))));
        for (Map.Entry<Key<?>, String> option : options) {
            job = random.nextInt(3) == 0 ? job.with(option.getKey().forIndex(index), option.getValue()) : job;
        }
        return job;
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
