package io.es2doris.core.compare;

import io.es2doris.core.ddl.DeleteRows;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.ddl.TableRef;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.doris.DorisSession;
import io.es2doris.core.doris.RowStream;
import io.es2doris.core.plan.Content;
import io.es2doris.core.text.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** Streams a table's rows through SQL, which shares nothing with the way they were loaded. */
record StoredRows(DorisSession session, TableRef table, Set<String> retired) {
    @FunctionalInterface
    interface Sink {
        void accept(Entry row) throws MigrationException;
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

    private String where(String... more) {
        List<String> conditions = new ArrayList<>(List.of(more));
        if (!retired.isEmpty()) {
            conditions.add(Sql.name(Content.Meta.INDEX.columnName()) + " NOT IN ("
                    + Lists.join(retired, Sql::literal, ", ") + ")");
        }
        String all = String.join(" AND ", conditions);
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
