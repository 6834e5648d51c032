package io.es2doris.core.source.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.concurrent.Backoff;
import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.document.Document;
import io.es2doris.core.document.SearchPage;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.source.Subset;
import io.es2doris.core.text.Json;
import java.util.List;
import java.util.Optional;

/** Reads one shard that has no sequence numbers. After a fault that costs it its place, it starts again. */
final class Scroll {
    interface Sink {
        void accept(List<Document> documents) throws MigrationException;
    }

    private final Searcher searcher;
    private final SearchTarget shard;
    private final Subset subset;

    Scroll(Searcher searcher, SearchTarget shard, Subset subset) {
        this.searcher = searcher;
        this.shard = shard;
        this.subset = subset;
    }

    /** The highest value of a date field, in epoch milliseconds. */
    Optional<Long> newest(String field, Progress progress) throws MigrationException {
        ObjectNode body = Json.object();
        body.putObject("aggs").putObject("newest").putObject("max").put("field", field);
        JsonNode value = searcher.summarize(shard, subset, body, progress)
                .path("aggregations")
                .path("newest")
                .path("value");
        return value.isNumber() ? Optional.of(value.asLong()) : Optional.empty();
    }

    /** @param rewind takes back everything that the sink has accepted so far */
    void read(Sink sink, TaskGroup.ItemTask<MigrationException> rewind, Progress progress) throws MigrationException {
        searcher.measure(shard, subset, progress);
        Backoff backoff = searcher.backoff();
        int size = searcher.pageSize(shard);
        while (true) {
            Optional<MigrationException> fault = attempt(size, sink, progress);
            if (fault.isEmpty()) {
                return;
            }
            searcher.recover(fault.get(), shard, size, backoff, progress);
            rewind.run(fault.get());
            size = Math.min(size, searcher.pageSize(shard));
        }
    }

    /** The cluster's fault is returned; the sink's is thrown. */
    private Optional<MigrationException> attempt(int firstSize, Sink sink, Progress progress)
            throws MigrationException {
        SearchContext context = SearchContext.of(searcher, shard, subset);
        Backoff backoff = searcher.backoff();
        try {
            for (long seen = 0, total = -1; seen != total; ) {
                int size = context.repeats() ? searcher.pageSize(shard) : firstSize;
                try (Searcher.Room room = searcher.room(size, progress)) {
                    SearchPage page;
                    try {
                        page = searcher.fetch(shard, context.next(size, progress), room, progress);
                    } catch (MigrationException e) {
                        if (!context.repeats() || seen == 0 || Searcher.hasLostContext(e)) {
                            return Optional.of(e);
                        }
                        searcher.recover(e, shard, size, backoff, progress);
                        continue;
                    }
                    context.passed(page);
                    backoff = searcher.backoff();
                    total = total < 0 ? page.total() : total;
                    seen += page.documents().size();
                    if (seen > total || (seen < total && page.documents().isEmpty())) {
                        return Optional.of(SourceCode.PAGE_INCOMPLETE.failure(shard.index(), seen, total));
                    }
                    searcher.pace(page.documents().size(), progress);
                    sink.accept(page.documents());
                }
            }
            return Optional.empty();
        } finally {
            context.release().ifPresent(searcher::release);
        }
    }
}
