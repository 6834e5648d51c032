package io.es2doris.core.row;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.document.Document;
import io.es2doris.core.plan.TableIndex;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.types.DorisVersion;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchColumnsTest {
    private static final String OBJECT =
            """
            {"mappings": {"properties": {"e": {"properties": {"m": {"type": "text"}, "n": {"type": "long"}}}}}}""";

    private static @Nullable String value(TablePlan plan, Row row, String column) {
        return row.text(plan.columns().indexOf(plan.column(column).orElseThrow()));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            {"e": {"m": "a b", "n": 1}}                         | a b
            {"e.m": "a", "e": {"m": ["b", null, [5.10, true]]}} | a/b/5.10/true
            {"e": [{"m": "a"}, {"n": 1}, [{"m": "b"}]]}         | a/b
            {"e": {"m": {"x": "a"}}}                            |
            {"e": {"m": []}}                                    |
            """)
    void theWordsAreEveryTextAtThePath(String source, @Nullable String lines) throws MigrationException {
        TablePlan plan = Tables.of(OBJECT, "", DorisVersion.OLDEST);

        Row row = Tables.row(plan, source);

        assertEquals(lines == null ? null : lines.replace('/', '\n'), value(plan, row, "e_m"));
    }

    @Test
    void wordsThatAreTooManyAreCutAtACharacter() throws MigrationException {
        TablePlan plan =
                Tables.of("{\"properties\": {\"t\": {\"type\": \"text\"}}}", "array_fields: [t]", DorisVersion.OLDEST);

        Row row = new RowConverter(plan, ValueLimits.ofBytes(9))
                .convert(Document.of("t", "1", "{\"t\": [\"北京\", \"上海\"]}"));

        assertEquals("[\"北京\",\"上海\"]", value(plan, row, "t"));
        assertEquals("北京\n", value(plan, row, "t_text"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            {"e": {"m": 5.10, "n": 1}}      | {"m":"5.10","n":1} |
            {"e": {"m": true}}              | {"m":"true"}       |
            {"e": {"m": ["a"]}}             | {"m":"a"}          |
            {"e": {"m": [], "n": 1}}        | {"m":null,"n":1}   |
            {"e": {"m": ["a", "b"]}}        | {"m":"a\\nb"}      | {"e.m":["a","b"]}
            {"e": {"m": "a"}, "e.m": "b"}   | {"m":"a\\nb"}      | {"e.m":["a","b"]}
            {"e": {"m": [{"x": 1}], "n": 1}} | {"m":null,"n":1}  | {"e.m":[{"x":1}]}
            {"e": [{"m": 1}, {"m": [2, 3]}]} | [{"m":1},{"m":[2,3]}] |
            """)
    void aTypedPathHoldsOnlyText(String source, String stored, @Nullable String rescued) throws MigrationException {
        TablePlan plan = Tables.of(OBJECT, "", new DorisVersion(4, 0, 0));

        Row row = Tables.row(plan, source);

        assertEquals(stored, value(plan, row, "e"));
        assertEquals(rescued, value(plan, row, "_rescued"));
    }

    @Test
    void aCosineVectorIsIndexedAtUnitLength() throws MigrationException {
        String mapping = "{\"properties\": {\"v\": {\"type\": \"dense_vector\", \"dims\": 2}}}";
        TablePlan plan = Tables.of(mapping, "columns: {v: {index: ann}}", new DorisVersion(4, 0, 0));

        Row row = Tables.row(plan, "{\"v\": [3, -4]}");

        assertEquals("[3,-4]", value(plan, row, "v"));
        assertEquals("[0.6,-0.8]", value(plan, row, "v_unit"));
        assertEquals(
                List.of("v_unit inner_product"),
                plan.indexes().stream()
                        .filter(index -> index.kind() == TableIndex.Kind.ANN)
                        .map(index -> index.column() + " " + index.properties().get("metric_type"))
                        .toList());
        assertTrue(Tables.row(plan, "{\"v\": [0, 0]}").reject().isPresent());
    }
}
