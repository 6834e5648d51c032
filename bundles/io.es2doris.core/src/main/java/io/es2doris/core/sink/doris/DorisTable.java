package io.es2doris.core.sink.doris;

import io.es2doris.core.concurrent.Clock;
import io.es2doris.core.concurrent.RetryPolicy;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.Fault;
import io.es2doris.core.diagnostic.GeneralCode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Step;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.doris.DorisSession;
import io.es2doris.core.doris.Sessions;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.sink.Extent;
import io.es2doris.core.sink.LoadCode;
import io.es2doris.core.sink.LoadGuard;
import io.es2doris.core.sink.TableSink;
import io.es2doris.core.state.BatchNumbers;
import io.es2doris.core.state.Journal;
import io.es2doris.core.state.JournalEntry;
import io.es2doris.core.state.Pending;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.Model;
import java.nio.charset.StandardCharsets;
import java.text.Format;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * One table, which takes batches and gives them back. Only a DUPLICATE one needs its batches counted and deleted; on a UNIQUE one, rows
 * overwrite.
 */
record DorisTable(
        Sessions sessions,
        Optional<StreamLoad> http,
        LoadSettings settings,
        LoadGuard guard,
        TableRef name,
        TablePlan plan)
        implements LoadTarget, TableSink {
    private static final String BATCH = Sql.name(Content.Meta.BATCH.columnName());
    private static final int BATCHES_PER_DELETE = 500;

    private static final Duration GRACE = Duration.ofSeconds(20);

    @Override
    public boolean overwrites() {
        return plan.layout().model() == Model.UNIQUE;
    }

    @Override
    public Format format() {
        return http.isPresent() ? Format.LOAD_LINES : Format.TUPLES;
    }

    /** Tries the route and the privileges, with no rows. */
    DorisTable checked(Progress progress) throws MigrationException {
        RetryPolicy.Attempt<DorisTable> attempt = () -> {
            Outcome outcome = loadNothing(progress);
            if (outcome.is(Outcome.Kind.REFUSED, Outcome.Kind.ABSENT)) {
                throw outcome.failure(name);
            }
            return this;
        };
        return sessions.retries().run(attempt, Sessions::judge, progress);
    }

    @Override
    public void deliver(long batch, Journal journal, Progress progress) throws MigrationException {
        new Delivery(this, settings, journal, batch, progress).run();
    }

    /** A load in doubt must end first, or its rows could arrive after the deletion. */
    @Override
    public void withdraw(Pending batch, Progress progress) throws MigrationException {
        JournalEntry.Sending load = batch.inDoubt();
        while (marksBatches() && load != null && mayStillArrive(batch, load, progress)) {
            if (clock().millis() > load.expires() + sessions.retries().limit().toMillis()) {
                throw LoadCode.LOAD_STILL_OPEN.failure(name.toString(), load.label());
            }
            progress.detail(Step.AWAIT_LOAD, load.label());
            clock().sleep(Duration.ofSeconds(1), progress);
        }
        if (load != null || batch.loaded() > 0) {
            remove(List.of(batch.batch().number()), progress);
        }
    }

    private boolean mayStillArrive(Pending batch, JournalEntry.Sending load, Progress progress)
            throws MigrationException {
        Outcome state = state(load.label(), progress);
        return state.is(Outcome.Kind.OPEN, Outcome.Kind.COMMITTED)
                || (state.is(Outcome.Kind.UNKNOWN)
                        && clock().millis() < load.expires()
                        && rowsOf(load.batch(), progress).orElse(0L) < batch.loaded() + load.rows());
    }

    private Clock clock() {
        return sessions.retries().clock();
    }

    private boolean marksBatches() {
        return plan.has(Content.Meta.BATCH) && !overwrites();
    }

    /** Rows of a UNIQUE table do not say which part wrote them, and a part that runs twice does no harm there. */
    boolean holdsRows(int part, Progress progress) throws MigrationException {
        String ofPart = " WHERE " + BATCH + " >= " + part * BatchNumbers.PER_PART + " AND " + BATCH + " < "
                + (part + 1) * BatchNumbers.PER_PART;
        return part == 0 ? anyRow("", progress) : marksBatches() && anyRow(ofPart, progress);
    }

    private boolean anyRow(String where, Progress progress) throws MigrationException {
        String query = "SELECT 1 FROM " + name.sql() + where + " LIMIT 1";
        return !sessions.repeatable(session -> session.query(query), progress).isEmpty();
    }

    @Override
    public void remove(List<Long> batches, Progress progress) throws MigrationException {
        for (List<Long> some : Lists.slices(marksBatches() ? batches : List.<Long>of(), BATCHES_PER_DELETE)) {
            guard.requireHeld(plan, progress);
            String numbers = some.stream().map(String::valueOf).collect(Collectors.joining(", "));
            sessions.delete("DELETE FROM " + name.sql() + " WHERE " + BATCH + " IN (" + numbers + ")", progress);
        }
    }

    @Override
    public Optional<Long> rowsOf(long batch, Progress progress) throws MigrationException {
        return marksBatches()
                ? Optional.of(sessions.count(name, " WHERE " + BATCH + " = " + batch, progress))
                : Optional.empty();
    }

    /** Any user may ask the HTTP port. SQL needs ADMIN before Doris 4, and refuses a label that it does not know. */
    @Override
    public Outcome state(String label, Progress progress) throws MigrationException {
        Optional<Outcome> told =
                http.isPresent() ? http.get().state(name.database(), label, progress) : Optional.empty();
        if (told.isPresent()) {
            return told.get();
        }
        String show = "SHOW TRANSACTION FROM " + Sql.name(name.database()) + " WHERE label = " + Sql.literal(label);
        Map<String, String> found = sessions.repeatable(
                        session -> session.shown(show).findFirst(), progress)
                .orElse(Map.of());
        return Outcome.ofState(found.getOrDefault("TransactionStatus", "UNKNOWN"));
    }

    @Override
    public Outcome loadNothing(Progress progress) throws MigrationException {
        if (http.isPresent()) {
            return http.get().sendNothing(name, progress);
        }
        String nothing = "SELECT " + columns() + " FROM " + name.sql() + " WHERE 1 = 0";
        return execute("INSERT INTO " + name.sql() + " (" + columns() + ") " + nothing, "", progress)
                .withNoRows();
    }

    @Override
    public Outcome streamLoad(String label, Extent lines, long rows, Progress progress) throws MigrationException {
        guard.requireHeld(plan, progress);
        return http.orElseThrow().send(name, label, lines, rows, progress);
    }

    @Override
    public Outcome insert(String label, Extent tuples, Progress progress) throws MigrationException {
        guard.requireHeld(plan, progress);
        String values = new String(tuples.read(), StandardCharsets.UTF_8)
                .lines()
                .map(line -> line.substring(line.indexOf('\t') + 1))
                .collect(Collectors.joining(","));
        String head = "INSERT INTO " + name.sql() + " WITH LABEL " + Sql.name(label);
        return execute(head + " (" + columns() + ") VALUES " + values, label, progress);
    }

    private String columns() {
        return Sql.names(plan.columns().stream().map(Column::name).toList());
    }

    private Outcome execute(String insert, String label, Progress progress) throws MigrationException {
        Duration timeout = settings.timeout();
        long start = clock().nanos();
        Progress inTime = () -> progress.isCancelled() || clock().hasPassed(timeout.plus(GRACE), start);
        try {
            return sessions.once(session -> execute(session, insert, label), inTime);
        } catch (MigrationException e) {
            progress.stopIfCancelled();
            if (e.is(DorisCode.DORIS_PACKET_TOO_LARGE)) {
                return new Outcome(Outcome.Kind.DIVISIBLE, e.diagnostic().message());
            } else if (e.is(DorisCode.DORIS_REFUSED, DorisCode.DORIS_NODE_ABSENT) && e.getCause() != null) {
                return Outcome.ofError(String.valueOf(e.getCause().getMessage()));
            } else if (e.is(GeneralCode.CANCELLED)) {
                return new Outcome(
                        Outcome.Kind.UNKNOWN, Texts.beside(DorisTable.class).get("noAnswer", timeout.toSeconds()));
            } else if (Sessions.judge(e) == Fault.PASSING) {
                return new Outcome(Outcome.Kind.UNKNOWN, e.diagnostic().cause());
            }
            throw e;
        }
    }

    /**
     * An INSERT succeeds even if its rows are not yet published, and says so only in a text that JDBC does not pass
     * on.
     */
    private Outcome execute(DorisSession session, String insert, String label) throws MigrationException {
        session.execute("SET enable_insert_strict = true");
        session.execute("SET insert_timeout = " + settings.timeout().toSeconds());
        session.execute(insert);
        boolean unpublished = session.shown("SHOW LAST INSERT")
                .anyMatch(row -> label.equals(row.get("Label")) && "COMMITTED".equals(row.get("TransactionStatus")));
        return Outcome.ofState(unpublished ? "COMMITTED" : "VISIBLE");
    }

    @Override
    public String toString() {
        return name.toString();
    }
}
