package io.es2doris.core.source.cluster;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.elastic.Searches;
import io.es2doris.core.settings.Part;
import io.es2doris.core.source.Checkpoint;
import io.es2doris.core.source.Subset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Finds writes that were acknowledged but that searches cannot see yet. Asking for a refresh would be a write of ours. */
record Refreshes(Searcher searcher) {
    /**
     * The indices whose highest number is not searchable, as it also is not after a delete. Where the numbers cannot be
     * had, those that refresh less often than usual.
     */
    List<Index> suspects(List<Index> indices, Part part, Map<String, Checkpoint> read, Progress progress)
            throws MigrationException {
        List<String> names = indices.stream()
                .filter(index -> index.member().sequenced())
                .map(Index::name)
                .toList();
        Map<String, Long> highest = HighestNumbers.of(searcher, names, progress).byShard();
        List<Index> suspects = new ArrayList<>();
        for (Index index : indices) {
            for (SearchTarget shard : index.shardsIn(part)) {
                Long number = highest.get(shard.key());
                boolean hidden = number == null
                        ? index.refreshInterval().compareTo(Index.USUAL_REFRESH) > 0
                        : number
                                        >= read.getOrDefault(shard.key(), Checkpoint.START)
                                                .covered()
                                                .end()
                                && !isSearchable(shard, number, progress);
                if (hidden) {
                    suspects.add(index);
                    break;
                }
            }
        }
        return suspects;
    }

    private boolean isSearchable(SearchTarget shard, long number, Progress progress) throws MigrationException {
        return Searches.total(searcher.summarize(shard, Subset.ALL, Backlog.between(number, Long.MAX_VALUE), progress))
                > 0;
    }
}
