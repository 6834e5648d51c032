package io.es2doris.core.compare;

import io.es2doris.core.concurrent.TaskGroup;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.source.Identity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Brings together the rows and documents that have one key, in bounded memory. If they outgrow it they are dealt by key
 * into temporary files, and each file is then taken in the same way. A group keeps the order in which it was added.
 */
final class Pairing implements AutoCloseable {
    static final long MEMORY = 24 << 20;
    private static final int FILE_BITS = 6;
    /** By then a hash has no bits left; only entries of one and the same key can still be together. */
    private static final int LAST_LEVEL = Integer.SIZE / FILE_BITS;

    private final Function<Entry, Identity> key;
    private final long memory;
    private final int level;
    private final List<EntryFile> files = new ArrayList<>();
    private Map<Identity, List<Entry>> groups = new HashMap<>();
    private long held;

    Pairing(Function<Entry, Identity> key, long memory) {
        this(key, memory, 0);
    }

    private Pairing(Function<Entry, Identity> key, long memory, int level) {
        this.key = key;
        this.memory = memory;
        this.level = level;
    }

    synchronized void add(Entry entry) throws MigrationException {
        if (!files.isEmpty()) {
            deal(List.of(entry));
            return;
        }
        groups.computeIfAbsent(key.apply(entry), any -> new ArrayList<>(2)).add(entry);
        held += entry.weight();
        if (held > memory && groups.size() > 1 && level < LAST_LEVEL) {
            Stream.generate(EntryFile::new).limit(1 << FILE_BITS).forEach(files::add);
            for (List<Entry> group : groups.values()) {
                deal(group);
            }
            groups = Map.of();
        }
    }

    private void deal(List<Entry> group) throws MigrationException {
        int hash = key.apply(group.get(0)).hashCode() * 0x9E3779B9;
        files.get((hash << (level * FILE_BITS)) >>> (Integer.SIZE - FILE_BITS)).add(group);
    }

    synchronized void finish(TaskGroup.ItemTask<List<Entry>> sink, Progress progress) throws MigrationException {
        for (List<Entry> group : groups.values()) {
            sink.run(group);
        }
        groups = Map.of();
        for (EntryFile file : files) {
            try (file;
                    Pairing part = new Pairing(key, memory, level + 1)) {
                while (!file.isEmpty()) {
                    progress.stopIfCancelled();
                    for (Entry entry : file.take(1).get(0)) {
                        part.add(entry);
                    }
                }
                part.finish(sink, progress);
            }
        }
    }

    @Override
    public void close() throws MigrationException {
        for (EntryFile file : files) {
            file.close();
        }
    }
}
