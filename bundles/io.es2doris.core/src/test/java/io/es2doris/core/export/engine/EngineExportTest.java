package io.es2doris.core.export.engine;

import static io.es2doris.core.export.Exports.export;
import static io.es2doris.core.export.Exports.found;
import static io.es2doris.core.export.Exports.pasted;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.Plans;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.document.Dump;
import io.es2doris.core.document.DumpReader;
import io.es2doris.core.export.Export;
import io.es2doris.core.export.format.ExportCode;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.profile.DumpProfile;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.settings.ExportKeys.Kind;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.source.Survey;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class EngineExportTest {
    private static final String JOB =
            "source: {url: 'https://reader:es-secret@es:9200', verify_ssl: false}\ndoris: {database: d, password: doris-secret}\n";

    @TempDir
    Path folder;

    private Export exported(Kind kind, String mappings, String yaml, String... documents) throws Exception {
        Path dump = Files.write(
                folder.resolve("docs.jsonl"),
                Stream.of(documents).map(Plans::json).toList());
        List<Survey.Item> items = new ArrayList<>();
        for (Source file : Plans.sources(mappings)) {
            Source index = new Source(file.name(), Source.Kind.INDEX, file.members());
            items.add(new Survey.Item(index, documents.length == 0 ? Profile.NONE : profile(dump, index)));
        }
        return Export.of(Plans.job(JOB + yaml), new Survey(items, List.of()), Optional.empty(), kind);
    }

    private static Profile profile(Path dump, Source index) throws MigrationException {
        try (DumpReader lines = DumpReader.open(Dump.of(dump), index.name())) {
            return DumpProfile.of(dump.toString(), lines, index, 100, Progress.NONE);
        }
    }

    private static String mapping(String fields) {
        return "{'logs': {'mappings': {'properties': {" + fields + "}}}}";
    }

    @ParameterizedTest
    @EnumSource(names = {"SEATUNNEL", "CATALOG"})
    void anExportHoldsPlaceholdersAndTheJobsQuery(Kind kind) throws Exception {
        String text = exported(kind, mapping("'a': {'type': 'long'}"), "copy: {query: 'a:1'}")
                .text()
                .orElseThrow();

        assertFalse(text.contains("secret"), text);
        assertTrue(
                text.contains("\"reader\"") && text.contains("${ES_PASSWORD}") && text.contains("\"https://es:9200\""),
                text);
        assertTrue(text.replace("\\", "").contains("{\"query_string\":{\"query\":\"a:1\"}}"), text);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
            {'type': 'date'}                           | '2024-01-01T00:00:00Z'   |                        |
            {'type': 'date'}                           | '2024-01-01T00:00:00.5Z' |                        | CATALOG_DROPS_FRACTION
            {'type': 'date', 'format': 'epoch_millis'} | 1700000000123            |                        |
            {'type': 'date', 'format': 'week_date'}    | '2024-W01-1'             | ENGINE_DATE_FORMAT     | ENGINE_DATE_FORMAT
            {'type': 'date_nanos'}                     | '2024-01-01'             |                        | CATALOG_CANNOT_READ
            {'type': 'float'}                          | 1.5                      |                        |
            {'type': 'float'}                          | 1234567.89               |                        | ENGINE_ROUNDS_NUMBERS
            {'type': 'keyword'}                        | ['x', 'y']               |                        | CATALOG_NEEDS_ARRAY_HINT
            {'type': 'long'}                           | 7.9                      |                        | ENGINE_STOPS
            {'type': 'geo_point'}                      | '1,2'                    |                        | CATALOG_CANNOT_READ
            {'properties': {'n': {'type': 'long'}}}                         | {'on': true}             | ENGINE_VARIANT_CHANGES | ENGINE_VARIANT_CHANGES
            {'type': 'object', 'enabled': false} | {'a': 1} | | CATALOG_CANNOT_READ
            {'properties': {'on': {'type': 'boolean'}}}| {'on': true}             |                        |
            """)
    void eachEngineNamesTheFieldsThatItWouldDamage(String definition, String value, String seaTunnel, String catalog)
            throws Exception {
        String mapping = mapping("'f': " + definition);

        assertEquals(
                seaTunnel == null ? List.of() : List.of(seaTunnel + " f"),
                found(exported(Kind.SEATUNNEL, mapping, "", "{'f': " + value + "}")
                        .losses()));
        assertEquals(
                catalog == null ? List.of() : List.of(catalog + " f"),
                found(exported(Kind.CATALOG, mapping, "", "{'f': " + value + "}")
                        .losses()));
    }

    @ParameterizedTest
    @EnumSource(names = {"SEATUNNEL", "CATALOG"})
    void routingAndASkippedInnerFieldAreLosses(Kind kind) throws Exception {
        String mapping =
                "{'mappings': {'_routing': {'required': true}, 'properties': {'user': {'properties': {'ssn': {'type': 'keyword'}}}}}}";

        assertEquals(
                List.of("ENGINE_DROPS_IDENTITY _routing", "ENGINE_COPIES_SKIPPED user.ssn"),
                found(exported(kind, mapping, "table: {columns: {user.ssn: {skip: true}}}")
                        .losses()));
    }

    @ParameterizedTest
    @EnumSource(names = {"SEATUNNEL", "CATALOG"})
    void noColumnOfWordsIsPlannedThatAnEngineWouldLeaveEmpty(Kind kind) throws Exception {
        String mapping = mapping("'items': {'type': 'nested', 'properties': {'name': {'type': 'text'}}}");

        String text = exported(kind, mapping, "indices: {logs: {search_fields: [items.name]}}")
                .text()
                .orElseThrow();

        assertFalse(text.contains("items_name"), text);
    }

    @Test
    void theCatalogPullsOneLabelledSliceAtATime() throws Exception {
        String text = exported(
                        Kind.CATALOG,
                        mapping("'at': {'type': 'date'}"),
                        "export: {slice_documents: 1}",
                        "{'at': '2024-01-01'}",
                        "{'at': '2024-01-02'}",
                        "{'at': '2024-01-07'}")
                .text()
                .orElseThrow();
        String from = "{'range':{'at':{'gte':'2024-01-0%dT00:00:00Z','format':'date_optional_time'}}}";
        String before = "{'bool':{'must_not':" + from + "}}";

        assertEquals(
                Stream.of(before.formatted(3), from.formatted(3) + "," + before.formatted(5), from.formatted(5))
                        .map(filters -> "WHERE esquery(`_id`, "
                                + Sql.literal(Plans.json("{'bool':{'filter':[" + filters + "]}}")) + ");")
                        .toList(),
                text.lines().filter(line -> line.startsWith("WHERE")).toList());
        assertEquals(
                3,
                text.lines()
                        .filter(line -> line.contains(" WITH LABEL "))
                        .distinct()
                        .count());
        assertTrue(text.contains("\"enable_docvalue_scan\" = \"false\""));
    }

    @Test
    void seaTunnelGetsAJobForEachTableAndTheirDdl() throws Exception {
        String two =
                "{'a': {'mappings': {'properties': {'n': {'type': 'long'}}}}, 'b': {'mappings': {'properties': {'n': {'type': 'long'}}}}}";

        assertEquals(
                Stream.of("job.conf", "job.b.conf", "job.tables.sql")
                        .map(folder::resolve)
                        .toList(),
                exported(Kind.SEATUNNEL, two, "").save(folder.resolve("job.conf")));
        assertTrue(Files.readString(folder.resolve("job.b.conf")).contains("index = \"b\""));
    }

    @Test
    void aNameThatSeaTunnelWouldTakeForAVariableIsRefused() {
        assertTrue(assertThrows(
                        MigrationException.class,
                        () -> exported(Kind.SEATUNNEL, mapping("'${x}': {'type': 'long'}"), ""))
                .is(ExportCode.ENGINE_CANNOT_SPELL));
    }

    @Test
    void aFileIsNoSourceForAnEngine() throws Exception {
        Job job = pasted(mapping("'a': {'type': 'long'}"), "");

        assertEquals(
                List.of(Kind.DICTIONARY, Kind.HIVE, Kind.LOGSTASH, Kind.FILEBEAT, Kind.VECTOR, Kind.ROUTINE_LOAD),
                Stream.of(Kind.values())
                        .filter(kind -> Export.offers(job, kind))
                        .toList());
        assertTrue(assertThrows(MigrationException.class, () -> export(job, Kind.CATALOG))
                .is(ExportCode.EXPORT_NEEDS_CLUSTER));
    }

    @Test
    void aCatalogThatWouldSkipTheCertificateCheckMustBeAccepted() throws Exception {
        Source index = Plans.sources(mapping("'a': {'type': 'long'}")).get(0);
        Survey survey = new Survey(List.of(new Survey.Item(index, Profile.NONE)), List.of());

        Export export =
                Export.of(Plans.job(JOB).without(SourceKeys.VERIFY_SSL), survey, Optional.empty(), Kind.CATALOG);

        assertEquals(List.of("CATALOG_TRUSTS_ANY_SERVER source.verify_ssl"), found(export.losses()));
    }
}
