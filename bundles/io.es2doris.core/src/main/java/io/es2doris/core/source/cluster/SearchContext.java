package io.es2doris.core.source.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.document.SearchPage;
import io.es2doris.core.elastic.Request;
import io.es2doris.core.elastic.Searches;
import io.es2doris.core.source.Subset;
import io.es2doris.core.text.Json;
import java.util.Optional;

/** What a server holds open so that one reading sees a shard as it stood at one moment. */
sealed interface SearchContext {
    /** Longer than a busy Doris can hold up the next page under the default retry policy. */
    String KEEP_ALIVE = "15m";

    /** For the page after the last that was passed. The first tells how many documents there are. */
    Request next(int size, Progress progress) throws MigrationException;

    void passed(SearchPage page);

    /** Whether a page can be asked for twice, and in another size. */
    boolean repeats();

    /** What frees it, if it has been opened. */
    Optional<Request> release();

    static SearchContext of(Searcher searcher, SearchTarget shard, Subset subset) {
        return searcher.isOfCollection() ? new PointInTime(searcher, shard, subset) : new Scrolled(shard, subset);
    }

    final class Scrolled implements SearchContext {
        private final SearchTarget shard;
        private final Subset subset;
        private String id = "";

        Scrolled(SearchTarget shard, Subset subset) {
            this.shard = shard;
            this.subset = subset;
        }

        @Override
        public Request next(int size, Progress progress) {
            ObjectNode body = Json.object().put("size", size);
            body.putArray("sort").add("_doc");
            return id.isEmpty()
                    ? shard.search(subset, body).with("scroll", KEEP_ALIVE)
                    : Request.scroll(id, KEEP_ALIVE);
        }

        @Override
        public void passed(SearchPage page) {
            id = page.envelope().path("_scroll_id").asText(id);
        }

        @Override
        public boolean repeats() {
            return false;
        }

        @Override
        public Optional<Request> release() {
            return id.isEmpty() ? Optional.empty() : Optional.of(Request.clearScroll(id));
        }
    }

    final class PointInTime implements SearchContext {
        private final Searcher searcher;
        private final SearchTarget shard;
        private final Subset subset;
        private String id = "";
        private JsonNode after = MissingNode.getInstance();

        PointInTime(Searcher searcher, SearchTarget shard, Subset subset) {
            this.searcher = searcher;
            this.shard = shard;
            this.subset = subset;
        }

        @Override
        public Request next(int size, Progress progress) throws MigrationException {
            if (id.isEmpty()) {
                JsonNode opened =
                        searcher.ask(Request.openPointInTime(shard.scope().names(), KEEP_ALIVE), progress);
                id = opened.path("pit_id").asText();
                if (opened.has("_shards")) {
                    Searches.requireComplete(shard.index(), opened);
                }
            }
            ObjectNode body = Json.object().put("size", size).put("track_total_hits", after.isMissingNode());
            body.putObject("pit").put("id", id).put("keep_alive", KEEP_ALIVE);
            // Every shard has a document at the same position, and all but one of them would be passed over.
            body.putArray("sort").add("_doc").add("_id");
            if (!after.isMissingNode()) {
                body.set("search_after", after);
            }
            return shard.searchPointInTime(subset, body);
        }

        @Override
        public void passed(SearchPage page) {
            id = page.envelope().path("pit_id").asText(id);
            after = page.lastSort();
        }

        @Override
        public boolean repeats() {
            return true;
        }

        @Override
        public Optional<Request> release() {
            return id.isEmpty() ? Optional.empty() : Optional.of(Request.closePointInTime(id));
        }
    }
}
