package io.es2doris.core.compare;

import io.es2doris.core.compare.Entry.Role;
import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.row.RowConverter;
import io.es2doris.core.source.Identity;
import io.es2doris.core.state.Proofs;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;

/**
 * Matches documents with their rows, a group of one identity at a time: first by digests, and where those differ by
 * reading both again and comparing each value. What matches is proven. The other groups are left for {@link Faults}.
 */
final class Matching implements AutoCloseable {
    private static final int GROUPS_AT_ONCE = 20_000;
    private static final int PROOFS_PER_WRITE = 1 << 16;

    private final Comparison.Sides sides;
    private final Proofs proofs;
    private final Ownership ownership;
    private final Findings findings;
    private final boolean claims;
    private final boolean overwrites;
    private final EntryFile doubtful = new EntryFile();
    private final EntryFile faulty = new EntryFile();
    private final Map<String, Proofs.Page> pages = new HashMap<>();
    private final Map<Identity, List<Finding>> differences = new HashMap<>();
    private int unwritten;

    /** @param claims whether a row that matches becomes the migration's own */
    Matching(Comparison.Sides sides, Proofs proofs, Ownership ownership, Findings findings, boolean claims) {
        this.sides = sides;
        this.proofs = proofs;
        this.ownership = ownership;
        this.findings = findings;
        this.claims = claims;
        overwrites = Entries.overwrites(sides.rows().plan());
    }

    void byDigest(List<Entry> group) throws MigrationException {
        List<Entry> matched = match(group, (document, row) -> document.digest() == row.digest());
        if (matched.stream().anyMatch(entry -> entry.role() == Role.DOCUMENT)
                && matched.stream().anyMatch(entry -> entry.role() == Role.ROW)) {
            doubtful.add(group);
        } else {
            conclude(group, matched);
        }
    }

    /** Returns the groups that did not match whole. */
    EntryFile byValue(Progress progress) throws MigrationException {
        TablePlan plan = sides.rows().plan();
        RowConverter converter = new RowConverter(plan, sides.limits());
        Entries entries = new Entries(plan, sides.rows().printing(), true);
        AddedColumns comparison = new AddedColumns(
                plan.columns(),
                converter,
                new RowComparison(plan.columns(), sides.rows().printing()));
        while (!doubtful.isEmpty()) {
            List<List<Entry>> groups = doubtful.take(GROUPS_AT_ONCE);
            Set<Identity> wanted = groups.stream()
                    .map(group -> sides.history().current(group.get(0)))
                    .collect(Collectors.toSet());
            Map<String, Set<String>> ids = groups.stream()
                    .flatMap(List::stream)
                    .filter(entry -> !entry.isRow())
                    .collect(Collectors.groupingBy(
                            Entry::shard,
                            Collectors.mapping(entry -> entry.identity().id(), Collectors.toSet())));
            try (Pairing pairing = new Pairing(sides.history()::current, Pairing.MEMORY)) {
                TaskGroup.ItemTask<Entry> add = entry -> {
                    if (wanted.contains(sides.history().current(entry))) {
                        pairing.add(entry);
                    }
                };
                sides.rows().find(wanted.stream().map(Identity::id).collect(Collectors.toSet()), add, progress);
                for (Map.Entry<String, Set<String>> shard : ids.entrySet()) {
                    sides.documents()
                            .find(
                                    shard.getKey(),
                                    shard.getValue(),
                                    document ->
                                            add.run(entries.of(shard.getKey(), document, converter.convert(document))),
                                    progress);
                }
                pairing.finish(
                        group -> conclude(group, match(group, (document, row) -> isSame(document, row, comparison))),
                        progress);
            }
        }
        writeProofs();
        return faulty;
    }

    private boolean isSame(Entry document, Entry row, AddedColumns comparison) {
        List<Finding> found = comparison.apply(document, row);
        if (!found.isEmpty() && differences.size() < 10 * Findings.KEPT) {
            differences.put(document.identity(), found);
        }
        return found.isEmpty();
    }

    /** How the document's values differ from its row's, if that was kept. */
    List<Finding> differences(Entry document) {
        return differences.getOrDefault(document.identity(), List.of(Finding.of(Tally.DIFFERING, document.identity())));
    }

    /** A matched document is followed by its row. Of several versions on a table that overwrites, the last is the one. */
    private List<Entry> match(List<Entry> group, BiPredicate<Entry, Entry> same) {
        List<Entry> documents = new ArrayList<>(1);
        List<Entry> rest = new ArrayList<>(1);
        group.forEach(entry -> (entry.role() == Role.DOCUMENT ? documents : rest).add(entry));
        if (overwrites && documents.size() > 1) {
            documents.sort(Comparator.comparingLong(Entry::number));
            documents.subList(0, documents.size() - 1).clear();
        }
        List<Entry> matched = new ArrayList<>(2);
        for (Entry document : documents) {
            int at = rest.size() - 1;
            while (at >= 0
                    && !(rest.get(at).isRow()
                            && rest.get(at).identity().equals(document.identity())
                            && same.test(document, rest.get(at)))) {
                at--;
            }
            matched.add(document.as(at < 0 ? Role.DOCUMENT : Role.MATCHED_DOCUMENT));
            if (at >= 0) {
                matched.add(rest.remove(at).as(Role.MATCHED_ROW));
            }
        }
        rest.forEach(entry -> matched.add(entry.as(entry.role())));
        return matched;
    }

    private void conclude(List<Entry> group, List<Entry> matched) throws MigrationException {
        if (group.size() > matched.size()) {
            findings.count(Tally.COLLAPSED, group.size() - matched.size());
        }
        int pairs = 0;
        for (int i = 0; i < matched.size(); i++) {
            if (matched.get(i).role() == Role.MATCHED_ROW) {
                prove(matched.get(i - 1), matched.get(i));
                pairs++;
            }
        }
        if (2 * pairs < matched.size()) {
            faulty.add(matched);
            matched.stream().filter(Entry::isRow).forEach(ownership::expect);
        }
    }

    private void prove(Entry document, Entry row) throws MigrationException {
        if (claims) {
            ownership.claim(row);
        }
        pages.computeIfAbsent(document.shard(), any -> new Proofs.Page())
                .add(document.number(), RowChecksum.hash(document.identity().id()), (int) row.check());
        if (++unwritten == PROOFS_PER_WRITE) {
            writeProofs();
        }
    }

    private void writeProofs() throws MigrationException {
        for (Map.Entry<String, Proofs.Page> page : pages.entrySet()) {
            proofs.add(page.getKey(), sides.shard(page.getKey()).edition(), page.getValue());
        }
        pages.clear();
        unwritten = 0;
    }

    @Override
    public void close() throws MigrationException {
        try (faulty) {
            doubtful.close();
        }
    }
}
