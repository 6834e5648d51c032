package io.es2doris.core.state;

import io.es2doris.core.diagnostic.MigrationException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** One file of a batch that is being filled. It is created by its first rows, which any thread may add. */
public final class SpoolFile implements AutoCloseable {
    private final Path path;
    private final boolean durable;
    private final CRC32C checksum = new CRC32C();
    private @Nullable FileOutputStream out;
    private long bytes;
    private long rows;

    SpoolFile(Path path, boolean durable) {
        this.path = path;
        this.durable = durable;
    }

    /** Adds whole lines. */
    public synchronized void append(byte[] lines, int length, int count) throws MigrationException {
        try {
            if (out == null) {
                StateFiles.createScratchFolder(folder());
                out = new FileOutputStream(path.toFile());
            }
            out.write(lines, 0, length);
        } catch (IOException e) {
            throw StateFiles.unwritable(path, e);
        }
        checksum.update(lines, 0, length);
        bytes += length;
        rows += count;
    }

    private Path folder() {
        return Objects.requireNonNull(path.getParent());
    }

    public synchronized Batch.Lane finish() throws MigrationException {
        try (FileOutputStream file = out) {
            if (file != null && durable) {
                file.getFD().sync();
                StateFiles.syncName(path);
                StateFiles.syncName(folder());
            }
            return new Batch.Lane(bytes, rows, checksum.getValue());
        } catch (IOException e) {
            throw StateFiles.unwritable(path, e);
        }
    }

    @Override
    public synchronized void close() {
        StateFiles.closeQuietly(out);
    }
}
