package io.es2doris.core.convert;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.text.TextFiles;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Writes one .sql file for each table, all inside one folder. */
final class ScriptFiles {
    /** Safe on every file system, and unable to name another folder or a device. */
    private static final Pattern SAFE =
            Pattern.compile("(?i)(?!(?:con|prn|aux|nul|com\\d|lpt\\d)(?:\\.|$))(?!\\.\\.)[\\p{L}\\d_.@+=;,#%&()-]+");

    private static final int MAX_BYTES = 240;

    private ScriptFiles() {}

    /** A file has its source's name where that is safe and free, else its table's. */
    static void write(Job job, Plan plan, List<TablePlan> tables, Path folder) throws MigrationException {
        Map<String, TablePlan> owners = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        plan.tables().forEach(table -> owners.put(table.name(), table));
        for (TablePlan table : tables) {
            String wish = job.text(JobKeys.TABLE_PREFIX) + table.source().name();
            boolean usable = SAFE.matcher(wish).matches()
                    && wish.getBytes(StandardCharsets.UTF_8).length <= MAX_BYTES
                    && owners.computeIfAbsent(wish, free -> table).name().equals(table.name());
            // No table's name has a dot, so a device name with one more cannot be another table's file.
            String name = usable ? wish : SAFE.matcher(table.name()).matches() ? table.name() : "table." + table.name();
            TextFiles.write(folder.resolve(name + ".sql"), plan.script(table));
        }
    }
}
