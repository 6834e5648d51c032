package io.es2doris.integration.query;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.api.Migration;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.query.QueryRunner;
import io.es2doris.core.query.SearchedTable;
import io.es2doris.core.query.Translation;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.text.Json;
import io.es2doris.core.text.Lists;
import io.es2doris.testkit.SharedFiles;
import io.es2doris.testkit.doris.Doris;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The requests that people really sent, from the public test files. */
class PublicSearchesTest {
    private static final int DOCUMENTS_PER_REQUEST = 4;
    private static final int MOST_GIVEN = 300;

    private final Path folder = SharedFiles.require("queries");
    private final Random random = new Random(1);

    private Map<String, List<JsonNode>> byMapping() throws IOException, MigrationException {
        return Json.readAll("queries", Files.readString(folder.resolve("queries.jsonl")), 1, key -> {}).stream()
                .filter(request ->
                        request.path("id").asText().matches(System.getProperty("requests", "(kibana|bench|app).*")))
                .collect(Collectors.groupingBy(
                        request -> request.path("mapping").asText(), TreeMap::new, Collectors.toList()));
    }

    private static void assertMostAreExact(Outcomes outcomes) {
        System.out.println(outcomes.counts);
        assertEquals(List.of(), outcomes.faults);
        assertTrue(outcomes.count("refused") <= 0.10 * outcomes.count(""), outcomes.counts::toString);
        assertTrue(outcomes.count("exact") >= 0.75 * outcomes.count(""), outcomes.counts::toString);
    }

    @ParameterizedTest
    @ValueSource(strings = {"2.1", "4.0"})
    void nineInTenTranslateFromTheMappingAloneAndThreeInFourExactly(String version)
            throws IOException, MigrationException {
        Outcomes outcomes = new Outcomes();
        for (Map.Entry<String, List<JsonNode>> same : byMapping().entrySet()) {
            Job job = Job.EMPTY
                    .with(
                            SourceKeys.FILE,
                            List.of(folder.resolve("mappings")
                                    .resolve(same.getKey())
                                    .toString()))
                    .with(JobKeys.DORIS_VERSION, List.of(version))
                    .with(CopyKeys.ENABLED, true);
            SearchedTable table = SearchedTable.of(
                    Migration.of(job).convert(Progress.NONE).plan().tables().get(0), "");
            for (JsonNode request : same.getValue()) {
                Translation translation = table.translate(request.path("body"));
                translation.sql().forEach(Lambdas::assertNoneNamesAColumn);
                outcomes.counts.merge(translation.fidelity().label(), 1, Integer::sum);
            }
        }
        assertMostAreExact(outcomes);
    }

    @Test
    void dorisRunsThemAllAndTheExactOnesAreEqual(@TempDir Path state) throws IOException, MigrationException {
        Outcomes outcomes = new Outcomes();
        try (Doris doris = SearchedCopy.realDoris()) {
            for (Map.Entry<String, List<JsonNode>> same : byMapping().entrySet()) {
                JsonNode definition = Json.read(
                        same.getKey(),
                        Files.readString(folder.resolve("mappings").resolve(same.getKey())));
                List<JsonNode> bodies = Lists.map(same.getValue(), request -> request.path("body"));
                List<String> documents = new ArrayList<>(given(same.getKey()));
                for (int i = 0; i < bodies.size() * DOCUMENTS_PER_REQUEST + 20; i++) {
                    documents.add(document(definition.path("mappings"), "", bodies.get(i % bodies.size()), bodies)
                            .toString());
                }
                try (SearchedCopy copy =
                        new SearchedCopy(SearchedCopy.fullestServer(), withStandIns(definition), documents)) {
                    copy.set(JobKeys.TABLE_NAME, same.getKey().replaceAll("\\W", "_"));
                    QueryRunner runner = new QueryRunner(copy.copy(doris, state), copy::query);
                    same.getValue()
                            .forEach(request -> outcomes.compare(
                                    request.path("id").asText(), forOpenSearch(request.path("body")), runner, copy));
                }
            }
        }
        assertMostAreExact(outcomes);
    }

    private static String withStandIns(JsonNode definition) {
        return definition
                .toString()
                .replaceAll("\"(constant_keyword|wildcard)\"(,\"value\":\"[^\"]*\")?", "\"keyword\"")
                .replace("\"flattened\"", "\"flat_object\"")
                .replaceAll("\"ik_\\w+\"", "\"standard\"");
    }

