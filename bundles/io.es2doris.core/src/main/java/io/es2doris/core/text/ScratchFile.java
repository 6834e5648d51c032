package io.es2doris.core.text;

import io.es2doris.core.diagnostic.MigrationException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/** A temporary file that is written whole, then read from its start. Closing deletes it. */
public final class ScratchFile implements AutoCloseable {
    private final FileChannel file;
    private final DataOutputStream out;

    public ScratchFile(String prefix) throws MigrationException {
        try {
            file = FileChannel.open(
                    Files.createTempFile(prefix, null),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw unwritable(e);
        }
        out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file)));
    }

    public DataOutputStream out() {
        return out;
    }

    /** Ends the writing. */
    public DataInputStream rewind() throws IOException {
        out.flush();
        return new DataInputStream(new BufferedInputStream(Channels.newInputStream(file.position(0))));
    }

    public static void writeText(String text, DataOutput to) throws IOException {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        to.writeInt(bytes.length);
        to.write(bytes);
    }

    public static String readText(DataInputStream from) throws IOException {
        return new String(from.readNBytes(from.readInt()), StandardCharsets.UTF_8);
    }

    /** Names the folder, since that is what the user can change. */
    public static MigrationException unwritable(IOException cause) {
        return TextFiles.unwritable(System.getProperty("java.io.tmpdir"), cause);
    }

    @Override
    public void close() throws MigrationException {
        try {
            file.close();
        } catch (IOException e) {
            throw unwritable(e);
        }
    }
}
