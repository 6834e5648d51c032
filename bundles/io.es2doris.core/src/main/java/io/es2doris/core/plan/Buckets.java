package io.es2doris.core.plan;

import static io.es2doris.core.plan.TableDraft.TEXTS;

import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.profile.DateSpan;
import io.es2doris.core.settings.TableKeys;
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
        boolean unique = keys.model() == Model.UNIQUE;
        List<String> keyColumns = !unique && keys.columns().isEmpty() ? sortKey(partition) : keys.columns();
        List<String> hashed = unique ? keyColumns : List.of();
        List<String> asked = draft.job.list(TableKeys.BUCKET_STRATEGY);
        if (draft.job.has(TableKeys.BUCKET_STRATEGY) && canHash(asked, keys)) {
            hashed = asked.stream()
                    .map(reference -> Keys.bounded(draft, reference).name())
                    .distinct()
                    .toList();
        }
        return new Layout(keys.model(), keyColumns, partition, hashed, count(partition));
    }

    /** It only orders the rows, so any column that Doris takes will do; time and identifiers serve most filters. */
    private List<String> sortKey(Optional<Layout.Partition> partition) {
        Optional<Column> best = EventTime.of(draft).or(() -> draft.columns.stream()
                .filter(column -> column.type().canBeKey())
                .filter(column -> column.field().isPresent() || column.content() == Content.Meta.ID)
                .min(Comparator.comparingInt(Buckets::sortRank)));
        if (best.isEmpty() && !draft.columns.isEmpty()) {
            draft.report(PlanCode.NO_KEY, draft.source.name());
        }
        return partition.map(Layout.Partition::column).or(() -> best.map(Column::name)).stream()
                .toList();
    }

    /** A date named like a moment, as shipped_at is, is filtered on often; any other, as birthday, seldom. */
    private static int sortRank(Column column) {
        if (column.type().isTime()) {
            return MOMENT.matcher(column.path()).matches() ? 0 : 3;
        }
        return column.content() == Content.Meta.ID ? 1 : column.type() == DorisType.Plain.BOOLEAN ? 4 : 2;
    }

    private boolean canHash(List<String> asked, Keys keys) {
        boolean unique = keys.model() == Model.UNIQUE;
        for (String reference : asked) {
            Column column = draft.find(reference).orElse(null);
            if (column == null) {
                return refuse("buckets.notFound", reference);
            } else if (unique && !keys.columns().contains(column.name())) {
                return refuse("buckets.notKey", reference);
            } else if (!column.type().canBeKey() && !column.type().isString()) {
                return refuse("buckets.type", reference, column.type().sql());
            }
        }
        return !asked.isEmpty() || !unique || refuse("buckets.random");
    }

    private boolean refuse(String reason, Object... arguments) {
        draft.report(PlanCode.BUCKETS_REFUSED, "bucket_strategy", TEXTS.get(reason, arguments));
        return false;
    }

    /** AUTO guesses from the partitions loaded so far, which misjudges a backfill; so a known size decides. */
    private OptionalInt count(Optional<Layout.Partition> partition) {
        if (draft.job.has(TableKeys.BUCKETS) || draft.profile.bytes().isEmpty()) {
            return draft.job.get(TableKeys.BUCKETS).map(OptionalInt::of).orElse(OptionalInt.empty());
        }
        long bytes = draft.profile.bytes().getAsLong();
        Optional<Column> time = partition.flatMap(by -> draft.find(by.column()));
        Optional<DateSpan> span =
                time.flatMap(column -> draft.profile.field(column.path()).span());
        long partitions = span.isEmpty()
                ? 1
                : Partitions.count(span.get(), partition.orElseThrow().unit());
        int count = (int) Math.min(MOST_CHOSEN, bytes / partitions / BYTES_PER_BUCKET + 1);
        draft.report(PlanCode.BUCKETS_CHOSEN, draft.source.name(), count, Texts.bytes(bytes));
        return OptionalInt.of(count);
    }
}