    private static JsonNode forOpenSearch(JsonNode body) {
        ObjectNode request = body.deepCopy();
        request.findParents("include_unmapped").forEach(field -> ((ObjectNode) field).remove("include_unmapped"));
        // The scripts in these are for an older server. A constant keeps the request approximate.
        request.path("script_fields").forEach(field -> ((ObjectNode) field).put("script", "0"));
        return request.path("runtime_mappings").isEmpty() ? request.without("runtime_mappings") : request;
    }

    private List<String> given(String mapping) throws IOException, MigrationException {
        Path file = folder.resolve("docs").resolve(mapping + "l");
        List<JsonNode> hits =
                Files.exists(file) ? Json.readAll(mapping, Files.readString(file), 1, key -> {}) : List.of();
        return hits.stream()
                .limit(MOST_GIVEN)
                .map(hit -> hit.path("_source").toString())
                .toList();
    }

    /** Mostly with the values that one request asks for, and with the other fields that any request names. */
    private ObjectNode document(JsonNode object, String prefix, JsonNode request, List<JsonNode> all) {
        ObjectNode document = Json.object();
        String named = all.toString();
        object.path("properties").forEachEntry((name, field) -> {
            String path = prefix + name;
            if (field.has("properties") && named.contains(path + ".")) {
                Supplier<JsonNode> inner = () -> document(field, path + ".", request, all);
                document.set(
                        name,
                        field.path("type").asText().equals("nested")
                                ? Json.tree(List.of(inner.get(), inner.get()))
                                : inner.get());
            } else if (field.has("value")
                    || ((named.contains(path) || path.equals("message")) && random.nextInt(10) > 0)) {
                value(field, path, random.nextInt(8) > 0 ? request : all.get(random.nextInt(all.size())))
                        .ifPresent(value -> document.set(name, Json.tree(value)));
            }
        });
        return document;
    }

    private Optional<Object> value(JsonNode field, String path, JsonNode request) {
        List<JsonNode> asked = new ArrayList<>(request.findValues(path));
        request.findValues("query").stream()
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText)
                .filter(text -> text.startsWith(path + ":")
                        || path.equals("message")
                        || (text.endsWith("*") && request.toString().contains("[\"" + path)))
                .forEach(text ->
                        asked.add(Json.tree(text.replace(path + ":", "").replace("*", " " + random.nextInt(3)))));
        JsonNode clause = asked.isEmpty() ? MissingNode.getInstance() : asked.get(random.nextInt(asked.size()));
        Optional<String> wanted = (clause.isValueNode()
                        ? Stream.of(clause)
                        : clause.isArray()
                                ? clause.valueStream()
                                : Stream.of("query", "value", "gte", "gt", "lte")
                                        .map(clause::path))
                .filter(JsonNode::isValueNode)
                .map(JsonNode::asText)
                .findFirst();
        return Optional.ofNullable(
                switch (field.path("type").asText()) {
                    case "constant_keyword" -> field.path("value").asText(wanted.orElse("logs"));
                    case "keyword", "wildcard" -> wanted.orElse("v" + random.nextInt(1 + random.nextInt(12)));
                    case "text", "match_only_text" -> "Said " + wanted.orElse("nothing") + " twice";
                    case "long", "integer", "short" ->
                        wanted.filter(text -> text.matches("\\d+"))
                                .map(Long::parseLong)
                                .orElse((long) random.nextInt(3000));
                    case "float", "double" -> random.nextInt(100_000) / 100.0;
                    case "boolean" -> random.nextBoolean();
                    case "ip" -> "10.12.9." + (217 + random.nextInt(4));
                    case "geo_point" ->
                        Map.of("lat", random.nextInt(1600) / 10.0 - 80, "lon", random.nextInt(3400) / 10.0 - 170);
                    case "date" -> time(field, request.findValues(path));
                    default -> null;
                });
    }

    /** Within the request's range, or just outside. */
    private Object time(JsonNode field, List<JsonNode> clauses) {
        JsonNode range =
                clauses.stream().filter(clause -> clause.has("gte")).findFirst().orElse(MissingNode.getInstance());
        ToLongFunction<String> millis = text -> text.matches("\\d+")
                ? Long.parseLong(text)
                : Instant.parse(text.length() < 11 ? text + "T00:00:00Z" : text.endsWith("Z") ? text : text + "Z")
                        .toEpochMilli();
        long from = millis.applyAsLong(range.path("gte").asText("2023-01-01"));
        long to = millis.applyAsLong(
                range.path(range.has("lt") ? "lt" : "lte").asText(String.valueOf(from + 86_400_000)));
        long time = random.nextInt(10) == 0 ? to + random.nextInt(2) : random.nextLong(from, Math.max(to, from + 1));
        return field.path("format").asText().equals("epoch_millis")
                ? (Object) time
                : Instant.ofEpochMilli(time).toString();
    }
}
