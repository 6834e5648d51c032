package io.es2doris.core.plan;

import io.es2doris.core.types.DorisType;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes the columns' names legal and unique, whatever the order of the fields in the mapping. */
final class ColumnNames {
    private ColumnNames() {}

    static void assign(TableDraft draft) {
        List<Column> wished = List.copyOf(draft.columns);
        List<String> legal = wished.stream().map(column -> legal(draft, column)).toList();
        int[] rank = IntStream.range(0, wished.size())
                .map(i -> rank(draft, wished.get(i), legal.get(i)))
                .toArray();
        List<Integer> claims = IntStream.range(0, wished.size())
                .boxed()
                .sorted(Comparator.comparing((Integer i) -> rank[i])
                        .thenComparing(i -> wished.get(i).path()))
                .toList();

        TakenNames taken = new TakenNames(Names.COLUMN);
        // Always kept free, so that a field's column has one name with and without a copy.
        Stream.of(Content.Meta.values()).forEach(meta -> taken.take(meta.columnName()));
        Set<Integer> losers = new HashSet<>();
        claims.stream().filter(i -> !taken.takeIfFree(legal.get(i))).forEachOrdered(losers::add);
        for (int i : claims) {
            Column column = wished.get(i);
            String name = losers.contains(i) ? taken.take(legal.get(i)) : legal.get(i);
            if (losers.contains(i)) {
                draft.report(PlanCode.COLUMN_NAME_CLASH, column.path(), legal.get(i), name);
            } else if (!name.equals(column.name())
                    && !Names.isAscii(column.name())
                    && !draft.allowsUnicode()
                    && Names.COLUMN.accepts(column.name(), true)) {
                draft.report(PlanCode.COLUMN_NEEDS_UNICODE, column.path(), draft.version, name);
            } else if (!name.equals(column.name())) {
                draft.report(PlanCode.COLUMN_RENAMED, column.path(), column.name(), name);
            }
            Content.Value value = (Content.Value) column.content();
            String comment = draft.options.column(value).comment().orElseGet(() -> Comments.of(value, name));
            draft.columns.set(i, new Column(name, column.type(), true, value, comment));
        }
    }

    /** Doris refuses a dot in the name of a partition column, which any date may become, and from 4.0 of a VARIANT. */
    private static String legal(TableDraft draft, Column column) {
        return Names.COLUMN.legal(
                column.type().isTime() || column.type() == DorisType.Plain.VARIANT
                        ? column.name().replace('.', '_')
                        : column.name(),
                draft.allowsUnicode());
    }

    /** The user's names come first, then fields that keep their own, then names that we made. */
    private static int rank(TableDraft draft, Column column, String legal) {
        return draft.options.column((Content.Value) column.content()).name().isPresent()
                ? 0
                : legal.equals(column.path()) ? 1 : 2;
    }
}
