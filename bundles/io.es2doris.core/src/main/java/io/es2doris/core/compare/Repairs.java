package io.es2doris.core.compare;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.source.Identity;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** What would bring a table to its source. In each group the documents are to be loaded, and the rows to go. */
public final class Repairs implements AutoCloseable {
    public enum Kind {
        /** Nothing is lost by it. */
        MEND,
        /** A document would replace a row that another writer gave its id. */
        OVERWRITE,
        /** This very run loaded the row, and its document has gone since. */
        FLEETING,
        /** The row's document has left the source, or is now rejected. */
        DELETED,
        /** The same, but the row is of an earlier life of the index, so that the document may never have been in this one. */
        LEFT_BEHIND
    }

    /** A run that meets more takes no fault for a new one. */
    private static final int MOST_REMEMBERED = 1 << 20;

    private final Map<Kind, EntryFile> files = new EnumMap<>(Kind.class);
    private final Map<Kind, Long> counts = new EnumMap<>(Kind.class);
    private final IntStream.Builder faulty = IntStream.builder();
    private long faults;
    private long highestVersion = Entry.NONE;
    private long filteredOut;

    public void add(Kind kind, List<Entry> group) throws MigrationException {
        groups(kind).add(group);
        counts.merge(kind, 1L, Long::sum);
    }

    /** A row with this {@code _seq_no} is in the way of a document that would arrive with a lower one. */
    void outranks(long version) {
        highestVersion = Math.max(highestVersion, version);
    }

    void filteredOut() {
        filteredOut++;
    }

    void remember(Identity document) {
        if (++faults <= MOST_REMEMBERED) {
            faulty.add(document.hashCode());
        }
    }

    /** Whether a document was at fault; true, too, where that is not known. To be asked for once. */
    public Predicate<Identity> wereAtFault() {
        int[] hashes = faulty.build().sorted().toArray();
        return faults > MOST_REMEMBERED
                ? any -> true
                : document -> Arrays.binarySearch(hashes, document.hashCode()) >= 0;
    }

    public EntryFile groups(Kind kind) {
        return files.computeIfAbsent(kind, any -> new EntryFile());
    }

    public long count(Kind kind) {
        return counts.getOrDefault(kind, 0L);
    }

    /** Of the rows without documents, those whose documents exist outside the source's filter. */
    public long countFilteredOut() {
        return filteredOut;
    }

    /** {@link Entry#NONE} if no row is in the way. */
    public long highestVersion() {
        return highestVersion;
    }

    @Override
    public void close() throws MigrationException {
        for (EntryFile file : files.values()) {
            file.close();
        }
    }
}
