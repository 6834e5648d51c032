package io.es2doris.core.plan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.es2doris.core.Plans;
import io.es2doris.core.ddl.CreateTable;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.mapping.MappingBody;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.text.Json;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class PlanPropertiesTest {
    /** What the front ends print when they refuse a name, narrowed to what both of their settings take. */
    private static final String COLUMN = "(?!(?i:__doris_|mva?_))[_a-zA-Z@0-9][.a-zA-Z0-9_+-/?@#$%^&*]{0,255}";

    @Provide
    Arbitrary<String> names() {
        return Arbitraries.oneOf(
                Arbitraries.of(
                        "a",
                        "A",
                        "a_b",
                        "a_gte",
                        "a_2",
                        "b",
                        "_id",
                        "_RESCUED",
                        "mv",
                        "MV",
                        "__doris",
                        "type",
                        "properties",
                        "@timestamp",
                        "a.b",
                        "x".repeat(300)),
                Arbitraries.strings().withChars("aB_.- `'\"\\;\n\0(*城é😀").ofMaxLength(4));
    }

    private Arbitrary<JsonNode> properties(int depth) {
        Arbitrary<JsonNode> leaf = Combinators.combine(
                        Arbitraries.of(
                                "long",
                                "float",
                                "keyword",
                                "text",
                                "date",
                                "ip",
                                "date_range",
                                "join",
                                "geo_point",
                                "wildcard",
                                "dense_vector",
                                "alias",
                                "x\"y"),
                        names())
                .as((type, text) ->
                        Json.MAPPER.createObjectNode().put("type", type).put("null_value", text));
        return Arbitraries.maps(names(), depth == 0 ? leaf : Arbitraries.oneOf(leaf, leaf, properties(depth - 1)))
                .ofMinSize(1)
                .ofMaxSize(6)
                .map(fields -> Json.MAPPER
                        .createObjectNode()
                        .set("properties", Json.MAPPER.createObjectNode().setAll(new TreeMap<>(fields))));
    }

    @Provide
    Arbitrary<JsonNode> mappings() {
        return properties(2);
    }

    @Provide
    Arbitrary<String> jobs() {
        return Combinators.combine(
                        Arbitraries.of("duplicate", "unique"),
                        Arbitraries.of("[]", "['*']", "[a]"),
                        Arbitraries.of("[]", "[a]", "['*']"),
                        Arbitraries.of(true, false))
                .as((model, flatten, arrays, copy) ->
                        "{table: {unicode_names: false, model: %s, flatten_fields: %s, array_fields: %s}, copy: {enabled: %s}}"
                                .formatted(model, flatten, arrays, copy));
    }

    private static TablePlan plan(String index, JsonNode mapping, String job) throws MigrationException {
        return Plans.table(Source.of(MappingBody.read(index, mapping, MissingNode.getInstance())), Profile.NONE, job);
    }

    @Property(tries = 400, seed = "20240131")
    void everyPlanIsLegalWholeAndRepeatable(
            @ForAll("names") String index, @ForAll("mappings") JsonNode mapping, @ForAll("jobs") String job)
            throws MigrationException {
        TablePlan table = plan(index, mapping, job);
        assertEquals(CreateTable.script(table, "d"), CreateTable.script(plan(index, mapping, job), "d"));

        assertTrue(table.name().matches("[a-zA-Z][a-zA-Z0-9_-]{0,63}"), table.name());
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        table.columns()
                .forEach(
                        column -> assertTrue(column.name().matches(COLUMN) && names.add(column.name()), column.name()));
        Set<String> indexNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        table.indexes()
                .forEach(found -> assertTrue(
                        found.name().length() <= 64 && indexNames.add(found.name()) && names.contains(found.column()),
                        found.name()));
        table.layout()
                .keys()
                .forEach(
                        key -> assertTrue(table.column(key).orElseThrow().type().canBeKey(), key));

        Set<Field> stored = table.columns().stream()
                .flatMap(column -> column.field().stream())
                .flatMap(Field::tree)
                .collect(Collectors.toSet());
        table.fields().stream()
                .flatMap(Field::tree)
                .filter(field -> field.children().isEmpty() && field.kind() != FieldKind.COMPUTED)
                .forEach(field -> assertTrue(stored.contains(field), field.path()));

        // With names and comments taken out, nothing of the user's is left to end the statement.
        String outside = CreateTable.statement(table, "d")
                .replaceAll("`[^`\\\\\\n]+`|\"[^\"\\\\\\n]*\"", "")
                .replace("'day'", "");
        assertTrue(outside.matches("[A-Za-z0-9_\\s(),.<>=]*"), outside);
    }
}
