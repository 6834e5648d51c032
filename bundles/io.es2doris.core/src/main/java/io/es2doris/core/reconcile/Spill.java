package io.es2doris.core.reconcile;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.text.ScratchFile;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Short texts in a temporary file: all are written, then all are read in the same order. */
public final class Spill implements AutoCloseable {
    private final ScratchFile file;
    private @Nullable DataInputStream in;
    private @Nullable IOException fault;
    private long unread;

    public Spill() throws MigrationException {
        try {
            file = new ScratchFile("es2doris-ids");
        } catch (IOException e) {
            throw ScratchFile.unwritable(e);
        }
    }

    /** A failure to write is thrown by {@link #take}. */
    public void add(String text) {
        try {
            if (fault == null) {
                byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
                file.out().writeInt(bytes.length);
                file.out().write(bytes);
            }
        } catch (IOException e) {
            fault = e;
        }
        unread++;
    }

    public boolean isEmpty() {
        return unread == 0;
    }

    /** The next ones; fewer only at the end. */
    public List<String> take(int most) throws MigrationException {
        if (fault != null) {
            throw ScratchFile.unwritable(fault);
        }
        try {
            if (in == null) {
                in = file.rewind();
            }
            List<String> texts = new ArrayList<>();
            for (; unread > 0 && texts.size() < most; unread--) {
                texts.add(new String(in.readNBytes(in.readInt()), StandardCharsets.UTF_8));
            }
            return texts;
        } catch (IOException e) {
            throw ScratchFile.unwritable(e);
        }
    }

    @Override
    public void close() throws MigrationException {
        try {
            file.close();
        } catch (IOException e) {
            throw ScratchFile.unwritable(e);
        }
    }
}
