package io.es2doris.core.sink;

import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.ExistingTable;
import io.es2doris.core.doris.Server;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.row.ValueLimits;
import io.es2doris.core.schema.Plan;
import io.es2doris.core.schema.TableResult;
import io.es2doris.core.settings.CopyKeys;
import io.es2doris.core.settings.Job;
import io.es2doris.core.state.Ledger;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Where a job's tables and rows go. */
public interface RowSink extends AutoCloseable {

    /** Fails if it may not be written. No I/O. */
    default void requireAccess() throws MigrationException {}

    /** From before any table is created. */
    default void guardWith(LoadGuard guard) {}

    /** For whoever changes a table by other means than loading it. */
    default LoadGuard guard() {
        return LoadGuard.NONE;
    }

    TableRef name(String table);

    Path rejects(String table);

    /** What a row may hold. */
    ValueLimits limits(TablePlan table, Progress progress) throws MigrationException;

    /** Whether its rows can be read back, to compare or to remove them. */
    boolean isReadable();

    /** What to plan for. */
    default Optional<Server> server(Progress progress) throws MigrationException {
        return Optional.empty();
    }

    /** The tables that are there now, of which {@link #existing} may have something to say. */
    default Set<String> tables(Progress progress) throws MigrationException {
        return Set.of();
    }

    /** The table, if it is there and would keep its columns if it were created again. */
    default Optional<ExistingTable> existing(TablePlan table, Progress progress) throws MigrationException {
        return Optional.empty();
    }

    /** Whether creating a table overwrites the definition of one that is there. */
    default boolean overwritesDefinitions() {
        return false;
    }

    /** Whether the table is there, with rows of the job's part of a copy; of any origin, for a whole copy. */
    boolean holdsRows(TablePlan table, Progress progress) throws MigrationException;

    /** Whether a copy that has begun is to be made again from the start. */
    default boolean startsOver(TablePlan table, Progress progress) throws MigrationException {
        return false;
    }

    /** Before a copy goes on: fails if rows that it loaded have gone, and no repair would bring them back. */
    void requireRows(TablePlan table, Ledger earlier, Progress progress) throws MigrationException;

    /** Before a copy begins: fails if it was more likely meant to go on elsewhere. */
    default void requireNoOtherCopy(TablePlan table) throws MigrationException {}

    /** Creates the plan's tables that are missing, and checks the others. One result for each. */
    List<TableResult> create(Job job, Plan plan, Progress progress) throws MigrationException;

    /** The first is opened once its route and privileges have been tried, with no rows. */
    TableSink open(TablePlan table, Progress progress) throws MigrationException;

    default List<Diagnostic> diagnostics() {
        return List.of();
    }

    @Override
    default void close() {}

    /** Those of Doris, as the job says that it is set up. */
    static ValueLimits limits(Job job, TablePlan table) {
        return job.get(CopyKeys.VALUE_LIMIT_MB)
                .map(megabytes -> ValueLimits.ofBytes(megabytes << 20))
                .orElseGet(() -> ValueLimits.of(table.version()));
    }
}
