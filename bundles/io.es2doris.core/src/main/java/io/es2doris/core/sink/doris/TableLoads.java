package io.es2doris.core.sink.doris;

import io.es2doris.core.concurrent.RetryPolicy;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.document.Document;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.doris.Sessions;
import io.es2doris.core.sink.LoadCode;
import io.es2doris.core.sink.TableSink;
import io.es2doris.core.state.Journal;
import io.es2doris.core.state.JournalEntry;
import io.es2doris.core.state.Pending;
import java.time.Duration;
import java.util.List;

/** Takes one table's batches into Doris, and back out. */
record TableLoads(DorisTable table, LoadSettings settings) implements TableSink {
    @Override
    public Format format() {
        return table.http().isPresent() ? Format.LOAD_LINES : Format.TUPLES;
    }

    /** Tries the route and the privileges, with no rows. */
    void check(Progress progress) throws MigrationException {
        RetryPolicy.Attempt<Outcome> attempt = () -> {
            Outcome outcome = table.loadNothing(progress);
            return switch (outcome.kind()) {
                case REFUSED -> throw LoadCode.LOAD_REFUSED.failure(table.toString(), outcome.reason());
                case ABSENT -> throw DorisCode.DORIS_NODE_ABSENT.failure(table.toString(), outcome.reason() + ".");
                default -> outcome;
            };
        };
        settings.retries().run(attempt, Sessions::judge, progress);
    }

    @Override
    public boolean mayHoldAny(List<Document> documents, Progress progress) throws MigrationException {
        return table.holdsAny(documents, progress);
    }

    @Override
    public void deliver(long batch, Journal journal, Progress progress) throws MigrationException {
        new Delivery(table, settings, journal, batch, progress).run();
    }

    /** A load in doubt must end first, or its rows could arrive after the deletion. */
    @Override
    public void withdraw(Pending batch, Progress progress) throws MigrationException {
        JournalEntry.Sending load = batch.inDoubt();
        while (table.marksBatches() && load != null && mayStillArrive(batch, load, progress)) {
            if (settings.clock().millis()
                    > load.expires() + settings.retries().limit().toMillis()) {
                throw LoadCode.LOAD_STILL_OPEN.failure(table.toString(), load.label());
            }
            progress.detail(Step.AWAIT_LOAD, load.label());
            settings.clock().sleep(Duration.ofSeconds(1), progress);
        }
        if (load != null || batch.loaded() > 0) {
            remove(List.of(batch.batch().number()), progress);
        }
    }

    private boolean mayStillArrive(Pending batch, JournalEntry.Sending load, Progress progress)
            throws MigrationException {
        return switch (table.state(load.label(), progress).kind()) {
            case OPEN, COMMITTED -> true;
            case UNKNOWN ->
                settings.clock().millis() < load.expires()
                        && table.rowsOf(load.batch(), progress).orElse(0L) < batch.loaded() + load.rows();
            default -> false;
        };
    }

    @Override
    public void remove(List<Long> batches, Progress progress) throws MigrationException {
        table.remove(batches, progress);
    }
}
