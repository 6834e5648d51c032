package io.es2doris.core.source.files;

import io.es2doris.core.concurrent.RetryPolicy;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.document.DumpLines;
import io.es2doris.core.document.DumpReader;
import io.es2doris.core.source.DocumentSet;
import java.util.Collection;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** The documents of a dump. A line that holds no document is not among them. */
public final class DumpDocuments implements DocumentSet {
    private final RetryPolicy.Attempt<DumpLines> opener;
    private long count = -1;

    DumpDocuments(RetryPolicy.Attempt<DumpLines> opener) {
        this.opener = opener;
    }

    DumpLines open() throws MigrationException {
        return opener.run();
    }

    @Override
    public long count(Progress progress) throws MigrationException {
        if (count < 0) {
            AtomicLong seen = new AtomicLong();
            readAll(document -> seen.incrementAndGet(), progress);
            count = seen.get();
        }
        return count;
    }

    @Override
    public void readAll(Sink sink, Progress progress) throws MigrationException {
        try (DumpLines dump = open()) {
            for (DumpReader.Line line = dump.next(); line != null; line = dump.next()) {
                progress.stopIfCancelled();
                if (line instanceof DumpReader.Line.Read read) {
                    sink.accept(read.document());
                }
            }
        }
    }

    /** Knowing the count, it needs to hold no document. */
    @Override
    public void sample(int size, long seed, Sink sink, Progress progress) throws MigrationException {
        AtomicLong left = new AtomicLong(count(progress));
        AtomicLong wanted = new AtomicLong(size);
        Random random = new Random(seed);
        readAll(
                document -> {
                    if (random.nextDouble() * left.getAndDecrement() < wanted.get()) {
                        wanted.decrementAndGet();
                        sink.accept(document);
                    }
                },
                progress);
    }

    @Override
    public void find(Collection<String> ids, Sink sink, Progress progress) throws MigrationException {
        Set<String> wanted = Set.copyOf(ids);
        readAll(
                document -> {
                    if (wanted.contains(document.id())) {
                        sink.accept(document);
                    }
                },
                progress);
    }
}
