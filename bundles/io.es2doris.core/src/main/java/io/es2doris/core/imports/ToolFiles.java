package io.es2doris.core.imports;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.imports.datax.DataxSource;
import io.es2doris.core.imports.dictionary.Dictionary;
import io.es2doris.core.imports.dictionary.DictionarySource;
import io.es2doris.core.mapping.Catalog;
import io.es2doris.core.mapping.datax.DataxJob;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.text.TextFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Other tools' files as a job's source: a data dictionary, or a DataX job that writes to Elasticsearch. */
public final class ToolFiles {
    private ToolFiles() {}

    /** Empty if the job's source is neither. */
    public static Optional<Catalog> catalog(Job job) throws MigrationException {
        Optional<Path> workbook = job.get(SourceKeys.FILE).filter(Dictionary::isWorkbook);
        if (workbook.isPresent()) {
            return Optional.of(DictionarySource.read(Dictionary.read(workbook.get(), job)));
        }
        Optional<DataxJob> datax = datax(job);
        return datax.isPresent() ? Optional.of(DataxSource.read(datax.get())) : Optional.empty();
    }

    public static Optional<DataxJob> datax(Job job) throws MigrationException {
        if (job.has(SourceKeys.TEXT)) {
            return DataxJob.parse(SourceKeys.TEXT.toString(), job.text(SourceKeys.TEXT));
        }
        // A pipe can be read only once, and that is for the mapping's reader.
        Optional<Path> file = job.get(SourceKeys.FILE)
                .filter(path -> Files.isRegularFile(path)
                        && !Dictionary.isWorkbook(path)
                        && path.toFile().length() <= DataxJob.MAX_BYTES);
        return file.isPresent()
                ? DataxJob.parse(file.get().toString(), TextFiles.read(file.get(), job.value(SourceKeys.ENCODING)))
                : Optional.empty();
    }
}
