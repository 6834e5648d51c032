package io.es2doris.core.profile;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** The days, in UTC, on which a field has a value. Its size does not depend on the number of values. */
final class Days {
    static final long MILLIS = Duration.ofDays(1).toMillis();
    /** All the days before year 1 count as one, and likewise those after 9999. */
    static final long BEFORE = LocalDate.of(1, 1, 1).toEpochDay() - 1;

    static final long AFTER = LocalDate.of(9999, 12, 31).toEpochDay() + 1;

    private final BitSet days = new BitSet();
    private Instant first = Instant.MAX;
    private Instant last = Instant.MIN;

    void add(Instant value) {
        first = value.isBefore(first) ? value : first;
        last = value.isAfter(last) ? value : last;
        addDay(Math.floorDiv(value.getEpochSecond(), MILLIS / 1000));
    }

    /** For a day that lies between two values already added. */
    void addDay(long epochDay) {
        days.set((int) (Math.max(BEFORE, Math.min(AFTER, epochDay)) - BEFORE));
    }

    Optional<DateSpan> span(boolean exact) {
        List<YearMonth> months = days.stream()
                .mapToObj(day -> YearMonth.from(LocalDate.ofEpochDay(BEFORE + day)))
                .distinct()
                .toList();
        long years = months.stream().map(YearMonth::getYear).distinct().count();
        return months.isEmpty()
                ? Optional.empty()
                : Optional.of(new DateSpan(first, last, days.cardinality(), months.size(), years, exact));
    }
}
