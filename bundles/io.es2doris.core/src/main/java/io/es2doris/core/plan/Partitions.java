package io.es2doris.core.plan;

import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.profile.DateSpan;
import io.es2doris.core.profile.FieldProfile;
import io.es2doris.core.types.Model;
import io.es2doris.core.types.PartitionUnit;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Chooses the partition column and its unit. */
record Partitions(TableDraft draft) {
    /** Doris's default {@code max_auto_partition_num} before 4.0.5. */
    private static final int LIMIT = 2000;
    /** Leaves the table room to go on growing after the move. */
    private static final int MOST_CHOSEN = LIMIT / 2;
    /** Partitions this few are cheap even when they are nearly empty. */
    private static final int FEW = 36;

    private static final long WORTHWHILE_BYTES = 256L << 20;
    private static final Instant EARLIEST = Instant.parse("0000-01-02T00:00:00Z");
    private static final Instant LATEST = Instant.parse("9998-12-31T00:00:00Z");

    Optional<Layout.Partition> choose(Keys keys) {
        if (draft.options.partitionUnit().equals(Optional.of(PartitionUnit.NONE))) {
            return Optional.empty();
        }
        Optional<String> asked = draft.options.partitionField();
        Optional<Column> column = asked.isPresent() ? draft.find(asked.get()) : EventTime.of(draft);
        boolean insisted = asked.isPresent() || draft.options.partitionUnit().isPresent();
        Optional<String> obstacle = column.isEmpty()
                ? Optional.of(draft.texts.get(asked.isPresent() ? "partition.notFound" : "partition.none"))
                : obstacle(column.get(), keys);
        if (obstacle.isPresent()) {
            if (insisted) {
                draft.report(
                        PlanCode.PARTITION_REFUSED,
                        asked.orElse(column.map(Column::path)
                                .orElse(draft.request.source().name())),
                        obstacle.get());
            }
            return Optional.empty();
        }
        String path = column.orElseThrow().path();
        Optional<String> loss = loss(draft.profile.field(path));
        loss.ifPresent(reason -> draft.report(
                asked.isPresent() ? PlanCode.PARTITION_REJECTS : PlanCode.PARTITION_AVOIDED, path, reason));
        if (loss.isPresent() && asked.isEmpty()) {
            return Optional.empty();
        }
        return unit(path, insisted)
                .map(unit -> new Layout.Partition(
                        draft.replace(column.get(), column.get().required()).name(), unit));
    }

    private Optional<String> obstacle(Column column, Keys keys) {
        if (!column.type().isTime()) {
            return Optional.of(draft.texts.get("partition.type", column.type().sql()));
        }
        return keys.model() == Model.UNIQUE && !keys.columns().contains(column.name())
                ? Optional.of(draft.texts.get("partition.notKey"))
                : Optional.empty();
    }

    /** Why some documents would fit no partition. For a copy, not knowing is reason enough. */
    private Optional<String> loss(FieldProfile seen) {
        if (seen.missing().any()) {
            return Optional.of(draft.texts.get("partition.missing", draft.evidence(seen.missing())));
        }
        if (seen.misfits().any()) {
            return Optional.of(draft.texts.get("partition.misfits", draft.evidence(seen.misfits())));
        }
        if (seen.span()
                .filter(span -> span.first().isBefore(EARLIEST) || span.last().isAfter(LATEST))
                .isPresent()) {
            return Optional.of(draft.texts.get("partition.range"));
        }
        boolean required = draft.request.source().kind() == Source.Kind.DATA_STREAM;
        return draft.request.forCopy() && !required && !seen.missing().certainlyNone()
                ? Optional.of(draft.texts.get("partition.unknown"))
                : Optional.empty();
    }

    private Optional<PartitionUnit> unit(String path, boolean insisted) {
        Optional<DateSpan> seen = draft.profile.field(path).span();
        if (seen.isEmpty()) {
            return Optional.of(draft.options.partitionUnit().orElse(PartitionUnit.DAY));
        }
        DateSpan span = seen.get();
        PartitionUnit unit = draft.options.partitionUnit().orElseGet(() -> fitting(span));
        long count = count(span, unit);
        if (count > MOST_CHOSEN && !insisted) {
            draft.report(PlanCode.PARTITION_AVOIDED, path, draft.texts.get("partition.scattered", Texts.count(count)));
            return Optional.empty();
        }
        String unitName = unit.name().toLowerCase(Locale.ROOT);
        if (count > LIMIT) {
            draft.report(PlanCode.TOO_MANY_PARTITIONS, path, unitName, Texts.count(count), Texts.count(LIMIT));
        } else {
            draft.report(
                    PlanCode.PARTITION_CHOSEN,
                    path,
                    unitName,
                    Texts.count(count),
                    draft.texts.get(span.exact() ? "span.exact" : "span.sampled", day(span.first()), day(span.last())));
        }
        return Optional.of(unit);
    }

    /** The shortest unit whose partitions are few, or not too many and worth their cost. */
    private PartitionUnit fitting(DateSpan span) {
        long bytes = draft.profile.bytes().orElse(0);
        return Stream.of(PartitionUnit.DAY, PartitionUnit.MONTH)
                .filter(unit -> count(span, unit) <= FEW
                        || (count(span, unit) <= MOST_CHOSEN && bytes / count(span, unit) >= WORTHWHILE_BYTES))
                .findFirst()
                .orElse(PartitionUnit.YEAR);
    }

    /** The partitions that the data fills; an upper bound for the units that the profile does not count. */
    static long count(DateSpan span, PartitionUnit unit) {
        return Math.max(
                1,
                switch (unit) {
                    case NONE -> 1;
                    case HOUR -> span.days() * 24;
                    case DAY -> span.days();
                    case WEEK -> Math.min(span.days(), span.months() * 6);
                    case MONTH -> span.months();
                    case QUARTER -> Math.min(span.months(), span.years() * 4);
                    case YEAR -> span.years();
                });
    }

    private static String day(Instant instant) {
        return instant.toString().replaceFirst("T.*", "");
    }
}
