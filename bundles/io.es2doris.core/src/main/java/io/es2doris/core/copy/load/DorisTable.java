package io.es2doris.core.copy.load;

import io.es2doris.core.copy.journal.Entry;
import io.es2doris.core.copy.journal.Journal;
import io.es2doris.core.copy.journal.Pending;
import io.es2doris.core.copy.pace.Backoff;
import io.es2doris.core.ddl.DeleteRows;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.document.Document;
import io.es2doris.core.doris.DorisCode;
import io.es2doris.core.job.Form;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.Model;
import io.es2doris.core.plan.TablePlan;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A table in Doris. Only a DUPLICATE one needs its batches counted and deleted; on a UNIQUE one, rows overwrite. */
public final class DorisTable implements Destination {
    private static final String BATCH = Sql.name(Content.Meta.BATCH.columnName());
    private static final int BATCHES_PER_DELETE = 500;
    private static final int IDS_PER_QUERY = 2_500;

    private final Loading loading;
    private final TableRef table;
    private final String columns;
    private final boolean marked;
    private final boolean overwrites;
    private final boolean spansIndices;

    public DorisTable(Loading loading, String database, TablePlan plan) {
        this.loading = loading;
        table = new TableRef(database, plan.name());
        columns = Sql.names(plan.columns().stream().map(Column::name).toList());
        spansIndices = plan.has(Content.Meta.INDEX);
        overwrites = plan.layout().model() == Model.UNIQUE;
        marked = plan.has(Content.Meta.BATCH) && !overwrites;
    }

    @Override
    public Form form() {
        return loading.streamLoad().isPresent() ? Form.LOAD_LINES : Form.TUPLES;
    }

    @Override
    public void check(Progress progress) throws MigrationException {
        Retries.of(
                () -> {
                    Outcome outcome = loadNothing(progress);
                    return switch (outcome.kind()) {
                        case REFUSED -> throw LoadCode.LOAD_REFUSED.failure(toString(), outcome.reason());
                        case ABSENT -> throw DorisCode.DORIS_NODE_ABSENT.failure(toString(), outcome.reason() + ".");
                        default -> outcome;
                    };
                },
                loading.patience(),
                progress);
    }

    Outcome loadNothing(Progress progress) throws MigrationException {
        if (loading.streamLoad().isPresent()) {
            return loading.streamLoad().get().sendNothing(table, progress);
        }
        String nothing = "SELECT " + columns + " FROM " + table.sql() + " WHERE 1 = 0";
        return loading.sessions()
                .load("INSERT INTO " + table.sql() + " (" + columns + ") " + nothing, "", progress)
                .withNoRows();
    }

    /** Rows of a UNIQUE table do not say which part wrote them, and a part that runs twice does no harm there. */
    @Override
    public boolean isEmpty(int part, Progress progress) throws MigrationException {
        if (part > 0 && !marked) {
            return true;
        }
        String ofPart = " WHERE " + BATCH + " >= " + part * BatchNumbers.PER_PART + " AND " + BATCH + " < "
                + (part + 1) * BatchNumbers.PER_PART;
        return query("SELECT 1 FROM " + table.sql() + (part == 0 ? "" : ofPart) + " LIMIT 1", progress)
                .isEmpty();
    }

