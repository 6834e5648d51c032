package io.es2doris.core.copy.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.copy.pace.Backoff;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.document.Document;
import io.es2doris.core.document.SearchPage;
import io.es2doris.core.elastic.Request;
import io.es2doris.core.elastic.Searches;
import java.util.List;
import java.util.Optional;

/** Reads one shard that has no sequence numbers. A page cannot be asked for twice, so after any fault it starts again. */
public final class Scroll {
    public interface Sink {
        void accept(List<Document> documents) throws MigrationException;

        /** Takes back everything accepted so far. */
        void rewind(MigrationException cause) throws MigrationException;
    }

    /** Longer than a busy Doris can hold up the next page under the default patience. */
    private static final String KEEP_ALIVE = "15m";

    private final Searcher searcher;
    private final Place shard;
    private final Subset subset;
    private String id = "";

    public Scroll(Searcher searcher, Place shard, Subset subset) {
        this.searcher = searcher;
        this.shard = shard;
        this.subset = subset;
    }

    /** The highest value of a date field, in epoch milliseconds. */
    public Optional<Long> newest(String field, Progress progress) throws MigrationException {
        ObjectNode body = Searches.object();
        body.putObject("aggs").putObject("newest").putObject("max").put("field", field);
        JsonNode value = searcher.summarize(shard, subset, body, progress)
                .path("aggregations")
                .path("newest")
                .path("value");
        return value.isNumber() ? Optional.of(value.asLong()) : Optional.empty();
    }

    public void read(Sink sink, Progress progress) throws MigrationException {
        searcher.measure(shard, subset, progress);
        Backoff backoff = searcher.backoff();
        int size = searcher.pageSize(shard);
        while (true) {
            Optional<MigrationException> fault = attempt(size, sink, progress);
            if (fault.isEmpty()) {
                return;
            }
            searcher.recover(fault.get(), shard, size, backoff, progress);
            sink.rewind(fault.get());
            size = Math.min(size, searcher.pageSize(shard));
        }
    }

    /** The cluster's fault is returned; the sink's is thrown. */
    private Optional<MigrationException> attempt(int size, Sink sink, Progress progress) throws MigrationException {
        ObjectNode body = Searches.object().put("size", size);
        body.putArray("sort").add("_doc");
        Request request = shard.search(subset, body).with("scroll", KEEP_ALIVE);
        try {
            for (long seen = 0, total = -1; seen != total; request = Request.scroll(id, KEEP_ALIVE)) {
                try (Searcher.Room room = searcher.room(size, progress)) {
                    SearchPage page;
                    try {
                        page = searcher.fetch(shard, request, room, progress);
                    } catch (MigrationException e) {
                        return Optional.of(e);
                    }
                    id = page.envelope().path("_scroll_id").asText(id);
                    total = total < 0 ? page.total() : total;
                    seen += page.documents().size();
                    if (seen > total || (seen < total && page.documents().isEmpty())) {
                        return Optional.of(ReadCode.PAGE_INCOMPLETE.failure(shard.index(), seen, total));
                    }
                    searcher.pace(page.documents().size(), progress);
                    sink.accept(page.documents());
                }
            }
            return Optional.empty();
        } finally {
            if (!id.isEmpty()) {
                searcher.clearScroll(id);
                id = "";
            }
        }
    }
}
