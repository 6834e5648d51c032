package io.es2doris.core.wizard;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.mapping.Catalog;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobFile;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.source.Listing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class ChecklistTest {
    private static Checklist checklist(String yaml, List<String> chosen, String... names) throws MigrationException {
        List<Catalog.Entry> entries = Stream.of(names)
                .map(name -> new Catalog.Entry(
                        name,
                        Source.Kind.INDEX,
                        OptionalLong.of(600),
                        OptionalLong.empty(),
                        name.startsWith("."),
                        List.of(name)))
                .toList();
        return new Checklist(
                new Listing(
                        entries,
                        entries.stream()
                                .filter(entry -> chosen.contains(entry.name()))
                                .toList(),
                        List.of()),
                job(yaml));
    }

    private static Checklist ofCluster(String... names) throws MigrationException {
        return checklist("source: {url: here}", List.of(names), names);
    }

    private static Job job(String yaml) throws MigrationException {
        return JobFile.parse("job", yaml, Map.of());
    }

    private static List<String> names(Checklist list, String filter, boolean withHidden) {
        return list.choices(filter, withHidden).stream()
                .map(Checklist.Item::name)
                .toList();
    }

    @Test
    void aClusterStartsWithNothingTickedAndItsHiddenIndicesOutOfView() throws MigrationException {
        Checklist list = ofCluster(".security", "Orders", "old-orders");

        assertFalse(list.anyTicked());
        assertEquals(List.of("Orders", "old-orders"), names(list, "", false));
        assertEquals(List.of(".security"), names(list, "SEC", true));
        assertEquals(List.of("Orders"), names(list, "ord*", true));
    }

    @Test
    void aWholeFamilyIsNamedByAPatternThatTomorrowsIndexMatches() throws MigrationException {
        Checklist list = ofCluster("logs-2024.01.30", "logs-2024.01.31", "logs-archive");
        Checklist.Item family = list.choices("01.31", false).get(0);

        list.tick(List.of(family), true);

        assertEquals(
                List.of("1,200", "", "Family of 2 indices"),
                List.of(family.documentsText(), family.sizeText(), list.describe(family)));
        assertEquals(job("{source: {index: [logs-2*]}, groups: {logs: [logs-2*]}}"), list.applyTo(Job.EMPTY));
    }

    @Test
    void noPatternIsUsedThatWouldTakeAnotherIndex() throws MigrationException {
        Checklist list = ofCluster("logs-2024.01.30", "logs-2024.01.31", "logs-2024.01.31-restored");

        list.tick(list.choices("01.30", false), true);

        assertEquals("logs-2024.01.30, logs-2024.01.31", list.applyTo(Job.EMPTY).text(SourceKeys.INDEX));
    }

    @Test
    void partOfAFamilyStaysThatPart() throws MigrationException {
        Checklist list = ofCluster("logs-2024.01.30", "logs-2024.01.31");
        list.joinFamilies(false);
        list.tick(list.choices("31", false), true);
        assertEquals(job("source: {index: [logs-2024.01.31]}"), list.applyTo(Job.EMPTY));

        list.joinFamilies(true);

        assertEquals(
                "Family, 1 of its 2 indices", list.describe(list.tickedItems().get(0)));
        assertEquals("logs-2024.01.31", list.applyTo(Job.EMPTY).text(JobKeys.GROUP.of("logs")));
    }

    @Test
    void aLoadedJobKeepsItsPatternsUntilATickChanges() throws MigrationException {
        String yaml = "{source: {url: here, index: 'a*'}, groups: {both: ['a*']}}";
        Checklist list = checklist(yaml, List.of("a1", "a2"), "a1", "a2", "b");

        assertEquals(List.of("b", "both"), names(list, "", false));
        assertEquals(job(yaml), list.applyTo(job(yaml)));
        list.tick(list.choices("b", false), true);
        assertEquals("b, a1, a2", list.applyTo(job(yaml)).text(SourceKeys.INDEX));
    }

    @Property(tries = 200, seed = "16")
    void tickingAllTakesEveryIndexOnceHoweverAliasesOverlap(
            @ForAll @Size(max = 5) List<@Size(min = 1, max = 3) Set<@IntRange(max = 4) Integer>> aliases,
            @ForAll boolean lastIsMigrated)
            throws MigrationException {
        List<Catalog.Entry> entries = new ArrayList<>();
        List<String> indices =
                IntStream.rangeClosed(0, 4).mapToObj(n -> "index" + n + "x").toList();
        indices.forEach(name -> entries.add(entry(name, Source.Kind.INDEX, List.of(name))));
        aliases.forEach(some -> entries.add(entry(
                "alias" + entries.size(),
                Source.Kind.ALIAS,
                some.stream().map(indices::get).toList())));
        Checklist list = new Checklist(new Listing(entries, List.of(), List.of()), job("source: {url: here}"));
        Catalog.Entry last = entries.get(entries.size() - 1);
        if (lastIsMigrated) {
            list.markMigrated(last.name(), last.indices(), new TableRef("shop", "earlier"));
        }

        list.tick(list.choices("", false), true);

        List<Checklist.Item> ticked = list.tickedItems();
        assertEquals(
                indices,
                ticked.stream()
                        .flatMap(item -> item.entries().get(0).indices().stream())
                        .sorted()
                        .toList());
        assertEquals(
                lastIsMigrated, ticked.stream().anyMatch(item -> list.mark(item).equals("Migrated to shop.earlier")));
    }

    private static Catalog.Entry entry(String name, Source.Kind kind, List<String> indices) {
        return new Catalog.Entry(name, kind, OptionalLong.of(1), OptionalLong.of(1), false, indices);
    }
}
