package io.es2doris.core.source.files;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.document.DumpLines;
import io.es2doris.core.document.DumpReader;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A dump less the documents of some indices. */
record OwnLines(DumpLines all, Set<String> otherIndices) implements DumpLines {
    @Override
    public DumpReader.@Nullable Line next() throws MigrationException {
        DumpReader.Line line = all.next();
        while (line instanceof DumpReader.Line.Read read
                && otherIndices.contains(read.document().index())) {
            line = all.next();
        }
        return line;
    }

    @Override
    public List<Diagnostic> diagnostics() {
        return all.diagnostics();
    }

    @Override
    public long bytesRead() {
        return all.bytesRead();
    }

    @Override
    public long size() {
        return all.size();
    }

    @Override
    public void close() throws MigrationException {
        all.close();
    }
}
