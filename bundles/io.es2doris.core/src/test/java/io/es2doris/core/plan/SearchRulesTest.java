package io.es2doris.core.plan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.Plans;
import io.es2doris.core.ddl.CreateTable;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.mapping.Field;
import io.es2doris.core.mapping.FieldKind;
import io.es2doris.core.mapping.FileCatalog;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.source.Survey;
import io.es2doris.core.text.TextFiles;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.DorisVersion;
import io.es2doris.core.types.Model;
import io.es2doris.core.types.Precedent;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SearchRulesTest {
    private static final String FIELDS =
            """
            'k': {'type': 'long'}, 'notes': {'type': 'text'},
            'error': {'properties': {'code': {'type': 'keyword'}, 'message': {'type': 'text'}}},
            'items': {'type': 'nested', 'properties': {'name': {'type': 'keyword', 'fields': {'t': {'type': 'text'}}}}}""";

    private static TablePlan plan(String version, boolean copy, String options) {
        return Plans.table(
                FIELDS, "{doris: {version: %s}, copy: {enabled: %s}, table: %s}".formatted(version, copy, options));
    }

    /** Each column that is searched by word, or its path that is. */
    private static String searched(TablePlan table) {
        return table.indexes().stream()
                .filter(index -> index.properties().containsKey("parser"))
                .map(index -> (index.column() + " " + index.properties().getOrDefault("field_pattern", "")).strip())
                .sorted()
                .collect(Collectors.joining(", "));
    }

    private static String lost(TablePlan table) {
        return table.diagnostics().stream()
                .filter(found -> found.code() == PlanCode.WORD_SEARCH_LOST)
                .map(Diagnostic::field)
                .sorted()
                .collect(Collectors.joining(", "));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            2.1 | true  | {}                                        | error_message, items_name, notes      | ''
            2.1 | true  | {array_fields: [notes]}                   | error_message, items_name, notes_text | ''
            2.1 | true  | {flatten_fields: [error]}                 | error_message, items_name, notes      | ''
            2.1 | true  | {search_fields: [items.*]}                | items_name, notes                     | error.message
            2.1 | true  | {columns: {error.message: {index: none}}} | items_name, notes                     | ''
            2.1 | true  | {columns: {error.message: {skip: true}}}  | items_name, notes                     | ''
            2.1 | true  | {columns: {error.code: {index: unicode}}} | error_code, error_message, items_name, notes | ''
            2.1 | false | {}                                        | notes                                 | error.message, items.name
            3.1 | true  | {}                                        | error message, items_name, notes      | ''
            3.1 | true  | {array_fields: [error]}                   | error_message, items_name, notes      | ''
            3.1 | true  | {columns: {error: {type: JSON}}}          | error_message, items_name, notes      | ''
            4.0 | false | {}                                        | error message, notes                  | items.name
            """)
    void textIsSearchedOrNamed(String version, boolean copy, String options, String searched, String lost) {
        TablePlan table = plan(version, copy, options);

        assertEquals(searched, searched(table));
        assertEquals(lost, lost(table));
        assertFalse(Plans.codes(table.diagnostics()).contains("SETTING_INSIDE_OBJECT"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"2.1", "4.0"})
    void noTextOfThePublicMappingsLosesItsSearch(String version) throws MigrationException {
        Source source = FileCatalog.ofText("ecs", TextFiles.read(Plans.shared("mappings/ecs-legacy.json")))
                .sources()
                .get(0);

        TablePlan table =
                Plans.table(source, Profile.NONE, "{doris: {version: " + version + "}, copy: {enabled: true}}");

        long texts = table.fields().stream()
                .flatMap(Field::tree)
                .filter(field -> Parsers.ways(field).stream().anyMatch(way -> way.kind() == FieldKind.TEXT))
                .count();
        assertTrue(texts > 100);
        assertEquals(texts, searched(table).split(", ", -1).length);
        assertEquals("", lost(table));
    }

    @Test
    void aTableThatHasBegunGetsWordsOnlyWithANewColumn() {
        List<Precedent.Held> held = List.of(
                new Precedent.Held("_rescued", "_rescued", false, Optional.of(DorisType.Plain.JSON)),
                new Precedent.Held("items", "items", false, Optional.of(DorisType.Plain.VARIANT)));
        Precedent begun = new Precedent("t", Optional.of(Model.UNIQUE), Optional.empty(), held);
        Survey.Item item = new Survey.Item(Plans.source(FIELDS), Profile.NONE);

        TablePlan table = TablePlanner.plan(
                "t", item, begun, Plans.job("copy: {enabled: true}"), new DorisVersion(4, 0, 0), OptionalInt.empty());

        assertEquals("error_message, notes", searched(table));
        assertEquals("items.name", lost(table));
    }

    @Test
    void aColumnOfWordsNeverTakesAFieldsName() {
        TablePlan table = Plans.table(FIELDS + ", 'error_message': {'type': 'long'}", "copy: {enabled: true}");

        assertEquals(
                "error_message", table.column("error_message").orElseThrow().path());
        assertEquals(
                "error.message", table.column("error_message_2").orElseThrow().path());
    }

    @Test
    void aTypedVariantIsReadAsDorisPrintsIt() {
        DorisType type = new DorisType.Variant(List.of("message", "a.B"));

        assertEquals(Optional.of(type), DorisType.parse(type.sql()));
        assertEquals(
                Optional.of(type),
                DorisType.parse(
                        "variant<'message':text,'a.B':text,PROPERTIES (\"variant_max_subcolumns_count\" = \"2048\")>"));
        assertEquals(Optional.empty(), DorisType.parse("variant<'a':int>"));
        assertEquals(Optional.empty(), DorisType.parse("variant<'a*':text>"));
    }

    @Test
    void openEndedKeysAreBoundedFromDoris4() {
        String fields = "'k': {'type': 'long'}, 'labels': {'type': 'flattened'}, "
                + FIELDS.substring(FIELDS.indexOf("'error'"));

        String script = CreateTable.script(Plans.table(fields, "doris: {version: 4.0}"), "");

        assertEquals(
                List.of("`labels`"),
                script.lines()
                        .filter(line -> line.contains("variant_max_subcolumns_count"))
                        .map(line -> line.strip().split(" ", -1)[0])
                        .toList());
        assertFalse(CreateTable.script(Plans.table(fields, "doris: {version: 3.1}"), "")
                .contains("subcolumns"));
    }
}
