package io.es2doris.core.plan;

import static io.es2doris.core.plan.TableDraft.TEXTS;

import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.profile.DateSpan;
import io.es2doris.core.profile.FieldProfile;
import io.es2doris.core.settings.TableKeys;
import io.es2doris.core.types.Model;
import io.es2doris.core.types.PartitionUnit;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;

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
        Optional<PartitionUnit> unit = draft.job.get(TableKeys.PARTITION_UNIT);
        Optional<String> asked = draft.job.get(TableKeys.PARTITION_FIELD).or(draft.precedent::partition);
        Column column = (asked.isPresent() ? draft.find(asked.get()) : EventTime.of(draft)).orElse(null);
        boolean insisted = asked.isPresent() || unit.isPresent();
        String obstacle;
        if (unit.equals(Optional.of(PartitionUnit.NONE))) {
            return Optional.empty();
        } else if (column == null) {
            obstacle = TEXTS.get(asked.isPresent() ? "partition.notFound" : "partition.none");
        } else if (!column.type().isTime()) {
            obstacle = TEXTS.get("partition.type", column.type().sql());
        } else if (keys.model() == Model.UNIQUE && !keys.columns().contains(column.name())) {
            obstacle = TEXTS.get("partition.notKey");
        } else {
            Optional<String> loss = loss(draft.profile.field(column.path()));
            PlanCode code = asked.isPresent() ? PlanCode.PARTITION_REJECTS : PlanCode.PARTITION_AVOIDED;
            loss.ifPresent(reason -> draft.report(code, column.path(), reason));
            unit = loss.isPresent() && asked.isEmpty() ? Optional.empty() : unit(column.path(), unit, insisted);
            return unit.map(by -> new Layout.Partition(
                    draft.replace(column, column.required()).name(), by));
        }
        if (insisted) {
            String subject = asked.orElse(column == null ? draft.source.name() : column.path());
            draft.report(PlanCode.PARTITION_REFUSED, subject, obstacle);
        }
        return Optional.empty();
    }

    /** Why some documents would fit no partition. For a copy, not knowing is reason enough. */
    private Optional<String> loss(FieldProfile seen) {
        if (seen.missing().any()) {
            return Optional.of(TEXTS.get("partition.missing", draft.evidence(seen.missing())));
        }
        if (seen.misfits().any()) {
            return Optional.of(TEXTS.get("partition.misfits", draft.evidence(seen.misfits())));
        }
        if (seen.span().stream()
                .anyMatch(span -> span.first().isBefore(EARLIEST) || span.last().isAfter(LATEST))) {
            return Optional.of(TEXTS.get("partition.range"));
        }
        boolean required = draft.source.kind() == Source.Kind.DATA_STREAM;
        return draft.forCopy && !required && !seen.missing().certainlyNone()
                ? Optional.of(TEXTS.get("partition.unknown"))
                : Optional.empty();
    }

    private Optional<PartitionUnit> unit(String path, Optional<PartitionUnit> asked, boolean insisted) {
        DateSpan span = draft.profile.field(path).span().orElse(null);
        if (span == null) {
            return Optional.of(asked.orElse(PartitionUnit.DAY));
        }
        PartitionUnit unit = asked.orElseGet(() -> fitting(span));
        long count = count(span, unit);
        if (count > MOST_CHOSEN && !insisted) {
            draft.report(PlanCode.PARTITION_AVOIDED, path, TEXTS.get("partition.scattered", Texts.count(count)));
            return Optional.empty();
        }
        String unitName = unit.name().toLowerCase(Locale.ROOT);
        if (count > LIMIT) {
            draft.report(PlanCode.TOO_MANY_PARTITIONS, path, unitName, Texts.count(count), Texts.count(LIMIT));
        } else {
            String days = TEXTS.get(span.exact() ? "span.exact" : "span.sampled", day(span.first()), day(span.last()));
            draft.report(PlanCode.PARTITION_CHOSEN, path, unitName, Texts.count(count), days);
        }
        return Optional.of(unit);
    }

    /** The shortest unit whose partitions are few, or not too many and worth their cost. */
    private PartitionUnit fitting(DateSpan span) {
        long bytes = draft.profile.bytes().orElse(0);
        long most = Math.max(FEW, Math.min(MOST_CHOSEN, bytes / WORTHWHILE_BYTES));
        return span.days() <= most
                ? PartitionUnit.DAY
                : span.months() <= most ? PartitionUnit.MONTH : PartitionUnit.YEAR;
    }

    /** The partitions that the data fills; an upper bound for the units that the profile does not count. */
    static long count(DateSpan span, PartitionUnit unit) {
        long count =
                switch (unit) {
                    case NONE -> 1;
                    case HOUR -> span.days() * 24;
                    case DAY -> span.days();
                    case WEEK -> Math.min(span.days(), span.months() * 6);
                    case MONTH -> span.months();
                    case QUARTER -> Math.min(span.months(), span.years() * 4);
                    case YEAR -> span.years();
                };
        return Math.max(1, count);
    }

    private static String day(Instant instant) {
        return instant.toString().replaceFirst("T.*", "");
    }
}
