package io.es2doris.core.compare;

import io.es2doris.core.compare.Entry.Role;
import io.es2doris.core.ddl.Sql;
import io.es2doris.core.document.Document;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.Content;
import io.es2doris.core.plan.Content.Meta;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.row.Row;
import io.es2doris.core.source.Identity;
import io.es2doris.core.text.Lists;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.DorisType.Plain;
import io.es2doris.core.types.Model;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes entries of one table's documents and rows, and says how SQL reads a row without loss. For one thread. */
final class Entries {
    private static final List<Meta> IDENTITY = List.of(Meta.INDEX, Meta.ID, Meta.ROUTING, Meta.TYPE);

    @FunctionalInterface
    private interface Values<E extends Exception> {
        @Nullable
        String get(int column) throws E;
    }

    private final List<Column> columns;
    private final Printing printing;
    private final boolean keepsValues;
    private final ValueDigest digests;
    private final int[] identity;
    private final int[] compared;
    private final int[] key;
    private final int seqNo;
    private final int batch;

    Entries(TablePlan plan, Printing printing, boolean keepsValues) {
        this.printing = printing;
        this.keepsValues = keepsValues;
        columns = plan.columns();
        digests = new ValueDigest(printing);
        List<Content> contents = Lists.map(columns, Column::content);
        identity = IDENTITY.stream().mapToInt(contents::indexOf).toArray();
        compared = where(column -> !RowChecksum.BOOKKEEPING.contains(column.content()) && !identifies(column));
        key = where(column -> mayCollapse(plan) && plan.layout().keys().contains(column.name()));
        seqNo = contents.indexOf(Meta.SEQ_NO);
        batch = contents.indexOf(Meta.BATCH);
    }

    private int[] where(Predicate<Column> condition) {
        return IntStream.range(0, columns.size())
                .filter(column -> condition.test(columns.get(column)))
                .toArray();
    }

    private static boolean identifies(Column column) {
        return column.content() instanceof Meta meta && IDENTITY.contains(meta);
    }

    /** Whether a document's new row always replaces its old one, and no other. */
    static boolean overwrites(TablePlan plan) {
        return plan.layout().model() == Model.UNIQUE
                && plan.columns().stream()
                        .allMatch(column ->
                                identifies(column) == plan.layout().keys().contains(column.name()));
    }

    /** Whether different documents may share a row. */
    static boolean mayCollapse(TablePlan plan) {
        return plan.layout().model() == Model.UNIQUE && !overwrites(plan);
    }

    /** Every column in its place; NULL for those that are not wanted. */
    String selectList(Predicate<Column> wanted) {
        return Lists.join(
                columns,
                column -> wanted.test(column) || (column.content() instanceof Meta meta && meta != Meta.RESCUED)
                        ? expression(column)
                        : "NULL",
                ", ");
    }

    /** Doris prints an array's strings without escaping them, and a driver may refuse or shift a date. */
    private String expression(Column column) {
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

    Identity identityOf(Document document) {
        return new Identity(
                identity[0] < 0 ? "" : document.index(),
                document.id(),
                identity[2] < 0 ? "" : document.routing(),
                identity[3] < 0 ? "" : document.type());
    }

    Entry of(String shard, Document document, Row row) {
        if (row.reject().isPresent()) {
            return new Entry(Role.REJECT, identityOf(document), shard, document.seqNo(), Entry.NONE, 0, 0, Map.of());
        }
        Map<Integer, String> values = keepsValues ? new HashMap<>() : Map.of();
        Values<RuntimeException> texts = row::text;
        return new Entry(
                Role.DOCUMENT,
                identityOf(document),
                shard,
                document.seqNo(),
                Entry.NONE,
                digest(compared, texts, false, keepsValues ? values::put : (column, value) -> {}),
                digest(key, texts, false, (column, value) -> {}),
                values);
    }

    /** @param result as the {@link #selectList} gives it, and then the row's checksum */
    Entry of(ResultSet result) throws SQLException {
        Map<Integer, String> values = keepsValues ? new HashMap<>() : Map.of();
        Values<SQLException> texts = column -> column < 0 ? null : result.getString(column + 1);
        return new Entry(
                Role.ROW,
                new Identity(
                        text(texts, identity[0]),
                        text(texts, identity[1]),
                        text(texts, identity[2]),
                        text(texts, identity[3])),
                "",
                number(text(texts, seqNo)),
                number(text(texts, batch)),
                digest(compared, texts, true, keepsValues ? values::put : (column, value) -> {}),
                result.getLong(columns.size() + 1),
                values);
    }

    /** As a document's {@link Entry#check}. */
    long keyOf(ResultSet result) throws SQLException {
        return digest(key, column -> result.getString(column + 1), true, (column, value) -> {});
    }

    private static String text(Values<SQLException> texts, int column) throws SQLException {
        return Objects.requireNonNullElse(texts.get(column), "");
    }

    private static long number(String text) {
        try {
            return text.isEmpty() ? Entry.NONE : Long.parseLong(text);
        } catch (NumberFormatException anotherWriters) {
            return Entry.NONE;
        }
    }

    private <E extends Exception> long digest(
            int[] some, Values<E> texts, boolean printed, BiConsumer<Integer, String> kept) throws E {
        long sum = 0;
        for (int column : some) {
            String text = texts.get(column);
            if (text != null) {
                kept.accept(column, text);
                long digest = digests.of(columns.get(column).type(), text, printed);
                sum += digest == ValueDigest.NOTHING ? 0 : ValueDigest.mix(ValueDigest.mix(column, 0), digest);
            }
        }
        return sum;
    }
}
