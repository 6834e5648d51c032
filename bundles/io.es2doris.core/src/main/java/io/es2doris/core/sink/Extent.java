package io.es2doris.core.sink;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.text.TextFiles;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.input.BoundedInputStream;

/** Whole lines of a spool file. */
public record Extent(Path file, long start, long bytes) {
    private static final int CHUNK = 1 << 16;

    public InputStream open() throws IOException {
        InputStream in = Files.newInputStream(file);
        in.skipNBytes(start);
        return BoundedInputStream.builder()
                .setInputStream(in)
                .setMaxCount(bytes)
                .get();
    }

    public byte[] read() throws MigrationException {
        try (InputStream in = open()) {
            return in.readNBytes(Math.toIntExact(bytes));
        } catch (IOException e) {
            throw TextFiles.unreadable(file.toString(), e);
        }
    }

    /** The first lines that fit in so many bytes, and at least one. */
    public Head head(long most) throws MigrationException {
        byte[] chunk = new byte[CHUNK];
        long rows = 0;
        long end = 0;
        try (InputStream in = open()) {
            for (long at = 0; at < bytes && (at < most || rows == 0); ) {
                int count = in.read(chunk);
                if (count < 0) {
                    throw new EOFException();
                }
                for (int i = 0; i < count; i++) {
                    if (chunk[i] == '\n' && (at + i < most || rows == 0)) {
                        rows++;
                        end = at + i + 1;
                    }
                }
                at += count;
            }
        } catch (IOException e) {
            throw TextFiles.unreadable(file.toString(), e);
        }
        return new Head(end, rows);
    }

    public record Head(long bytes, long rows) {}
}
