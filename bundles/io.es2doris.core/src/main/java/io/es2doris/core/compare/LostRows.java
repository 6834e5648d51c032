package io.es2doris.core.compare;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.source.Identity;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * The rows of a live table that have no counterpart in the one that is to replace it.
 *
 * @param foreign those of them that the live table's migration is not known to have loaded
 */
public record LostRows(long count, long foreign, List<String> examples) {
    private static final int EXAMPLES = 5;

    /** @param history of the live table */
    public static LostRows of(Comparison live, History history, TablePlan rebuilt, Progress progress)
            throws MigrationException {
        return live.retrying(() -> find(live, history, rebuilt, progress), progress);
    }

    private static LostRows find(Comparison live, History history, TablePlan rebuilt, Progress progress)
            throws MigrationException {
        boolean indexed = live.table().has(Content.Meta.INDEX) && rebuilt.has(Content.Meta.INDEX);
        Function<Entry, Identity> key = entry -> new Identity(
                indexed ? history.current(entry).index() : "", entry.identity().id(), "", "");
        Ownership ownership = new Ownership(live, history);
        List<String> examples = new ArrayList<>();
        long count = 0;
        long foreign = 0;
        try (Pairing pairing = new Pairing(key, Pairing.MEMORY);
                EntryFile lost = new EntryFile()) {
            StoredRows.of(live.context(), live.table(), progress).identities(pairing::add, progress);
            StoredRows.of(live.context(), rebuilt, progress)
                    .identities(row -> pairing.add(row.as(Entry.Role.DOCUMENT)), progress);
            pairing.finish(
                    group -> {
                        if (group.stream().allMatch(Entry::isRow)) {
                            lost.add(group);
                            group.forEach(ownership::expect);
                        }
                    },
                    progress);
            ownership.read(progress);
            while (!lost.isEmpty()) {
                for (Entry row : lost.take(1).get(0)) {
                    foreign += ownership.owns(row) ? 0 : 1;
                    if (count++ < EXAMPLES) {
                        examples.add(Finding.of(Tally.EXTRA, row.identity()).document());
                    }
                }
            }
        }
        return new LostRows(count, foreign, examples);
    }
}
