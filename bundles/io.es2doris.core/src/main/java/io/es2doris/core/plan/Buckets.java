package io.es2doris.core.plan;

import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.Model;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** Completes the layout: a DUPLICATE table's default key, and the buckets. */
record Buckets(TableDraft draft) {
    /** Inside the 1 to 10 GB that Doris advises for a tablet, with room to grow. */
    private static final long BYTES_PER_BUCKET = 2L << 30;

    private static final int MOST_CHOSEN = 128;

    private static final Pattern MOMENT = Pattern.compile("at|.*(_at|At|[Tt]ime|[Tt]imestamp)");

    Layout layOut(Keys keys, Optional<Layout.Partition> partition) {
        List<String> keyColumns =
                keys.model() == Model.DUPLICATE && keys.columns().isEmpty() ? sortKey(partition) : keys.columns();
        List<String> usual = keys.model() == Model.UNIQUE ? keyColumns : List.of();
        List<String> hashed = draft.options
                .hashColumns()
                .flatMap(asked -> hashColumns(asked, keys))
                .orElse(usual);
        return new Layout(keys.model(), keyColumns, partition, hashed, count(partition));
    }

    /** It only orders the rows, so any column that Doris takes will do; time and identifiers serve most filters. */
    private List<String> sortKey(Optional<Layout.Partition> partition) {
        Optional<String> key = partition
                .map(Layout.Partition::column)
                .or(() -> EventTime.of(draft).map(Column::name))
                .or(() -> draft.columns.stream()
                        .filter(column -> column.type().canBeKey()
                                && (column.field().isPresent() || column.content() == Content.Meta.ID))
                        .min(Comparator.comparingInt(Buckets::sortRank))
                        .map(Column::name));
        if (key.isEmpty() && !draft.columns.isEmpty()) {
            draft.report(PlanCode.NO_KEY, draft.request.source().name());
        }
        return key.stream().toList();
    }

    /** A date named like a moment, as shipped_at is, is filtered on often; any other, as birthday, seldom. */
    private static int sortRank(Column column) {
        if (column.type().isTime()) {
            return MOMENT.matcher(column.path()).matches() ? 0 : 3;
        }
        return column.content() == Content.Meta.ID ? 1 : column.type() == DorisType.Plain.BOOLEAN ? 4 : 2;
    }

    private Optional<List<String>> hashColumns(List<String> asked, Keys keys) {
        boolean unique = keys.model() == Model.UNIQUE;
        if (asked.isEmpty() && unique) {
            return refuse("buckets.random");
        }
        for (String reference : asked) {
            Optional<Column> column = draft.find(reference);
            if (column.isEmpty()) {
                return refuse("buckets.notFound", reference);
            }
            if (unique && !keys.columns().contains(column.get().name())) {
                return refuse("buckets.notKey", reference);
            }
            if (!column.get().type().canBeKey() && !column.get().type().isString()) {
                return refuse("buckets.type", reference, column.get().type().sql());
            }
        }
        return Optional.of(asked.stream()
                .map(reference ->
                        Keys.bounded(draft, draft.find(reference).orElseThrow()).name())
                .distinct()
                .toList());
    }

    private Optional<List<String>> refuse(String reason, Object... arguments) {
        draft.report(PlanCode.BUCKETS_REFUSED, "bucket_strategy", draft.texts.get(reason, arguments));
        return Optional.empty();
    }

    /** AUTO guesses from the partitions loaded so far, which misjudges a backfill; so a known size decides. */
    private OptionalInt count(Optional<Layout.Partition> partition) {
        if (draft.options.buckets().isPresent()) {
            return OptionalInt.of(draft.options.buckets().get());
        }
        if (draft.profile.bytes().isEmpty()) {
            return OptionalInt.empty();
        }
        long bytes = draft.profile.bytes().getAsLong();
        long partitions = partition
                .flatMap(by -> draft.profile
                        .field(draft.find(by.column()).orElseThrow().path())
                        .span()
                        .map(span -> Partitions.count(span, by.unit())))
                .orElse(1L);
        int count = (int) Math.min(MOST_CHOSEN, bytes / partitions / BYTES_PER_BUCKET + 1);
        draft.report(PlanCode.BUCKETS_CHOSEN, draft.request.source().name(), count, Texts.bytes(bytes));
        return OptionalInt.of(count);
    }
}
