package io.es2doris.core.document;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The documents of a dump, one after another. Each reading gives the same, with the same numbers and ids. */
public interface DumpLines extends AutoCloseable {
    /** Null at the end. */
    DumpReader.@Nullable Line next() throws MigrationException;

    /** Of what has been read so far. */
    List<Diagnostic> diagnostics();

    /** How far it is, out of {@link #size}. */
    long bytesRead();

    long size();

    @Override
    void close() throws MigrationException;
}
