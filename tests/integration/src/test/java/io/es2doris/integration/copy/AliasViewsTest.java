package io.es2doris.integration.copy;

import static io.es2doris.core.views.ViewCode.VIEW_CREATED;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.api.Migration;
import io.es2doris.core.cutover.RebuiltTable;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.doris.JdbcTarget;
import io.es2doris.core.run.RunResult;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.views.ViewCode;
import io.es2doris.testkit.doris.Doris;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each view must show the very documents that the real server shows through its alias. */
@Timeout(300)
class AliasViewsTest {
    private static final String MAPPING =
            """
            {"mappings": {"properties": {
              "state": {"type": "keyword"}, "tags": {"type": "keyword"}, "n": {"type": "long"}, "sizes": {"type": "integer"},
              "ratio": {"type": "float"}, "price": {"type": "double"}, "ok": {"type": "boolean"}, "at": {"type": "date"},
              "day": {"type": "date", "format": "yyyy-MM-dd"}, "times": {"type": "date"}, "client": {"type": "ip"}, "hops": {"type": "ip"},
              "title": {"type": "text", "fields": {"raw": {"type": "keyword", "ignore_above": 5}}},
              "status": {"type": "alias", "path": "state"}, "folded": {"type": "keyword", "normalizer": "lowercase"},
              "user": {"properties": {"name": {"type": "keyword"}, "age": {"type": "long"}}},
              "extra": {"properties": {"kind": {"type": "keyword"}}}}}}""";

    private static final String DOCUMENTS =
            """
            {"state": "open", "tags": ["a", "b"], "n": 1, "sizes": [1, 9], "ratio": 0.1, "price": 0.1, "ok": true, "at": "2024-03-01T00:00:00Z", "day": "2024-03-01", "client": "10.0.0.1", "hops": ["10.0.0.1", "2001:db8::1"], "title": "Cat", "user": {"name": "al"}}
            {"state": "it's \\\\ %", "tags": "a", "n": 2, "sizes": [5], "ratio": 0.2, "price": 2, "ok": false, "at": "2024-03-01T23:59:59.999Z", "day": "2024-03-02", "client": "10.0.1.0", "title": "Longer", "user": {"age": 3}}
            {"state": "Open", "tags": [], "n": 7.9, "sizes": [null, 4], "at": "2024-03-02T00:00:00Z", "times": ["2020-01-01", "2025-01-01"], "client": "2001:db8::2", "title": ""}
            {"state": "", "tags": [null], "n": "3", "ok": "true", "at": "2024-03-01T12:30:15.250+02:00", "times": ["2022-06-01"], "hops": ["192.168.0.1"], "user": {}}
            {"state": null, "tags": ["b", null, "c"]}
            {}
            """;

