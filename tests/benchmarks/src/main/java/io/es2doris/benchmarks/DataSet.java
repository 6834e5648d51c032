package io.es2doris.benchmarks;

import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.SplittableRandom;

/**
 * Generated documents that span 30 days, and how they lie in a cluster.
 *
 * @param updates how many documents, chosen at random, are written again
 * @param writers how many bulk requests are under way at once; several mix the order of writing with that on disk
 */
record DataSet(String name, Generated kind, int documents, int indices, int shards, int updates, int writers) {
    static final int SHARDS = 2;

    private static final Instant START = Instant.parse("2024-01-01T00:00:00Z");
    private static final Duration SPAN = Duration.ofDays(30);

    static DataSet of(String name, Generated kind, int documents) {
        return new DataSet(name + "_" + documents, kind, documents, 1, SHARDS, 0, 1);
    }

    static DataSet logs(int documents) {
        return of("logs", Generated.LOG, documents);
    }

    DataSet inIndices(int count, int shardsInEach) {
        return new DataSet(name, kind, documents, count, shardsInEach, updates, writers);
    }

    DataSet updated(int count) {
        return new DataSet(name, kind, documents, indices, shards, count, writers);
    }

    DataSet writtenBy(int clients) {
        return new DataSet(name, kind, documents, indices, shards, updates, clients);
    }

    /** What names all of its indices. */
    String pattern() {
        return indices == 1 ? name : name + "-*";
    }

    String index(int number) {
        return indices == 1 ? name : String.format(Locale.ROOT, "%s-%06d", name, number);
    }

    /** The same for the same number, so that an update does not change the size of the whole. */
    String document(int number) {
        return kind.maker()
                .document(START.plusMillis(SPAN.toMillis() * number / documents), new SplittableRandom(number).split());
    }
}
