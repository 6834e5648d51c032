package io.es2doris.core.source.files;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.mapping.Catalog;
import io.es2doris.core.mapping.FileCatalog;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobCode;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.source.DocumentSource;
import java.nio.file.Files;
import java.nio.file.Path;

/** Mappings from a file, a folder or pasted text, with no documents. */
public record MappingFiles(Catalog catalog) implements DocumentSource {
    /** The table's name for pasted or piped text that has none of its own. */
    private static final String UNNAMED = "mapping";

    public static Catalog read(Job job) throws MigrationException {
        if (job.has(SourceKeys.TEXT)) {
            return FileCatalog.ofText(UNNAMED, job.text(SourceKeys.TEXT));
        }
        Path path = job.get(SourceKeys.FILE)
                .or(() -> job.get(SourceKeys.DIR))
                .orElseThrow(() -> JobCode.NO_SOURCE.failure(""));
        return Files.isDirectory(path) ? FileCatalog.ofFolder(path) : FileCatalog.ofFile(path);
    }
}
