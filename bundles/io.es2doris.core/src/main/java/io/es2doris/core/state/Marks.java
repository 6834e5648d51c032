package io.es2doris.core.state;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.text.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Eight bytes for each row that a copy has sent to a table without {@code _batch}, by which it knows the row again. A
 * mark that is lost only keeps its row from being removed.
 */
public final class Marks {
    private static final String FILE = "marks";
    private static final int CHUNK = 1 << 16;

    private final Path folder;
    private @Nullable RandomAccessFile out;
    private boolean unsynced;

    /** @param folder the journal's; only whoever holds that may add */
    public Marks(Path folder) {
        this.folder = folder;
    }

    public synchronized void add(long[] marks) throws MigrationException {
        ByteBuffer bytes = ByteBuffer.allocate(marks.length * Long.BYTES);
        bytes.asLongBuffer().put(marks);
        try {
            if (out == null) {
                out = new RandomAccessFile(folder.resolve(FILE).toFile(), "rw");
                // Over a torn one, which would shift all that follow.
                out.seek(out.length() - out.length() % Long.BYTES);
                StateFiles.syncName(folder.resolve(FILE));
            }
            out.write(bytes.array());
            unsynced = true;
        } catch (IOException e) {
            close();
            throw StateFiles.unwritable(folder.resolve(FILE), e);
        }
    }

    synchronized void sync() throws IOException {
        if (out != null && unsynced) {
            out.getFD().sync();
            unsynced = false;
        }
    }

    /** Tells each, perhaps more than once. */
    public void forEach(LongConsumer reader, Progress progress) throws MigrationException {
        try (InputStream in = Files.newInputStream(folder.resolve(FILE))) {
            for (byte[] chunk = in.readNBytes(CHUNK); chunk.length > 0; ) {
                progress.stopIfCancelled();
                for (ByteBuffer bytes = ByteBuffer.wrap(chunk); bytes.remaining() >= Long.BYTES; ) {
                    reader.accept(bytes.getLong());
                }
                // A running copy may add more, but a short chunk may have ended inside a mark.
                chunk = in.readNBytes(chunk.length < CHUNK ? 0 : CHUNK);
            }
        } catch (NoSuchFileException none) {
            // Nothing has been loaded.
        } catch (IOException e) {
            throw TextFiles.unreadable(folder.resolve(FILE).toString(), e);
        }
    }

    synchronized void clear() throws MigrationException {
        close();
        StateFiles.delete(folder.resolve(FILE));
    }

    synchronized void close() {
        StateFiles.closeQuietly(out);
        out = null;
    }
}