    private static final String FILTERS =
            """
            {"term": {"state": "open"}}
            {"term": {"state": {"value": "it's \\\\ %", "boost": 2}}}
            {"term": {"state": ""}}
            {"term": {"status": "Open"}}
            {"term": {"tags": "a"}}
            {"term": {"n": 7}}
            {"term": {"n": "3"}}
            {"term": {"ratio": 0.1}}
            {"term": {"ok": true}}
            {"term": {"at": "2024-03-01"}}
            {"term": {"client": "10.0.0.0/24"}}
            {"term": {"hops": "2001:db8::/32"}}
            {"term": {"title.raw": "Cat"}}
            {"term": {"title.raw": "Longer"}}
            {"term": {"user.name": "al"}}
            {"terms": {"_id": ["1", "6"]}}
            {"terms": {"tags": ["c", "a"]}}
            {"terms": {"state": []}}
            {"terms": {"sizes": [4, 9], "boost": 1}}
            {"terms": {"client": ["10.0.1.0", "2001:db8::2"]}}
            {"range": {"n": {"gt": 1.5, "lte": 7}}}
            {"range": {"n": {"from": 1, "to": 3, "include_lower": false}}}
            {"range": {"sizes": {"gt": 2, "lt": 8}}}
            {"range": {"price": {"gt": 0.1}}}
            {"range": {"ratio": {"lte": 0.1}}}
            {"range": {"state": {"gte": "a"}}}
            {"range": {"at": {"lte": "2024-03-01"}}}
            {"range": {"at": {"gt": "2024-03-01"}}}
            {"range": {"at": {"gt": "2024-03-01T10:30:15Z", "lt": 1709337600000}}}
            {"range": {"at": {"gte": "02.03.2024", "format": "dd.MM.yyyy"}}}
            {"range": {"day": {"gt": "2024-03-01"}}}
            {"range": {"times": {"gte": "2021-01-01", "lte": "2024-01-01"}}}
            {"range": {"client": {"gt": "10.0.0.1", "lte": "11.0.0.0"}}}
            {"exists": {"field": "state"}}
            {"exists": {"field": "tags"}}
            {"exists": {"field": "title"}}
            {"exists": {"field": "user"}}
            {"bool": {"should": [{"term": {"n": 1}}, {"term": {"tags": "c"}}]}}
            {"bool": {"must": {"term": {"tags": "a"}}, "should": {"term": {"n": 1}}}}
            {"bool": {"filter": [{"term": {"tags": "a"}}], "should": {"term": {"n": 1}}, "minimum_should_match": 1}}
            {"bool": {"should": [{"term": {"ok": true}}, {"term": {"tags": "a"}}, {"term": {"n": 2}}], "minimum_should_match": 2}}
            {"bool": {"should": {"term": {"tags": "b"}}, "must_not": {"term": {"state": "open"}}}}
            {"bool": {}}
            {"bool": {"should": [{"term": {"n": 1}}, {"term": {"ok": true}}, {"term": {"n": 2}}], "minimum_should_match": "67%"}}
            {"prefix": {"state": "o"}}
            {"wildcard": {"tags": "?"}}
            {"match": {"state": "open"}}
            {"term": {"state": {"value": "open", "case_insensitive": true}}}
            {"range": {"at": {"gte": "2024-03-02", "time_zone": "+02:00"}}}
            {"range": {"at": {"lte": "2024-02-01||+1M/d"}}}
            {"exists": {"field": "title.raw"}}
            {"query_string": {"query": "n:[2 TO 7} OR NOT state:open"}}
            """;

    private static final String REFUSED =
            """
            fuzzy                 | {"bool": {"must_not": {"fuzzy": {"title": "cat"}}}}
            max_expansions        | {"prefix": {"title": "c"}}
            normalizer            | {"term": {"folded": "Über"}}
            min_score             | {"function_score": {"min_score": 2}}
            later                 | {"bool": {"must_not": {"exists": {"field": "later"}}}}
            """;

    @AutoClose
    private Rig<Doris> rig;

    private String index;

    @BeforeEach
    void open(@TempDir Path folder) {
        rig = Rig.plain(folder);
        index = rig.es.createIndex("filtered", MAPPING);
        rig.es.index(index, DOCUMENTS.lines().toList());
        rig.set(SourceKeys.INDEX, index).set(TableKeys.FLATTEN_FIELDS, "user").set(JobKeys.EXECUTE, true);
    }

    private String alias(String target, String suffix, String filter) {
        rig.es.put(
                "/" + target + "/_alias/" + index + "_" + suffix,
                filter.isEmpty() ? "{}" : "{\"filter\": " + filter + "}");
        return index + "_" + suffix;
    }

    private Map<String, Diagnostic> views() throws MigrationException {
        return Migration.of(rig.job, JdbcTarget.of(rig.job), rig.state).views(Progress.NONE).diagnostics().stream()
                .collect(Collectors.toMap(Diagnostic::field, found -> found));
    }

    private void assertShowsTheSame(String alias, String what) {
        assertEquals(
                rig.es.get("/" + alias + "/_search?size=100").at("/hits/hits").findValuesAsText("_id").stream()
                        .sorted()
                        .toList(),
                rig.doris.column("SELECT _id FROM " + alias + " ORDER BY _id"),
                what);
    }

