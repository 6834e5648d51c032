package io.es2doris.core.source.files;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.document.Document;
import io.es2doris.core.document.DumpReader;
import io.es2doris.core.source.DocumentSet;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** The documents of a dump. A line that holds no document is not among them. */
public final class DumpDocuments implements DocumentSet {
    private final Path file;
    private final String defaultIndex;
    private final Set<String> otherIndices;
    private long count = -1;

    /** @param otherIndices those whose documents belong to other tables */
    public DumpDocuments(Path file, String defaultIndex, Set<String> otherIndices) {
        this.file = file;
        this.defaultIndex = defaultIndex;
        this.otherIndices = Set.copyOf(otherIndices);
    }

    public DumpReader open() throws MigrationException {
        return DumpReader.open(file, defaultIndex);
    }

    public boolean includes(Document document) {
        return !otherIndices.contains(document.index());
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
        try (DumpReader dump = open()) {
            for (DumpReader.Line line = dump.next(); line != null; line = dump.next()) {
                progress.stopIfCancelled();
                if (line instanceof DumpReader.Line.Read read && includes(read.document())) {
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
