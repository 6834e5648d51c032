package io.es2doris.core.profile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.elastic.ClusterException;
import io.es2doris.core.elastic.Scope;
import io.es2doris.core.elastic.Searches;
import io.es2doris.core.mapping.Source;
import io.es2doris.core.text.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What aggregations tell about every document: which fields have several values or none, and where dates lie. */
final class Statistics {
    private static final int FIELDS_PER_REQUEST = 40;
    private static final int DATES_PER_REQUEST = 4;

    private final ProfileQueries queries;
    private final ProfileBuilder builder;
    private final Set<String> seen;
    private final boolean whole;
    private long routed;
    private boolean routingKnown = true;

    /** @param whole whether every index of the source can be asked */
    Statistics(ProfileQueries queries, ProfileBuilder builder, boolean whole) {
        this.queries = queries;
        this.builder = builder;
        this.whole = whole;
        seen = builder.seen();
    }

    void gather(Scope scope, List<Source.Member> members, long documents) throws MigrationException {
        Optional<Long> withRouting =
                queries.attempt("routing", scope.indices().get(0), () -> queries.count(scope, exists("_routing")));
        routed += withRouting.orElse(0L);
        routingKnown &= whole && withRouting.isPresent();
        builder.routedInAll = new Count(routed, routingKnown || routed > 0);

        List<AggregatableField> dates = new ArrayList<>();
        List<AggregatableField> common = new ArrayList<>();
        List<AggregatableField> rare = new ArrayList<>();
        for (AggregatableField field : AggregatableField.of(
                        members.stream().map(Source.Member::mapping).toList())
                .values()) {
            of(field).mapped += documents;
            if (!field.findsAll() && field.counted().isEmpty()) {
                of(field).setAnswered(false);
            } else {
                boolean usual = seen.isEmpty() || seen.contains(field.path());
                (!usual ? rare : field.date() ? dates : common).add(field);
            }
        }
        // Dates first: if the cluster tires, the partition column is what the plan can least do without.
        askInGroups(new Group(scope, dates, false, documents), DATES_PER_REQUEST);
        askInGroups(new Group(scope, common, false, documents), FIELDS_PER_REQUEST);
        askInGroups(new Group(scope, rare, true, documents), FIELDS_PER_REQUEST);
    }

    /** @param rare most of a wide mapping's fields are never used, so only the documents that have one are visited */
    private record Group(Scope scope, List<AggregatableField> fields, boolean rare, long documents) {}

    private void askInGroups(Group all, int size) throws MigrationException {
        for (int from = 0; from < all.fields.size(); from += size) {
            List<AggregatableField> fields = all.fields.subList(from, Math.min(all.fields.size(), from + size));

            Group group = new Group(all.scope, fields, all.rare, all.documents);
            try {
                take(group, queries.aggregate(group.scope, query(group), aggregations(fields)));
            } catch (ClusterException e) {
                if (fields.size() > 1 && e.status() == 400) {
                    askInGroups(group, (fields.size() + 1) / 2);
                    continue;
                }
                for (AggregatableField field : fields) {
                    of(field).setAnswered(false);
                    queries.goWithout("fields", field.path(), e);
                }
            }
        }
    }

    private static JsonNode query(Group group) {
        if (!group.rare) {
            return Searches.everything();
        }
        ObjectNode any = Json.object();
        ArrayNode should = any.putArray("should");
        group.fields.forEach(field -> should.add(exists(field.findsAll() ? field.path() : field.counted())));
        return Searches.object("bool", any);
    }

    private static JsonNode aggregations(List<AggregatableField> fields) {
        ObjectNode aggregations = Json.object();
        // As one aggregation, the server can count filter by filter, in a third of the time.
        ObjectNode filters =
                aggregations.putObject("counts").putObject("filters").putObject("filters");
        filters.set("all", Searches.everything());
        for (int i = 0; i < fields.size(); i++) {
            AggregatableField field = fields.get(i);
            if (!field.counted().isEmpty()) {
                aggregations.set("values" + i, ProfileQueries.onField("value_count", field.counted()));
                filters.set("holders" + i, exists(field.counted()));
            }
            if (field.findsAll() && !field.counted().equals(field.path())) {
                filters.set("present" + i, exists(field.path()));
            }
            if (field.date()) {
                aggregations.set("first" + i, ProfileQueries.onField("min", field.path()));
                aggregations.set("last" + i, ProfileQueries.onField("max", field.path()));
            }
        }
        return aggregations;
    }

    private void take(Group group, JsonNode answers) throws MigrationException {
        JsonNode counts = answers.path("counts").path("buckets");
        // The total comes from the same moment as the counts, since an index in use grows between two requests.
        long documents = group.rare ? group.documents : documentsIn(counts.path("all"));
        for (int i = 0; i < group.fields.size(); i++) {
            AggregatableField field = group.fields.get(i);
            FieldStatistics found = of(field);
            long holders = documentsIn(counts.path("holders" + i));
            long present = counts.has("present" + i) ? documentsIn(counts.path("present" + i)) : holders;
            found.withArrays += answers.path("values" + i).path("value").asLong() > holders ? 1 : 0;
            found.missing += Math.max(0, documents - present);
            found.countedAll &= field.countsAll();
            found.foundAll &= field.findsAll();
            if (field.date() && holders > 0) {
                DayHistogram histogram = new DayHistogram(queries, group.scope, field.path(), found.days);
                long first = (long) answers.path("first" + i).path("value").asDouble();
                long last = (long) answers.path("last" + i).path("value").asDouble();
                try {
                    histogram.fill(first, last);
                } catch (ClusterException e) {
                    found.datedAll = false;
                    queries.goWithout("dates", field.path(), e);
                }
            } else {
                found.datedAll &= field.date();
            }
        }
    }

    private static long documentsIn(JsonNode bucket) {
        return bucket.path("doc_count").asLong();
    }

    private static JsonNode exists(String field) {
        return ProfileQueries.onField("exists", field);
    }

    private FieldStatistics of(AggregatableField field) {
        return builder.statistics.computeIfAbsent(field.path(), path -> new FieldStatistics(whole));
    }
}
