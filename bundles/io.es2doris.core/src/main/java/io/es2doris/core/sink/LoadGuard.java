package io.es2doris.core.sink;

import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.plan.TablePlan;
import java.util.List;

/** Keeps two runs from loading one table at once. */
public interface LoadGuard {
    LoadGuard NONE = new LoadGuard() {};
    /** Asks for tables that have just been created, or found, all at once. */
    default void claim(List<TablePlan> tables, Progress progress) throws MigrationException {}

    /** Before each change to its rows: fails unless the table is this run's. As a rule it does no I/O. */
    default void requireHeld(TablePlan table, Progress progress) throws MigrationException {}
}
