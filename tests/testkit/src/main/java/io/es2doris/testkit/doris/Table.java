package io.es2doris.testkit.doris;

import io.es2doris.testkit.doris.TableDefinition.Model;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/** A table and its visible rows. Rows come back in no useful order, as from Doris. */
final class Table {
    private static final long SCRAMBLE = 0x9E3779B97F4A7C15L;

    /** A deleted row stays, so that its sequence value still beats older writes. */
    record Write(Object[] values, boolean deleted) {}

    private static final AtomicLong IDS = new AtomicLong(20_000);

    final long id = IDS.incrementAndGet();
    final Set<Object> partitions = new HashSet<>();
    final Set<String> variantPaths = new HashSet<>();
    boolean changingSchema;

    private final Map<Object, Write> stored = new HashMap<>();
    private TableDefinition definition;
    private long appended;

    Table(TableDefinition definition) {
        this.definition = definition;
    }

    TableDefinition definition() {
        return definition;
    }

    List<Object[]> rows() {
        return stored.values().stream()
                .filter(write -> !write.deleted())
                .map(Write::values)
                .toList();
    }

    /** @param columns the table's columns when the rows were read, which may have changed since */
    void write(List<Column> columns, List<Write> writes, Casts casts) {
        int sequence = Column.indexOf(
                definition.columns(), definition.properties().getOrDefault(TableDefinition.SEQUENCE_COLUMN, ""));
        for (Write given : writes) {
            Write write = columns == definition.columns() ? given : converted(given, columns, casts);
            if (definition.model() == Model.DUPLICATE) {
                stored.put(++appended * SCRAMBLE, write);
            } else {
                stored.merge(
                        key(write),
                        write,
                        (old, newer) -> sequence >= 0
                                        && Comparisons.nullsFirst(newer.values()[sequence], old.values()[sequence]) < 0
                                ? old
                                : newer);
            }
        }
    }

    /** SQL's DELETE. */
    int delete(Predicate<Object[]> matches) {
        List<Map.Entry<Object, Write>> doomed = stored.entrySet().stream()
                .filter(entry -> !entry.getValue().deleted()
                        && matches.test(entry.getValue().values()))
                .toList();
        doomed.forEach(entry -> entry.setValue(new Write(entry.getValue().values(), true)));
        return doomed.size();
    }

    /** Removes rows without trace, as no statement does. */
    List<Object[]> take(Predicate<Object[]> matches) {
        List<Object[]> taken = rows().stream().filter(matches).toList();
        stored.values().removeIf(write -> !write.deleted() && matches.test(write.values()));
        return taken;
    }

    void truncate() {
        stored.clear();
        variantPaths.clear();
    }

    /** @param oldColumns the columns as the stored rows have them, under their new names */
    void redefine(TableDefinition changed, List<Column> oldColumns, Casts casts) {
        definition = changed;
        List<Write> writes = List.copyOf(stored.values());
        stored.clear();
        write(oldColumns, writes, casts);
    }

    private Object key(Write write) {
        return Arrays.asList(Arrays.copyOf(write.values(), definition.keys().size()));
    }

    private Write converted(Write write, List<Column> from, Casts casts) {
        Object[] values = new Object[definition.columns().size()];
        for (int i = 0; i < values.length; i++) {
            Column column = definition.columns().get(i);
            int old = Column.indexOf(from, column.name());
            if (old < 0) {
                values[i] = column.valueIfMissing(casts);
            } else {
                values[i] = from.get(old).type().equals(column.type())
                        ? write.values()[old]
                        : casts.cast(write.values()[old], column.type());
            }
        }
        return new Write(values, write.deleted());
    }
}
