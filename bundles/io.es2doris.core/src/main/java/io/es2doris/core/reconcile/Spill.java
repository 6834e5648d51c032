package io.es2doris.core.reconcile;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.text.ScratchFile;
import java.io.DataInputStream;
import java.io.IOException;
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
        file = new ScratchFile("es2doris-ids");
    }

    /** A failure to write is thrown by {@link #take}. */
    public void add(String text) {
        try {
            if (fault == null) {
                ScratchFile.writeText(text, file.out());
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
                texts.add(ScratchFile.readText(in));
            }
            return texts;
        } catch (IOException e) {
            throw ScratchFile.unwritable(e);
        }
    }

    @Override
    public void close() throws MigrationException {
        file.close();
    }
}