    @Test
    void eachFilterAndItsOppositeShowWhatTheAliasShows() throws MigrationException {
        Map<String, String> filters = new LinkedHashMap<>();
        FILTERS.lines()
                .flatMap(filter -> Stream.of(filter, "{\"bool\": {\"must_not\": " + filter + "}}"))
                .forEach(filter -> filters.put(index + "_" + filters.size(), filter));
        rig.es.post(
                "/_aliases",
                filters.entrySet().stream()
                        .map(alias -> "{\"add\": {\"index\": \"%s\", \"alias\": \"%s\", \"filter\": %s}}"
                                .formatted(index, alias.getKey(), alias.getValue()))
                        .collect(Collectors.joining(", ", "{\"actions\": [", "]}")));
        rig.set(TableKeys.TIME_ZONE, "Asia/Kolkata").copy();

        Map<String, Diagnostic> said = views();

        assertAll(filters.entrySet().stream().map(alias -> () -> {
            assertEquals(
                    VIEW_CREATED,
                    said.get(alias.getKey()).code(),
                    alias.getValue() + said.get(alias.getKey()).message());
            assertShowsTheSame(alias.getKey(), alias.getValue());
        }));
    }

    @Test
    void anyOtherFilterIsRefusedByName() throws MigrationException {
        Map<String, String> names = new HashMap<>();
        REFUSED.lines()
                .map(line -> line.split(" +\\| ", 2))
                .forEach(row -> names.put(alias(index, "no" + names.size(), row[1]), row[0]));
        rig.copy();

        Map<String, Diagnostic> said = views();

        names.forEach((alias, name) -> {
            assertEquals(Severity.ERROR, said.get(alias).severity());
            assertTrue(said.get(alias).cause().contains(name), said.get(alias).message());
        });
        assertEquals(List.of(Rig.TABLE), rig.doris.tables());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anAliasOverSeveralIndicesKeepsTheFilterOfEach(boolean oneTable) throws MigrationException {
        String other = rig.es.createIndexNamed(
                index + "-b", "{\"mappings\": {\"properties\": {\"n\": {\"type\": \"integer\"}}}}");
        rig.es.bulk(other, "{\"index\": {\"_id\": \"b1\"}}\n{\"n\": 1}\n{\"index\": {\"_id\": \"b2\"}}\n{\"n\": 2}\n");
        rig.es.refresh(other);
        String both = alias(index, "both", "{\"term\": {\"n\": 1}}");
        alias(other, "both", "{\"term\": {\"n\": 2}}");
        String latest = alias(other, "latest", "");
        rig.copy();
        assertEquals(ViewCode.VIEW_LACKS_INDICES, views().get(both).code());

        rig.set(SourceKeys.INDEX, index, other)
                .set(JobKeys.MERGE, oneTable)
                .set(JobKeys.TABLE_NAME, oneTable ? "merged" : "")
                .copy();
        views();

        assertShowsTheSame(both, both);
        assertShowsTheSame(latest, latest);
    }

    @Test
    void aCutOverRenewsItsViewsAndLeavesTheUsersAlone() throws MigrationException {
        String ours = alias(index, "ours", "{\"term\": {\"n\": 1}}");
        String theirs = alias(index, "theirs", "");
        rig.set(CutoverKeys.VIEWS, true).copy();
        assertShowsTheSame(theirs, theirs);
        rig.doris.execute("ALTER VIEW " + theirs + " AS SELECT 1 AS mine");
        alias(index, "ours", "{\"term\": {\"n\": 2}}");
        rig.set(TableKeys.COLUMN_NAME.of("n"), "number");

        RunResult<RebuiltTable> result =
                Migration.of(rig.job, JdbcTarget.of(rig.job), rig.state).cutover(Progress.NONE);

        assertEquals(
                List.of(VIEW_CREATED, ViewCode.VIEW_NAME_TAKEN),
                result.diagnostics().stream()
                        .map(Diagnostic::code)
                        .filter(ViewCode.class::isInstance)
                        .toList());
        assertEquals(List.of("2"), rig.doris.column("SELECT number FROM " + ours));
        assertEquals("1", rig.doris.value("SELECT mine FROM " + theirs));
    }
}