    @Override
    public boolean mayHoldAny(List<Document> documents, Progress progress) throws MigrationException {
        for (int i = 0; i < documents.size(); i += IDS_PER_QUERY) {
            String ids = documents.stream()
                    .skip(i)
                    .limit(IDS_PER_QUERY)
                    .map(document -> Sql.literal(document.id()))
                    .collect(Collectors.joining(", "));
            String where = Sql.name(Content.Meta.ID.columnName()) + " IN (" + ids + ")"
                    + (spansIndices
                            ? " AND " + Sql.name(Content.Meta.INDEX.columnName()) + " = "
                                    + Sql.literal(documents.get(0).index())
                            : "");
            if (!query("SELECT 1 FROM " + table.sql() + " WHERE " + where + " LIMIT 1", progress)
                    .isEmpty()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void deliver(long batch, Journal journal, Progress progress) throws MigrationException {
        new Delivery(this, loading, journal, batch, progress).run();
    }

    /** A load in doubt must end first, or its rows could arrive after the deletion. */
    @Override
    public void withdraw(Pending batch, Progress progress) throws MigrationException {
        Entry.Sending load = batch.inDoubt();
        while (marked && load != null && mayStillArrive(batch, load, progress)) {
            if (System.currentTimeMillis() > load.expires() + loading.patience().toMillis()) {
                throw LoadCode.LOAD_STILL_OPEN.failure(toString(), load.label());
            }
            progress.detail(Texts.beside(DorisTable.class).get("waitingForLoad", load.label()));
            Backoff.sleep(Duration.ofSeconds(1), progress);
        }
        if (load != null || batch.loaded() > 0) {
            remove(List.of(batch.batch().number()), progress);
        }
    }

    private boolean mayStillArrive(Pending batch, Entry.Sending load, Progress progress) throws MigrationException {
        return switch (state(load.label(), progress).kind()) {
            case OPEN, COMMITTED -> true;
            case UNKNOWN ->
                System.currentTimeMillis() < load.expires()
                        && rowsOf(load.batch(), progress).orElse(0L) < batch.loaded() + load.rows();
            default -> false;
        };
    }

    @Override
    public void remove(List<Long> batches, Progress progress) throws MigrationException {
        for (int i = 0; marked && i < batches.size(); i += BATCHES_PER_DELETE) {
            String some = batches.stream()
                    .skip(i)
                    .limit(BATCHES_PER_DELETE)
                    .map(String::valueOf)
                    .collect(Collectors.joining(", "));
            String delete = "DELETE FROM " + table.sql() + " WHERE " + BATCH + " IN (" + some + ")";
            loading.sessions()
                    .repeatable(
                            session -> {
                                session.execute(DeleteRows.IN_ANY_PARTITION);
                                return session.execute(delete);
                            },
                            loading.patience(),
                            progress);
        }
    }

    /** None where rows do not carry their batch. */
    Optional<Long> rowsOf(long batch, Progress progress) throws MigrationException {
        return marked ? Optional.of(count(" WHERE " + BATCH + " = " + batch, progress)) : Optional.empty();
    }

    private long count(String where, Progress progress) throws MigrationException {
        return query("SELECT COUNT(*) FROM " + table.sql() + where, progress).stream()
                .flatMap(row -> row.values().stream())
                .mapToLong(Long::parseLong)
                .sum();
    }

    private List<Map<String, String>> query(String sql, Progress progress) throws MigrationException {
        return loading.sessions().repeatable(session -> session.query(sql), loading.patience(), progress);
    }

    /** Whether rows that arrive twice are there once. */
    boolean overwrites() {
        return overwrites;
    }

    /** Any user may ask the HTTP port. SQL needs ADMIN before Doris 4, and refuses a label that it does not know. */
    Outcome state(String label, Progress progress) throws MigrationException {
        if (loading.streamLoad().isPresent()) {
            Outcome state = loading.streamLoad().get().state(table.database(), label, progress);
            if (state.kind() != Outcome.Kind.UNKNOWN) {
                return state;
            }
        }
        String show = "SHOW TRANSACTION FROM " + Sql.name(table.database()) + " WHERE label = " + Sql.literal(label);
        return loading
                .sessions()
                .repeatable(session -> session.queryIfAllowed(show), loading.patience(), progress)
                .orElse(List.of())
                .stream()
                .map(row -> Outcome.ofState(row.getOrDefault("TransactionStatus", "")))
                .findFirst()
                .orElse(Outcome.ofState("UNKNOWN"));
    }

    Outcome streamLoad(String label, Extent lines, long rows, Progress progress) throws MigrationException {
        return loading.streamLoad().orElseThrow().send(table, label, lines, rows, progress);
    }

    Outcome insert(String label, Extent tuples, Progress progress) throws MigrationException {
        String values = new String(tuples.read(), StandardCharsets.UTF_8)
                .lines()
                .map(line -> line.substring(line.indexOf('\t') + 1))
                .collect(Collectors.joining(","));
        return loading.sessions()
                .load(
                        "INSERT INTO " + table.sql() + " WITH LABEL " + Sql.name(label) + " (" + columns + ") VALUES "
                                + values,
                        label,
                        progress);
    }

    @Override
    public String toString() {
        return table.toString();
    }
}
