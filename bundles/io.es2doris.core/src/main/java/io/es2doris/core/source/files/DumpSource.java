package io.es2doris.core.source.files;

import com.fasterxml.jackson.databind.JsonNode;
import io.es2doris.core.concurrent.Clock;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.document.Dump;
import io.es2doris.core.document.DumpLines;
import io.es2doris.core.document.DumpReader;
import io.es2doris.core.elastic.ServerVersion;
import io.es2doris.core.mapping.Catalog;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.profile.DumpProfile;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.source.DocumentSource;
import io.es2doris.core.source.IndexLife;
import io.es2doris.core.source.Intake;
import io.es2doris.core.source.ReadRequest;
import io.es2doris.core.source.SourceCode;
import io.es2doris.core.text.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/** The documents of a dump, under the mappings of another source. */
public final class DumpSource implements DocumentSource {
    private final Job job;
    private final Dump dump;
    private final DocumentSource mappings;
    private final Catalog catalog;
    private final Clock clock;
    private final Set<List<String>> tables = new HashSet<>();
    private @Nullable Set<String> mapped;
    private @Nullable String address;
    private @Nullable SortedDump sorted;

    public DumpSource(Job job, Dump dump, DocumentSource mappings, Clock clock) {
        this.job = job;
        this.dump = dump;
        this.mappings = mappings;
        this.clock = clock;
        catalog = job.isOn(SourceKeys.DYNAMIC) ? new DynamicCatalog(mappings.catalog(), dump) : mappings.catalog();
    }

    /** Less the job's own mapping, if that lies among the parts. */
    public static Dump dump(Job job) throws MigrationException {
        Dump all = Dump.of(job.value(SourceKeys.DOCS), SourceKeys.WILDCARD, job.value(SourceKeys.DOCS_ENCODING));
        return job.get(SourceKeys.FILE).map(all::without).orElse(all);
    }

    @Override
    public Catalog catalog() {
        return catalog;
    }

    @Override
    public String description() {
        return mappings.description();
    }

    @Override
    public Profile profile(Source source, Progress progress) throws MigrationException {
        try (DumpLines lines = open(source, progress)) {
            return DumpProfile.of(dump.name(), lines, source, job.value(SourceKeys.SAMPLE_SIZE), progress);
        }
    }

    /** Every index that has a mapping here. A hit that names one of them belongs to that index's table. */
    private synchronized Set<String> mappedIndices(Progress progress) throws MigrationException {
        if (mapped == null) {
            mapped = catalog.list(List.of("*"), progress).stream()
                    .flatMap(entry -> entry.indices().stream())
                    .collect(Collectors.toSet());
        }
        return mapped;
    }

    /**
     * A hit is the table's unless it names another index that there is a mapping for. Once a second table asks, the dump
     * is sorted, and not read again.
     */
    private synchronized DumpLines open(Source source, Progress progress) throws MigrationException {
        tables.add(source.indices());
        if (sorted != null || tables.size() > 1) {
            return sorted(progress).open(source.indices());
        }
        Set<String> others = new HashSet<>(mappedIndices(progress));
        source.indices().forEach(others::remove);
        return new OwnLines(
                DumpReader.open(
                        dump.among(mappedIndices(progress)), source.indices().get(0)),
                others);
    }

    private synchronized SortedDump sorted(Progress progress) throws MigrationException {
        if (sorted == null) {
            sorted = SortedDump.of(dump.among(mappedIndices(progress)), mappedIndices(progress), progress);
        }
        return sorted;
    }

    @Override
    public synchronized String address() throws MigrationException {
        if (address == null) {
            long size = dump.size();
            CRC32C checksum = new CRC32C();
            for (Dump.Part part : dump.parts()) {
                try (InputStream in = new CheckedInputStream(Files.newInputStream(part.file()), checksum)) {
                    in.transferTo(OutputStream.nullOutputStream());
                } catch (IOException e) {
                    throw TextFiles.unreadable(part.file().toString(), e);
                }
            }
            address = size + " B, CRC32C " + Long.toHexString(checksum.getValue());
        }
        return address;
    }

    /** With several tables, a document that names none of their indices would go into all of them. */
    @Override
    public void requireDivisible(int count, Progress progress) throws MigrationException {
        if (count > 1 && sorted(progress).hasStrays()) {
            throw SourceCode.DOCS_NEED_ONE_TABLE.failure(dump.name(), count);
        }
    }

    @Override
    public long read(ReadRequest request, Intake intake) throws MigrationException {
        if (request.passes() > 0) {
            new DumpRead(documents(request.source(), Map.of(), 1), request).run(job, clock, intake);
        }
        return 0;
    }

    @Override
    public DumpDocuments documents(Source source, Map<String, IndexLife> copied, int readers)
            throws MigrationException {
        return new DumpDocuments(() -> open(source, Progress.NONE));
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
    public synchronized void close() {
        if (sorted != null) {
            sorted.close();
        }
        mappings.close();
    }
}
