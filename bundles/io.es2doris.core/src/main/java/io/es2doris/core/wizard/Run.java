package io.es2doris.core.wizard;

import io.es2doris.core.api.Migration;
import io.es2doris.core.api.Verb;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;

/** Work that writes to Doris, ready to be started in the background. */
@FunctionalInterface
public interface Run {
    /** Throws only if nothing could start; what became of each table is in the report. */
    RunReport execute(Progress progress) throws MigrationException;

    static Run of(Migration migration) {
        return switch (Verb.of(migration.job())) {
            case CONVERT -> new Runs(migration)::create;
            case COPY -> new Runs(migration)::copy;
            case CUTOVER -> new Runs(migration)::replace;
        };
    }
}
