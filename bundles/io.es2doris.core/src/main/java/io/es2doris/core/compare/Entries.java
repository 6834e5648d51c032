package io.es2doris.core.compare;

import io.es2doris.core.ddl.Sql;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.Content.Meta;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.DorisType.Plain;
import io.es2doris.core.types.Model;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which columns are compared, how SQL reads them without loss, and which of them pair a row with its document. */
final class Entries {
    private static final Set<Content> IDENTITY = Set.of(Meta.ID, Meta.INDEX, Meta.ROUTING, Meta.TYPE);
    /** They tell how a row arrived, not what its document says. */
    private static final Set<Content> BOOKKEEPING = Set.of(Meta.BATCH, Meta.SEQ_NO);

    @FunctionalInterface
    interface Values<E extends Exception> {
        /** @param place among the columns that are read; {@code column} is among the plan's */
        @Nullable
        String get(int place, int column) throws E;
    }

    private final List<Column> columns;
    private final int[] key;
    private final int[] read;
    private final int id;
    private final int index;

    /** Without values, only what pairs and names a row is read. */
    Entries(TablePlan plan, boolean withValues) {
        columns = plan.columns();
        Predicate<Column> identifies = column -> IDENTITY.contains(column.content());
        Predicate<Column> pairs = plan.layout().model() == Model.UNIQUE
                ? column -> plan.layout().keys().contains(column.name())
                : identifies;
        key = where(pairs).toArray();
        read = where(withValues ? column -> !BOOKKEEPING.contains(column.content()) : pairs.or(identifies))
                .toArray();
        id = where(column -> column.content() == Meta.ID).findFirst().orElse(-1);
        index = where(column -> column.content() == Meta.INDEX).findFirst().orElse(-1);
    }

    private IntStream where(Predicate<Column> condition) {
        return IntStream.range(0, columns.size()).filter(column -> condition.test(columns.get(column)));
    }

    String selectList(Printing printing) {
        return IntStream.of(read)
                .mapToObj(column -> expression(columns.get(column), printing))
                .collect(Collectors.joining(", "));
    }

    /** Doris prints an array's strings without escaping them, and a driver may refuse or shift a date. */
    private static String expression(Column column, Printing printing) {
        String name = Sql.name(column.name());
        DorisType type = column.type();
        if (type.scalar().isFloating() && printing.shortensColumns()) {
            return "CAST(CAST(" + name + " AS JSON) AS STRING)";
        } else if (type instanceof DorisType.Array array) {
            return array.element().isString() ? "array_map(item -> hex(item), " + name + ")" : name;
        }
        boolean asText = type.isTime() || type.isDocument() || type == Plain.IPV4 || type == Plain.IPV6;
        return asText ? "CAST(" + name + " AS STRING)" : name;
    }

    <E extends Exception> Entry of(Values<E> source) throws E {
        Map<Integer, String> values = new HashMap<>();
        for (int place = 0; place < read.length; place++) {
            String value = source.get(place, read[place]);
            if (value != null) {
                values.put(read[place], value);
            }
        }
        StringBuilder joined = new StringBuilder();
        for (int column : key) {
            String value = values.get(column);
            String part = value == null
                    ? ""
                    : ScalarComparison.canonical(columns.get(column).type(), value);
            joined.append(value == null ? -1 : part.length()).append(':').append(part);
        }
        return new Entry(
                joined.toString(),
                Objects.requireNonNullElse(values.get(id), ""),
                Objects.requireNonNullElse(values.get(index), ""),
                values);
    }
}
