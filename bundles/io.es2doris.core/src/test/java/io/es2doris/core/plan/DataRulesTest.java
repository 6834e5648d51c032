package io.es2doris.core.plan;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.es2doris.core.Plans;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.profile.Count;
import io.es2doris.core.profile.DateSpan;
import io.es2doris.core.profile.FieldProfile;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.types.PartitionUnit;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataRulesTest {
    private static final Count NONE = new Count(0, true);

    private static Profile profile(String path, FieldProfile field, long bytes) {
        return new Profile(
                OptionalLong.of(5000),
                OptionalLong.of(bytes),
                100,
                0,
                NONE,
                false,
                Map.of(path, field),
                Map.of(),
                List.of(),
                List.of());
    }

    private static FieldProfile seen(Count multiValued, int fractionDigits, int integerDigits, int longestBytes) {
        return new FieldProfile(
                multiValued,
                NONE,
                NONE,
                Optional.empty(),
                fractionDigits,
                integerDigits,
                longestBytes,
                0,
                false,
                List.of());
    }

    private static TablePlan timed(
            Count missing, String last, long days, long months, long years, long bytes, String yaml) {
        DateSpan span = new DateSpan(
                Instant.parse("2024-01-01T00:00:00Z"), Instant.parse(last + "T00:00:00Z"), days, months, years, true);
        return Plans.table(
                Plans.source("'@timestamp': {'type': 'date'}"),
                profile(
                        "@timestamp",
                        new FieldProfile(NONE, missing, NONE, Optional.of(span), 0, 0, 0, 0, false, List.of()),
                        bytes),
                yaml);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            textBlock =
                    """
            true  | {}                              | f ARRAY<BIGINT> | ARRAY_FOUND     | at least 2 of the documents
            false | {}                              | f ARRAY<BIGINT> | ARRAY_FOUND     | 2 of 100 sampled documents
            true  | {columns: {f: {array: false}}}  | f BIGINT        | ARRAY_IN_SCALAR | at least 2
            true  | {columns: {f: {type: INT}}}     | f INT           | ARRAY_IN_SCALAR | at least 2
            """)
    void arraysFollowTheDataUnlessTheUserSaysOtherwise(
            boolean exact, String options, String columns, PlanCode code, String evidence) {
        TablePlan table = Plans.table(
                Plans.source("'f': {'type': 'long'}"),
                profile("f", seen(new Count(2, exact), 0, 1, 0), 0),
                "table: " + options);
        assertEquals(columns, Plans.columns(table));
        assertTrue(Plans.diagnostic(table, code).cause().contains(evidence));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '~',
            textBlock =
                    """
            'scaled_float', 'scaling_factor': 100 | 5 | 0       | f DECIMAL(38, 5) | TYPE_WIDENED
            'date'                                | 6 | 0       | f DATETIME(6)    | TYPE_WIDENED
            'keyword'                             | 0 | 65534   | f STRING         | TYPE_WIDENED
            'long'                                | 1 | 0       | f BIGINT         | FRACTIONS_IN_INTEGER
            'text'                                | 0 | 1048577 | f TEXT           | VALUES_TOO_LONG
            """)
    void valuesWidenTheirColumnOrAreWarnedOf(
            String type, int fractionDigits, int longestBytes, String columns, PlanCode code) {
        TablePlan table = Plans.table(
                Plans.source("'f': {'type': " + type + "}"),
                profile("f", seen(NONE, fractionDigits, 1, longestBytes), 0),
                "");
        assertEquals(columns, Plans.columns(table));
        assertTrue(Plans.diagnostic(table, code).cause().contains("a sample of 100 documents"));
    }

    @ParameterizedTest
    @CsvSource({"15, f DOUBLE", "16, f STRING"})
    void aLongThatMeetsAFloatIsADoubleOnlyIfItsValuesFit(int digits, String columns) {
        Source family = Source.merge(
                "t",
                Plans.sources(
                        "{'a': {'mappings': {'properties': {'f': {'type': 'long'}}}}, 'b': {'mappings': {'properties': {'f': {'type': 'float'}}}}}"));
        assertEquals(columns, Plans.columns(Plans.table(family, profile("f", seen(NONE, 1, digits, 0), 0), "")));
    }

    @ParameterizedTest(name = "{1} days, {4} GB -> {5}")
    @CsvSource({
        "2024-01-20, 20, 1, 1, 0, DAY, 1",
        "2024-12-31, 366, 12, 1, 1, MONTH, 1",
        "2024-12-31, 366, 12, 1, 3660, DAY, 6",
        "2033-12-31, 3653, 120, 10, 5000, MONTH, 21",
        "2033-12-31, 3653, 120, 10, 1, YEAR, 1",
        "8888-01-01, 21, 2, 2, 0, DAY, 1"
    })
    void theUnitFollowsTheOccupiedPeriodsAndTheSize(
            String last, long days, long months, long years, long gigabytes, PartitionUnit unit, int buckets) {
        Layout layout =
                timed(NONE, last, days, months, years, gigabytes << 30, "").layout();
        assertEquals(unit, layout.partition().orElseThrow().unit());
        assertEquals(OptionalInt.of(buckets), layout.buckets());
    }

    @Test
    void noPartitionMayCostADocumentUnlessAskedFor() {
        Count some = new Count(3, true);
        for (TablePlan table : List.of(
                timed(some, "2024-01-02", 2, 1, 1, 0, ""),
                timed(NONE, "+56146-01-01", 2, 2, 2, 0, ""),
                timed(NONE, "9000-01-01", 5000, 5000, 5000, 0, ""))) {
            assertEquals("@timestamp DATETIME(3)", Plans.columns(table));
            assertEquals(
                    "@timestamp",
                    Plans.diagnostic(table, PlanCode.PARTITION_AVOIDED).field());
        }
        TablePlan asked = timed(some, "2024-01-02", 2, 1, 1, 0, "table: {partition_field: '@timestamp'}");
        assertEquals("@timestamp DATETIME(3) NOT NULL", Plans.columns(asked));
        assertTrue(Plans.diagnostic(asked, PlanCode.PARTITION_REJECTS)
                .cause()
                .contains("3 of the documents (counted exactly)"));
    }
}
