package io.es2doris.core.export.engine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.plan.Column;
import io.es2doris.core.plan.TablePlan;
import io.es2doris.core.profile.DateSpan;
import io.es2doris.core.profile.FieldProfile;
import io.es2doris.core.profile.Profile;
import io.es2doris.core.text.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Cuts an index into queries that together match each document once, whatever its time is or whether it has one. */
final class TimeSlices {
    private static final int MOST_SLICES = 1000;

    private TimeSlices() {}

    /** The queries of each slice; one slice without any where the index is small or has no single-valued time. */
    static List<List<JsonNode>> of(TablePlan table, Profile profile, int documentsPerSlice) {
        long perIndex = profile.documents().orElse(0) / table.source().members().size();
        long wanted = Math.min(MOST_SLICES, (perIndex + documentsPerSlice - 1) / documentsPerSlice);
        Function<Column, FieldProfile> seen = column -> profile.field(column.path());
        Optional<Column> time = table.columns().stream()
                .filter(column ->
                        column.type().isTime() && seen.apply(column).span().isPresent())
                .filter(column -> !seen.apply(column).multiValued().any())
                .min(Comparator.comparing(Column::nullable)
                        .thenComparing(column -> !column.path().equals("@timestamp"))
                        .thenComparing(column -> seen.apply(column).missing().documents()));
        if (wanted < 2 || time.isEmpty()) {
            return List.of(List.of());
        }
        String field = time.get().path();
        DateSpan span = profile.field(field).span().orElseThrow();
        Duration step = Duration.between(span.first(), span.last()).dividedBy(wanted);
        ChronoUnit unit =
                step.toDays() > 0 ? ChronoUnit.DAYS : step.toHours() > 0 ? ChronoUnit.HOURS : ChronoUnit.SECONDS;
        List<Instant> cuts = IntStream.range(1, (int) wanted)
                .mapToObj(i -> span.first().plus(step.multipliedBy(i)).truncatedTo(unit))
                .distinct()
                .toList();
        // "From this cut, and not from the next" also places a document with several times, or none, just once.
        List<List<JsonNode>> slices = new ArrayList<>();
        for (int i = 0; i <= cuts.size(); i++) {
            List<JsonNode> slice = new ArrayList<>();
            if (i > 0) {
                slice.add(from(field, cuts.get(i - 1)));
            }
            if (i < cuts.size()) {
                slice.add(Json.tree(Map.of("bool", Map.of("must_not", from(field, cuts.get(i))))));
            }
            slices.add(slice);
        }
        return slices;
    }

    private static JsonNode from(String field, Instant time) {
        ObjectNode query = Json.object();
        query.putObject("range").putObject(field).put("gte", time.toString()).put("format", "date_optional_time");
        return query;
    }
}
