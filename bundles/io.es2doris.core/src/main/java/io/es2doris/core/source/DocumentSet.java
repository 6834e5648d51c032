package io.es2doris.core.source;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.document.Document;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongConsumer;

/**
 * The documents of one table's source, under the job's query, time range and part, and the filters of its aliases. A
 * sink is called from one thread at a time, and a document's bytes are valid only during the call. The defaults are
 * those of a source that stands still, and is one shard without numbers.
 */
public interface DocumentSet {
    @FunctionalInterface
    interface Sink {
        void accept(Document document) throws MigrationException;
    }

    @FunctionalInterface
    interface ShardSink {
        void accept(String shard, Document document) throws MigrationException;
    }

    @FunctionalInterface
    interface Summaries {
        /** @param sum of the documents' numbers */
        void accept(long from, long documents, long sum);
    }

    /** Exact. */
    long count(Progress progress) throws MigrationException;

    /** Every document once, in bounded memory. */
    void readAll(Sink sink, Progress progress) throws MigrationException;

    /** About that many at random; all, if there are fewer. */
    void sample(int size, long seed, Sink sink, Progress progress) throws MigrationException;

    /** Those that have one of these ids, in any index of the source. */
    void find(Collection<String> ids, Sink sink, Progress progress) throws MigrationException;

    /** The same, in one shard. */
    default void find(String shard, Collection<String> ids, Sink sink, Progress progress) throws MigrationException {
        find(ids, sink, progress);
    }

    /** The indices that are read; none if the documents may name any. */
    default Optional<Set<String>> indices(Progress progress) throws MigrationException {
        return Optional.empty();
    }

    /** The index that was shrunk, split, cloned, restored or mounted from that one, if it says so. */
    default Optional<String> successor(IndexLife original, Progress progress) throws MigrationException {
        return Optional.empty();
    }

    /** Waits, within a limit, until searches show what was written before the run began. */
    default void awaitWrites(Progress progress) throws MigrationException {}

    default List<Shard> shards(Progress progress) throws MigrationException {
        return List.of(new Shard("", "", 0, Progress.UNKNOWN));
    }

    /** Of a numbered shard: one summary for each range of this width that has documents. */
    default void summarize(Shard shard, int width, Summaries sink, Progress progress) throws MigrationException {}

    /** Of a numbered shard: the number of each document in the ranges. */
    default void list(Shard shard, Ranges numbers, LongConsumer sink, Progress progress) throws MigrationException {}

    /** The documents with these numbers, and all those of a shard without numbers. */
    default void read(Map<Shard, Ranges> wanted, ShardSink sink, Progress progress) throws MigrationException {
        readAll(document -> sink.accept("", document), progress);
    }

    /** How many have each day, in UTC, in that date field. None if the source cannot say. */
    default Map<LocalDate, Long> countByDay(String field, Progress progress) throws MigrationException {
        return Map.of();
    }

    /** @param fields the paths to count the values of */
    default Testimony testify(List<Shard> shards, List<String> fields, Progress progress) throws MigrationException {
        return Testimony.NONE;
    }
}
