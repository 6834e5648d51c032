package io.es2doris.core.source.files;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.concurrent.Clock;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.document.DumpReader;
import io.es2doris.core.elastic.ServerVersion;
import io.es2doris.core.mapping.Catalog;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.profile.Profiler;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.source.DocumentSet;
import io.es2doris.core.source.DocumentSource;
import io.es2doris.core.source.IndexLife;
import io.es2doris.core.source.Intake;
import io.es2doris.core.source.ReadRequest;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.text.TextFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/** The documents of a dump, under the mappings of another source. */
public record DumpSource(Job job, Path file, DocumentSource mappings, Clock clock) implements DocumentSource {
    @Override
    public Catalog catalog() {
        return mappings.catalog();
    }

    @Override
    public String description() {
        return mappings.description();
    }

    @Override
    public Profile profile(Source source, Progress progress) throws MigrationException {
        return Profiler.ofDump(file, source, mappedIndices(progress), job.value(SourceKeys.SAMPLE_SIZE), progress);
    }

    /** Every index that has a mapping here. A hit that names one of them belongs to that index's table. */
    private Set<String> mappedIndices(Progress progress) throws MigrationException {
        return catalog().list(List.of("*"), progress).stream()
                .flatMap(entry -> entry.indices().stream())
                .collect(Collectors.toCollection(HashSet::new));
    }

    @Override
    public String address() throws MigrationException {
        // Refuses a pipe, which this would drain.
        DumpReader.open(file, "").close();
        try (CheckedInputStream in = new CheckedInputStream(Files.newInputStream(file), new CRC32C())) {
            long size = in.transferTo(OutputStream.nullOutputStream());
            return size + " B, CRC32C " + Long.toHexString(in.getChecksum().getValue());
        } catch (IOException e) {
            throw TextFiles.unreadable(file.toString(), e);
        }
    }

    /** With several tables, a document that names none of their indices would go into all of them. */
    @Override
    public void requireDivisible(int tables, Progress progress) throws MigrationException {
        if (tables > 1) {
            DocumentSet.Sink refuse = document -> {
                throw SourceCode.DOCS_NEED_ONE_TABLE.failure(file.toString(), tables);
            };
            new DumpDocuments(file, "", mappedIndices(progress)).readAll(refuse, progress);
        }
    }

    @Override
    public long read(ReadRequest request, Intake intake) throws MigrationException {
        if (request.passes() > 0) {
            new DumpRead(documents(request.source(), Map.of(), 1), request).run(job, clock, intake);
        }
        return 0;
    }

    /** A hit is the table's unless it names another index that there is a mapping for. */
    @Override
    public DumpDocuments documents(Source source, Map<String, IndexLife> copied, int readers)
            throws MigrationException {
        Set<String> others = mappedIndices(Progress.NONE);
        source.indices().forEach(others::remove);
        return new DumpDocuments(file, source.indices().get(0), others);
    }

    @Override
    public Map<String, SortedMap<String, JsonNode>> aliases(Set<String> names, Progress progress)
            throws MigrationException {
        return mappings.aliases(names, progress);
    }

    @Override
    public Optional<ServerVersion> version() {
        return mappings.version();
    }

    @Override
    public void close() {
        mappings.close();
    }
}
