package io.es2doris.core.plan;

import static io.es2doris.core.plan.TableDraft.TEXTS;

import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.profile.DateSpan;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.types.DorisType;
import io.es2doris.core.types.Feature;
import io.es2doris.core.types.Model;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** Completes the layout: a DUPLICATE table's default key, and the buckets. */
record Buckets(TableDraft draft) {
    /** Doris advises 1 to 10 GB for a tablet. */
    private static final long USUAL_TABLET = 2L << 30;

    private static final long LARGEST_TABLET = 10L << 30;
    /** Past this many buckets, tablets grow rather than multiply, since each load writes to all of them. */
    private static final int MANY = 128;
    /** Doris's default {@code max_bucket_num_per_partition}. */
    private static final int MOST = 768;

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
        return new Layout(keys.model(), keyColumns, cluster(keys), partition, hashed, count(partition));
    }

    /** A key that the user chose is also the order that they want. */
    private Optional<String> cluster(Keys keys) {
        boolean free = keys.model() == Model.UNIQUE
                && !draft.job.has(TableKeys.KEY_COLUMNS)
                && draft.job.isOn(TableKeys.CLUSTER_BY_TIME);
        Optional<Column> time = EventTime.of(draft).filter(column -> free && draft.version.has(Feature.CLUSTER_KEY));
        time.ifPresent(column -> draft.report(PlanCode.CLUSTERED_BY_TIME, column.path()));
        return time.map(Column::name);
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
        // Only new partitions can have more buckets, so a table that has none gets room to double.
        long expected = partition.map(by -> ofOnePartition(bytes, by)).orElse(2 * bytes);
        long usual = Math.min(MANY, expected / USUAL_TABLET + 1);
        int count = (int) Math.min(MOST, Math.max(usual, expected / LARGEST_TABLET + 1));
        long tablet = (partition.isPresent() ? expected : bytes) / count;
        if (tablet > LARGEST_TABLET) {
            draft.report(PlanCode.TABLETS_TOO_LARGE, draft.source.name(), count, Texts.bytes(tablet));
        } else {
            draft.report(PlanCode.BUCKETS_CHOSEN, draft.source.name(), count, Texts.bytes(bytes));
        }
        return OptionalInt.of(count);
    }

    /** Of a full one, even if the data so far covers only a part of a month or year. */
    private long ofOnePartition(long bytes, Layout.Partition by) {
        DateSpan span = draft.profile
                .field(draft.find(by.column()).orElseThrow().path())
                .span()
                .orElse(null);
        if (span == null) {
            return bytes;
        }
        long days = Duration.between(span.first(), span.last()).toDays() + 1;
        return Math.max(
                bytes / Partitions.count(span, by.unit()),
                bytes / days * by.unit().days());
    }
}
