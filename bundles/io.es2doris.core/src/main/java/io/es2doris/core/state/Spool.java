package io.es2doris.core.state;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.text.Lists;
import io.es2doris.core.text.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.zip.CRC32C;

/**
 * The files of the pending batches, and the rejects of the settled ones. Rows are not synced: most are deleted before
 * they would reach the disk, and a checksum finds those that a power cut took, which are then read again.
 */
public final class Spool {
    /** The file of all the rejects, in the journal's folder. */
    public static final String REJECTS = "rejects.jsonl";

    private static final int CHUNK = 1 << 16;

    private final Path pending;
    private final Path rejects;

    Spool(Path folder) {
        pending = folder.resolve("spool");
        rejects = folder.resolve("rejects");
    }

    public Path lines(long batch) {
        return pending.resolve(batch + ".jsonl");
    }

    public Path tuples(long batch) {
        return pending.resolve(batch + ".tuples");
    }

    private Path rejects(long batch) {
        return pending.resolve(batch + ".rejects");
    }

    public SpoolFile openLines(long batch) {
        return new SpoolFile(lines(batch), false);
    }

    public SpoolFile openTuples(long batch) {
        return new SpoolFile(tuples(batch), false);
    }

    public SpoolFile openRejects(long batch) {
        return new SpoolFile(rejects(batch), true);
    }

    public boolean isIntact(Batch batch) {
        return isIntact(lines(batch.number()), batch.lines()) && isIntact(tuples(batch.number()), batch.tuples());
    }

    private static boolean isIntact(Path file, Batch.Lane lane) {
        if (lane.bytes() == 0) {
            return true;
        }
        CRC32C checksum = new CRC32C();
        byte[] chunk = new byte[CHUNK];
        try (InputStream in = Files.newInputStream(file)) {
            for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
                checksum.update(chunk, 0, count);
            }
            return Files.size(file) == lane.bytes() && checksum.getValue() == lane.checksum();
        } catch (IOException unreadable) {
            return false;
        }
    }

    /** Keeps a row that Doris refused. Doing so twice keeps it once. */
    public void keepRefused(long batch, long offset, byte[] line) throws MigrationException {
        try {
            StateFiles.replace(StateFiles.createFolder(rejects).resolve(batch + "." + offset), out -> out.write(line));
        } catch (IOException e) {
            throw StateFiles.unwritable(rejects, e);
        }
    }

    /** Moves a batch's rejects to where they outlive it. */
    public void keepRejects(long batch) throws MigrationException {
        try {
            if (Files.exists(rejects(batch))) {
                Path kept = StateFiles.createFolder(rejects).resolve(batch + ".read");
                StateFiles.move(rejects(batch), kept);
            }
        } catch (IOException e) {
            throw StateFiles.unwritable(rejects, e);
        }
    }

    /** Keeps a document whose row lacks a value for its size, in a file of its own. Doing so twice keeps it once. */
    public synchronized void keepOversized(String version, byte[] line) throws MigrationException {
        try {
            Path file = StateFiles.createFolder(oversized()).resolve(CopyState.digest(version) + ".json");
            StateFiles.replace(file, out -> out.write(line));
        } catch (IOException e) {
            throw StateFiles.unwritable(oversized(), e);
        }
    }

    public Path oversized() {
        return rejects.resolveSibling("oversized");
    }

    public synchronized void dropRejects(Collection<Long> batches) throws MigrationException {
        deleteFrom(rejects, Set.copyOf(Lists.map(batches, String::valueOf))::contains);
    }

    /** Writes all the rejects into one file, or deletes it if there are none. */
    public synchronized Optional<Path> collectRejects(Path file) throws MigrationException {
        List<Path> parts =
                Lists.filter(StateFiles.list(rejects), part -> !batchOf(part).isEmpty());
        try {
            if (parts.isEmpty()) {
                Files.deleteIfExists(file);
                return Optional.empty();
            }
            StateFiles.replace(file, out -> {
                for (Path part : parts) {
                    Files.copy(part, out);
                }
            });
            return Optional.of(file);
        } catch (IOException e) {
            throw TextFiles.unwritable(file.toString(), e);
        }
    }

    public void delete(long batch) throws MigrationException {
        for (Path file : List.of(lines(batch), tuples(batch), rejects(batch))) {
            StateFiles.discard(file);
        }
    }

    void keepOnly(List<Pending> batches) throws MigrationException {
        List<String> kept =
                Lists.map(batches, batch -> String.valueOf(batch.batch().number()));
        deleteFrom(pending, batch -> !kept.contains(batch));
    }

    void clear() throws MigrationException {
        deleteFrom(pending, any -> true);
        deleteFrom(rejects, any -> true);
    }

    private static void deleteFrom(Path folder, Predicate<String> batch) throws MigrationException {
        for (Path file : StateFiles.list(folder)) {
            if (batch.test(batchOf(file))) {
                StateFiles.delete(file);
            }
        }
    }

    private static String batchOf(Path file) {
        return file.getFileName().toString().split("\\.", -1)[0];
    }
}
