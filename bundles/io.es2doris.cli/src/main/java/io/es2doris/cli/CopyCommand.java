package io.es2doris.cli;

import io.es2doris.core.api.Migration;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.SourceKeys;
import io.es2doris.core.settings.VerifyKeys;
import io.es2doris.core.text.Lists;
import java.util.List;
import java.util.stream.Stream;

final class CopyCommand implements Command {
    /** What chooses the documents, and where the journal is; {@code verify} needs the same. */
    static final List<Key<?>> SUBSET =
            List.of(CopyKeys.QUERY, CopyKeys.TIME_FIELD, CopyKeys.FROM, CopyKeys.TO, CopyKeys.PART, CopyKeys.STATE_DIR);

    /** How rows reach Doris, and how fast. */
    static final List<Key<?>> LOADING = List.of(
            CopyKeys.ROUTE,
            CopyKeys.LOAD_URLS,
            CopyKeys.BACKENDS,
            CopyKeys.LOAD_PROPERTY,
            CopyKeys.LABEL_PREFIX,
            CopyKeys.BATCH_ROWS,
            CopyKeys.BATCH_MB,
            CopyKeys.VALUE_LIMIT_MB,
            CopyKeys.READERS,
            CopyKeys.LOADERS,
            CopyKeys.RATE_LIMIT,
            CopyKeys.LOAD_TIMEOUT,
            CopyKeys.RETRY_FOR,
            CopyKeys.CATCH_UP_FIELD,
            CopyKeys.CATCH_UP_OVERLAP);

    private static final List<Key<?>> OWN = List.of(
            CopyKeys.TO_DIR,
            JobKeys.ALTER,
            CutoverKeys.DELETES,
            CopyKeys.MIRROR_DELETES,
            CopyKeys.ACCEPT_REMOVAL,
            CutoverKeys.ADD_COLUMNS,
            CutoverKeys.VIEWS,
            CopyKeys.SQL_BEFORE,
            CopyKeys.SQL_AFTER,
            CopyKeys.APPEND,
            CopyKeys.RESTART,
            CopyKeys.VERIFY,
            VerifyKeys.SAMPLE,
            VerifyKeys.OTHER_ROWS,
            CopyKeys.FOLLOW,
            CopyKeys.FOLLOW_INTERVAL,
            JobKeys.FORMAT,
            JobKeys.TRUST,
            JobKeys.REOPEN);

    @Override
    public String name() {
        return "copy";
    }

    @Override
    public String description() {
        return "Create the tables, copy the documents exactly once, and verify them.";
    }

    @Override
    public List<Key<?>> flags() {
        return Flags.usualAnd(
                Stream.of(SUBSET, OWN, LOADING).flatMap(List::stream).toArray(Key<?>[]::new));
    }

    @Override
    public List<Key<?>> firstFlags() {
        return Lists.concat(
                Flags.DORIS, List.of(SourceKeys.URL, SourceKeys.INDEX, SourceKeys.USER, SourceKeys.PASSWORD));
    }

    @Override
    public List<String> examples() {
        return List.of(
                "",
                "Copy an index:",
                "  es2doris copy --es-url http://localhost:9200 --es-index orders --doris-host doris1 --doris-db shop",
                "Go on with all that the database records, from any machine, and keep following:",
                "  es2doris copy --doris-host doris1 --doris-db shop --follow");
    }

    @Override
    public Severity run(Job job, Terminal terminal) throws MigrationException {
        return terminal.conclude(job, terminal.run(job, Migration::copy), table -> Stream.of(table.verdict()));
    }
}
