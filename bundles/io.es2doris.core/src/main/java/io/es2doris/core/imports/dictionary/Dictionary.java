package io.es2doris.core.imports.dictionary;

import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.settings.Job;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What a workbook lists.
 *
 * @param exported whether it has the columns that we add, so that its types are Doris's
 */
public record Dictionary(List<Table> tables, boolean exported, List<Diagnostic> diagnostics) {
    public static final String SHEET = "Data_Dic";
    private static final Pattern EXTENSION = Pattern.compile("(?is).*\\.(xls[xm]?|[ct]sv)");

    /** The comment is empty where the cells are blank, and absent where the sheet has no such column. */
    public record Table(String name, Optional<String> comment, List<Entry> entries) {}

    /**
     * One row.
     *
     * @param source with {@code field}, where the column came from; both empty unless the dictionary was exported
     * @param key whether it is marked as a part of the primary key
     */
    public record Entry(
            String column,
            String type,
            Optional<String> comment,
            String source,
            String field,
            String columnCell,
            String typeCell,
            boolean key) {}

    public static boolean isWorkbook(Path file) {
        return EXTENSION.matcher(file.toString()).matches();
    }

    /** The job may name the file's encoding, and say what its headers mean. */
    public static Dictionary read(Path file, Job job) throws MigrationException {
        return new DictionaryReader(file, job).read();
    }
}
