package io.es2doris.core.plan;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.es2doris.core.Plans;
import io.es2doris.core.profile.Count;
import io.es2doris.core.profile.DateSpan;
import io.es2doris.core.profile.FieldProfile;
import io.es2doris.core.profile.Profile;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BucketsTest {
    @ParameterizedTest(name = "{0} GB over {1} days by {2}")
    @CsvSource({
        "0, 30, none, 1, BUCKETS_CHOSEN",
        "100, 30, none, 101, BUCKETS_CHOSEN",
        "1000, 30, none, 201, BUCKETS_CHOSEN",
        "10240, 30, none, 768, TABLETS_TOO_LARGE",
        "10240, 30, day, 128, BUCKETS_CHOSEN",
        "30, 3, month, 128, BUCKETS_CHOSEN",
        "30, 30, month, 16, BUCKETS_CHOSEN"
    })
    void tabletsStayWithinWhatDorisAdvises(long gigabytes, int days, String unit, int buckets, PlanCode said) {
        Instant first = Instant.parse("2024-01-01T00:00:00Z");
        DateSpan span = new DateSpan(first, first.plus(Duration.ofDays(days)).minusSeconds(1), days, 1, 1, true);
        Count none = new Count(0, true);
        FieldProfile time = new FieldProfile(none, none, none, Optional.of(span), 0, 0, 0, 0, false, List.of());
        OptionalLong bytes = OptionalLong.of(gigabytes << 30);
        Profile profile = new Profile(
                OptionalLong.of(1),
                bytes,
                1,
                1,
                none,
                false,
                Map.of("@timestamp", time),
                Map.of(),
                List.of(),
                List.of());

        TablePlan table = Plans.table(
                Plans.source("'@timestamp': {'type': 'date'}"), profile, "table: {partition_unit: " + unit + "}");

        assertEquals(OptionalInt.of(buckets), table.layout().buckets());
        Plans.diagnostic(table, said);
    }
}
