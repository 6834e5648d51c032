package io.es2doris.core.state;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.source.Shard;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Sixteen bytes for each document: its number, and hashes of its id and of the row that it gives. Each is a fact about
 * the source, whatever the table holds. So one that is lost, torn or there twice only costs the time to compare that
 * document again, and nothing is synced.
 */
public final class Proofs {
    /** Keeps nothing, so that everything is compared. */
    public static final Proofs NONE = new Proofs(null, "");

    private static final String FOLDER = "proofs";
    private static final String DISTRUSTED = "distrusted";
    private static final int BYTES = 16;
    private static final int CHUNK = 4096 * BYTES;

    @FunctionalInterface
    public interface Filter {
        boolean keeps(long number, int idHash, int checksum);
    }

    /** Gathers one shard's proofs for one write. */
    public static final class Page {
        private ByteBuffer bytes = ByteBuffer.allocate(64 * BYTES);

        public void add(long number, int idHash, int checksum) {
            if (!bytes.hasRemaining()) {
                bytes = ByteBuffer.allocate(2 * bytes.capacity()).put(bytes.flip());
            }
            bytes.putLong(number).putInt(idHash).putInt(checksum);
        }
    }

    private final @Nullable Path folder;
    private final String terms;

    private Proofs(@Nullable Path folder, String terms) {
        this.folder = folder;
        this.terms = terms;
    }

    /** @param terms all that decides which row a document gives, and which checksum that has */
    public static Proofs of(Journal journal, String terms) {
        return new Proofs(journal.folder().resolve(FOLDER), CopyState.digest(terms));
    }

    /** Has the next comparison start from nothing. The journal in that folder may be in use. */
    public static void distrust(Path journal) throws MigrationException {
        if (Files.isDirectory(journal.resolve(FOLDER))) {
            StateFiles.write(journal.resolve(FOLDER).resolve(DISTRUSTED), "");
        }
    }

    public boolean keeps(Shard shard) {
        return folder != null && shard.isNumbered();
    }

    private Path file(String shard, String edition) {
        return Objects.requireNonNull(folder)
                .resolve(CopyState.digest(shard) + "-" + CopyState.digest(edition + terms));
    }

    /** Empties the page. */
    public synchronized void add(String shard, String edition, Page page) throws MigrationException {
        if (folder != null && !edition.isEmpty() && page.bytes.position() > 0) {
            try (RandomAccessFile out = open(file(shard, edition))) {
                out.seek(out.length() - out.length() % BYTES);
                out.write(page.bytes.array(), 0, page.bytes.position());
            } catch (IOException e) {
                throw StateFiles.unwritable(folder, e);
            }
        }
        page.bytes.clear();
    }

    private static RandomAccessFile open(Path file) throws IOException {
        StateFiles.createScratchFolder(Objects.requireNonNull(file.getParent()));
        return new RandomAccessFile(file.toFile(), "rw");
    }

    /** Forgets those of other shards and editions; and all, if they are distrusted. */
    public void keepOnly(List<Shard> shards) throws MigrationException {
        if (folder != null) {
            Set<Path> kept = Files.exists(folder.resolve(DISTRUSTED))
                    ? Set.of()
                    : shards.stream()
                            .map(shard -> file(shard.key(), shard.edition()))
                            .collect(Collectors.toSet());
            for (Path file : StateFiles.list(folder)) {
                if (!kept.contains(file)) {
                    StateFiles.discard(file);
                }
            }
        }
    }

    public long count(Shard shard) {
        return keeps(shard) ? file(shard.key(), shard.edition()).toFile().length() / BYTES : 0;
    }

    /** Shows the filter each proof, and forgets those that it does not keep. */
    public void sift(Shard shard, Filter filter, Progress progress) throws MigrationException {
        if (count(shard) == 0) {
            return;
        }
        Path path = file(shard.key(), shard.edition());
        try (RandomAccessFile file = open(path)) {
            long length = file.length() - file.length() % BYTES;
            long keptTo = 0;
            ByteBuffer read = ByteBuffer.allocate((int) Math.min(CHUNK, length));
            ByteBuffer kept = ByteBuffer.allocate(read.capacity());
            for (long at = 0; at < length; at += CHUNK, keptTo += kept.position()) {
                progress.stopIfCancelled();
                file.seek(at);
                file.readFully(
                        read.array(),
                        0,
                        read.clear().limit((int) Math.min(CHUNK, length - at)).limit());
                for (kept.clear(); read.hasRemaining(); ) {
                    long number = read.getLong();
                    long hashes = read.getLong();
                    if (filter.keeps(number, (int) (hashes >> Integer.SIZE), (int) hashes)) {
                        kept.putLong(number).putLong(hashes);
                    }
                }
                if (keptTo + kept.position() < at + read.limit()) {
                    file.seek(keptTo);
                    file.write(kept.array(), 0, kept.position());
                }
            }
            file.setLength(keptTo);
        } catch (IOException e) {
            throw StateFiles.unwritable(path, e);
        }
    }
}
