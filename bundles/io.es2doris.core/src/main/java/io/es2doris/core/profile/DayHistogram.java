package io.es2doris.core.profile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.elastic.Scope;
import io.es2doris.core.elastic.Searches;
import io.es2doris.core.text.Json;
import java.time.Instant;
import java.util.stream.LongStream;

/** Finds the days on which a date field has values, in replies that no wild date can make large. */
record DayHistogram(ProfileQueries queries, Scope scope, String field, Days days) {
    /** Under the 10,000 buckets that the strictest servers allow. */
    private static final int MOST_BUCKETS = 8_000;
    /** The years 1 to 9999 make fewer blocks than that. */
    private static final int BLOCK_DAYS = 512;

    /** Where there are too many days to list, it adds whole blocks of them. */
    void fill(long firstMillis, long lastMillis) throws MigrationException {
        days.add(Instant.ofEpochMilli(firstMillis));
        days.add(Instant.ofEpochMilli(lastMillis));
        long first = Math.floorDiv(firstMillis, Days.MILLIS);
        long last = Math.floorDiv(lastMillis, Days.MILLIS);
        if (last - first < 2) {
            return;
        }
        JsonNode query = first <= Days.BEFORE || last >= Days.AFTER ? withinCalendar() : Searches.everything();
        if (last - first >= MOST_BUCKETS) {
            JsonNode blocks = buckets(query, BLOCK_DAYS);
            LongStream counts = blocks.valueStream()
                    .mapToLong(block -> block.path("doc_count").asLong());
            long mostDays = counts.map(count -> Math.min(BLOCK_DAYS, count)).sum();
            if (mostDays > MOST_BUCKETS) {
                for (JsonNode block : blocks) {
                    LongStream.range(Math.max(first, dayOf(block)), Math.min(last, dayOf(block) + BLOCK_DAYS))
                            .forEach(days::addDay);
                }
                return;
            }
        }
        buckets(query, 1).forEach(day -> days.addDay(dayOf(day)));
    }

    private JsonNode withinCalendar() {
        ObjectNode bounds = Json.object()
                .put("gte", "0001-01-01T00:00:00.000Z")
                .put("lte", "9999-12-31T23:59:59.999Z")
                .put("format", "strict_date_optional_time");
        return Searches.object("range", Searches.object(field, bounds));
    }

    /** A plain histogram, because every version spells it alike. Only buckets that hold a value come back. */
    private JsonNode buckets(JsonNode query, int width) throws MigrationException {
        ObjectNode histogram = Json.object()
                .put("field", field)
                .put("interval", width * Days.MILLIS)
                .put("min_doc_count", 1);
        return queries.aggregate(scope, query, Searches.object("days", Searches.object("histogram", histogram)))
                .path("days")
                .path("buckets");
    }

    private static long dayOf(JsonNode bucket) {
        return Math.round(bucket.path("key").asDouble() / Days.MILLIS);
    }
}
