package io.es2doris.core.compare;

import io.es2doris.core.ddl.DeleteRows;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.DorisSession;
import io.es2doris.core.doris.RowStream;
import io.es2doris.core.plan.Content;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Streams a table's rows through SQL, which shares nothing with the way they were loaded. */
final class StoredRows {
    @FunctionalInterface
    interface Sink {
        void accept(Entry row) throws MigrationException;
    }

    private final DorisSession session;
    private final TableRef table;

    private final List<String> conditions;

    /** @param retired indices whose rows are left out */
    StoredRows(DorisSession session, TableRef table, Set<String> retired) {
        conditions = retired.isEmpty()
                ? List.of()
                : List.of(Sql.name(Content.Meta.INDEX.columnName()) + " NOT IN " + list(retired));
        this.session = session;
        this.table = table;
    }

    Printing printing() {
        return Printing.of(session.server().version());
    }

    long count() throws MigrationException {
        return session.firstColumn("SELECT COUNT(*) FROM " + table.sql() + where()).stream()
                .mapToLong(Long::parseLong)
                .sum();
    }

    void readAll(Entries entries, Sink sink, Progress progress) throws MigrationException {
        read(entries, where(), sink, progress);
    }

    void find(Collection<String> ids, Entries entries, Sink sink, Progress progress) throws MigrationException {
        read(entries, where(DeleteRows.idIn(ids)), sink, progress);
    }

    private static String list(Collection<String> values) {
        return values.stream().map(Sql::literal).collect(Collectors.joining(", ", "(", ")"));
    }

    private String where(String... more) {
        String all = Stream.concat(Stream.of(more), conditions.stream()).collect(Collectors.joining(" AND "));
        return all.isEmpty() ? "" : " WHERE " + all;
    }

    private void read(Entries entries, String condition, Sink sink, Progress progress) throws MigrationException {
        RowStream.read(
                session,
                entries.selectList(printing()) + " FROM " + table.sql() + condition,
                row -> sink.accept(entries.of((place, column) -> row.getString(place + 1))),
                progress);
    }
}
