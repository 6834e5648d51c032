package io.es2doris.core.profile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.es2doris.core.concurrent.RetryPolicy;
import io.es2doris.core.diagnostic.Diagnostic;
import io.es2doris.core.diagnostic.MigrationException;
import io.es2doris.core.diagnostic.Progress;
import io.es2doris.core.diagnostic.Texts;
import io.es2doris.core.elastic.Cluster;
import io.es2doris.core.elastic.ClusterCode;
import io.es2doris.core.elastic.ClusterException;
import io.es2doris.core.elastic.Request;
import io.es2doris.core.elastic.Scope;
import io.es2doris.core.elastic.Searches;
import io.es2doris.core.text.Json;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts a profile's questions to the cluster, one at a time, and notes those that it has to go without. */
final class ProfileQueries {
    private static final Texts TEXTS = Texts.beside(ProfileQueries.class);
    /** The cluster drops a search after this long, so that none weighs on it for minutes. */
    private static final String SEARCH_TIME = "20s";

    private static final int SUBJECTS_SHOWN = 3;

    final Cluster cluster;
    final Progress progress;

    private final String source;
    private final Map<String, Set<String>> subjectsByTopic = new LinkedHashMap<>();
    private final Map<String, String> reasonByTopic = new HashMap<>();
    private @Nullable ClusterException strain;

    ProfileQueries(Cluster cluster, String source, Progress progress) {
        this.cluster = cluster;
        this.source = source;
        this.progress = progress;
    }

    static ObjectNode searchOf(Scope scope, JsonNode query) {
        return Searches.object("query", scope.restrict(query)).put("timeout", SEARCH_TIME);
    }

    static ObjectNode onField(String operation, String field) {
        return Searches.object(operation, Json.object().put("field", field));
    }

    static Request countOf(Scope scope, JsonNode query) {
        return Request.count(scope.names(), Searches.object("query", scope.restrict(query)));
    }

    long count(Scope scope, JsonNode query) throws MigrationException {
        return Searches.total(requireWhole(ask(countOf(scope, query))));
    }

    JsonNode aggregate(Scope scope, JsonNode query, JsonNode aggregations) throws MigrationException {
        spare();
        ObjectNode body = searchOf(scope, query).put("size", 0).set("aggs", aggregations);
        return requireWhole(ask(Request.search(scope.names(), body))).path("aggregations");
    }

    JsonNode ask(Request request) throws MigrationException {
        return cluster.askIfAble(() -> cluster.json(request, progress), progress);
    }

    /** A reply that every shard had a part in. */
    JsonNode requireWhole(JsonNode reply) throws ClusterException {
        try {
            return Searches.requireComplete(source, reply);
        } catch (ClusterException e) {
            strain = reply.path("timed_out").asBoolean() ? e : strain;
            throw e;
        }
    }

    /** Once the cluster has run out of time or memory, a costly question fails the same way without being asked. */
    void spare() throws ClusterException {
        if (strain != null) {
            throw strain;
        }
    }

    /** Empty, with a note, if it is refused. */
    <T> Optional<T> attempt(String topic, String subject, RetryPolicy.Attempt<T> question) throws MigrationException {
        try {
            return Optional.of(question.run());
        } catch (ClusterException e) {
            goWithout(topic, subject, e);
            return Optional.empty();
        }
    }

    void goWithout(String topic, String subject, ClusterException failure) throws ClusterException {
        requireRefusal(failure);
        subjectsByTopic.computeIfAbsent(topic, key -> new LinkedHashSet<>()).add(subject);
        reasonByTopic.putIfAbsent(topic, failure.reason());
    }

    /** Passes on a failure that is about the connection or the login, which no later question would survive. */
    void requireRefusal(ClusterException failure) throws ClusterException {
        boolean slow = failure.is(ClusterCode.CLUSTER_TIMEOUT) || failure.isBusy() || failure.status() == 504;
        if (!slow && (failure.status() == 401 || (failure.status() == 0 && failure.isTransient()))) {
            throw failure;
        }
        strain = slow ? failure : strain;
    }

    List<Diagnostic> notes() {
        return subjectsByTopic.entrySet().stream()
                .map(topic -> ProfileCode.STATISTIC_REFUSED.at(
                        source,
                        TEXTS.get("topic." + topic.getKey(), Texts.list(topic.getValue(), SUBJECTS_SHOWN)),
                        reasonByTopic.getOrDefault(topic.getKey(), "")))
                .toList();
    }
}
