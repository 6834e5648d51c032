package io.es2doris.core.source.files;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.mapping.Catalog;
import io.es2doris.core.mapping.FileCatalog;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobCode;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.source.DocumentSource;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Mappings from a file, a folder or pasted text, with no documents. */
public record MappingFiles(Catalog catalog) implements DocumentSource {
    /** The table's name for pasted or piped text that has none of its own. */
    private static final String UNNAMED = "mapping";

    /** Where the job names only documents, from the mappings among them, or else from the documents themselves. */
    public static Catalog read(Job job, Progress progress) throws MigrationException {
        if (job.has(SourceKeys.TEXT)) {
            return FileCatalog.ofText(UNNAMED, job.text(SourceKeys.TEXT));
        }
        Charset encoding = job.value(SourceKeys.ENCODING);
        Optional<Path> given = job.get(SourceKeys.FILE).or(() -> job.get(SourceKeys.DIR));
        if (given.isPresent()) {
            return Files.isDirectory(given.get())
                    ? FileCatalog.ofFolder(given.get(), encoding)
                    : FileCatalog.ofFile(given.get(), encoding);
        }
        Path documents = job.get(SourceKeys.DOCS).orElseThrow(() -> JobCode.NO_SOURCE.failure(""));
        List<Path> described = Files.isDirectory(documents) ? FileCatalog.dumpedIn(documents) : List.of();
        return described.isEmpty()
                ? DynamicCatalog.of(DumpSource.dump(job), progress)
                : FileCatalog.ofFiles(described, encoding);
    }
}
