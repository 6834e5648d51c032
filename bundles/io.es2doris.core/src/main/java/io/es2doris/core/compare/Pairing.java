package io.es2doris.core.compare;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.text.ScratchFile;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Pairs any number of rows with their documents in bounded memory. All the rows come first. If they outgrow the memory,
 * rows and documents are dealt by key into temporary files, and each file is then paired in the same way.
 */
final class Pairing implements AutoCloseable {
    private static final int FILE_BITS = 6;
    /** By then a hash has no bits left; only rows of one and the same key can still be together. */
    private static final int LAST_LEVEL = Integer.SIZE / FILE_BITS;

    private static final class Share {
        final ScratchFile file;
        long rows;
        long documents;

        Share() throws MigrationException {
            file = new ScratchFile("es2doris-verify");
        }
    }

    private final Matches matches;
    private final long memory;
    private final int level;
    private final List<Share> shares = new ArrayList<>();
    private long held;
    private long rows;

    Pairing(Matches matches, long memory) {
        this(matches, memory, 0);
    }

    private Pairing(Matches matches, long memory, int level) {
        this.matches = matches;
        this.memory = memory;
        this.level = level;
    }

    long rows() {
        return rows;
    }

    void addRow(Entry row) throws MigrationException {
        rows++;
        if (!shares.isEmpty()) {
            deal(row).rows++;
            return;
        }
        matches.addRow(row);
        boolean first = held == 0;
        held += row.weight();
        if (held > memory && !first && level < LAST_LEVEL) {
            for (Entry earlier : matches.drain()) {
                deal(earlier).rows++;
            }
        }
    }

    void addDocument(Entry document) throws MigrationException {
        if (shares.isEmpty()) {
            matches.addDocument(document);
        } else {
            deal(document).documents++;
        }
    }

    private Share deal(Entry entry) throws MigrationException {
        try {
            while (shares.size() < 1 << FILE_BITS) {
                shares.add(new Share());
            }
            int hash = entry.key().hashCode() * 0x9E3779B9;
            Share share = shares.get((hash << (level * FILE_BITS)) >>> (Integer.SIZE - FILE_BITS));
            entry.writeTo(share.file.out());
            return share;
        } catch (IOException e) {
            throw ScratchFile.unwritable(e);
        }
    }

    void finish(Progress progress) throws MigrationException {
        matches.finish();
        for (Share share : shares) {
            try (ScratchFile file = share.file;
                    Pairing part = new Pairing(matches, memory, level + 1)) {
                DataInputStream in = file.rewind();
                for (long i = 0; i < share.rows + share.documents; i++) {
                    progress.stopIfCancelled();
                    if (i < share.rows) {
                        part.addRow(Entry.readFrom(in));
                    } else {
                        part.addDocument(Entry.readFrom(in));
                    }
                }
                part.finish(progress);
            } catch (IOException e) {
                throw ScratchFile.unwritable(e);
            }
        }
    }

    @Override
    public void close() throws MigrationException {
        for (Share share : shares) {
            share.file.close();
        }
    }
}
