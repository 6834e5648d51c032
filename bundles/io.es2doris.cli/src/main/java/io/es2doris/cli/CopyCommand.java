package io.es2doris.cli;

import io.es2doris.core.api.Migration;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Severity;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.CutoverKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.settings.JobKeys;
import io.es2doris.core.settings.Key;
import io.es2doris.core.settings.VerifyKeys;
import java.util.List;
import java.util.stream.Stream;

final class CopyCommand implements Command {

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
        return Flags.loadingAnd(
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
                JobKeys.REOPEN,
                CopyKeys.PART);
    }

    @Override
    public List<String> examples() {
        return List.of(
                "",
                "Copy an index:",
                "  es2doris copy --es-url http://localhost:9200 --es-index orders --doris-host doris1 --doris-db shop",
                "With a login, give --es-user and --doris-user, and set ES_PASSWORD and DORIS_PASSWORD.",
                "Go on with all that the database records, from any machine, and keep following:",
                "  es2doris copy --doris-host doris1 --doris-db shop --follow");
    }

    @Override
    public Severity run(Job job, Terminal terminal) throws MigrationException {
        return terminal.conclude(job, terminal.run(job, Migration::copy), table -> Stream.of(table.verdict()));
    }
}
