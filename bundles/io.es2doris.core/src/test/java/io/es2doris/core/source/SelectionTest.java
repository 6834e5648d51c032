package io.es2doris.core.source;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.es2doris.core.Plans;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.mapping.Catalog.Entry;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.mapping.Source.Kind;
import io.es2doris.core.text.Glob;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SelectionTest {
    private static final List<Entry> CLUSTER = List.of(
            entry(".ds-web-000001", Kind.INDEX, ".ds-web-000001"),
            entry(".kibana", Kind.INDEX, ".kibana"),
            entry("logs", Kind.ALIAS, "logs-1"),
            entry("logs-1", Kind.INDEX, "logs-1"),
            entry("logs-test", Kind.INDEX, "logs-test"),
            entry("web", Kind.DATA_STREAM, ".ds-web-000001"));

    private static Entry entry(String name, Kind kind, String index) {
        return new Entry(name, kind, OptionalLong.empty(), OptionalLong.empty(), name.startsWith("."), List.of(index));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            {}                                      | logs-1 logs-test web | HIDDEN_SKIPPED
            {exclude: test}                         | logs-1 web           | HIDDEN_SKIPPED INDEX_SKIPPED
            {source: {index: 'logs*, -*-test'}}     | logs-1               |
            {source: {index: logs}}                 | logs                 |
            {source: {index: [.k*, web, nope]}}     | .kibana web          | NAME_NOT_FOUND
            """)
    void aWildcardTakesEachDocumentOnce(String yaml, String chosen, String codes) {
        Selection selection = new Selection(Plans.job(yaml));
        List<Diagnostic> found = new ArrayList<>();
        List<Entry> listed = CLUSTER.stream()
                .filter(entry -> Glob.anyOf(selection.patterns()).test(entry.name()))
                .toList();
        assertEquals(
                chosen,
                selection.choose(listed, found::add).stream().map(Entry::name).collect(Collectors.joining(" ")));
        assertEquals(Objects.requireNonNullElse(codes, ""), Plans.codes(found));
    }

    @Test
    void datedAndRolledOverIndicesAreProposedAsFamilies() {
        List<Entry> entries = Stream.of(
                        "logs-2024.01.30",
                        "logs-2024.01.31",
                        "m_202401",
                        "m_202402",
                        "r-000001",
                        "r-000002",
                        "lone-2024.01.01",
                        "store_v1",
                        "store_v2")
                .map(name -> entry(name, Kind.INDEX, name))
                .toList();
        assertEquals(
                List.of("logs 2 true", "m 2 true", "r 2 false"),
                Families.propose(entries).stream()
                        .map(family -> family.name() + " " + family.members().size() + " " + family.dated())
                        .toList());
    }

    @ParameterizedTest
    @CsvSource({
        "*, logs-2024.01.30 logs-2024.02.01, logs",
        "*, store_v1 store_v2, store",
        "*, r13-a r13-b, r13",
        "*, a b, merged",
        "app-2024.*, app-2024.01, app",
        "web*, web1, web"
    })
    void aMergedTableIsNamedForWhatItsIndicesShare(String pattern, String indices, String name) {
        List<Source> sources = Stream.of(indices.split(" "))
                .map(index ->
                        Plans.sources("{'" + index + "': {'mappings': {}}}").get(0))
                .toList();
        assertEquals(
                name,
                Families.group(Plans.job("{merge: true, source: {index: '" + pattern + "'}}"), sources, found -> {})
                        .get(0)
                        .name());
    }
}
