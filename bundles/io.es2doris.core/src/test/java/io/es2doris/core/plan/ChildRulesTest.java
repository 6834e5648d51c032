package io.es2doris.core.plan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.Plans;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.Model;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChildRulesTest {
    private static final String FIELDS =
            """
            'at': {'type': 'date'},
            'o': {'properties': {'k': {'type': 'long'}, 'lines': {'type': 'nested', 'properties': {'n': {'type': 'long'}}}}},
            'items': {'type': 'nested', 'properties': {
              'name': {'type': 'text'}, 'parts': {'type': 'nested', 'properties': {'p': {'type': 'long'}}}}}""";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            {child_tables: [items]}                                      | t_items: _id, _position, name, parts | false
            {child_tables: [o.lines]}                                    | t_o_lines: _id, _position, n         | false
            {child_tables: ['*'], columns: {items: {child_table: false}}} | t_o_lines: _id, _position, n         | false
            {columns: {items: {child_table: true, name: i}, items.parts: {skip: true}}} | t_i: _id, _position, name | false
            {child_tables: [items, items.parts]}                         | t_items: _id, _position, name, parts | true
            {child_tables: [o]}                                          | ''                                   | true
            """)
    void theOutermostNestedFieldsThatAreAskedForGetTables(String settings, String children, boolean refused) {
        TablePlan table = Plans.table(FIELDS, "table: " + settings);
        assertEquals(
                children,
                Lists.join(
                        table.children(),
                        child -> child.table().name() + ": "
                                + Lists.join(child.table().columns(), Column::name, ", "),
                        "; "));
        assertEquals(refused, Diagnostic.any(table.diagnostics(), PlanCode.CHILD_TABLE_REFUSED));
        assertEquals(!children.isEmpty(), table.has(Content.Meta.ID));
    }

    @Test
    void aChildTakesItsParentsStorageButNotItsLayout() {
        TablePlan table = Plans.table(
                FIELDS,
                """
                {copy: {enabled: true}, table: {child_tables: [items], model: unique, key_columns: [at], partition_field: at,
                 buckets: 9, replication_num: 2, properties: {storage_medium: SSD, colocate_with: g}}}""");
        TablePlan child = table.children().get(0).table();
        assertEquals(
                new Layout(
                        Model.DUPLICATE,
                        List.of("_id", "_index", "_position"),
                        Optional.empty(),
                        Optional.empty(),
                        List.of("_id"),
                        OptionalInt.empty()),
                child.layout());
        assertEquals(
                List.of("2", "SSD", "none"),
                Lists.map(List.of("replication_num", "storage_medium", "colocate_with"), name -> child.properties()
                        .getOrDefault(name, "none")));
        assertTrue(child.indexes().stream()
                .anyMatch(index ->
                        index.column().equals("name") && index.properties().containsKey("parser")));
        assertEquals(
                List.of("items STRING"),
                table.columns().stream()
                        .filter(column -> column.path().startsWith("items"))
                        .map(column -> column.name() + " " + column.type().sql())
                        .toList());
    }

    @Test
    void twoTablesMayNotShareAName() {
        TablePlan table = Plans.table(FIELDS, "table: {child_tables: ['*'], columns: {items: {name: o-lines}}}");
        assertTrue(Diagnostic.any(table.diagnostics(), PlanCode.CHILD_TABLE_NAME_TAKEN));
    }
}
